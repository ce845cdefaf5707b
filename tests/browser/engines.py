"""Firefox and WebKit through WebDriver. Nothing is downloaded, and no other host is asked."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

#: Where scripts/test.py puts what Debian does not package.
_PROGRAMS = Path(sys.prefix) / "programs" / "bin"

_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    # Whatever the above misses finds no host: the server's address is a number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


def _program(*names):
    path = os.pathsep.join([*os.get_exec_path(), str(_PROGRAMS)])
    if found := next(filter(None, (shutil.which(name, path=path) for name in names)), None):
        return found
    assert not os.environ.get("CI"), f"{names[0]} must be installed for CI"
    return pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # Given a driver's path, Selenium never starts its Manager, which would download one.
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _virtual_screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    """WebKitGTK, which is Safari's engine. It has no headless mode, and no telemetry."""
    program = _program("WebKitWebDriver")
    with _virtual_screen() as display:
        plain = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=os.environ | plain)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver
