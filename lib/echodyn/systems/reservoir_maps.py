"""The small reservoir maps F(x, z) of chapter 3. Each acts on the last axis of x, so it takes batches."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, allocate, finite

ReservoirMap: TypeAlias = Callable[[Array, float], Array]


def respond(reservoir_map: ReservoirMap, inputs: ArrayLike, start: ArrayLike) -> Array:
    """The states of x ← F(x, z); row k has read ``inputs[k]``. The shape is (steps, *start.shape)."""
    series, state = finite(inputs, "inputs"), finite(start, "start")
    states = allocate("the states", len(series), *state.shape)
    with np.errstate(over="ignore", invalid="ignore"):
        for k, value in enumerate(series):
            state = states[k] = reservoir_map(state, value)
    return states


def bistable_tanh(gain: float = 2.0) -> ReservoirMap:
    """tanh(gain·x + z), the motivating example of section 3.4."""
    return lambda x, z: np.tanh(gain * x + z)


def signed_power(alpha: float = 0.9, strength: float = 0.009, k: float = 0.1) -> ReservoirMap:
    """sgn(x)·|x|^α + λ(sin kz, cos kz, sin² kz) on ℝ³, with λ = `strength`: example 1 of section 3.6."""

    def reservoir_map(x: Array, z: float) -> Array:
        forcing = np.array([np.sin(k * z), np.cos(k * z), np.sin(k * z) ** 2])
        return np.sign(x) * np.abs(x) ** alpha + strength * forcing

    return reservoir_map


def polar_power(exponent: float, delta: float) -> ReservoirMap:
    """(ρ, θ) ↦ (ρ^exponent + z, θ + δ): examples 2 and 3 (exponent ½) and 4 (exponent 2) of section 3.6."""
    return lambda x, z: np.stack([x[..., 0] ** exponent + z, x[..., 1] + delta], axis=-1)
