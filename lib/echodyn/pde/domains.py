"""Uniform samples of a domain and of its boundary."""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, columns


def sample_ball(interior: int, boundary: int, dimension: int = 2, *, seed: Seed) -> tuple[Array, Array]:
    """Points in the unit ball (the disc, by default) and on its sphere, each as (points, dimension)."""
    rng = np.random.default_rng(seed)
    directions = rng.standard_normal((interior + boundary, dimension))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return directions[:interior] * rng.random((interior, 1)) ** (1 / dimension), directions[interior:]


def sample_outline(corners: ArrayLike, points: int, *, seed: Seed) -> Array:
    """Points spread by length along the broken line through `corners`; repeat the first corner to close it."""
    path = columns(corners, "corners")
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
    positions = np.random.default_rng(seed).uniform(0, along[-1], points)
    return np.column_stack([np.interp(positions, along, coordinate) for coordinate in path.T])


def sample_l_shape(interior: int, boundary: int, *, seed: Seed) -> tuple[Array, Array]:
    """Points in and around the square [−1, 1]² without its top right quarter (section 7.4)."""
    rng = np.random.default_rng(seed)
    quarters = np.array([[-1, -1], [0, -1], [-1, 0]])[rng.integers(3, size=interior)]
    corners = [[0, 0], [0, 1], [-1, 1], [-1, -1], [1, -1], [1, 0], [0, 0]]
    return quarters + rng.random((interior, 2)), sample_outline(corners, boundary, seed=rng)
