"""Finding or installing WebKit and Firefox, and starting them under Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from unittest.mock import patch

import psutil
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from honeycomb_site.launcher.redis_server import free_port
from tests.tools import apt, programs

PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "firefox-esr": "firefox-esr",
    "Xvfb": "xvfb",
}
LOCAL = ["localhost", "127.0.0.1"]
ANSWER_SECONDS = 120


def install():
    if all(map(shutil.which, PACKAGES)):
        return
    if not apt.is_usable():
        raise RuntimeError(f"These tests need Debian's packages {' '.join(PACKAGES.values())}.")
    apt.install(*PACKAGES.values(), "fonts-noto-cjk")


@contextmanager
def screen():
    """A virtual screen, since WebKit has no headless mode. Yields its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(home, display):
    """Its window must not be resized: with no window manager, that call never returns."""
    env = _environment(home) | {
        # Not Selenium's `proxy`: WebKit 2.50 reads past the end of its `noProxy`, and may crash.
        **dict.fromkeys(["http_proxy", "https_proxy"], f"http://{_dead_end()}"),
        "no_proxy": ",".join(LOCAL),
        "DISPLAY": display,
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        "NO_AT_BRIDGE": "1",
    }
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
    # Selenium would wait for ever for a browser that has crashed.
    with patch("socket.getdefaulttimeout", return_value=ANSWER_SECONDS):
        driver = webdriver.WebKitGTK(service=service)
    try:
        yield driver
    finally:  # After a download, `quit` waits for a page that never comes.
        for process in psutil.Process(service.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        service.process.kill()
        service.process.wait()


def firefox(home, display):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.proxy = Proxy({"httpProxy": _dead_end(), "sslProxy": _dead_end(), "noProxy": LOCAL})
    preferences = {
        "browser.download.folderList": 2,  # The folder below.
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disablePrefetch": True,
        "network.trr.mode": 5,  # No DNS over HTTPS.
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium does not run its manager, which would look for one online.
    service = webdriver.FirefoxService(str(programs.find("geckodriver")), env=_environment(home))
    return webdriver.Firefox(options, service)


def _dead_end():
    """Whatever is not for this machine goes to a closed port."""
    return f"127.0.0.1:{free_port()}"


def _environment(home):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(home), "LANG": "C.UTF-8", "LANGUAGE": "en"}
