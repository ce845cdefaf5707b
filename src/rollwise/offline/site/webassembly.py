"""A script that compiles the turn's kernels to WebAssembly with SIMD, from their one source.

Numba turns a kernel into LLVM's language, and the LLVM that comes with Numba does the rest. It has
a process of its own, because Numba must be told at its start not to tune the code for this machine.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding as llvm  # type: ignore[import-untyped]

from rollwise.games.yacht.named import USUAL, named_rules
from rollwise.offline.kernels import parts_of
from rollwise.solvers import jit
from rollwise.solvers.yacht.duel import kernels as duel
from rollwise.solvers.yacht.duel.preload import load_kernel
from rollwise.solvers.yacht.points import kernels as points
from rollwise.solvers.yacht.points.backwards import warm_up
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.totals import kernels as totals
from rollwise.solvers.yacht.turn.outcomes import outcomes_of

_KERNELS = points.solve_open_sets, duel.solve_rows, totals.play_columns
#: Every browser that can run the app has these.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
#: WebAssembly's own maximum takes care of NaN, and is several instructions. This form is one.
_LARGER = """
define <16 x float> @larger(<16 x float> %one, <16 x float> %other) {
  %is_less = fcmp olt <16 x float> %one, %other
  %larger = select <16 x i1> %is_less, <16 x float> %other, <16 x float> %one
  ret <16 x float> %larger
}"""
_numba: Any = numba


def _sample_arguments() -> dict[str, tuple[Any, ...]]:
    """What each kernel is given in a small solve. That fixes its types."""
    samples: dict[str, tuple[Any, ...]] = {}

    def note(name: str, *args: object) -> None:
        samples[name] = args

    jit.prebuilt.update({each.__name__: partial(note, each.__name__) for each in _KERNELS})
    outcomes = outcomes_of(named_rules(USUAL))
    warm_up(Layout(outcomes, 1))
    load_kernel()
    totals.play(outcomes, np.arange(1), np.zeros((1, 1, 1), np.float32))
    return samples


def _as_c_function(kernel: Callable[..., None], sample: tuple[Any, ...]) -> Any:
    """Wrap a kernel to take the addresses, shapes and numbers that `offline.kernels` passes."""
    types: list[object] = []
    names = {"kernel": jit.inner(inspect.unwrap(kernel)), "carray": _numba.carray, "int": np.int64}

    def parameter(type: object) -> str:
        types.append(type)
        return f"p{len(types) - 1}"

    def rebuilt(args: tuple[Any, ...]) -> Iterator[str]:
        for each in args:
            if isinstance(each, tuple):
                names[type(each).__name__] = type(each)
                yield f"{type(each).__name__}({', '.join(rebuilt(each))})"
            elif isinstance(part := next(parts_of([each])), int):
                yield f"int({parameter(numba.int32)})"
            else:
                address = parameter(_numba.types.CPointer(_numba.from_dtype(part.dtype)))
                shape = "".join(f"{parameter(numba.int32)}, " for _ in part.shape)
                yield f"carray({address}, ({shape}))"

    # Numba needs each parameter to have a name, so the wrapper is written out as source.
    call = f"kernel({', '.join(rebuilt(sample))})"
    wrapper = eval(f"lambda {', '.join(f'p{at}' for at in range(len(types)))}: {call}", names)
    return _numba.cfunc(numba.void(*types), error_model="numpy")(wrapper)


def _for_browsers(name: str, function: Any, machine: Any) -> Any:
    """A C function's code, exported by this name, with all that it calls inside it."""
    code = re.sub(r"^(target |declare .*@llvm\.maxnum).*", "", function.inspect_llvm(), flags=re.M)
    code = code.replace("noinline", "alwaysinline").replace("@llvm.maxnum.v16f32", "@larger")
    exported = rf'@{name}\1 "wasm-export-name"="{name}"'
    code = re.sub(rf"@{re.escape(function.native_name)}(\(.*\))", exported, code)
    module = llvm.parse_assembly(code + _LARGER)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for part in (*module.functions, *module.global_variables):
        if not part.is_declaration and part.name != name:
            part.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)
    return module


def compiled() -> bytes:
    """One WebAssembly module with every kernel. It imports a memory, and nothing else."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine(cpu="mvp", features=_FEATURES, opt=3)
    samples = _sample_arguments()
    module, *others = [
        _for_browsers(each.__name__, _as_c_function(each, samples[each.__name__]), machine)
        for each in _KERNELS
    ]
    for other in others:
        module.link_in(other)
    # With no data and no calls, an object file needs no linker. Data would overwrite Python's.
    outside = [each.name for each in (*module.functions, *module.global_variables)]
    if strays := [name for name in outside if name not in samples and not name.startswith("llvm.")]:
        raise ValueError(f"A kernel for the app may not use {', '.join(strays)}.")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(compiled())
