"""Matrix products that round every row in one fixed way.

A BLAS picks its order of summation by the matrix's shape, the threads and the processor, so a text's parse could depend
on what is parsed beside it. Here each result is summed from first term to last, and vector lanes run across columns.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

type Floats = NDArray[np.float32]

ROWS = 4  # a product is computed in tiles of this many rows
PANEL = 48  # and this many columns
_LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8
_SUMS = 12  # vectors that stay in registers
_CACHE_LINE = 64


def in_panels(matrix: NDArray[Any]) -> Floats:
    """An (inputs, outputs) matrix as (panels, inputs, PANEL), with zeros for the columns that are short."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % PANEL)))
    panels = padded.reshape(len(matrix), -1, PANEL).transpose(1, 0, 2)
    # A vector that straddles two cache lines takes two loads.
    room = np.empty(panels.size + _CACHE_LINE, np.float32)
    aligned = room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: panels.size].reshape(panels.shape)
    aligned[:] = panels
    return aligned


def _tile(rows: int) -> Any:
    """Compiles `out[row : row + rows, panel's columns] = left[row : row + rows] @ panels[panel]` for C-ordered arrays.

    This is written as LLVM instructions because numba's own loops do not keep the sums in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        left, panels, out = (context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(3))
        row, panel = arguments[3:]
        number = row.type
        depth, out_width = (builder.extract_value(array.shape, 1) for array in (left, out))
        vector = ir.VectorType(ir.FloatType(), _LANES)
        zero, first_lane = vector(None), ir.VectorType(ir.IntType(32), _LANES)(None)
        kind = ir.FunctionType(vector, [vector] * 3)
        multiply_add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{_LANES}f32")

        def at(start: Any, line: Any, width: Any, column: Any) -> Any:
            return builder.gep(start, [builder.add(builder.mul(line, width), column)])

        def as_vector(pointer: Any) -> Any:
            return builder.bitcast(pointer, vector.as_pointer())

        lines = [builder.add(row, number(offset)) for offset in range(rows)]
        weights = at(panels.data, builder.mul(panel, depth), number(PANEL), number(0))
        step = min(PANEL, _SUMS // rows * _LANES)
        for first in range(0, PANEL, step):
            columns = [number(column) for column in range(first, first + step, _LANES)]
            sums = [[cgutils.alloca_once_value(builder, zero) for _ in columns] for _ in lines]
            with cgutils.for_range(builder, depth) as loop:
                right = [builder.load(as_vector(at(weights, loop.index, number(PANEL), c)), align=4) for c in columns]
                for line, totals in zip(lines, sums, strict=True):
                    value = builder.load(at(left.data, line, depth, loop.index))
                    value = builder.insert_element(zero, value, number(0))
                    value = builder.shuffle_vector(value, zero, first_lane)
                    for factor, total in zip(right, totals, strict=True):
                        builder.store(builder.call(multiply_add, [value, factor, builder.load(total)]), total)
            for line, totals in zip(lines, sums, strict=True):
                for column, total in zip(columns, totals, strict=True):
                    target = at(out.data, line, out_width, builder.add(builder.mul(panel, number(PANEL)), column))
                    builder.store(builder.load(total), as_vector(target), align=4)

    def typed(context: Any, left: Any, panels: Any, out: Any, row: Any, panel: Any) -> Any:
        matrix = types.float32[:, ::1]
        return types.void(matrix, types.float32[:, :, ::1], matrix, types.intp, types.intp), generate

    return intrinsic(typed)


_multiply_rows = _tile(ROWS)
_multiply_row = _tile(1)


@njit(cache=True)
def multiply(left: Floats, panels: Floats, out: Floats) -> None:
    """`out[: len(left)] = left @ matrix`, where `panels` is `in_panels(matrix)` and `out` is as wide as they are."""
    whole = len(left) - len(left) % ROWS
    for panel in range(len(panels)):
        for row in range(0, whole, ROWS):
            _multiply_rows(left, panels, out, row, panel)
        for row in range(whole, len(left)):
            _multiply_row(left, panels, out, row, panel)
