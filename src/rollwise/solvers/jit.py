"""Kernels, which are a solver's inner loops compiled by Numba, and when it pays to use them.

Whatever a kernel does can also be done without it. Importing this module loads no Numba, but
declaring a kernel does. So a solver keeps its kernels in a kernels.py, imported only if
`worth_compiling`. The app has no Numba, and brings some kernels `prebuilt` as WebAssembly.
"""

import atexit
import hashlib
import inspect
import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache as once
from functools import wraps
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from types import ModuleType
from typing import Any, TypeVar, cast
from zipfile import ZipFile

from rollwise.solvers import cache

F = TypeVar("F", bound=Callable[..., Any])

#: About how long Numba takes to start and to load a kernel that was compiled before.
LOAD_SECONDS = 0.6

#: Kernels that were compiled beforehand, by name. They run in place of Numba's.
prebuilt: dict[str, Callable[..., None]] = {}

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
#: The names of the kernels that are ready to run in this process.
_ready: set[str] = set()
_compiling = Lock()
# A process that exits while a background thread is inside LLVM can crash, so let that finish.
atexit.register(_compiling.acquire)


def worth_compiling(numpy_seconds: float, kernel_name: str = "") -> bool:
    """Whether to use a kernel for a job that would take NumPy about this long.

    It is false without Numba, and for a job that NumPy would finish before Numba had loaded. If the
    kernel's function name is given, it is true for any job once that kernel is ready.
    """
    is_ready = kernel_name in _ready or kernel_name in prebuilt
    return is_ready or (numpy_seconds > LOAD_SECONDS and has_numba())


def backend(module: str, numpy_seconds: float, kernel_name: str) -> ModuleType:
    """The `kernels.py` beside a module if it is `worth_compiling`, and else the `in_numpy.py`."""
    compiled = worth_compiling(numpy_seconds, kernel_name)
    return import_module("..kernels" if compiled else "..in_numpy", module)


@once
def has_numba() -> bool:
    # Numba may be installed and still refuse to load, as it does beside a NumPy that is too new.
    try:
        import numba
    except (ImportError, OSError):
        return False
    config: Any = numba.config
    return not config.DISABLE_JIT


def inner(function: F) -> F:
    """Mark a function that only kernels call. It is compiled into each, and may make no arrays."""
    if not has_numba():
        return function
    from numba import extending

    register: Any = extending.register_jitable
    # Without _nrt=False, each call counts references to every array in the tuples that it is given.
    return cast(F, register(forceinline=True, _nrt=False, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function on its first call, to run without the GIL, and keep the machine code.

    The first call fixes the types of its arguments. It may call other kernels and `inner`
    functions. Its indices are not checked, and dividing by zero gives what NumPy gives.
    """
    compiled: Any = None

    @wraps(function)
    def call(*args: object) -> object:
        nonlocal compiled
        if run := prebuilt.get(function.__name__):
            return run(*args)
        if compiled is None:
            with _compiling:
                compiled = compiled or _compile(function, args)
                _ready.add(function.__name__)
        return compiled(*args)

    if has_numba():
        from numba import extending

        # This lets other kernels call it.
        overload: Any = extending.overload
        overload(call, jit_options=_OPTIONS, strict=False)(lambda *_: function)
    return cast(F, call)


def _compile(function: Callable[..., Any], args: tuple[object, ...]) -> Any:
    """Compile a kernel for arguments like these, or load its machine code from our cache.

    Numba's own cache has no checksum, and damaged machine code can crash the process. So Numba's
    cache is a temporary folder, which is filled from ours and then saved back to it.
    """
    import numba

    typeof: Any = numba.typeof
    signature = tuple(map(typeof, args))
    code = inspect.getfile(function), str(signature), _OPTIONS
    name = cache.key(f"kernel {function.__name__}", code, (numba.__version__, sys.version))
    source = _source_digest(function.__module__.partition(".")[0])
    config: Any = numba.config
    usual_folder = config.CACHE_DIR
    # Numba raises RuntimeError if it cannot cache, as when the source is not a file.
    with suppress(OSError, RuntimeError), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if (saved := cache.load(name)) and saved[: len(source)] == source:
            ZipFile(io.BytesIO(saved[len(source) :])).extractall(folder)
        before = _files(folder)
        config.CACHE_DIR = folder
        try:
            compiled = numba.njit([signature], cache=True, **_OPTIONS)(function)
        finally:
            config.CACHE_DIR = usual_folder
        if (after := _files(folder)) != before:
            cache.save(name, source, _zipped(after))
        return compiled
    return numba.njit([signature], **_OPTIONS)(function)


@once
def _source_digest(package: str) -> bytes:
    """A digest of all the source of a top-level package, which is saved with its machine code.

    A kernel's machine code includes the functions and constants that it imports, from any folder.
    """
    paths = sorted(Path(inspect.getfile(sys.modules[package])).parent.rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).digest()


def _files(folder: str) -> dict[str, bytes]:
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
