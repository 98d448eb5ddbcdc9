"""Run a command beside a throwaway PostgreSQL: `python -m tests.tools.postgres COMMAND...`."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from honeycomb_site.launcher import conda
from honeycomb_site.launcher.redis_server import free_port

POSTGRESQL = conda.Package("postgresql", "18.6")
# PostgreSQL refuses to run as root, and another user cannot read root's cache.
USER = "nobody" if os.geteuid() == 0 else None
CACHE = Path("/var/cache/honeycomb") if USER else None


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else conda.install(POSTGRESQL, print, CACHE)


@contextmanager
def server():
    bin_dir, port = programs(), free_port()
    with tempfile.TemporaryDirectory(prefix="honeycomb-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)

        def run(program, *arguments):
            command = [bin_dir / program, f"--pgdata={folder}/data", *arguments]
            subprocess.run(command, user=USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=tests", "--auth=trust", "-EUTF8", "--locale=C", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "start", f"--options={options}", f"--log={folder}/log")
        try:
            yield f"postgres://tests@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def site_environment():
    """What gives a site a new database, if this run is against PostgreSQL."""
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        return {}
    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{url.removesuffix('postgres')}{name}"}


if __name__ == "__main__":
    with server() as address:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": address})
    sys.exit(status)
