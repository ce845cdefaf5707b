"""The set-up script, in a stand-in project that needs no index, and the check of wheels."""

import importlib
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.server.clients import eventually

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(os.name == "nt", reason="it uses links and process groups")

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "rollwise"
version = "1"
dependencies = [{}]
"""
# Pip takes seconds to install and to start, so where it is not the subject these stand in for it.
QUICK_VENV = """
import pathlib, shutil, sys, sysconfig
sys.path.remove(str(pathlib.Path(__file__).parent))
import venv
venv.create(sys.argv[1], symlinks=True)
shutil.copy("quick_pip", sysconfig.get_path("purelib", "venv", {"base": sys.argv[1]}) + "/pip.py")
"""
QUICK_PIP = """
import os, pathlib, sys, sysconfig, time
if __name__ == "__main__":
    with open("installs", "a") as log:
        print(*sys.argv[1:], file=log)
    while os.path.exists("slow"):
        time.sleep(0.02)
    if os.path.exists("offline"):
        sys.exit("WARNING: Retrying (Retry(total=0))\\nERROR: No matching distribution found for a")
    pathlib.Path(sysconfig.get_path("purelib"), "rollwise.pth").write_text(os.getcwd() + "/src")
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        shutil.copytree(ROOT / "scripts", root / "scripts")
        (root / "src").mkdir()
        self.write("src/rollwise.py", "print(__file__)")
        self.write("pyproject.toml", PROJECT.format(""))
        self.write("constraints.txt", "")
        self.write("venv.py", QUICK_VENV)
        self.write("quick_pip", QUICK_PIP)

    def write(self, name, text=""):
        (self.root / name).write_text(text)

    @property
    def installs(self):
        log = self.root / "installs"
        return log.read_text().splitlines() if log.exists() else []

    def start(self, python=sys.executable):
        return subprocess.Popen(
            [python, self.root / "scripts/play.py"],
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def play(self, python=sys.executable):
        return finish(self.start(python))

    def plays(self, python=sys.executable):
        return self.play(python).endswith(f"{self.root}/src/rollwise.py\n")


def finish(process):
    said = process.communicate(timeout=120)[0]
    assert "Traceback" not in said
    return said


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "dice game")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


def test_it_sets_up_once_and_keeps_what_was_added(checkout):
    assert checkout.plays()
    assert checkout.plays(checkout.root / ".venv/bin/python")
    assert len(checkout.installs) == 1
    checkout.write(".venv/added")
    checkout.write("constraints.txt", "# changed")
    (checkout.root / ".venv/made-by").unlink()  # as in one that was made by hand
    assert checkout.plays()
    assert len(checkout.installs) == 2
    assert (checkout.root / ".venv/added").exists()


@pytest.mark.parametrize("change", ["another python", "removed python", "older script", "moved"])
def test_an_environment_that_no_longer_fits_is_made_again(checkout, change):
    assert checkout.plays()
    checkout.write(".venv/stale")
    origin, python = checkout.root / ".venv/made-by", checkout.root / ".venv/bin/python"
    if change == "another python":
        origin.write_text(origin.read_text().replace(sys.version.split()[0], "3.11.0a1"))
    elif change == "moved":
        checkout.root = checkout.root.rename(checkout.root.with_name("elsewhere"))
    else:
        python.unlink()
        python.symlink_to(checkout.root / "gone" if "removed" in change else shutil.which("false"))
        if change == "older script":
            origin.unlink()
    assert checkout.plays()
    assert not (checkout.root / ".venv/stale").exists()


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_install_that_is_cut_short_starts_afresh(checkout, stop):
    checkout.write("slow")
    process = checkout.start()
    eventually(lambda: checkout.installs)
    checkout.write(".venv/half")
    os.killpg(process.pid, signal.Signals[stop])
    assert ("Run the same command" in finish(process)) == (stop == "SIGINT")
    (checkout.root / "slow").unlink()
    assert checkout.plays()
    assert not (checkout.root / ".venv/half").exists()


def test_two_terminals_set_up_once_between_them(checkout):
    checkout.write("slow")
    first = checkout.start()
    eventually(lambda: checkout.installs)
    second = checkout.start()
    assert "Setting up" in second.stdout.readline()
    (checkout.root / "slow").unlink()
    assert all(finish(process).endswith("rollwise.py\n") for process in (first, second))
    assert len(checkout.installs) == 1


def test_no_network_is_named_and_costs_nothing_that_was_installed(checkout):
    assert checkout.plays()
    checkout.write("constraints.txt", "# changed")
    checkout.write("offline")
    assert "could not reach its index" in checkout.play()
    checkout.write("constraints.txt", "")
    assert checkout.plays()


def wheel(folder, name, tag="py3-none-any", needs=""):
    path = folder / f"{name}-1-{tag}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
        metadata += f"Requires-Dist: {needs}\n" * bool(needs)
        archive.writestr(f"{name}-1.dist-info/METADATA", metadata)
        archive.writestr(f"{name}-1.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
        archive.writestr(f"{name}-1.dist-info/RECORD", "")
    return path


@pytest.mark.slow
def test_real_pip_builds_nothing_and_the_missing_wheel_is_named(checkout, monkeypatch):
    root = checkout.root
    (root / "venv.py").unlink()
    (root / "index").mkdir()
    (root / "slowpoke-1").mkdir()
    checkout.write("slowpoke-1/setup.py", "raise SystemExit('compiling')")
    shutil.make_archive(root / "index/slowpoke-1", "gztar", root, "slowpoke-1")
    checkout.write("constraints.txt", "slowpoke==1")
    built = wheel(root, "rollwise", needs="slowpoke")
    backend = f"import shutil\ndef build_editable(to, *_, **__):\n shutil.copy({str(built)!r}, to)"
    checkout.write("backend.py", f"{backend}\n return {built.name!r}")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (root / "index").as_uri())
    assert "no ready-built slowpoke for CPython 3." in checkout.play()


def test_on_musl_numba_is_left_out(script, monkeypatch, tmp_path):
    environment, commands = script("environment"), []
    monkeypatch.setattr(environment.sysconfig, "get_config_var", lambda _: "x86_64-pc-linux-musl")
    monkeypatch.setattr(environment, "_UNFINISHED", tmp_path / "unfinished")
    done = subprocess.CompletedProcess([], 0)
    monkeypatch.setattr(environment, "_run", lambda *words: commands.append(words) or done)
    environment._install("")
    needed, itself = (" ".join(map(str, words)) for words in commands)
    assert "numpy" in needed
    assert "numba" not in needed
    assert itself.endswith("--no-deps --editable .")


@pytest.mark.parametrize(
    ("system", "machine", "python", "required"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.15", True),
        ("linux", "armv7l", "3.11", False),
        ("darwin", "arm64", "3.13", True),
        ("darwin", "x86_64", "3.13", False),
        ("win32", "AMD64", "3.11", True),
        ("win32", "ARM64", "3.11", False),
        ("win32", "ARM64", "3.12", True),
        ("win32", "ARM64", "3.15", False),
    ],
)
def test_numba_is_required_where_it_has_wheels(script, system, machine, python, required):
    needed = map(Requirement, script("environment").requirements(musl=False))
    [numba] = [each for each in needed if each.name == "numba"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert numba.marker.evaluate(there) == required


def test_on_windows_ctrl_c_is_left_to_the_game(script):
    game = (
        "import os, signal, sys; os.kill(os.getppid(), signal.SIGINT); print('saved'); sys.exit(7)"
    )
    launcher = (
        "import environment, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "environment.WINDOWS, environment.PYTHON = True, sys.executable;"
        f"environment.become('-c', {game!r})"
    )
    done = subprocess.run(
        [sys.executable, "-c", launcher], cwd=ROOT / "scripts", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (7, "saved\n", "")


def test_the_check_asks_the_index_that_pip_would(script):
    listed = ":env:.index-url='file:///b'\nglobal.index-url='file:///a'\nglobal.timeout='9'\n"
    listed += "install.extra-index-url='\\nfile:///c\\nfile:///d'\n"
    assert script("wheels").index_settings(listed) == {
        "UV_DEFAULT_INDEX": "file:///b",
        "UV_EXTRA_INDEX_URL": "file:///c file:///d",
    }


def test_the_check_finds_a_missing_wheel_and_a_missing_pin(script, checkout, monkeypatch, tmp_path):
    pytest.importorskip("uv")
    wheels, index = script("wheels"), tmp_path / "index"
    (index / "fast").mkdir(parents=True)
    built = wheel(index / "fast", "fast", "cp311-cp311-win_amd64")
    (index / "fast/index.html").write_text(f'<a href="{built.name}">{built.name}</a>')
    settings = {"UV_DEFAULT_INDEX": index.as_uri(), "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
    monkeypatch.setattr(wheels.environment, "ROOT", checkout.root)
    checkout.write("pyproject.toml", PROJECT.format('"fast"'))
    windows = "x86_64-pc-windows-msvc"
    assert "does not pin fast==1" in wheels.fault("3.11", windows, settings)
    checkout.write("constraints.txt", "fast==1")
    assert wheels.fault("3.11", windows, settings) == ""
    assert "no wheels" in wheels.fault("3.15", windows, settings)
    assert "no wheels" in wheels.fault("3.11", "x86_64-apple-darwin", settings)


def test_the_readme_claims_what_is_checked(script):
    wheels, readme = script("wheels"), (ROOT / "README.md").read_text("utf-8")
    assert f"Python {wheels.PYTHONS[0]} to {wheels.PYTHONS[-1]}" in readme
    assert f"macOS {wheels.OLDEST_MACOS.removesuffix('.0')}" in readme
