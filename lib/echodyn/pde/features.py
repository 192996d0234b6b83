"""Random features f(z) = tanh(Cz + b), the feed-forward reservoir of chapter 7."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import MAX_ELEMENTS, Array, Seed, columns, count


@dataclass(frozen=True, eq=False)
class RandomFeatures:
    """N neurons with weights C (N, dimension) and biases b (N,). Methods give (points, N)."""

    C: Array
    b: Array

    def values(self, points: ArrayLike) -> Array:
        """f at each point."""
        z = columns(points, "points")
        if z.shape[1] != self.C.shape[1]:
            raise ValueError(f"points must have {self.C.shape[1]} coordinates, not {z.shape[1]}")
        count(len(z) * len(self.b), "points × features", 0, MAX_ELEMENTS // 4)
        return np.tanh(z @ self.C.T + self.b)

    def differentiate(self, points: ArrayLike, second: ArrayLike = 0, first: ArrayLike = 0, zeroth: float = 0) -> Array:
        """Lf for the operator L = Σ secondⱼ·∂ⱼ² + Σ firstⱼ·∂ⱼ + zeroth; a single number serves for every j.

        `second` may also be a matrix, for mixed derivatives.
        """
        f, weights = self.values(points), np.asarray(second)
        curvature = ((self.C @ weights if weights.ndim == 2 else self.C * weights) * self.C).sum(axis=1)
        result = ((self.C * np.asarray(first)).sum(axis=1) - 2 * curvature * f) * (1 - f * f)
        return result + zeroth * f if zeroth else result

    def laplacian(self, points: ArrayLike) -> Array:
        """Δf = −2‖Cᵢ‖²·tanh·sech². Section 7.3.2 prints it without the factor ‖Cᵢ‖²."""
        return self.differentiate(points, second=1)


def random_features(size: int, dimension: int = 2, *, seed: Seed, scale: float = 0.05) -> RandomFeatures:
    """`size` features whose weights and biases are drawn from U[−scale, scale]."""
    count(count(size, "size") * count(dimension, "dimension"), "size × dimension", 1, MAX_ELEMENTS // 4)
    rng = np.random.default_rng(seed)
    return RandomFeatures(rng.uniform(-scale, scale, (size, dimension)), rng.uniform(-scale, scale, size))
