"""Programs that tests run, from the PATH or else from conda-forge."""

import shutil

from honeycomb_site.launcher import conda

PACKAGES = {
    "caddy": "caddy=2.11.2",
    "docker-compose": "docker-compose=5.5.1",
    "geckodriver": "geckodriver=0.37.1",
}


def find(name):
    return shutil.which(name) or conda.install(PACKAGES[name], print) / name
