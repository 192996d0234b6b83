"""The loops that take a chunk of rows into a triangle: the factor R of a QR, or the upper half of XᵀX.

Both go from left to right, one *strip* of columns at a time. The strip stays in the first-level cache while every
*panel* of four columns to its left acts on it, with the sums in registers. A triangle is stored as
(strips, columns, STRIP), so that each strip's part is read in order. What lands below its diagonal means nothing.

The QR is Householder's, for a triangle on top of full rows (Golub and Van Loan, *Matrix Computations*, 4th edition,
2013, sections 5.1 and 5.2). Column j has the reflector I − τuuᵀ, where u is 1 in row j of the triangle and a vector v
in the chunk.
"""

import math
from typing import Any

from numba import uint64

from echodyn.arrays import Array
from echodyn.compiled import helper, kernel
from echodyn.reservoirs._engine.simd import (
    ACCUMULATORS,
    absolute,
    add,
    filled,
    load,
    multiply_add,
    store,
    summed,
    zeros,
)

PANEL = 4
STRIP = ACCUMULATORS // PANEL
# A sum along a column is taken in so many parts on every processor. Were the compiler left to choose, a network's last
# bits would depend on the machine, and so would every chaotic run of it.
_LANES = 32
# Below this, a column nears the numbers that have lost digits to underflow, and would not give a true reflector.
_NEGLIGIBLE = 1e-290


@helper
def _copy_strip(rows: Array, first_column: int, strip: Array) -> None:
    for i in range(len(rows)):
        store(strip, i * STRIP, load(rows, i * rows.shape[1] + first_column, zeros(STRIP)))


@helper
def _copy_panel(strip: Array, column: int, vectors: Array) -> None:
    """Copy the panel that starts at `column` from its strip to the rows of `vectors` that have its numbers."""
    length = vectors.shape[1]
    for i in range(length):
        for j in range(PANEL):
            store(vectors, (column + j) * length + i, load(strip, i * STRIP + column % STRIP + j, zeros(1)))


@helper
def _add_multiple(factors: Array, offset: int, pack: Any, total: Any) -> Any:
    return multiply_add(load(factors, offset, zeros(1)), pack, total)


@helper
def _products(vectors: Array, column: int, strip: Array) -> tuple[Any, Any, Any, Any]:
    """Each of a panel's four vectors times the strip. The sums have names so that they stay in registers."""
    length = vectors.shape[1]
    first = second = third = fourth = zeros(STRIP)
    for i in range(length):
        row = load(strip, i * STRIP, first)
        first = _add_multiple(vectors, column * length + i, row, first)
        second = _add_multiple(vectors, (column + 1) * length + i, row, second)
        third = _add_multiple(vectors, (column + 2) * length + i, row, third)
        fourth = _add_multiple(vectors, (column + 3) * length + i, row, fourth)
    return first, second, third, fourth


@kernel
def add_products(rows: Array, vectors: Array, strip: Array, triangle: Array, first: int, last: int) -> None:
    """Add rowsᵀ·rows to the strips from `first` up to `last`, as far down as the triangle has rows.

    `vectors` (columns, rows) holds the columns of the earlier strips, and gains those of these. `strip` is for work.
    """
    for index in range(first, last):
        top = triangle[index]
        _copy_strip(rows, index * STRIP, strip)
        for column in range(0, min((index + 1) * STRIP, len(top)), PANEL):
            if column >= index * STRIP:
                _copy_panel(strip, column, vectors)
            for j, sums in enumerate(_products(vectors, column, strip)):
                store(top, (column + j) * STRIP, add(load(top, (column + j) * STRIP, sums), sums))


@helper
def _dot(left: Array, right: Array) -> float:
    sums = zeros(_LANES)
    packed = len(left) - len(left) % _LANES
    for i in range(0, packed, _LANES):
        sums = multiply_add(load(left, i, sums), load(right, i, sums), sums)
    total = summed(sums)
    for i in range(packed, len(left)):
        total += left[i] * right[i]
    return total


@helper
def _absolute_sum(vector: Array) -> float:
    sums = zeros(_LANES)
    packed = len(vector) - len(vector) % _LANES
    for i in range(0, packed, _LANES):
        sums = add(sums, absolute(load(vector, i, sums)))
    total = summed(sums)
    for i in range(packed, len(vector)):
        total += abs(vector[i])
    return total


@helper
def _rescale(vector: Array, factor: float) -> None:
    for i in range(len(vector)):
        vector[i] *= factor


@helper
def _make_reflector(pivot: float, vector: Array) -> tuple[float, float]:
    """Turn a column of the chunk into its v. Return τ, and what the `pivot` on the triangle's diagonal becomes."""
    size = _absolute_sum(vector)
    if size < _NEGLIGIBLE:
        return 0.0, pivot
    # At this scale, the squares can neither overflow nor all underflow.
    _rescale(vector, 1 / size)
    norm = size * math.sqrt(_dot(vector, vector))
    new_pivot = -math.copysign(math.hypot(pivot, norm), pivot)
    _rescale(vector, size / (pivot - new_pivot))
    return (new_pivot - pivot) / new_pivot, new_pivot


@helper
def _make_panel(vectors: Array, couplings: Array, column: int, top: Array, pivots: Array) -> None:
    """Turn a panel's columns into reflectors. The triangle is only read; its new diagonal is left in `pivots`."""
    for j in range(uint64(PANEL)):
        own = uint64(column) + j
        place = own % uint64(STRIP)
        vector = vectors[own]
        for k in range(j):
            earlier = uint64(column) + k
            other = vectors[earlier]
            amount = couplings[earlier, k] * (top[earlier, place] + _dot(other, vector))
            for i in range(len(vector)):
                vector[i] += amount * other[i]
        tau, pivots[j] = _make_reflector(top[own, place], vector)
        couplings[own, j] = -tau
        for k in range(j):
            couplings[own, k] = _dot(vectors[uint64(column) + k], vector)


@helper
def _amount(couplings: Array, column: int, j: int, product: Any, top: Array) -> Any:
    """Reflect row j of the panel's part of the triangle, and return how much of v each column of the strip gains."""
    minus_tau = load(couplings, (column + j) * PANEL + j, zeros(1))
    row = load(top, (column + j) * STRIP, product)
    from_chunk = multiply_add(minus_tau, product, zeros(STRIP))
    # The row outweighs the chunk's share, and is reflected again for every chunk: round it just once. 1 − τ is exact.
    kept = add(filled(1.0, minus_tau), minus_tau)
    store(top, (column + j) * STRIP, multiply_add(kept, row, from_chunk))
    return multiply_add(minus_tau, row, from_chunk)


@helper
def _reflect(vectors: Array, couplings: Array, column: int, strip: Array, top: Array) -> None:
    """Apply a panel's four reflectors in two passes over the strip. The couplings say how each alters the later."""
    first, second, third, fourth = _products(vectors, column, strip)
    first = _amount(couplings, column, 0, first, top)
    second = _add_multiple(couplings, (column + 1) * PANEL, first, second)
    third = _add_multiple(couplings, (column + 2) * PANEL, first, third)
    fourth = _add_multiple(couplings, (column + 3) * PANEL, first, fourth)
    second = _amount(couplings, column, 1, second, top)
    third = _add_multiple(couplings, (column + 2) * PANEL + 1, second, third)
    fourth = _add_multiple(couplings, (column + 3) * PANEL + 1, second, fourth)
    third = _amount(couplings, column, 2, third, top)
    fourth = _add_multiple(couplings, (column + 3) * PANEL + 2, third, fourth)
    fourth = _amount(couplings, column, 3, fourth, top)

    length = vectors.shape[1]
    for i in range(length):
        row = load(strip, i * STRIP, first)
        row = _add_multiple(vectors, column * length + i, first, row)
        row = _add_multiple(vectors, (column + 1) * length + i, second, row)
        row = _add_multiple(vectors, (column + 2) * length + i, third, row)
        row = _add_multiple(vectors, (column + 3) * length + i, fourth, row)
        store(strip, i * STRIP, row)


@helper
def _is_idle(couplings: Array, column: int) -> bool:
    """Whether a panel's columns were all zero, as they are left of the diagonal of a ridge penalty."""
    total = 0.0
    for j in range(PANEL):
        total += couplings[uint64(column + j), j]
    return total == 0


@kernel
def absorb_rows(
    rows: Array, vectors: Array, couplings: Array, strip: Array, triangle: Array, first: int, last: int
) -> None:
    """Make the strips from `first` up to `last` those of the factor R of the triangle on top of the rows.

    `vectors` (columns, rows) holds each v of the earlier strips, and gains those of these. So does `couplings`
    (columns, PANEL), whose row for a reflector has its v times each earlier v of its panel, and then −τ.
    `strip` is for work, and has a spare row.
    """
    pivots = strip[len(rows)]
    for index in range(first, last):
        top = triangle[index]
        _copy_strip(rows, index * STRIP, strip)
        for column in range(0, (index + 1) * STRIP, PANEL):
            is_new = column >= index * STRIP
            if is_new:
                _copy_panel(strip, column, vectors)
                _make_panel(vectors, couplings, column, top, pivots)
            if not _is_idle(couplings, column):
                _reflect(vectors, couplings, column, strip, top)
            if is_new:
                # The reflection gave these too, but by a sum in which a small pivot could cancel to 0.
                for j in range(PANEL):
                    top[column + j, column % STRIP + j] = pivots[j]
