"""How fast a series moves, and whether it drifts."""

import numpy as np
from scipy import fft

from echodyn.arrays import Array
from echodyn.forecasting.gaps import present

# The state-space model does best with about this many steps for each cycle, and the networks with up to this many.
MODEL_STEPS_PER_CYCLE = 10
NETWORK_STEPS_PER_CYCLE = 60
_FEWEST_BLOCKS = 300

# A sine's autocorrelation falls by a fifth in a tenth of its cycle.
_FALL = 0.2
_FALLS_PER_CYCLE = 10
_SHORTEST_CYCLE = 4.0
_LEAST_CORRELATION = 0.15

# A trend is the two slowest swings of a series, if they hold this share of its variance
# and stand this far above the next slowest.
_TREND_SHARE = 0.03
_TREND_CONTRAST = 25


def cycle_length(series: Array) -> float:
    """The samples in a typical cycle of the fastest channel, from how soon its autocorrelation falls.

    The fall is measured from a lag of 1, so that white measurement noise has no part in it.
    """
    centred = np.nan_to_num(series - np.nanmean(series, axis=0))
    padded = fft.next_fast_len(2 * len(series), real=True)
    covariances = fft.irfft(np.abs(fft.rfft(centred, padded, axis=0)) ** 2, padded, axis=0)[: len(series)]
    cycles = []
    for covariance in covariances.T:
        if covariance[1] <= max(_LEAST_CORRELATION, 3 / np.sqrt(len(series))) * covariance[0]:
            return _SHORTEST_CYCLE
        falls = 1 - covariance[1:] / covariance[1]
        after = int(np.argmax(falls > _FALL))
        lag = np.interp(_FALL, falls[after - 1 : after + 1], [after, after + 1])
        cycles.append(_FALLS_PER_CYCLE * np.sqrt(lag**2 - 1))
    return float(max(min(cycles), _SHORTEST_CYCLE))


def stride_for(cycle: float, steps_per_cycle: int, length: int) -> int:
    """How many samples to average into a block, so that a cycle has so many steps, if the series can spare them."""
    return int(np.clip(round(cycle / steps_per_cycle), 1, max(length // _FEWEST_BLOCKS, 1)))


def has_trend(series: Array) -> bool:
    """Whether any channel drifts by more than its own slow fluctuations would explain."""
    values = present(series)
    power = fft.dct(values - values.mean(axis=0), axis=0, norm="ortho") ** 2
    slowest = power[1:3].sum(axis=0)
    usual = 2 * np.median(power[3:20], axis=0) / 0.455  # The median of a squared Gaussian.
    # A cycle that fits only a few times into the series is no trend.
    leads = slowest > power[3:].max(axis=0)
    is_slow = (slowest > _TREND_SHARE * power.sum(axis=0)) & (slowest > _TREND_CONTRAST * usual)
    return bool(np.any(is_slow & (leads | (slowest > 4 * _TREND_CONTRAST * usual))))
