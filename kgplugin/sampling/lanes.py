"""The sampler's innermost sum, written with LLVM's portable vectors.

numba's own vectoriser gives up on loops as short as ten topics, and its order of adding depends on the processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8
_INTEGER = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(_INTEGER, LANES)
_ZEROS = _FLOATS([0.0] * LANES)


def padded(topics: int) -> int:
    """The width of a row of counts: a whole number of vectors."""
    return -(-topics // LANES) * LANES


def _repeated(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, _INTEGER(0))
    return builder.shuffle_vector(vector, vector, _INTEGERS([0] * LANES))


def _running_sums(builder: Any, vector: Any) -> Any:
    # Each step adds the lanes named; lane 8 is a zero. Only the last crosses the halves, which is slow.
    for sources in ([8, 0, 1, 2, 8, 4, 5, 6], [8, 8, 0, 1, 8, 8, 4, 5], [8, 8, 8, 8, 3, 3, 3, 3]):
        vector = builder.fadd(vector, builder.shuffle_vector(vector, _ZEROS, _INTEGERS(sources)))
    return vector


@intrinsic
def lane_sums(_: Any, factors: Any, counts: Any, row: Any, prior: Any, skipped: Any) -> tuple[Any, Callable[..., Any]]:
    """Running sums, over the eight lanes, of factors[k] * (counts[row, k] + prior) for every k but `skipped`.

    Topic k is in lane k % 8. The arrays are contiguous float32 of a `padded` width.
    """
    signature = types.UniTuple(types.float32, LANES)(factors, counts, types.intp, types.float32, types.int32)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        left = context.make_array(factors)(context, builder, values[0])
        right = context.make_array(counts)(context, builder, values[1])
        start = builder.gep(right.data, [builder.mul(values[2], left.nitems)])
        priors, skip = _repeated(builder, values[3]), _repeated(builder, values[4])
        total = cgutils.alloca_once_value(builder, _ZEROS)
        topics = cgutils.alloca_once_value(builder, _INTEGERS(list(range(LANES))))
        index = left.nitems.type
        with cgutils.for_range_slice(builder, index(0), left.nitems, index(LANES)) as (offset, _):
            factor, count = (
                builder.load(builder.bitcast(builder.gep(data, [offset]), _FLOATS.as_pointer()), align=4)
                for data in (left.data, start)
            )
            kept = builder.select(builder.icmp_signed("==", builder.load(topics), skip), _ZEROS, factor)
            builder.store(builder.fadd(builder.load(total), builder.fmul(kept, builder.fadd(count, priors))), total)
            builder.store(builder.add(builder.load(topics), _INTEGERS([LANES] * LANES)), topics)
        sums = _running_sums(builder, builder.load(total))
        lanes = [builder.extract_element(sums, _INTEGER(lane)) for lane in range(LANES)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return signature, generate
