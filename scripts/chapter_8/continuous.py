"""Eqs. 8.1 to 8.3: the integral against the ODE, with the signs as printed and as corrected."""

from typing import Any

import numpy as np
from scipy.integrate import solve_ivp
from scripts.ensembles.curves import curve

from echodyn.arrays import Array
from echodyn.replication.job import Job
from echodyn.reservoirs.linear import (
    continuous_synchronisation,
    linear_reservoir,
)


def main(job: Job) -> None:
    settings, angles = job.config.continuous, np.array(job.config.angles)
    times = np.linspace(0, settings.time, 21)

    def measure(rng: np.random.Generator) -> dict[str, Any]:
        random, phases, start = (
            linear_reservoir(settings.size, seed=rng, radius=1),
            rng.uniform(0, 2 * np.pi, 2),
            rng.standard_normal(settings.size),
        )
        stable, C = random.A - 1.5 * np.eye(settings.size), random.C[:, 0]

        def observe(t: Array | float) -> Array:
            """ω∘φᵗ for a linear flow on the torus."""
            return np.cos(phases + np.multiply.outer(t, angles)).sum(axis=-1)

        def synchronised(t: float) -> Array:
            return continuous_synchronisation(stable, C, lambda tau: observe(t - tau), panel=2)

        # The printed integral has exp(−Aτ), so it converges for A = −stable, and then equals this one.
        integral = np.array([synchronised(t) for t in times])
        row: dict[str, Any] = {}
        for name, A, direction in [("printed", -stable, -1), ("reversed", stable, -1), ("corrected", stable, 1)]:

            def field(t: float, x: Array, A: Array = A, direction: int = direction) -> Array:
                return A @ x + C * observe(direction * t)

            states = solve_ivp(field, times[[0, -1]], start, "DOP853", times, rtol=1e-11, atol=1e-12).y.T
            gaps = np.abs(states - integral).max(axis=1)
            row |= curve(name, times, gaps) | {f"{name}_gap": gaps[-3:].max()}
        return row

    job.save_members("continuous", measure)
