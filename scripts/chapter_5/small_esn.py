"""The small network and the scaled Lorenz data that chapters 5 and 6 share."""

from typing import Any

import numpy as np
from scripts.lorenz.system import lorenz_system

from echodyn.arrays import Array
from echodyn.replication.job import Job
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import dense_reservoir

TRANSIENT = 2000
WASHOUT = 200


def small_reservoir(job: Job, rng: np.random.Generator, size: int | None = None) -> Reservoir:
    settings = job.config.small_esn
    return dense_reservoir(size or settings.size, seed=rng, norm=settings.norm, input_scale=1, bias_scale=1)


def scaled_lorenz(job: Job, steps: int) -> tuple[Array, Array]:
    """ξ/10 with a lead-in of `WASHOUT` samples, and standardised ζ without it."""
    lorenz = job.config.lorenz
    points = lorenz_system(lorenz).trajectory(lorenz.start, TRANSIENT + WASHOUT + steps)[TRANSIENT:]
    zeta = points[WASHOUT:, 2]
    return points[:, 0] / 10, (zeta - zeta.mean()) / zeta.std()


def relative_error(weights: Array, exact: Array) -> Any:
    return np.linalg.norm(weights - exact, axis=-1) / np.linalg.norm(exact)
