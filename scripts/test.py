"""Run every test, setting up all that they need first. Arguments are passed on to pytest."""

import compileall
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import environment

PROGRAMS = environment.VENV / "programs"


def debian_install(*packages: str) -> bool:
    """Install system packages where that needs no password, and say whether it worked."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {', '.join(packages)} for the tests.", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], env=quiet)
    install = ["apt-get", "install", "-y", "-qq", *packages]
    return subprocess.run(install, env=quiet, stdout=subprocess.DEVNULL).returncode == 0


def conda_install(package: str) -> bool:
    """Install a program that Debian lacks from conda-forge, and say whether it worked."""
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not conda:
        return False
    print(f"Installing {package} for the tests.", file=sys.stderr)
    create = [conda, "create", "--yes", "--quiet", "--prefix", str(PROGRAMS)]
    channel = ["--override-channels", "--channel", "conda-forge"]
    return subprocess.run([*create, *channel, package], stdout=subprocess.DEVNULL).returncode == 0


def has(*names: str) -> bool:
    """Whether there is a program by any of these names."""
    return any(shutil.which(name) or (PROGRAMS / "bin" / name).exists() for name in names)


def has_browser() -> bool:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return "ROLLWISE_CHROMIUM" in os.environ or has(*names)


def has_webkit() -> bool:
    return has("WebKitWebDriver") and has("Xvfb")


def has_postgres() -> bool:
    return bool(shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")))


def install_from_debian() -> None:
    if not has_browser():
        debian_install("chromium-headless-shell")
    if not has("firefox", "firefox-esr"):
        debian_install("firefox-esr")
    if not has_webkit():
        debian_install("webkit2gtk-driver", "xvfb")
    if not has_postgres():
        debian_install("postgresql")


# On a new machine pip and apt each take a minute or more, so they work side by side.
with ThreadPoolExecutor() as background:
    installing = background.submit(install_from_debian)
    environment.prepare("dev")
    installing.result()
if not has_browser():
    subprocess.run([environment.PYTHON, "-m", "playwright", "install", "chromium"], check=True)
if not (has("firefox", "firefox-esr") and (has("geckodriver") or conda_install("geckodriver"))):
    print("Firefox or geckodriver is not installed, so its test will be skipped.", file=sys.stderr)
if not has_webkit():
    print("WebKitGTK or Xvfb is not installed, so its test will be skipped.", file=sys.stderr)
if not has_postgres():
    print("PostgreSQL is not installed, so its tests will be skipped.", file=sys.stderr)
os.chdir(environment.ROOT)
# Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the source again.
compileall.compile_dir("src", quiet=1)
# Each core runs tests of its own, so NumPy's threads would only get in the way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
environment.become("-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:])
