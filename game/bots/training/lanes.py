"""A run of 64 floats as one value in compiled code, so that a sum can stay in registers.

These are plain LLVM vectors, which it splits to suit any processor. No index is checked.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 64
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_HALVES = ir.VectorType(ir.HalfType(), LANES)
_FAST = ("fast",)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))

_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic  # numba has no types


@_operation
def load(_: Any, array: Any, at: Any) -> Any:
    """Loads from a flat array of float32, or of uint16 that holds half-precision numbers."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        stored = builder.load(_address(context, builder, array, *values), align=2)
        return stored if stored.type == _FLOATS else builder.fpext(stored, _FLOATS)

    return _LANES(array, types.int64), emit


@_operation
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, *values[:2])
        kept = values[2] if array.dtype == types.float32 else builder.fptrunc(values[2], _HALVES)
        builder.store(kept, address, align=2)

    return types.void(array, types.int64, _LANES), emit


@_operation
def plus_times(_: Any, total: Any, scale: Any, lanes: Any) -> Any:

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        spread = ir.VectorType(ir.IntType(32), LANES)(None)
        first = builder.insert_element(_FLOATS(None), values[1], ir.IntType(32)(0))
        product = builder.fmul(builder.shuffle_vector(first, first, spread), values[2], flags=_FAST)
        return builder.fadd(values[0], product, flags=_FAST)

    return _LANES(_LANES, types.float32, _LANES), emit


@_operation
def plus_product(_: Any, total: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fadd(values[0], builder.fmul(*values[1:], flags=_FAST), flags=_FAST)

    return _LANES(_LANES, _LANES, _LANES), emit


@_operation
def zeros(_: Any) -> Any:
    return _LANES(), lambda *_: _FLOATS(None)


@_operation
def sum_of(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        name = f"llvm.vector.reduce.fadd.v{LANES}f32"
        add_up = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(add_up, [ir.FloatType()(0), values[0]], fastmath=_FAST)

    return types.float32(_LANES), emit


@_operation
def positives(_: Any, lanes: Any) -> Any:
    """Sets a bit for each lane that is above zero."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        above = builder.fcmp_ordered(">", values[0], _FLOATS(None))
        return builder.bitcast(above, ir.IntType(LANES))

    return types.int64(_LANES), emit


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    first = context.make_array(kind)(context, builder, array).data
    stored = _FLOATS if kind.dtype == types.float32 else _HALVES
    return builder.bitcast(builder.gep(first, [at]), stored.as_pointer())
