"""Finding or installing a Chromium for Playwright to drive."""

import shutil
import subprocess
import sys

from tests.tools import apt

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
    if apt.is_usable():
        apt.install(SHELL, "fonts-noto-cjk")
        return shutil.which(SHELL)
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return None
