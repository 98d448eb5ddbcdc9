"""Finding or installing a Chromium for Playwright to drive."""

import os
import shutil
import subprocess
import sys

# Chromium without its window, which takes a fraction of the time to open each test's context.
SHELL = "chromium-headless-shell"
# No calls to the browser's maker, and no emulated graphics card, which is slower than none.
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def launch(playwright):
    return playwright.chromium.launch(executable_path=_executable(), args=QUIET)


def _executable():
    """None stands for Playwright's own build."""
    for name in (SHELL, "chromium", "chromium-browser", "google-chrome"):
        if found := shutil.which(name):
            return found
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-qq", "--no-install-recommends"]
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run([*install, SHELL, "fonts-noto-cjk"], check=True, env=env)
        return shutil.which(SHELL)
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return None
