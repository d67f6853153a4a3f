"""Debian's Firefox and WebKitGTK, in windows the size of a phone."""

import os
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

WIDTH, HEIGHT = 360, 640
# Whatever Firefox still asks the internet for goes to a proxy that refuses it. Loopback never does.
_FIREFOX_QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "dom.push.connection.enabled": False,
    # Spare processes only cost time here.
    "dom.ipc.processPrelaunch.enabled": False,
}
_NO_DESKTOP = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "NO_AT_BRIDGE": "1",
    "GSETTINGS_BACKEND": "memory",
}


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is not installed. docs/testing.md lists what these tests need."
    return path


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in _FIREFOX_QUIET.items():
        options.set_preference(name, value)
    # With the driver's path given, Selenium looks for nothing to download.
    service = webdriver.FirefoxService(_program("geckodriver"), log_output=str(folder / "log"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        options.proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address})
        with webdriver.Firefox(options, service) as driver:
            driver.browsing_context.set_viewport(
                context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
            )
            yield driver


@contextmanager
def webkit(folder):
    """MiniBrowser is a bare window, and fetches nothing of its own accord."""
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = WebKitService(
        _program("WebKitWebDriver"), log_output=str(folder / "log"), env=os.environ | _NO_DESKTOP
    )
    with webdriver.WebKitGTK(options, service) as driver:
        # Its toolbar keeps the window a little wider than this.
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(WIDTH, HEIGHT + bars)
        yield driver
