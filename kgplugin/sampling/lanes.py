"""Eight float32 numbers at a time, for use inside kernels. These are LLVM's vectors, which any processor can run.

numba's own vectoriser gives up on loops as short as ten topics, and its order of adding depends on the processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model

LANES = 8
_INTEGER = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(_INTEGER, LANES)
_ZEROS = _FLOATS([0.0] * LANES)

type Generated = tuple[Any, Callable[..., Any]]
# An intrinsic is called without its first parameter, which numba's own annotations do not say.
intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("lanes")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


def padded(topics: int) -> int:
    """The width of a row of counts: a whole number of vectors."""
    return -(-topics // LANES) * LANES


def _repeated(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, _INTEGER(0))
    return builder.shuffle_vector(vector, vector, _INTEGERS([0] * LANES))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), _FLOATS.as_pointer())


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Generated:
    """From a contiguous float32 array, as if it were flat."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _VECTOR(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Generated:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.none(array, types.intp, _VECTOR), generate


@intrinsic
def put(_: Any, array: Any, index: Any, value: Any) -> Generated:
    """array[index] = value, written as a whole vector: a vector load soon after a smaller store would stall."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array, index, value = values
        address = _address(context, builder, signature, [array, builder.and_(index, index.type(-LANES))])
        lane = _repeated(builder, builder.trunc(builder.and_(index, index.type(LANES - 1)), _INTEGER))
        chosen = builder.icmp_unsigned("==", lane, _INTEGERS(list(range(LANES))))
        vector = builder.select(chosen, _repeated(builder, value), builder.load(address, align=4))
        builder.store(vector, address, align=4)

    return types.none(array, types.intp, types.float32), generate


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Generated:
    """Asks the processor to bring that place into its nearest cache."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), ir.IntType(8).as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INTEGER, _INTEGER, _INTEGER])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _INTEGER(0), _INTEGER(3), _INTEGER(1)])  # to read, to keep, as data

    return types.none(array, types.intp), generate


@intrinsic
def repeat(_: Any, value: Any) -> Generated:
    return _VECTOR(types.float32), lambda _, builder, __, values: _repeated(builder, values[0])


@intrinsic
def add(_: Any, left: Any, right: Any) -> Generated:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.fadd(*values)


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> Generated:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.fmul(*values)


@intrinsic
def running_sums(_: Any, vector: Any) -> Generated:
    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        sums = values[0]
        # Each step adds the lanes named; lane 8 is a zero. Only the last crosses the halves, which is slow.
        for sources in ([8, 0, 1, 2, 8, 4, 5, 6], [8, 8, 0, 1, 8, 8, 4, 5], [8, 8, 8, 8, 3, 3, 3, 3]):
            sums = builder.fadd(sums, builder.shuffle_vector(sums, _ZEROS, _INTEGERS(sources)))
        return sums

    return _VECTOR(_VECTOR), generate


@intrinsic
def last(_: Any, vector: Any) -> Generated:
    lane = _INTEGER(LANES - 1)
    return types.float32(_VECTOR), lambda _, builder, __, values: builder.extract_element(values[0], lane)


@intrinsic
def count_up_to(_: Any, vector: Any, bound: Any) -> Generated:
    """How many lanes are at most the bound."""

    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", values[0], _repeated(builder, values[1])), ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, ir.IntType(64)))

    return types.uint64(_VECTOR, types.float32), generate
