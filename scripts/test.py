"""Run every test, setting up all that they need first. Arguments are passed on to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import environment


def debian_install(package: str) -> bool:
    """Install a system package where that needs no password, and say whether it worked."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {package} for the tests.", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], env=quiet)
    install = ["apt-get", "install", "-y", "-qq", package]
    return subprocess.run(install, env=quiet, stdout=subprocess.DEVNULL).returncode == 0


def has_browser() -> bool:
    names = ("chromium", "chromium-browser", "google-chrome")
    return "ROLLWISE_CHROMIUM" in os.environ or any(map(shutil.which, names))


def has_postgres() -> bool:
    return bool(shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")))


environment.prepare("dev")
if not has_browser() and not debian_install("chromium"):
    subprocess.run([environment.PYTHON, "-m", "playwright", "install", "chromium"], check=True)
if not has_postgres() and not debian_install("postgresql"):
    print("PostgreSQL is not installed, so its tests will be skipped.", file=sys.stderr)
os.chdir(environment.ROOT)
environment.become("-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:])
