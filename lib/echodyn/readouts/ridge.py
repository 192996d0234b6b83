"""Ridge regression: the W that minimises ‖XW − Y‖² + λ‖W‖², with λ on the sum as in eq. 1.3."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr, solve_triangular, svd

from echodyn.arrays import Array, columns, count, finite, non_negative
from echodyn.readouts.factors import Blocks as Blocks, triangular_factor, with_penalty

if TYPE_CHECKING:
    from echodyn.reservoirs._engine.streaming import Reflected

# The triangular factor of so many features takes 3.2 GB.
MAX_FEATURES = 20_000
# A singular value below this share of the largest is rounding error.
RANK_CUTOFF = 1e-15
# With over so many features for each row, it pays to reduce the features first.
_WIDE = 2


def check_block(features: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    """Return features (rows, N) and targets (rows, outputs), or say what is wrong with them."""
    X = columns(features, "features")
    Y = columns(targets, "targets")
    if len(X) != len(Y):
        raise ValueError(f"there are {len(X)} rows of features but {len(Y)} of targets")
    count(X.shape[1], "the number of features", 1, MAX_FEATURES)
    count(Y.shape[1], "the number of outputs", 1, MAX_FEATURES)
    return X, Y


def _checked(blocks: Iterable[tuple[ArrayLike, ArrayLike]]) -> Iterator[tuple[Array, Array, tuple[int, ...]]]:
    """Each block that has rows, as by `check_block`, with the shape of the weights that it needs."""
    shape = None
    for features, targets in blocks:
        X, Y = check_block(features, targets)
        if len(X) == 0:
            continue
        block_shape = (X.shape[1], *np.shape(targets)[1:])
        if shape not in (None, block_shape):
            raise ValueError(f"one block needs weights of shape {shape}, another {block_shape}")
        shape = block_shape
        yield X, Y, shape
    if shape is None:
        raise ValueError("there are no rows to fit")


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """A regression of Y on X, reduced to what any ridge parameter λ needs. Make one with `from_blocks`.

    It keeps the triangular factor of a QR of [X Y], whose size does not depend on the number of rows. It never forms
    XᵀX, so it stays accurate for λ far below the rounding error of the normal equations.

    Attributes
    ----------
    triangle : (N + outputs, N + outputs) array
        The triangular factor.
    shape : tuple of int
        The shape of the weights: (N,) for flat targets, or (N, outputs).
    reflectors : sequence
        The orthogonal factor in a private form, if the problem is reusable.

    See Also
    --------
    ridge_regression : One λ, for features that fit in memory.
    training_blocks : The blocks of a driven reservoir.

    References
    ----------
    G. H. Golub and C. F. Van Loan, *Matrix Computations*, 4th edition, 2013, chapters 5 and 6.

    Examples
    --------
    >>> problem = LeastSquares.from_blocks([(np.eye(2), np.array([2.0, 4.0]))])
    >>> problem.solve_many([0.0, 1.0]).round(12).tolist()
    [[2.0, 4.0], [1.0, 2.0]]
    """

    triangle: Array
    shape: tuple[int, ...]
    reflectors: Sequence["Reflected"] = field(default=(), repr=False)

    @classmethod
    def from_blocks(cls, blocks: Iterable[tuple[ArrayLike, ArrayLike]], *, reusable: bool = False) -> "LeastSquares":
        """Factorise the rows of a regression, one block at a time.

        Parameters
        ----------
        blocks : iterable of (features, targets)
            Features (rows, N), and targets (rows,) or (rows, outputs). The number of rows may vary.
        reusable : bool
            Allow `with_targets`. That takes as much memory as all the features.

        Returns
        -------
        LeastSquares
            The problem, ready to be solved for any λ.
        """
        checked = _checked(blocks)
        first_features, first_targets, shape = next(checked)
        width = first_features.shape[1] + first_targets.shape[1]
        pairs = chain([(first_features, first_targets)], ((X, Y) for X, Y, _ in checked))
        if not reusable:
            return cls(triangular_factor(pairs, width), shape)
        from echodyn.reservoirs._engine.streaming import reusable_factor

        triangle, reflectors = reusable_factor(pairs, width, features=shape[0])
        return cls(triangle, shape, reflectors)

    @property
    def _size(self) -> int:
        """The number of features, N."""
        return self.shape[0]

    def with_targets(self, targets: Iterable[ArrayLike]) -> "LeastSquares":
        """Pair the same features with other targets, for a small share of the work of a new factorisation.

        Parameters
        ----------
        targets : iterable of arrays
            The new targets, in blocks that together have the shape of the old.

        Returns
        -------
        LeastSquares
            The new problem. This one must have been made with ``reusable=True``.
        """
        from echodyn.reservoirs._engine.streaming import refactor

        checked = (columns(block, "targets") for block in targets)
        blocks = [Y for Y in checked if len(Y)]
        outputs = len(self.triangle) - self._size
        rows = sum(len(chunk.last_features) for chunk in self.reflectors)
        if not rows or sum(map(len, blocks)) != rows or any(Y.shape[1] != outputs for Y in blocks):
            raise ValueError("new targets need a problem made with reusable=True, and the shape of its own")
        return replace(self, triangle=refactor(self.triangle, self.reflectors, np.vstack(blocks)))

    @cached_property
    def _svd(self) -> tuple[Array, Array, Array]:
        """UᵀY, the singular values and V, for X = UΣVᵀ."""
        size = self._size
        U, singular, Vt = svd(self.triangle[:size, :size], check_finite=False)
        return U.T @ self.triangle[:size, size:], singular, Vt.T

    def solve_many(self, ridges: Iterable[float]) -> Array:
        """Solve for several λ from one SVD (eq. 1.4 of the thesis, with its missing factor V).

        Parameters
        ----------
        ridges : iterable of float
            The values of λ. At 0 the result is the least-norm solution, without the singular values below 1e-15 of
            the largest.

        Returns
        -------
        (len(ridges), N) or (len(ridges), N, outputs) array
            The weights for each λ.
        """
        projected, singular, V = self._svd
        solutions = []
        for ridge in ridges:
            non_negative(ridge, "ridge")
            cutoff = RANK_CUTOFF * singular[0] if ridge == 0 else 0
            gains = np.divide(singular, singular**2 + ridge, out=np.zeros_like(singular), where=singular > cutoff)
            solutions.append(V @ (gains[:, None] * projected))
        return np.array(solutions).reshape(len(solutions), *self.shape)

    def solve(self, ridge: float) -> Array:
        """Find the W that minimises ‖XW − Y‖² + λ‖W‖².

        Parameters
        ----------
        ridge : float
            λ, at least 0.

        Returns
        -------
        (N,) or (N, outputs) array
            The weights; flat if the targets were.
        """
        if non_negative(ridge, "ridge") == 0:
            return self.solve_many([0.0])[0]
        penalty = np.diag(np.full(self._size, np.sqrt(ridge)))
        return self._back_substitute(with_penalty(self.triangle, penalty, is_triangular=True))

    def solve_tikhonov(self, penalty: ArrayLike) -> Array:
        """Find the W that minimises ‖XW − Y‖² + ‖ΛW‖².

        Parameters
        ----------
        penalty : (rows, N) array
            The matrix Λ.

        Returns
        -------
        (N,) or (N, outputs) array
            The weights; flat if the targets were.
        """
        matrix = finite(penalty, "penalty")
        if matrix.ndim != 2 or matrix.shape[1] != self._size:
            raise ValueError(f"penalty must be a matrix with {self._size} columns, not {matrix.shape}")
        R = with_penalty(self.triangle, matrix, is_triangular=False)
        # A pivot is what is left of its column once the columns before it are taken out.
        square = R[: self._size, : self._size]
        if (np.abs(square.diagonal()) <= self._size * RANK_CUTOFF * np.linalg.norm(square, axis=0)).any():
            raise ValueError("the features and the penalty leave some weights undetermined; penalise every direction")
        return self._back_substitute(R)

    def _back_substitute(self, R: Array) -> Array:
        size = self._size
        return solve_triangular(R[:size, :size], R[:size, size:], check_finite=False).reshape(self.shape)

    def residual(self, weights: ArrayLike) -> float:
        """Measure how well some weights fit, without another pass over the data.

        Parameters
        ----------
        weights : (N,) or (N, outputs) array
            W, as `solve` returns it.

        Returns
        -------
        float
            ‖XW − Y‖ over all the rows and outputs.
        """
        W = columns(weights, "weights")
        outputs = len(self.triangle) - self._size
        if W.shape != (self._size, outputs):
            raise ValueError(f"weights must have shape {self.shape}, not {np.shape(weights)}")
        return float(np.linalg.norm(self.triangle @ np.vstack([W, -np.eye(outputs)])))


def ridge_regression(features: ArrayLike, targets: ArrayLike, ridge: float) -> Array:
    """Find the W that minimises ‖XW − Y‖² + λ‖W‖² (eq. 1.3 of the thesis).

    Parameters
    ----------
    features : (rows, N) array
        X. No column of ones is added.
    targets : (rows,) or (rows, outputs) array
        Y.
    ridge : float
        λ, which weighs against the sum of squared errors, not their mean. At 0 the result is the least-norm solution.

    Returns
    -------
    (N,) or (N, outputs) array
        The weights; flat if the targets are.

    See Also
    --------
    LeastSquares : Many values of λ, or more rows than fit in memory.

    References
    ----------
    A. E. Hoerl and R. W. Kennard, "Ridge regression: biased estimation for nonorthogonal problems", *Technometrics*
    12, 1970.

    Examples
    --------
    >>> ridge_regression([[1, 0], [1, 1], [1, 2]], [1, 3, 5], ridge=0).round(12).tolist()
    [1.0, 2.0]
    """
    X, _ = check_block(features, targets)
    if not 0 < _WIDE * len(X) < X.shape[1]:
        return LeastSquares.from_blocks([(X, targets)]).solve(ridge)
    # W lies in the span of X's few rows. In an orthonormal basis of that, the problem is small.
    basis, coordinates = qr(X.T, mode="economic", check_finite=False)
    return basis @ LeastSquares.from_blocks([(coordinates.T, targets)]).solve(ridge)
