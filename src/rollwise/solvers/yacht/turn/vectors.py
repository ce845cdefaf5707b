"""The operations of lanes.py, as instructions for LLVM.

LLVM maps a vector onto whatever registers the machine has. Explicit vectors are several times
faster, both to run and to compile, than loops that LLVM is left to vectorise. Nothing checks
bounds. All of it uses Numba's documented interface for extensions.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from rollwise.solvers.yacht.sizes import LANES

_numba: Any = extending
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    pass


_lanes: Any = _Lanes("Lanes")
_float32: Any = types.float32
_void: Any = types.void


def _model(manager: Any, lanes: Any) -> Any:
    return _numba.models.PrimitiveModel(manager, lanes, _VECTOR)


_numba.register_model(_Lanes)(_model)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    proxy: Any = cgutils.create_struct_proxy
    array = proxy(signature.args[0])(context, builder, value=args[0])
    return builder.bitcast(builder.gep(array.data, [args[1]]), _VECTOR.as_pointer())


def _load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4, typ=_VECTOR)

    return _lanes(array, types.intp), emit


def _store(_: Any, array: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return _void(array, types.intp, _lanes), emit


def _every(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(_float32), emit


def _maximum(builder: Any, one: Any, other: Any) -> Any:
    # A comparison and a select would become masked stores, which some processors do slowly.
    kind, name = ir.FunctionType(_VECTOR, [_VECTOR] * 2), f"llvm.maxnum.v{LANES}f32"
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, [one, other], fastmath=("nnan", "nsz"))


def _where_equal(_: Any, one: Any, other: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered("==", args[0], args[1]), args[2], _VECTOR(None))

    return _lanes(_lanes, _lanes, _lanes), emit


def _lane_by_lane(operation: Any) -> Any:
    def typed(_: Any, one: Any, other: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _, builder, __, args: operation(builder, *args)

    return _numba.intrinsic(typed)


load = _numba.intrinsic(_load)
store = _numba.intrinsic(_store)
every = _numba.intrinsic(_every)
where_equal = _numba.intrinsic(_where_equal)
plus = _lane_by_lane(ir.IRBuilder.fadd)
times = _lane_by_lane(ir.IRBuilder.fmul)
minus = _lane_by_lane(ir.IRBuilder.fsub)
larger = _lane_by_lane(_maximum)
