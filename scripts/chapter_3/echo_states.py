"""Theorem 3.2.3: a contracting reservoir forgets its start, and an expanding one need not."""

from typing import Any

import numpy as np
from scripts.ensembles.curves import curve

from echodyn.invariants.synchronisation import contraction_coefficient, state_spread
from echodyn.replication.job import Job
from echodyn.reservoirs.weights import dense_reservoir


def main(job: Job) -> None:
    settings = job.config.echo_states
    xi = job.read("lorenz/trajectory.npz").points[-settings.steps :, 0]
    shown = np.linspace(0, len(xi) - 1, 60).astype(int)

    def measure(rng: np.random.Generator) -> dict[str, Any]:
        starts = rng.uniform(-1, 1, (8, settings.size))
        row: dict[str, Any] = {}
        for name, norm in {"contracting": settings.norm, "control": settings.control_norm}.items():
            reservoir = dense_reservoir(settings.size, seed=rng, norm=norm)
            spread = state_spread(reservoir, xi, starts)
            row |= curve(name, shown, spread[shown] / spread[0])
            row[f"{name}_spread"] = spread[-1]
            row[f"{name}_coefficient"] = contraction_coefficient(
                reservoir, np.vstack([starts, 0 * starts[0]]), [0, *xi[:3]]
            )
        return row

    job.save_members("echo_states", measure)
