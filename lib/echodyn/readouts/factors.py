"""The two triangles to which a regression's rows [X Y] reduce: the factor R of their QR, and their Gram matrix.

A large problem goes to the compiled loops. A small one goes to LAPACK or BLAS, which need no compiling or loading.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias

import numpy as np
from scipy.linalg import blas, lapack

from echodyn.arrays import Array

Blocks: TypeAlias = Iterable[tuple[Array, Array]]

# A problem is small up to so many rows × columns², for which LAPACK takes about 2 ms, if its values fit in a cache.
_SMALL_WORK = 30_000_000
_SMALL_VALUES = 300_000
# The number of columns that LAPACK reduces at a time.
_PANEL = 32


def _is_small(rows: int, width: int) -> bool:
    return rows * width <= _SMALL_VALUES and rows * width**2 <= _SMALL_WORK


def _read_if_small(blocks: Blocks, width: int) -> Array | Iterator[tuple[Array, Array]]:
    """All the rows of a small problem as one matrix; or the blocks of a large one, from the first."""
    stream = iter(blocks)
    read: list[tuple[Array, Array]] = []
    rows = 0
    for block in stream:
        if not _is_small(rows + len(block[0]), width):
            return chain(read, [block], stream)
        # Whoever makes the blocks may fill the same arrays again.
        read.append((block[0].copy(), block[1].copy()))
        rows += len(block[0])
    return np.vstack([np.hstack(block) for block in read])


def _lapack_factor(triangle: Array, rows: Array, rows_are_triangular: bool = False) -> Array:
    triangular_rows = len(rows) if rows_are_triangular else 0
    return lapack.dtpqrt(triangular_rows, min(_PANEL, len(triangle)), triangle, rows)[0]


def triangular_factor(blocks: Blocks, width: int) -> Array:
    """The factor R, (width, width), of blocks of X (rows, N) and Y (rows, width − N)."""
    rows = _read_if_small(blocks, width)
    if isinstance(rows, np.ndarray):
        return _lapack_factor(np.zeros((width, width)), rows)
    from echodyn.reservoirs._engine import streaming

    return streaming.factor(rows, width)


def with_penalty(triangle: Array, penalty: Array, is_triangular: bool) -> Array:
    """The factor R once the rows [Λ 0] have been added."""
    width = len(triangle)
    parts = (penalty, np.zeros((len(penalty), width - penalty.shape[1])))
    if _is_small(len(penalty), width):
        return _lapack_factor(triangle, np.hstack(parts), is_triangular)
    from echodyn.reservoirs._engine import streaming

    return streaming.factor([parts], width, on_top=triangle)


def gram_matrix(blocks: Blocks, width: int, size: int) -> Array:
    """Xᵀ[X Y], (size, width), on and above its diagonal."""
    rows = _read_if_small(blocks, width)
    if isinstance(rows, np.ndarray):
        return blas.dsyrk(1.0, rows.T, lower=True).T[:size]
    from echodyn.reservoirs._engine import streaming

    return streaming.gram(rows, width, size)
