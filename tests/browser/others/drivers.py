"""Starts Debian's Firefox and WebKitGTK, with no way to reach any host but this one."""

import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

_TOOLS = Path(__file__).parents[3] / ".tools"


def _program(name):
    # Given no path, Selenium would download a program of its own.
    path = shutil.which(name) or shutil.which(name, path=_TOOLS / name / "bin")
    assert path, f"`{name}` is missing. `make browsers` installs it."
    return path


def _firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.proxy = proxy
    # Each of these would go around the proxy.
    for name in (
        "network.proxy.allow_bypass",
        "network.proxy.failover_direct",
        "network.connectivity-service.enabled",
        "network.captive-portal-service.enabled",
        "network.dns.native_https_query",
    ):
        options.set_preference(name, False)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _webkit(proxy):
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


BROWSERS = {"firefox": _firefox, "webkit": _webkit}


@contextmanager
def started(name):
    """Requests for other hosts go to a proxy's port that is held here, and refuses them all."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with BROWSERS[name](proxy) as driver:
            driver.set_window_size(1280, 900)
            yield driver
