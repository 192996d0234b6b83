"""The extensions that section 7.4 proposes, each with a known solution, all through one solver."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scripts.chapter_7.disc import exact

from echodyn.arrays import Array
from echodyn.pde.dirichlet import solve_dirichlet
from echodyn.pde.domains import sample_ball, sample_l_shape, sample_outline
from echodyn.pde.features import RandomFeatures, random_features
from echodyn.replication.job import Settings


def bump(z: Array) -> Array:
    return np.sin(2 * z[:, 0]) * np.cos(z[:, 1])


def cooling(z: Array) -> Array:
    """A solution of ∂ₜφ = ∂ₓ²φ, in the coordinates (x, t)."""
    return np.exp(-z[:, 1]) * np.cos(z[:, 0]) + np.exp(-4 * z[:, 1]) * np.sin(2 * z[:, 0])


def corner(z: Array) -> Array:
    """r^(2/3)·sin(2θ/3) about the L's inner corner: harmonic, with an unbounded gradient."""
    angle = (np.arctan2(z[:, 1], z[:, 0]) - np.pi / 4) % (2 * np.pi) - np.pi / 4
    return np.hypot(*z.T) ** (2 / 3) * np.sin(2 * angle / 3)


def wave(z: Array) -> Array:
    """exp(a·z)·cos(b·z) with orthogonal unit vectors a and b, which is harmonic in any dimension."""
    half = z.shape[1] // 2
    return np.exp(z[:, :half].sum(axis=1) / np.sqrt(half)) * np.cos(z[:, -half:].sum(axis=1) / np.sqrt(half))


def on_l_shape(z: Array) -> Array:
    return corner(z) + wave(z)


def sample_strip(interior: int, boundary: int, *, seed: np.random.Generator) -> tuple[Array, Array]:
    """Points in −1 < x < 1, 0 < t < 1, and on its two ends and its initial time."""
    outline = sample_outline([[-1, 1], [-1, 0], [1, 0], [1, 1]], boundary, seed=seed)
    return seed.uniform([-1, 0], [1, 1], (interior, 2)), outline


def solved(settings: Settings, rng: np.random.Generator) -> Iterator[tuple[str, Array, Array, Array]]:
    """For each problem: its name, held-out points, the error there, and the exact solution there."""
    heat = partial(RandomFeatures.differentiate, second=[-1, 0], first=[0, 1])
    problems: dict[str, tuple[Any, Any, dict[str, Any]]] = {
        "disc": (sample_ball, partial(exact, frequency=4), {}),
        "poisson": (sample_ball, bump, {"source": lambda z: -5 * bump(z)}),
        "heat": (sample_strip, cooling, {"operator": heat}),
        "l_shape": (sample_l_shape, on_l_shape, {}),
        "enriched": (sample_l_shape, on_l_shape, {"known_solutions": [corner]}),
        "ball": (partial(sample_ball, dimension=settings.dimension), wave, {}),
    }
    for name, (sample, truth, options) in problems.items():
        interior, boundary = sample(settings.points, settings.points, seed=rng)
        dimension = interior.shape[1]
        # The same spread of Cᵢ·z would need weights that shrink like 1/√d; few features call for smoother ones still.
        features = random_features(settings.size, dimension, seed=rng, scale=settings.scale * (2 / dimension))
        solution, points = (
            solve_dirichlet(features, interior, boundary, truth, **options),
            sample(settings.points, 0, seed=rng)[0],
        )
        yield name, points, solution(points) - truth(points), truth(points)
