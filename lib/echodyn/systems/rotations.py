"""Rigid rotations of a circle or a torus."""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import MAX_ELEMENTS, Array, count, finite


def rotation(angle: ArrayLike, steps: int, start: ArrayLike = 0.0) -> Array:
    """The orbit of m ↦ m + angle in [0, 2π), from `start`: (steps,), or (steps, q) for q angles."""
    times = np.arange(count(steps, "steps", 1, MAX_ELEMENTS))
    return (finite(start, "start") + np.multiply.outer(times, finite(angle, "angle"))) % (2 * np.pi)
