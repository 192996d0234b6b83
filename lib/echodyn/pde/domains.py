"""Uniform samples of a domain and of its boundary."""

import numpy as np

from echodyn.arrays import Array, Seed


def sample_ball(interior: int, boundary: int, dimension: int = 2, *, seed: Seed) -> tuple[Array, Array]:
    """Points in the unit ball (the disc, by default) and on its sphere, each as (points, dimension)."""
    rng = np.random.default_rng(seed)
    directions = rng.standard_normal((interior + boundary, dimension))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return directions[:interior] * rng.random((interior, 1)) ** (1 / dimension), directions[interior:]
