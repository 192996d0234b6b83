"""The Dirichlet problem by least squares on random features (section 7.3.2)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array
from echodyn.learning.ridge import LeastSquares
from echodyn.pde.features import RandomFeatures


@dataclass(frozen=True, eq=False)
class Solution:
    """The function Wᵀf; call it on (points, dimension)."""

    features: RandomFeatures
    W: Array

    def __call__(self, points: ArrayLike) -> Array:
        return self.features.values(points) @ self.W


def solve_dirichlet(
    features: RandomFeatures,
    interior: Array,
    boundary: Array,
    boundary_values: Callable[[Array], Array],
    *,
    ridge: float = 0.0,
    operator: Callable[[RandomFeatures, Array], Array] = RandomFeatures.laplacian,
) -> Solution:
    """Solve L(φ) = 0 at the `interior` points and φ = h at the `boundary` points, in least squares.

    `boundary_values` is h, and `operator` applies L, by default the Laplacian, to each feature.
    """
    blocks = [
        (operator(features, interior), np.zeros(len(interior))),
        (features.values(boundary), boundary_values(boundary)),
    ]
    return Solution(features, LeastSquares.from_blocks(blocks).solve(ridge))
