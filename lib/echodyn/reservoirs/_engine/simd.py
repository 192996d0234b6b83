"""Packs of doubles that stay in vector registers: the few operations that the reservoir's products need.

Numba keeps an accumulator in registers only if it is a scalar. A pack is an LLVM vector of a width known
at compile time, which LLVM splits into whatever registers the processor has. So one loop serves a single
run (width 1) and a batch of runs (width 8), with the same rounding.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from echodyn.arrays import Array
from echodyn.compiled import CPU_FEATURES, IS_INTERPRETED

# The widest pack of running sums that leaves registers for its operands. It changes the speed, never a result.
ACCUMULATORS = 64 if "+avx512f" in CPU_FEATURES else 32


def _meaning(in_numpy: Callable[..., Any], prefer_literal: bool = False) -> Callable[[Any], Any]:
    """Declare an operation by what it does to packs that are NumPy arrays, which runs if the compiler is off.

    The decorated function takes the types of the arguments, and returns the signature and a writer of LLVM code.
    """
    return lambda definition: in_numpy if IS_INTERPRETED else intrinsic(prefer_literal=prefer_literal)(definition)


def _flat_part(array: Array, offset: int, like: Array) -> Array:
    return array.reshape(-1)[offset : offset + len(like)]


def _stretched_product(repeated: Array, tiled: Array, size: int) -> Array:
    return np.repeat(repeated, size // len(repeated)) * np.tile(tiled, size // len(tiled))


class Pack(types.Type):
    """Numba's type for a vector of `width` doubles."""

    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(name=f"Pack({width})")


@register_model(Pack)
class _PackModel(models.PrimitiveModel):
    def __init__(self, manager: Any, pack: Pack) -> None:
        super().__init__(manager, pack, ir.VectorType(ir.DoubleType(), pack.width))


def _zeros(width: int, *arguments: Any) -> Any:
    return Pack(width)(*arguments), lambda *_: ir.Constant(ir.VectorType(ir.DoubleType(), width), None)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    offset = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(array.data, [offset]), arguments[2].type.as_pointer())


@_meaning(np.zeros, prefer_literal=True)
def zeros(_: Any, width: Any) -> Any:
    """A pack of `width` zeros; the width is a constant."""
    return _zeros(width.literal_value, width)


@_meaning(lambda rows, lanes: np.zeros(len(rows) * len(lanes)))
def outer_zeros(_: Any, rows: Any, lanes: Any) -> Any:
    """A pack of zeros with room for the outer product of two others."""
    return _zeros(rows.width * lanes.width, rows, lanes)


@_meaning(lambda value, like: np.full_like(like, value))
def filled(_: Any, value: Any, like: Any) -> Any:
    """A pack as wide as `like` that holds one number throughout."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pack = arguments[1]
        for lane in range(like.width):
            pack = builder.insert_element(pack, arguments[0], ir.IntType(32)(lane))
        return pack

    return like(types.float64, like), generate


@_meaning(len)
def width(_: Any, pack: Any) -> Any:
    """The number of doubles in a pack."""
    return types.intp(pack), lambda context, *_: context.get_constant(types.intp, pack.width)


@_meaning(lambda array, offset, like: _flat_part(array, offset, like).copy())
def load(_: Any, array: Any, offset: Any, like: Any) -> Any:
    """Read a pack as wide as `like` from a flat offset in a contiguous array. No bounds are checked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.load(address, align=8, typ=arguments[2].type)

    return like(array, offset, like), generate


@_meaning(lambda array, offset, pack: np.copyto(_flat_part(array, offset, pack), pack))
def store(_: Any, array: Any, offset: Any, pack: Any) -> Any:
    """Write a pack at a flat offset in a contiguous array. No bounds are checked."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)

    return types.none(array, offset, pack), generate


@_meaning(np.add)
def add(_: Any, left: Any, right: Any) -> Any:
    """The sum of two packs of one width."""
    return left(left, right), lambda context, builder, signature, arguments: builder.fadd(*arguments)


@_meaning(np.abs)
def absolute(_: Any, pack: Any) -> Any:
    """The sizes of a pack's numbers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        prototype = ir.FunctionType(arguments[0].type, [arguments[0].type])
        sizes = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.fabs.v{pack.width}f64")
        return builder.call(sizes, arguments)

    return pack(pack), generate


@_meaning(np.sum)
def summed(_: Any, pack: Any) -> Any:
    """The sum of a pack whose width is a power of two. It adds half to half, in the same order on any processor."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rest = arguments[0]
        while (half := rest.type.count // 2) > 0:
            picks = [ir.Constant(ir.VectorType(ir.IntType(32), half), list(range(i, i + half))) for i in (0, half)]
            rest = builder.fadd(*(builder.shuffle_vector(rest, rest, each) for each in picks))
        return builder.extract_element(rest, ir.IntType(32)(0))

    return types.float64(pack), generate


@_meaning(lambda repeated, tiled, total: total + _stretched_product(repeated, tiled, len(total)))
def multiply_add(_: Any, repeated: Any, tiled: Any, total: Any) -> Any:
    """Add to `total` the product of two packs that are stretched to its width, such as their outer product."""
    size = total.width

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def stretch(pack: Any, picks: list[int]) -> Any:
            return builder.shuffle_vector(pack, pack, ir.Constant(ir.VectorType(ir.IntType(32), size), picks))

        left = stretch(arguments[0], [i * repeated.width // size for i in range(size)])
        right = stretch(arguments[1], [i % tiled.width for i in range(size)])
        prototype = ir.FunctionType(left.type, [left.type] * 3)
        fused = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.fmuladd.v{size}f64")
        return builder.call(fused, [left, right, arguments[2]])

    return total(repeated, tiled, total), generate


@_meaning(lambda left, right, total: left * right + total)
def fused(_: Any, left: Any, right: Any, total: Any) -> Any:
    """``left * right + total`` for scalars, with one rounding where the processor can."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        double = ir.DoubleType()
        prototype = ir.FunctionType(double, [double] * 3)
        return builder.call(builder.module.declare_intrinsic("llvm.fmuladd", [double], prototype), arguments)

    return types.float64(types.float64, types.float64, types.float64), generate
