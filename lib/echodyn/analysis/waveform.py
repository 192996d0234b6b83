"""A cycle of any shape, found by folding a series on its period. Sinusoids describe one with a jump poorly."""

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.gaps import is_present

# The frequency is sought within these many cycles, over the whole series, of the best so far.
_REACHES = (0.3, 0.03)
_TRIES = 21
# The values just before and after a phase straddle a jump if they differ by this many times what is usual.
_JUMP = 5


def _sides(values: Array, phases: Array) -> tuple[Array, Array]:
    """For each value, the means of the few that come just before it in phase, and of those just after."""
    number = 1 + int(len(values) ** (1 / 3) / 2)
    order = np.argsort(phases)
    sums = np.pad(values[order], ((number + 1, number), (0, 0)), mode="wrap").cumsum(axis=0)
    means = (sums[number:] - sums[:-number]) / number
    places = np.argsort(order)
    return means[places], means[places + number + 1]


def _folded(values: Array, phases: Array) -> tuple[Array, int]:
    before, after = _sides(values, phases)
    gaps = np.abs(before - after)
    is_at_jump = gaps > _JUMP * np.median(gaps, axis=0)
    nearer = np.where(np.abs(values - before) < np.abs(values - after), before, after)
    return values - np.where(is_at_jump, nearer, (before + after) / 2), int(is_at_jump.sum())


def without_waveform(series: Array, frequency: float) -> tuple[Array, int]:
    """What is left of a series (steps, channels) when each value is predicted from others of nearly the same phase.

    Also returns the number of values at a jump, for each of which the better side was picked with hindsight.
    """
    times = np.flatnonzero(is_present(series))
    values = series[times]

    def miss(tried: float) -> float:
        return float(np.abs(values - np.mean(_sides(values, tried * times % 1), axis=0)).sum())

    for reach in _REACHES:
        frequency = min(frequency + np.linspace(-reach, reach, _TRIES) / len(series), key=miss)
    rest = np.full(series.shape, np.nan)
    rest[times], picks = _folded(values, frequency * times % 1)
    return rest, picks
