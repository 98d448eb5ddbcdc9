"""Installing Debian's packages, for tests that run as root on a new machine."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock


def is_usable():
    return bool(shutil.which("apt-get")) and os.geteuid() == 0


def install(*packages):
    """Suites run side by side, and apt fails if it finds itself running."""
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    command = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
    with FileLock(Path(tempfile.gettempdir()) / "honeycomb-apt.lock"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(command, check=True, env=env)
