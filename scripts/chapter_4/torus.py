"""Theorem 4.2.1 on a rotation of the torus: a random linear reservoir embeds, and three controls do not."""

from typing import Any

import numpy as np

from echodyn.arrays import Array
from echodyn.invariants.embedding import (
    immersion_ratio,
    injectivity_ratio,
)
from echodyn.replication.job import Job
from echodyn.reservoirs.linear import (
    delay_line,
    linear_reservoir,
    linear_synchronisation,
)
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.systems.rotations import rotation

TERMS = 350


def generic(m1: Array, m2: Array) -> Array:
    """ω = cos m₁ + cos m₂ − 0.3 sin(m₁ + m₂), and its two derivatives."""
    mixed = 0.3 * np.cos(m1 + m2)
    return np.array([np.cos(m1) + np.cos(m2) - 0.3 * np.sin(m1 + m2), -np.sin(m1) - mixed, -np.sin(m2) - mixed])


def symmetric(m1: Array, m2: Array) -> Array:
    """ω = cos 2m₁ + cos m₂, which cannot tell m₁ from m₁ + π."""
    return np.array([np.cos(2 * m1) + np.cos(m2), -2 * np.sin(2 * m1), -np.sin(m2)])


def main(job: Job) -> None:
    settings = job.config.embeddings
    axis = np.linspace(0, 2 * np.pi, settings.grid, endpoint=False)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    torus = np.hstack([np.cos(grid), np.sin(grid)])
    past = (grid[:, None] - rotation(settings.angles, TERMS)).transpose(2, 0, 1)
    generic_history, symmetric_history = generic(*past), symmetric(*past)

    def measure(rng: np.random.Generator) -> dict[str, Any]:
        reservoir = linear_reservoir(settings.size, seed=rng, radius=settings.radius)
        scalar = Reservoir(settings.radius * np.eye(settings.size), reservoir.C, activation="identity")
        cases = {
            "generic": (reservoir, generic_history),
            "symmetric": (reservoir, symmetric_history),
            "scalar": (scalar, generic_history),
            "small": (linear_reservoir(2, seed=rng, radius=settings.radius), generic_history),
        }
        row: dict[str, Any] = {}
        for name, (linear, history) in cases.items():
            images, *derivatives = linear_synchronisation(linear, history)
            ratios = injectivity_ratio(torus, images), immersion_ratio(np.stack(derivatives, axis=1))
            row |= {f"{name}_injectivity": ratios[0], f"{name}_immersion": ratios[1], name: min(ratios)}

        observations = generic(*rotation(settings.angles, 3 * TERMS, rng.uniform(0, 2 * np.pi, 2)).T)[0]
        iterated = reservoir.final_state(observations, rng.standard_normal(settings.size))
        summed = sum(
            np.linalg.matrix_power(reservoir.A, k) @ reservoir.C[:, 0] * observations[-1 - k] for k in range(TERMS)
        )
        delays = delay_line(settings.size).final_state(observations)
        return row | {
            "series_error": np.linalg.norm(iterated - summed) / np.linalg.norm(summed),
            "delay_error": np.abs(delays - observations[::-1][: settings.size]).max(),
        }

    job.save_members("torus", measure)
