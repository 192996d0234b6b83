"""Weights rearranged for the compiled update.

States are flat arrays indexed by ``neuron * lanes + lane``, where a lane is one run of a batch. They are
padded to a whole number of blocks of neurons, so that the products need no remainder loops.
"""

from typing import Any, NamedTuple

import numpy as np

from echodyn.arrays import Array

LANES = 8
BLOCK = 32
GROUP = 4
PARTIAL_SUMS = 8
# The tangent kernel works in a row for each batch and this many more, each with lanes for all neurons or all inputs.
TANGENT_SPARES = 3
ACTIVATIONS = ("tanh", "relu", "identity")


class Layout(NamedTuple):
    """A reservoir's weights. A is in `dense` or in the four sparse arrays; the other form is empty."""

    size: int
    leak: float
    activation: int
    bias: Array
    inputs: Array
    dense: Array
    rows: Array
    group_ends: Array
    columns: Array
    values: Array


class Run(NamedTuple):
    """The arrays of a run, or of `LANES` runs.

    A closed loop reads its own `outputs` in place of `inputs`. Row k of `outputs` is read from the state
    before step k, and row k of `states` is the state after it; `states` has no columns if it is not wanted.
    """

    steps: int
    closed: bool
    state: Array
    inputs: Array
    outputs: Array
    states: Array
    field: Array
    scratch: Array


def padded(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


def aligned_zeros(size: int) -> Array:
    """Zeros that start on a cache line; a vector load that straddles two lines costs double."""
    buffer = np.zeros(size + 7)
    start = -buffer.ctypes.data % 64 // 8
    return buffer[start : start + size]


def pad_rows(matrix: Array) -> Array:
    """The transpose of a (neurons, k) matrix, with the neurons padded."""
    size, width = matrix.shape
    result = aligned_zeros(width * padded(size)).reshape(width, padded(size))
    result[:, :size] = matrix.T
    return result


def _panels(matrix: Array) -> Array:
    """A (neurons, k) matrix as (blocks, k, BLOCK), the order in which the dense product reads it."""
    width, blocks = matrix.shape[1], padded(len(matrix)) // BLOCK
    result = aligned_zeros(blocks * width * BLOCK).reshape(blocks, width, BLOCK)
    result[:] = pad_rows(matrix).reshape(width, blocks, BLOCK).transpose(1, 0, 2)
    return result


def _groups(pointers: Array, columns: Array, values: Array) -> tuple[Array, Array, Array, Array]:
    """Compressed sparse rows as interleaved groups of four rows of about equal length.

    Sorting by length makes the end of each inner loop predictable and leaves little to pad.
    """
    lengths = np.diff(pointers)
    lengths = np.pad(lengths, (0, -len(lengths) % GROUP))
    rows = np.argsort(lengths, kind="stable")
    spans = lengths[rows][GROUP - 1 :: GROUP] * GROUP
    ends = np.cumsum(spans)
    rank = np.argsort(rows)
    row = np.repeat(np.arange(len(lengths)), lengths)
    slot = (ends - spans)[rank[row] // GROUP] + (np.arange(len(row)) - pointers[row]) * GROUP + rank[row] % GROUP
    grouped_columns, grouped_values = np.zeros(spans.sum(), np.uint32), np.zeros(spans.sum())
    grouped_columns[slot], grouped_values[slot] = columns, values
    return rows.astype(np.uint32), ends.astype(np.int64), grouped_columns, grouped_values


def arrange(A: Any, C: Array, b: Array, leak: float, activation: str) -> Layout:
    """Lay out a reservoir whose A is a NumPy array or a SciPy CSR array."""
    if isinstance(A, np.ndarray):
        dense, sparse = A, _groups(np.zeros(1, int), np.zeros(0, int), np.zeros(0))
    else:
        dense, sparse = np.zeros((0, 0)), _groups(A.indptr, A.indices, A.data)
    bias = pad_rows(b[:, None])[0]
    return Layout(len(b), float(leak), ACTIVATIONS.index(activation), bias, _panels(C), _panels(dense), *sparse)
