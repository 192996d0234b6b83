"""The Dirichlet problem of section 7.3: Δφ = 0 on the unit disc, with φ = cos 4θ on the circle."""

from typing import Any

import numpy as np

from echodyn.arrays import Array
from echodyn.pde.dirichlet import Solution, solve_dirichlet
from echodyn.pde.domains import sample_ball
from echodyn.pde.features import random_features
from echodyn.replication.job import Job, Settings


def exact(points: Array, frequency: int) -> Array:
    """rⁿ cos nθ."""
    return ((points[:, 0] + 1j * points[:, 1]) ** frequency).real


def solve_run(job: Job, run: Settings, member: int, **options: Any) -> tuple[Solution, Array, Array]:
    """One realisation of a run: the solution, and its interior and boundary points."""
    disc, rng = job.config.disc, job.rng("chapter_7", member)
    features = random_features(run.size, seed=rng, scale=disc.weight_scale)
    interior, boundary = sample_ball(run.interior, run.boundary, seed=rng)
    options = {"ridge": run.ridge} | options
    solution = solve_dirichlet(features, interior, boundary, lambda z: exact(z, disc.frequency), **options)
    return solution, interior, boundary


def rms_error(job: Job, solution: Solution) -> float:
    disc = job.config.disc
    points = sample_ball(disc.test_points, 0, seed=job.rng("chapter_7", "test points"))[0]
    return float(np.sqrt(np.mean((solution(points) - exact(points, disc.frequency)) ** 2)))
