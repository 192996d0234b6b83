"""The Mackey–Glass delay equation ẋ = βy/(1 + y¹⁰) − γx, where y is x one delay ago."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, allocate, count, finite
from echodyn.compiled import kernel


@kernel
def _advance(ring: Array, decay: float, weight: float, substeps: int, samples: Array) -> None:
    """Column 0 of `ring` is the history and the others are tangent to it; the oldest row is overwritten."""
    oldest, length = 0, len(ring)
    for sample in range(len(samples)):
        for _ in range(substeps):
            second, newest = (oldest + 1) % length, (oldest - 1) % length
            a, b = ring[oldest, 0], ring[second, 0]
            p, q = 1 / (1 + a**10), 1 / (1 + b**10)
            for j in range(1, ring.shape[1]):
                forcing = p * (10 * p - 9) * ring[oldest, j] + q * (10 * q - 9) * ring[second, j]
                ring[oldest, j] = decay * ring[newest, j] + weight * forcing
            ring[oldest, 0] = decay * ring[newest, 0] + weight * (a * p + b * q)
            samples[sample], oldest = ring[oldest, 0], second


@dataclass(frozen=True)
class MackeyGlass:
    """The equation as a map on its history, by the trapezoidal rule, sampled every `dt`.

    The state is x at `substeps` points in each `dt` over one delay, oldest first.
    """

    delay: float = 17.0
    beta: float = 0.2
    gamma: float = 0.1
    dt: float = 1.0
    substeps: int = 10

    @property
    def dimension(self) -> int:
        points = self.delay * self.substeps / self.dt
        if points < 1 or not math.isclose(points, round(points)):
            raise ValueError("delay must be a whole number of steps dt/substeps")
        return round(points) + 1

    def _run(self, state: ArrayLike, vectors: Array, samples: Array) -> Array:
        ring = np.ascontiguousarray(np.column_stack([np.full(self.dimension, finite(state, "the state")), vectors]))
        half = self.dt / self.substeps / 2
        scale = 1 + self.gamma * half
        _advance(ring, (2 - scale) / scale, self.beta * half / scale, self.substeps, samples)
        return ring

    def trajectory(self, start: ArrayLike, steps: int) -> Array:
        """`steps` samples of x after the history `start`, which may be one constant: (steps, 1)."""
        samples = allocate("the trajectory", count(steps, "steps"))
        self._run(start, np.zeros((self.dimension, 0)), samples)
        return samples[:, None]

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a history, and the columns of `vectors` by the Jacobians along its orbit."""
        ring = np.roll(self._run(state, vectors, np.empty(steps)), -steps * self.substeps, axis=0)
        return ring[:, 0], ring[:, 1:]
