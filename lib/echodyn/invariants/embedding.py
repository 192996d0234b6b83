"""Whether a synchronisation is an embedding (chapter 4): the conditions of Theorem 4.2.1, and direct tests."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count, finite
from echodyn.reservoirs.linear import krylov_vectors
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import spectral_radius

MAX_PAIRED_POINTS = 10_000
_BLOCK_ROWS = 64


@dataclass(frozen=True)
class EmbeddingConditions:
    """Conditions (A) to (D) of Theorem 4.2.1, in the corrected form of Theorem 4.4.2."""

    large_enough: bool
    contracts_enough: bool
    periodic_vectors_independent: bool
    krylov_vectors_independent: bool

    @property
    def met(self) -> bool:
        return all(vars(self).values())


def _rank(vectors: Array) -> int:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return int(np.linalg.matrix_rank(vectors / np.where(lengths > 0, lengths, 1)))


def krylov_rank(reservoir: Reservoir) -> int:
    """The numerical rank of C, AC, …, A^(N−1)C. Condition (D) asks for N; rounding hides that for large N."""
    return _rank(krylov_vectors(reservoir, reservoir.size))


def periodic_vectors(reservoir: Reservoir, period: int, eigenvalues: ArrayLike) -> Array:
    """The rows (I − λAⁿ)⁻¹(I − A)⁻¹(I − Aⁿ)C of eq. 4.6, one for each eigenvalue λ of Tφ⁻ⁿ."""
    identity = np.eye(reservoir.size)
    power, summed = (
        np.linalg.matrix_power(reservoir.A @ identity, period),
        krylov_vectors(reservoir, period).sum(axis=0),
    )
    return np.array([np.linalg.solve(identity - value * power, summed) for value in np.ravel(eigenvalues)])


def embedding_conditions(
    reservoir: Reservoir, dimension: int, periodic_orbits: Sequence[tuple[int, Array]] = ()
) -> EmbeddingConditions:
    """Check a linear reservoir against a system on a manifold of the given dimension.

    `periodic_orbits` lists each orbit's period n with the Jacobian of φⁿ at one of its points.
    """
    periods = [period for period, _ in periodic_orbits]
    spectra = [1 / np.linalg.eigvals(jacobian) for _, jacobian in periodic_orbits]
    radius = spectral_radius(reservoir.A)
    return EmbeddingConditions(
        reservoir.size > max(2 * dimension, math.lcm(*periods)),
        radius < 1 and all(np.abs(values).max() * radius ** min(periods) < 1 for values in spectra),
        all(
            _rank(periodic_vectors(reservoir, n, values)) == dimension
            for n, values in zip(periods, spectra, strict=True)
        ),
        krylov_rank(reservoir) == reservoir.size,
    )


def _paired(points: ArrayLike, images: ArrayLike) -> tuple[Array, Array]:
    sources, targets = columns(points, "points"), columns(images, "images")
    if len(sources) != len(targets) or len(sources) < 2:
        raise ValueError(f"points and images must pair up, at least twice, not {len(sources)} and {len(targets)}")
    return sources, targets


def injectivity_ratio(points: ArrayLike, images: ArrayLike) -> float:
    """The least factor by which the map stretches a pair of points, over the greatest; 0 if two images meet."""
    from scipy.spatial.distance import cdist

    sources, targets = _paired(points, images)
    count(len(sources), "the number of points", 2, MAX_PAIRED_POINTS)
    least, greatest = np.inf, 0.0
    for first in range(0, len(sources), _BLOCK_ROWS):
        apart, mapped = (cdist(each[first : first + _BLOCK_ROWS], each[first:]) for each in (sources, targets))
        stretches = mapped[apart > 0] / apart[apart > 0]
        least, greatest = stretches.min(initial=least), stretches.max(initial=greatest)
    return float(least / greatest) if greatest else 0.0


def immersion_ratio(derivatives: ArrayLike) -> float:
    """The least singular value of Df over the greatest, across (points, dimension, size); 0 if Df loses rank."""
    stack = finite(derivatives, "derivatives")
    if stack.ndim != 3:
        raise ValueError(f"derivatives must have shape (points, dimension, size), not {stack.shape}")
    singular = np.linalg.svd(stack, compute_uv=False)
    return float(singular.min() / singular.max()) if singular.any() and stack.shape[1] <= stack.shape[2] else 0.0


def false_neighbours(points: ArrayLike, images: ArrayLike, reach: float = 0.5) -> float:
    """The share of images whose nearest neighbour comes from further than `reach` times the points' RMS radius."""
    from scipy.spatial import KDTree

    sources, targets = _paired(points, images)
    nearest = KDTree(targets).query(targets, k=2)[1]
    distances = np.linalg.norm(sources[:, None] - sources[nearest], axis=2).max(axis=1)
    return float(np.mean(distances > reach * np.sqrt(sources.var(axis=0).sum())))
