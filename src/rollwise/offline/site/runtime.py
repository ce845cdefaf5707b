"""The Python that runs in the browser: fetched by npm and pip, and compiled ahead of time."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from rollwise.folders import cache_folder
from rollwise.games.errors import RollwiseError
from rollwise.solvers.jit import has_numba
from rollwise.text.messages import msg

#: With a new Pyodide, see whether `licences` still covers the libraries that are compiled into it.
PYODIDE = "pyodide@314.0.8"
WHEELS = (
    "numpy==2.6.0",
    "cachetools==8.0.5",
    "platformdirs==4.16.0",
    "msgspec==0.23.0",
    "fsrs==6.3.4",
    "chardet==7.8.0",
    "openskill==6.2.0",
    "openpyxl==3.1.5",
    "et-xmlfile==2.0.0",
    "typing_extensions==4.16.0",
)
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")

PACKAGE = Path(__file__).parents[2]
#: All the rest of the package goes to the browser.
_NOT_ON_A_DEVICE = (
    "terminal",
    "server",
    "page",
    "lab",
    "site",
    "migrat*",
    "sql*.py",
    "database.py",
    "schema.py",
    "saving.py",
    "postgres.py",
    "listening.py",
    "openapi.py",
    "__pycache__",
    "*.po",
)
_HERE = Path(__file__).parent


class BuildError(RollwiseError):
    """The site cannot be built on this machine as it is."""


def fetched() -> Path:
    """A folder with `pyodide` and `wheels` in it. Only the first call needs a network."""
    pins = hashlib.sha256(" ".join([PYODIDE, *WHEELS, *_PLATFORM]).encode()).hexdigest()[:16]
    folder = cache_folder() / "site" / pins
    if folder.is_dir():
        return folder
    npm = _program("npm")
    if not find_spec("pip"):
        raise BuildError(msg("Building the site needs pip. Run: python -m ensurepip"))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "runtime")
        options = "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"
        install = npm, "install", "--prefix", scratch, *options
        # Only a patch release is sure to take the same wheels.
        _fetch(install, PYODIDE, [f"{PYODIDE.rpartition('.')[0]}.x"])
        shutil.copytree(Path(scratch, "node_modules", "pyodide"), draft / "pyodide")
        pip = sys.executable, "-m", "pip", "download", "--dest", scratch
        for pin in WHEELS:
            _fetch((*pip, *_PLATFORM, "--no-deps", "--only-binary=:all:"), pin, _nearest(pin))
        for wheel in Path(scratch).glob("*.whl"):
            shutil.unpack_archive(wheel, draft / "wheels", "zip")
        draft.rename(folder)
    return folder


def archives(runtime: Path) -> dict[str, bytes]:
    """The large files by name, gzipped here since a host may not."""
    with TemporaryDirectory() as scratch:
        core = Path(scratch, "core")
        shutil.copytree(
            PACKAGE, core / "rollwise", ignore=shutil.ignore_patterns(*_NOT_ON_A_DEVICE)
        )
        script = _HERE / "in_pyodide.mjs", _HERE / "bytecode.py"
        _run("Pyodide", _program("node"), *script, runtime, scratch)
        files = {path.stem: path for path in Path(scratch).glob("*.archive")}
        files["wasm"] = runtime / "pyodide" / "pyodide.asm.wasm"
        return {name: gzip.compress(files[name].read_bytes(), 9, mtime=0) for name in sorted(files)}


def kernels() -> dict[str, bytes]:
    """The archive of the turn's kernels. Without Numba there is none, and the app uses NumPy."""
    if not has_numba():
        return {}
    with TemporaryDirectory() as scratch:
        built, script = Path(scratch, "kernels.wasm"), f"{__package__}.webassembly"
        _run("WebAssembly", sys.executable, "-m", script, built, NUMBA_OPT="0")
        return {"kernels": gzip.compress(built.read_bytes(), 9, mtime=0)}


def _nearest(pin: str) -> list[str]:
    """What may stand in for a wheel: its own series, or else a later one of its major version.

    >>> _nearest("numpy==2.6.0rc1")
    ['numpy==2.6.*', 'numpy~=2.6']
    """
    name, version = pin.split("==")
    series = ".".join(version.split(".")[:2])
    return [f"{name}=={series}.*", f"{name}~={series}"]


def _fetch(command: Sequence[str], pin: str, others: Sequence[str]) -> None:
    """Makers sometimes delete a release. If no other will do, the error is the pin's own."""
    try:
        _run(pin, *command, pin)
    except BuildError:
        for other in others:
            with suppress(BuildError):
                return _run(other, *command, other)
        raise


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(
        msg("Building the site needs {program}. Install Node.js 18 or later.", program=name)
    )


def _run(what: str, *command: str | Path, **settings: str) -> None:
    env = os.environ | settings
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", env=env)
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-8:])
        raise BuildError(msg("Cannot prepare {what}:\n{output}", what=what, output=said))
