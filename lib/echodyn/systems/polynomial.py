"""Flows and maps whose right-hand sides are polynomials, with exact Jacobians.

The loops use neither BLAS nor fused or reordered arithmetic, so a chaotic trajectory has the same bits on
every machine.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, allocate, count, finite
from echodyn.compiled import helper, kernel

_DEGREE = 3


class _Terms(NamedTuple):
    """Monomials: the equation of each, its coefficient, and its three factors, where the last index is 1."""

    equations: Array
    coefficients: Array
    factors: Array


@helper
def _evaluate(terms: _Terms, at: Array, out: Array) -> None:
    """Row 0 of `out` is the polynomial at row 0 of `at`; each further row is its derivative along that row."""
    for row in range(len(at)):
        for i in range(out.shape[1]):
            out[row, i] = 0.0
    for term in range(len(terms.equations)):
        equation, weight = terms.equations[term], terms.coefficients[term]
        i, j, k = terms.factors[term, 0], terms.factors[term, 1], terms.factors[term, 2]
        a, b, c = at[0, i], at[0, j], at[0, k]
        out[0, equation] += weight * a * b * c
        for row in range(1, len(at)):
            out[row, equation] += weight * (at[row, i] * b * c + a * at[row, j] * c + a * b * at[row, k])


@helper
def _combine(base: Array, weight: float, slope: Array, out: Array) -> None:
    for row in range(len(base)):
        for i in range(base.shape[1] - 1):
            out[row, i] = base[row, i] + weight * slope[row, i]


@kernel
def _advance(terms: _Terms, h: float, substeps: int, work: Array, orbit: Array) -> None:
    """Fill `orbit` by classical Runge–Kutta steps of size h or, with no substeps, by iterating the map."""
    state, trial, slope, total, zero = work[0], work[1], work[2], work[3], work[4]
    for step in range(len(orbit)):
        if substeps == 0:
            _evaluate(terms, state, slope)
            _combine(zero, 1.0, slope, state)
        for _ in range(substeps):
            _evaluate(terms, state, total)
            _combine(state, h / 2, total, trial)
            for stage in range(3):
                _evaluate(terms, trial, slope)
                _combine(total, 1.0 if stage == 2 else 2.0, slope, total)
                _combine(state, h if stage == 1 else h / 2, slope, trial)
            _combine(state, h / 6, total, state)
        for i in range(orbit.shape[1]):
            orbit[step, i] = state[0, i]


@dataclass(frozen=True, eq=False)
class PolynomialSystem:
    """A map, or a flow sampled every `dt`, given by polynomials of degree at most 3.

    Parameters
    ----------
    equations : for each one-letter variable, its monomials and their coefficients; "" is the constant
    dt : the sampling interval of a flow; 1 for a map
    substeps : Runge–Kutta steps for each sample; 0 makes the equations a map

    Examples
    --------
    >>> logistic = PolynomialSystem({"x": {"x": 4.0, "xx": -4.0}})
    >>> logistic.trajectory([0.25], 3)[:, 0].tolist()
    [0.25, 0.75, 0.75]
    """

    equations: Mapping[str, Mapping[str, float]]
    dt: float = 1.0
    substeps: int = 0

    @property
    def dimension(self) -> int:
        return len(self.equations)

    @cached_property
    def _terms(self) -> _Terms:
        names = list(self.equations)
        rows = [(i, term, weight) for i, name in enumerate(names) for term, weight in self.equations[name].items()]
        for _, term, _ in rows:
            if len(term) > _DEGREE or set(term) - set(names):
                raise ValueError(f"the monomial {term!r} must be at most {_DEGREE} of the letters {names}")
        factors = [[*map(names.index, term), *[len(names)] * (_DEGREE - len(term))] for _, term, _ in rows]
        coefficients = finite([weight for *_, weight in rows], "the coefficients")
        return _Terms(np.array([row[0] for row in rows], np.uint32), coefficients, np.array(factors, np.uint32))

    def _run(self, state: ArrayLike, vectors: Array, orbit: Array, substeps: int) -> tuple[Array, Array]:
        state = finite(state, "the state")
        if state.shape != (self.dimension,):
            raise ValueError(f"the state must have shape ({self.dimension},), not {state.shape}")
        work = np.zeros((5, 1 + vectors.shape[1], self.dimension + 1))
        work[0, 0, :-1], work[0, 1:, :-1], work[:2, 0, -1] = state, vectors.T, 1.0
        _advance(self._terms, self.dt / max(substeps, 1), count(substeps, "substeps", 0), work, orbit)
        return work[0, 0, :-1], work[0, 1:, :-1].T

    def trajectory(self, start: ArrayLike, steps: int) -> Array:
        """`steps` samples, of which the first is `start`: (steps, dimension)."""
        orbit = allocate("the trajectory", count(steps, "steps"), self.dimension)
        self._run(start, np.zeros((self.dimension, 0)), orbit[1:], self.substeps)
        orbit[0] = start
        if not np.isfinite(orbit[-1]).all():
            raise ValueError("the trajectory runs off to infinity: check the parameters, or use more substeps")
        return orbit

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state, and the columns of `vectors` by the Jacobians along its orbit."""
        return self._run(state, vectors, np.empty((steps, 0)), self.substeps)

    def step(self, state: Array) -> Array:
        """The next sample, φ(state)."""
        return self.push(state, np.zeros((self.dimension, 0)), 1)[0]

    def jacobian(self, state: Array) -> Array:
        """The Jacobian of φ, the map from one sample to the next."""
        return self.push(state, np.eye(self.dimension), 1)[1]

    def field(self, state: Array) -> tuple[Array, Array]:
        """The right-hand side of the equations, and its Jacobian."""
        return self._run(state, np.eye(self.dimension), np.empty((1, 0)), 0)
