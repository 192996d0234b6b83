"""A cycle of any shape, found by folding a series on its period. Sinusoids describe spikes and jumps poorly."""

from dataclasses import dataclass

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.gaps import is_present

# The frequency is sought within these many cycles, over the whole series, of the best so far.
_REACHES = 0.3 / 5.0 ** np.arange(6)
_TRIES = 11
_HIGHEST_OVERTONE = 12
# So many values on each side of a phase may be averaged. Few follow a spike, and many lessen the noise.
_NEIGHBOURS = (1, 3, 9)
# The values just before and after a phase straddle a jump if they differ by this many times what is usual,
# and by this share of the range.
_JUMP = 5
_LEAST_JUMP = 0.2


@dataclass(frozen=True, eq=False)
class _Fold:
    """For each value, the means of a few that come just `before` and `after` it in phase, and the line `between`."""

    before: Array
    after: Array
    between: Array

    @classmethod
    def of(cls, values: Array, phases: Array, neighbours: int) -> "_Fold":
        order = np.argsort(phases)
        around = np.arange(-neighbours - 1, len(order) + neighbours)
        table = np.column_stack([phases, values])[order[around % len(order)]]
        table[:, 0] += around // len(order)  # The phase goes on past each end.
        sums = table.cumsum(axis=0)
        means = (sums[neighbours:] - sums[:-neighbours]) / neighbours
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        before, after = means[places], means[places + neighbours + 1]
        shares = (phases - before[:, 0]) / (after[:, 0] - before[:, 0] + 1e-12)
        between = before + np.clip(shares, 0, 1)[:, None] * (after - before)
        return cls(before[:, 1:], after[:, 1:], between[:, 1:])


def without_waveform(series: Array, frequency: float) -> tuple[Array, int]:
    """What is left of a series (steps, channels) when each value is predicted from others of nearly the same phase.

    `frequency` is that of its strongest line. Also returns the number of values at a jump, for each of which the
    best of the two sides and the line between them was picked with hindsight.
    """
    times = np.flatnonzero(is_present(series))
    values = series[times]

    def miss(tried: float, neighbours: int = _NEIGHBOURS[1]) -> float:
        return float(np.abs(values - _Fold.of(values, tried * times % 1, neighbours).between).sum())

    # A cycle with several peaks, such as a burst, may have its strongest line at an overtone.
    frequency = min(frequency / np.arange(1, _HIGHEST_OVERTONE + 1), key=miss)
    for reach in _REACHES:
        frequency = min(frequency + np.linspace(-reach, reach, _TRIES) / len(series), key=miss)
    fold = _Fold.of(values, frequency * times % 1, min(_NEIGHBOURS, key=lambda number: miss(frequency, number)))

    gaps = np.abs(fold.before - fold.after)
    is_at_jump = gaps > np.maximum(_JUMP * np.median(gaps, axis=0), _LEAST_JUMP * np.ptp(values, axis=0))
    sides = np.array([fold.before, fold.between, fold.after])
    nearest = np.take_along_axis(sides, np.abs(sides - values).argmin(axis=0)[None], axis=0)[0]
    rest = np.full(series.shape, np.nan)
    rest[times] = values - np.where(is_at_jump, nearest, fold.between)
    return rest, int(is_at_jump.sum())
