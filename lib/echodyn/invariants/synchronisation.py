"""Tests for state contraction, the echo state property and the echo index (chapter 3).

They sample finitely many states and inputs, so they can refute a property but only support it.
"""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count, finite
from echodyn.systems.reservoir_maps import ReservoirMap, respond

MAX_STARTS = 10_000
_NUDGE = 1e-6


def contraction_coefficient(reservoir_map: ReservoirMap, states: ArrayLike, inputs: ArrayLike) -> float:
    """The largest 2-norm of ∂F/∂x over the given states (points, N) and inputs, by central differences.

    On a convex set that F keeps, a value below 1 is the constant c of Definition 3.5.2.
    """
    points = columns(states, "states")[:, None, :]
    nudges = _NUDGE * np.eye(points.shape[-1])
    largest = 0.0
    for value in finite(inputs, "inputs"):
        jacobians = (reservoir_map(points + nudges, value) - reservoir_map(points - nudges, value)) / (2 * _NUDGE)
        largest = max(largest, np.linalg.norm(finite(jacobians, "the derivative"), 2, axis=(1, 2)).max())
    return float(largest)


def state_spread(reservoir_map: ReservoirMap, inputs: ArrayLike, starts: ArrayLike) -> Array:
    """At each step, the greatest distance from the first run to another. The echo state property sends it to 0."""
    states = respond(reservoir_map, inputs, columns(starts, "starts"))
    return np.linalg.norm(states - states[:, :1], axis=2).max(axis=1)


def echo_index(reservoir_map: ReservoirMap, inputs: ArrayLike, starts: ArrayLike, tolerance: float = 1e-6) -> int:
    """Estimate the echo index (Definition 3.7.6): how many distinct responses the starts settle on.

    A count as large as the number of starts means that no two have met: the inputs are too short, or the
    responses form a continuum. Runs that diverge are not counted.
    """
    ends = columns(starts, "starts")
    count(len(ends), "the number of starts", 1, MAX_STARTS)
    with np.errstate(over="ignore", invalid="ignore"):
        for value in finite(inputs, "inputs"):
            ends = reservoir_map(ends, value)
        ends, index = ends[np.isfinite(ends).all(axis=1)], 0
        while len(ends):
            ends, index = ends[np.linalg.norm(ends - ends[0], axis=1) > tolerance], index + 1
    return index
