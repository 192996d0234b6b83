"""Fixed points by Newton's method (section 2.1)."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, count, finite
from echodyn.invariants.maps import Differentiable

MAX_DIMENSION = 20_000
_ARNOLDI_FROM = 200


def _by_modulus(values: Array) -> Array:
    return values[np.lexsort((-values.imag, -np.abs(values)))].astype(complex)


@dataclass(frozen=True, eq=False)
class FixedPoint:
    """The outcome of Newton's method.

    Attributes
    ----------
    iterates : (steps + 1, dimension), from the guess to `point`
    residual : the largest entry of abs(ψ(point) − point)
    problem : why it did not converge and what to try, or "" if it did
    """

    iterates: Array = field(repr=False)
    residual: float
    problem: str
    system: Differentiable = field(repr=False)

    @property
    def converged(self) -> bool:
        return not self.problem

    @property
    def point(self) -> Array:
        """The last iterate."""
        return self.iterates[-1]

    def _jacobian(self) -> Array:
        if self.problem:
            raise ValueError(f"there is no fixed point to linearise: {self.problem}")
        return self.system.jacobian(self.point)

    @cached_property
    def eigenvalues(self) -> Array:
        """All the eigenvalues of the Jacobian at the fixed point, by falling modulus."""
        return _by_modulus(np.linalg.eigvals(self._jacobian()))

    def leading_eigenvalues(self, number: int) -> Array:
        """The first few of `eigenvalues`, at a fraction of the cost for a large system."""
        from scipy.sparse.linalg import ArpackNoConvergence, eigs

        size = len(self.point)
        if size >= _ARNOLDI_FROM + 4 * count(number, "number"):
            try:
                options = {"ncv": 4 * number + 40, "v0": np.cos(np.arange(size)), "maxiter": 30}
                return _by_modulus(eigs(self._jacobian(), number + 1, **options)[0])[:number]
            except ArpackNoConvergence:  # They lie in a crowd of equal moduli, which only the full solve separates.
                pass
        return self.eigenvalues[:number]


def fixed_point(system: Differentiable, guess: ArrayLike, tolerance: float = 1e-10, max_steps: int = 30) -> FixedPoint:
    """Solve ψ(x) = x by Newton's method, until no entry of the residual exceeds `tolerance`.

    Examples
    --------
    >>> from echodyn import Map
    >>> found = fixed_point(Map(np.cos, lambda x: np.diag(-np.sin(x))), [1.0])
    >>> found.converged, round(float(found.point[0]), 6)
    (True, 0.739085)
    """
    iterates = [np.atleast_1d(finite(guess, "guess"))]
    size = count(len(iterates[0]), "the dimension", 1, MAX_DIMENSION)
    while True:
        point = iterates[-1]
        gap = system.step(point) - point
        residual, problem = float(np.abs(gap).max()), ""
        if residual <= tolerance:
            break
        problem = f"the residual is {residual:.1e} after {len(iterates) - 1} Newton steps; try a closer guess"
        if len(iterates) > max_steps:
            break
        try:
            following = point - np.linalg.solve(system.jacobian(point) - np.eye(size), gap)
        except np.linalg.LinAlgError:
            problem = "the Jacobian has the eigenvalue 1 at an iterate; try another guess"
            break
        if not np.isfinite(following).all():
            break
        iterates.append(following)
    return FixedPoint(np.array(iterates), residual, problem, system)
