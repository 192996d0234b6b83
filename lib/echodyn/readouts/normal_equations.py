"""Ridge regression by Cholesky, which takes half the work of a QR, wherever it provably gives the same fit."""

from collections.abc import Callable
from itertools import chain

import numpy as np
from scipy.linalg import blas, lapack

from echodyn.arrays import Array, non_negative
from echodyn.readouts.factors import Blocks, gram_matrix
from echodyn.readouts.ridge import LeastSquares, check_block

_EPSILON = np.finfo(float).eps
# The rounding error of XᵀX, as a share of λ, up to which one correction is enough.
_MAX_GRAM_ERROR = 1e-2
# The share by which the loss may exceed its minimum.
_MAX_EXCESS_LOSS = 1e-6


def _product(matrix: Array, other: Array, transpose: bool = False) -> Array:
    # NumPy and SciPy each bring a BLAS, and their thread pools slow each other: stay with SciPy's.
    if other.shape[1] == 1:
        return blas.dgemv(1.0, matrix, other[:, 0], trans=transpose)[:, None]
    return blas.dgemm(1.0, matrix, other, trans_a=transpose)


def _downhill(blocks: Blocks, ridge: float, W: Array) -> Array:
    """Xᵀ(Y − XW) − λW, from the data and so without the rounding error of XᵀX."""
    direction = -ridge * W
    for X, Y in blocks:
        residuals = Y.reshape(len(X), -1) - _product(X.T, W, transpose=True)
        direction += _product(X.T, residuals)
    return direction


def _refined_normal_equations(blocks: Callable[[], Blocks], ridge: float, rows: int) -> Array | None:
    """Solve by Cholesky and correct with residuals from the data, or return None where that is not safe.

    Rounding perturbs XᵀX by about ε·trace, or q times λ. That raises the loss above its minimum by a share q² at
    most, and each correction shrinks the excess by q² again.
    """
    stream = iter(blocks())
    first_features, first_targets = next(stream)
    X, Y = check_block(first_features, first_targets)
    largest_safe_trace = _MAX_GRAM_ERROR * ridge / _EPSILON
    # The first block foretells the trace, which saves a wasted pass where λ is tiny.
    expected_trace = blas.dnrm2(X.ravel()) ** 2 * rows / len(X)
    if expected_trace >= largest_safe_trace:
        return None

    size = X.shape[1]
    pairs = ((features, targets.reshape(len(features), -1)) for features, targets in stream)
    products = gram_matrix(chain([(X, Y)], pairs), size + Y.shape[1])
    # Transposed, the upper half is the lower one, in the order of columns that LAPACK wants.
    gram = products[:size, :size].T
    moments = products[:size, size:]
    trace = np.trace(gram)
    if not trace < largest_safe_trace:
        return None

    gram[np.diag_indices(size)] += ridge
    factor, failed = lapack.dpotrf(gram, lower=True, overwrite_a=True)
    if failed:
        return None
    W = lapack.dpotrs(factor, moments, lower=True)[0]

    q_squared = (trace * _EPSILON / ridge) ** 2
    excess_loss = q_squared
    while excess_loss > _MAX_EXCESS_LOSS:
        W += lapack.dpotrs(factor, _downhill(blocks(), ridge, W), lower=True)[0]
        excess_loss *= q_squared
    return W.reshape(size, *first_targets.shape[1:])


def ridge_from_blocks(blocks: Callable[[], Blocks], ridge: float, rows: int) -> Array:
    """Solve for one λ by the fastest method that is accurate there.

    `blocks` starts a pass over the data each time it is called, and `rows` is their total number.
    """
    weights = _refined_normal_equations(blocks, non_negative(ridge, "ridge"), rows)
    if weights is None:
        return LeastSquares.from_blocks(blocks()).solve(ridge)
    return weights
