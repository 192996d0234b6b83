"""Linear reservoirs F(x, z) = Ax + Cz, whose synchronisation is explicit (chapters 4 and 8, section 6.2)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, count, finite
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import MAX_DENSE_SIZE, spectral_radius

_NODES = 16
_DECAY = 40


def linear_reservoir(size: int, *, seed: Seed, radius: float = 0.9) -> Reservoir:
    """Gaussian A and C, with A scaled to the given spectral radius."""
    rng = np.random.default_rng(seed)
    A = rng.standard_normal((count(size, "size", 1, MAX_DENSE_SIZE), size))
    return Reservoir(A * (radius / spectral_radius(A)), rng.standard_normal(size), activation="identity")


def delay_line(size: int) -> Reservoir:
    """The lower shift matrix with C = (1, 0, …): its state is the last `size` inputs, Takens' delay map."""
    from scipy.sparse import eye_array

    return Reservoir(eye_array(count(size, "size"), k=-1), np.eye(size, 1), activation="identity")


def check_linear(reservoir: Reservoir) -> Reservoir:
    if reservoir.activation != "identity" or reservoir.channels != 1 or reservoir.leak != 1 or reservoir.b.any():
        raise ValueError("this needs a linear reservoir: the identity activation, one input, no bias and no leak")
    return reservoir


def krylov_vectors(reservoir: Reservoir, number: int) -> Array:
    """The rows C, AC, A²C, … of a linear reservoir with one input: (number, size)."""
    return check_linear(reservoir).drive(np.eye(count(number, "number"), 1))


def linear_synchronisation(reservoir: Reservoir, history: ArrayLike) -> Array:
    """f(m) = Σₖ AᵏC·ω(φ⁻ᵏ(m)) (Theorem 4.2.1), cut off where the history ends.

    `history` is (..., steps) and holds ω(m), ω(φ⁻¹(m)), …; the result is (..., size). The sum is linear in it,
    so the derivatives of those observations give the derivative of f (eq. 4.1).
    """
    past = np.atleast_1d(finite(history, "history"))
    return past @ krylov_vectors(reservoir, past.shape[-1])


def change_basis(reservoir: Reservoir, P: ArrayLike) -> Reservoir:
    """The isomorphic linear reservoir (PAP⁻¹, PC), whose states are P times this one's (Theorem 6.2.2)."""
    basis, C = finite(P, "P"), check_linear(reservoir).C
    if basis.shape != reservoir.A.shape or np.linalg.matrix_rank(basis) < reservoir.size:
        raise ValueError(f"P must be an invertible matrix of shape {reservoir.A.shape}")
    return Reservoir(np.linalg.solve(basis.T, (basis @ reservoir.A).T).T, basis @ C, activation="identity")


def continuous_synchronisation(A: ArrayLike, C: ArrayLike, past: Callable[[Array], Array], panel: float = 1.0) -> Array:
    """f(m) = ∫ exp(Aτ)·C·ω(φ^(−τ)(m)) dτ over τ ≥ 0, to which ẋ = Ax + Cω(φᵗ(m)) converges (eq. 8.3).

    `past` maps an array of τ to the observations that long ago. The integral is by 16-point Gauss rules on
    panels of length `panel`, over which neither they nor exp(Aτ) should turn more than a few times.
    """
    from scipy.linalg import expm

    matrix = finite(A, "A")
    vector = check_linear(Reservoir(matrix, C, activation="identity")).C[:, 0]
    rate = -np.linalg.eigvals(matrix).real.max()
    if rate <= 0:
        raise ValueError("the integral diverges: every eigenvalue of A must have a negative real part")
    panels = count(int(_DECAY / (rate * panel)) + 1, "the number of panels that A's slowest decay needs", 1, 1_000_000)
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    delays = panel * (nodes + 1) / 2
    responses, across = expm(delays[:, None, None] * matrix) @ vector, expm(panel * matrix)
    total = np.zeros(len(vector))
    for index in reversed(range(panels)):
        total = across @ total + (weights * panel / 2 * past(index * panel + delays)) @ responses
    return total
