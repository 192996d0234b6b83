"""Ridge regression by Cholesky, which takes half the work of a QR, wherever it provably gives the same fit."""

from collections.abc import Callable
from itertools import chain

import numpy as np
from scipy.linalg import blas, lapack

from echodyn.arrays import Array, non_negative
from echodyn.readouts.factors import Blocks, gram_matrix
from echodyn.readouts.ridge import LeastSquares, check_block

_EPSILON = np.finfo(float).eps
# The rounding error of XᵀX as a share of λ, q, raises the loss above its minimum by a share q² at most, and a
# correction brings that down to q⁴. So up to these values of q, without and with one, the excess is under a millionth.
_MAX_PLAIN_ERROR = 1e-3
_MAX_CORRECTED_ERROR = 1e-2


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


def _refined_normal_equations(
    blocks: Callable[[], Blocks], ridge: float, rows: int, is_pass_cheap: bool
) -> Array | None:
    """Solve by Cholesky, with a correction from the data if need be; or return None where that is not safe.

    Rounding perturbs XᵀX by about ε times its trace.
    """
    stream = iter(blocks())
    first_features, first_targets = next(stream)
    X, Y = check_block(first_features, first_targets)
    # The first block foretells the trace, which saves a wasted pass where λ is tiny.
    expected_trace = blas.dnrm2(X.ravel()) ** 2 * rows / len(X)
    if expected_trace * _EPSILON >= (_MAX_CORRECTED_ERROR if is_pass_cheap else _MAX_PLAIN_ERROR) * ridge:
        return None

    size = X.shape[1]
    pairs = ((features, targets.reshape(len(features), -1)) for features, targets in stream)
    products = gram_matrix(chain([(X, Y)], pairs), size + Y.shape[1], size)
    # Transposed, the upper half is the lower one, in the order of columns that LAPACK wants.
    gram = products[:, :size].T
    moments = products[:, size:]
    error = np.trace(gram) * _EPSILON
    if not error < _MAX_CORRECTED_ERROR * ridge:
        return None

    gram[np.diag_indices(size)] += ridge
    factor, failed = lapack.dpotrf(gram, lower=True, overwrite_a=True)
    if failed:
        return None
    W = lapack.dpotrs(factor, moments, lower=True)[0]
    if error > _MAX_PLAIN_ERROR * ridge:
        W += lapack.dpotrs(factor, _downhill(blocks(), ridge, W), lower=True)[0]
    return W.reshape(size, *first_targets.shape[1:])


def ridge_from_blocks(blocks: Callable[[], Blocks], ridge: float, rows: int, is_pass_cheap: bool) -> Array:
    """Solve for one λ by the fastest method that is accurate there.

    `blocks` starts a pass over the data each time it is called, and `rows` is their total number. A correction
    takes a second pass, so one is planned only if `is_pass_cheap`: if that costs less than a QR would add.
    """
    weights = _refined_normal_equations(blocks, non_negative(ridge, "ridge"), rows, is_pass_cheap)
    if weights is None:
        return LeastSquares.from_blocks(blocks()).solve(ridge)
    return weights
