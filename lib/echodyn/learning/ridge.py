"""Ridge regression: the W that minimises ‖XW − Y‖² + λ‖W‖², with λ on the sum as in eq. 1.3."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import blas, lapack, solve_triangular, svd

from echodyn.arrays import Array, columns, count, finite

Blocks: TypeAlias = Iterable[tuple[Array, Array]]

MAX_FEATURES = 20_000
RANK_CUTOFF = 1e-15
_PANEL = 32
_MAX_GRAM_ERROR = 1e-2
_EXCESS_LOSS = 1e-6


def _check_ridge(ridge: float) -> float:
    if not 0 <= ridge < np.inf:
        raise ValueError(f"ridge must be a finite number of at least 0, not {ridge}")
    return ridge


def _check_block(features: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    X, Y = columns(features, "features"), columns(targets, "targets")
    if len(X) != len(Y):
        raise ValueError(f"there are {len(X)} rows of features but {len(Y)} of targets")
    count(X.shape[1], "the number of features", 1, MAX_FEATURES)
    return X, Y


def _absorb(triangle: Array, rows: Array, triangular_rows: int = 0) -> Array:
    """The triangular factor of `triangle` stacked on `rows`. Both are overwritten."""
    panel = min(_PANEL, len(triangle))
    return lapack.dtpqrt(triangular_rows, panel, triangle, rows, overwrite_a=True, overwrite_b=True)[0]


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """A regression reduced to the triangular factor of [X Y], which is all that any λ needs.

    It never forms XᵀX, so it stays accurate for λ far below the rounding error of the normal equations.

    Examples
    --------
    >>> problem = LeastSquares.from_blocks([(np.eye(2), np.array([2.0, 4.0]))])
    >>> problem.solve_many([0.0, 1.0]).round(12).tolist()
    [[2.0, 4.0], [1.0, 2.0]]
    """

    triangle: Array
    shape: tuple[int, ...]

    @classmethod
    def from_blocks(cls, blocks: Blocks) -> "LeastSquares":
        """Factorise pairs of features (rows, N) and targets (rows,) or (rows, outputs), one pair at a time."""
        triangle, shape = None, ()
        for features, targets in blocks:
            X, Y = _check_block(features, targets)
            if len(X) == 0:
                continue
            joined = np.empty((len(X), X.shape[1] + Y.shape[1]), order="F")
            joined[:, : X.shape[1]], joined[:, X.shape[1] :] = X, Y
            block_shape = (X.shape[1], *np.shape(targets)[1:])
            if triangle is None:
                triangle, shape = np.zeros((joined.shape[1],) * 2, order="F"), block_shape
            elif block_shape != shape:
                raise ValueError(f"one block needs weights of shape {shape}, another {block_shape}")
            triangle = _absorb(triangle, joined)
        if triangle is None:
            raise ValueError("there are no rows to fit")
        return cls(triangle, shape)

    @cached_property
    def _svd(self) -> tuple[Array, Array, Array]:
        size = self.shape[0]
        U, singular, Vt = svd(self.triangle[:size, :size], check_finite=False)
        return U.T @ self.triangle[:size, size:], singular, Vt.T

    def solve_many(self, ridges: Iterable[float]) -> Array:
        """The weights for each λ, from one SVD (eq. 1.4, with its missing factor V).

        At λ = 0 this is the least-norm solution, without singular values below 1e-15 of the largest.
        """
        projected, singular, V = self._svd
        solutions = []
        for ridge in ridges:
            kept = singular > (RANK_CUTOFF * singular[0] if _check_ridge(ridge) == 0 else 0)
            gains = np.divide(singular, singular**2 + ridge, out=np.zeros_like(singular), where=kept)
            solutions.append((V @ (gains[:, None] * projected)).reshape(self.shape))
        return np.array(solutions)

    def solve(self, ridge: float) -> Array:
        """The weights for one λ: (N,) or (N, outputs), following the targets."""
        if _check_ridge(ridge) == 0:
            return self.solve_many([0.0])[0]
        return self._penalised(np.sqrt(ridge) * np.eye(self.shape[0]), triangular=True)

    def solve_tikhonov(self, penalty: ArrayLike) -> Array:
        """The W that minimises ‖XW − Y‖² + ‖ΛW‖², for a matrix Λ = `penalty` with N columns."""
        matrix = finite(penalty, "penalty")
        if matrix.ndim != 2 or matrix.shape[1] != self.shape[0]:
            raise ValueError(f"penalty must be a matrix with {self.shape[0]} columns, not {matrix.shape}")
        return self._penalised(matrix, triangular=False)

    def _penalised(self, penalty: Array, triangular: bool) -> Array:
        size = self.shape[0]
        rows = np.zeros((len(penalty), len(self.triangle)), order="F")
        rows[:, :size] = penalty
        R = _absorb(self.triangle.copy(order="F"), rows, len(rows) * triangular)
        return solve_triangular(R[:size, :size], R[:size, size:], check_finite=False).reshape(self.shape)

    def residual(self, weights: Array) -> float:
        """‖XW − Y‖ over all the rows."""
        W = weights.reshape(self.shape[0], -1)
        return float(np.linalg.norm(self.triangle @ np.vstack([W, -np.eye(W.shape[1])])))


def _refined_normal_equations(blocks: Callable[[], Blocks], ridge: float, rows: int) -> Array | None:
    """Solve by Cholesky and correct with residuals from the data, or give up where that is not safe.

    Rounding perturbs XᵀX by about ε·trace, or q times λ. That raises the loss above its minimum by a share q² at
    most, and each correction shrinks the excess by q² again. It stops when the share is under a millionth.
    """
    stream = iter(blocks())
    first = next(stream)
    X, Y = _check_block(*first)
    largest_trace = _MAX_GRAM_ERROR * ridge / np.finfo(float).eps
    if blas.dnrm2(X.ravel()) ** 2 * rows / len(X) >= largest_trace:
        return None
    size = X.shape[1]
    gram, moments = np.zeros((size, size), order="F"), np.zeros((size, Y.shape[1]))
    for X, Y in chain([first], stream):
        gram = blas.dsyrk(1.0, X.T, 1.0, gram, lower=True, overwrite_c=True)
        moments += _product(X.T, Y.reshape(len(X), -1), transpose=False)
    if not np.trace(gram) < largest_trace:
        return None
    excess = rounding = (np.trace(gram) * np.finfo(float).eps / ridge) ** 2
    gram[np.diag_indices(size)] += ridge
    factor, failed = lapack.dpotrf(gram, lower=True, overwrite_a=True)
    if failed:
        return None
    W = lapack.dpotrs(factor, moments, lower=True)[0]
    while excess > _EXCESS_LOSS:
        gradient = -ridge * W
        for X, Y in blocks():
            gradient += _product(X.T, Y.reshape(len(X), -1) - _product(X.T, W, transpose=True), transpose=False)
        W += lapack.dpotrs(factor, gradient, lower=True)[0]
        excess *= rounding
    return W.reshape(size, *first[1].shape[1:])


def _product(matrix: Array, other: Array, transpose: bool) -> Array:
    # NumPy and SciPy each bring a BLAS, and their thread pools slow each other: stay with SciPy's.
    if other.shape[1] == 1:
        return blas.dgemv(1.0, matrix, other[:, 0], trans=transpose)[:, None]
    return blas.dgemm(1.0, matrix, other, trans_a=transpose)


def ridge_from_blocks(blocks: Callable[[], Blocks], ridge: float, rows: int) -> Array:
    """Solve for one λ by the fastest method that is accurate there.

    `blocks` starts a pass over the data each time it is called, and `rows` is their total number.
    """
    weights = _refined_normal_equations(blocks, _check_ridge(ridge), rows)
    return LeastSquares.from_blocks(blocks()).solve(ridge) if weights is None else weights


def ridge_regression(features: ArrayLike, targets: ArrayLike, ridge: float) -> Array:
    """The weights (N,) or (N, outputs) for features (rows, N) and targets (rows,) or (rows, outputs)."""
    return LeastSquares.from_blocks([(np.asarray(features), np.asarray(targets))]).solve(ridge)
