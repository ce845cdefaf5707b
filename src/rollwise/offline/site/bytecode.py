"""A script for Pyodide, whose bytecode is its own. It writes the archives that a device loads.

Compiling is most of Pyodide's start, so each module that Rollwise imports is compiled here. The
others stay as source, in case something asks for them.
"""

import importlib
import json
import marshal
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Files = Iterable[tuple[str, bytes]]

_UNUSED_FOLDERS = {"tests", "include", "f2py", "_examples", "_pyinstaller", "bin", "__pycache__"}
_UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".pc", ".ini", ".h", ".c"}
_UNUSED_STDLIB = (
    *("_pyrepl/", "doctest.", "http/", "pdb.", "pydoc", "unittest/", "wsgiref/", "xml"),
    *("ftplib.", "imaplib.", "mailbox.", "optparse.", "pickletools.", "poplib.", "smtplib."),
    *("_pydatetime.", "_pyio.", "multiprocessing/", "email/", "html/", "argparse.", "bdb."),
    *("configparser.", "logging/config.", "logging/handlers.", "tarfile.", "urllib/request."),
)
#: Large libraries, each in an archive of its own, so that the first roll does not wait for them.
#: With each are the packages that only it uses.
_FETCHED_WHEN_NEEDED = {
    "numpy": (),
    "chardet": (),
    "openskill": (),
    "openpyxl": ("et_xmlfile", "xml/"),
}
#: The flags of a .pyc that is not checked against any source, and an empty hash.
_UNCHECKED = b"\1\0\0\0" + bytes(8)


def _import_everything() -> None:
    for module in pkgutil.walk_packages(["/work/core/rollwise"], "rollwise."):
        # Some need Numba or SQLAlchemy, and a device does without them.
        if not module.name.endswith("__main__"):
            with suppress(ImportError):
                importlib.import_module(module.name)
    importlib.import_module("rollwise.offline")
    importlib.import_module("fsrs")  # Practice loads it at the first answer.


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for parent, folders, names in folder.walk():  # type: ignore[attr-defined]
        folders[:] = [n for n in folders if n not in _UNUSED_FOLDERS and "dist-info" not in n]
        for path in (parent / name for name in names):
            if path.suffix not in _UNUSED_SUFFIXES:
                yield path.relative_to(folder).as_posix(), path.read_bytes()


def _compiled(files: Files, optimize: int) -> Iterator[tuple[str, bytes]]:
    """With an `optimize` of 2, docstrings and assertions are left out."""
    for name, content in sorted(files):
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if name.endswith(".py") and module in sys.modules:
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            yield f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
        else:
            yield name, content


def _stdlib() -> Files:
    with ZipFile("/runtime/pyodide/python_stdlib.zip") as whole:
        return [(name, whole.read(name)) for name in whole.namelist() if not name.endswith("/")]


def _write_stdlib() -> None:
    files = [file for file in _stdlib() if not file[0].startswith(_UNUSED_STDLIB)]
    with ZipFile("/work/stdlib.archive", "w") as zipped:
        for name, content in _compiled(files, optimize=2):
            zipped.writestr(ZipInfo(name), content)


def _write(archive: str, files: Files, optimize: int = 0) -> None:
    """A line of JSON with each file's size, then the files. JavaScript unpacks it in no time."""
    contents = dict(_compiled(files, optimize))
    sizes = json.dumps([[name, len(content)] for name, content in contents.items()])
    Path(f"/work/{archive}.archive").write_bytes(
        b"".join([f"{sizes}\n".encode(), *contents.values()])
    )


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path += ["/work/core", "/runtime/wheels"]
    _import_everything()
    _write_stdlib()
    wheels = set(_files_in(Path("/runtime/wheels")))
    for library, others in _FETCHED_WHEN_NEEDED.items():
        files = {file for file in (*wheels, *_stdlib()) if file[0].startswith((library, *others))}
        _write(library, files)
        wheels -= files
    _write("core", [*_files_in(Path("/work/core")), *wheels], optimize=2)


if __name__ == "__main__":
    main()
