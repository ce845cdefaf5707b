"""The one way to declare a compiled kernel.

Importing this loads Numba. Keep kernels in a module of their own, and import it only to solve.
"""

import atexit
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, compiler, serialize
from numba.core.compiler_lock import global_compiler_lock

from rollwise.solvers import cache

F = TypeVar("F", bound=Callable[..., Any])

#: Doing without Numba's memory management takes a third off the time to compile.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}

# A process that exits while a background thread is inside LLVM can crash, so let that finish.
atexit.register(global_compiler_lock.acquire)


def inner(function: F) -> F:
    """A function that only kernels call. With no way in from Python, it compiles sooner."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(F, numba.njit(**options)(function))


def kernel(function: F) -> F:
    """Compile a function on its first call, to run without the GIL, and keep the machine code.

    It may call kernels and `inner` functions of its own package. It cannot make or return
    arrays, its indices are not checked, and dividing by zero gives what NumPy gives.
    """
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        dispatcher._cache = _MachineCode(function)
    return cast(F, dispatcher)


class _MachineCode(caching.NullCache):
    """Stands in for Numba's own cache, which has no checksum and fails where it cannot write."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _key(self, signature: Any, context: Any) -> str:
        # A kernel takes in constants and code from the modules beside it.
        package = Path(inspect.getfile(self._function)).parent
        source = [path.read_bytes() for path in sorted(package.glob("*.py"))]
        machine = context.codegen().magic_tuple(), numba.__version__, sys.version
        rules = self._function.__module__, str(signature), source, _OPTIONS
        return cache.key(f"kernel {self._function.__name__}", rules, machine)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if (saved := cache.load(self._key(sig, target_context))) is None:
            return None
        rebuild: Any = compiler.CompileResult._rebuild
        return rebuild(target_context, *pickle.loads(saved))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:
            dumps: Any = serialize.dumps
            cache.save(self._key(sig, cres.target_context), dumps(cres._reduce()))
