"""The trend and the season that lie on top of a series' dynamics, if it has any.

Taking those away makes a series easier to predict from its last few values. Taking away the system's own slow
motion, such as its bursts or its switching between two states, stamps a clock on the rest and makes it harder.
"""

import numpy as np

from echodyn.analysis.neighbours import predict_from_neighbours
from echodyn.analysis.timescales import MODEL_STEPS_PER_CYCLE, cycle_length, has_trend, stride_for
from echodyn.arrays import Array
from echodyn.forecasting.background import FEWEST_CYCLES, Background, find_cycles
from echodyn.forecasting.coarsening import coarsen
from echodyn.forecasting.gaps import present

_LONGEST_CYCLE_SEARCH = 12_000
# The few strongest cycles may be a season, if they are this many times as long as those of the rest of the series.
_CANDIDATES = 3
_SEASON_RATIO = 2.5
# Without a season, nearest neighbours must err by less than this share of what they did.
_SEASON_ERROR = 0.85
# Without a trend they may err by this much more, since a drifting noise is no easier to predict without it.
_TREND_ERROR = 1.15
_STEPS_PER_KNOT = 100
_MOST_KNOTS = 5
_WINDOWS = (1, 3, 8)
_MOST_COMPARED = 4000


def cycles_in(series: Array, knots: int, fewest: float = FEWEST_CYCLES) -> Background:
    """`find_cycles` for a series of any length, of which it reads block means or the end."""
    needed = -(-len(series) // _LONGEST_CYCLE_SEARCH)
    stride = 1
    if needed > 1:
        cycle = cycle_length(series - Background(knots=knots).of(series))
        stride = min(needed, stride_for(cycle, 2 * MODEL_STEPS_PER_CYCLE, len(series)))
    found = find_cycles(coarsen(series, stride)[-4 * _LONGEST_CYCLE_SEARCH :], knots, fewest)
    return Background(found.frequencies / stride, knots)


def _neighbour_error(series: Array, stride: int) -> float:
    """The mean size of the errors with which nearest neighbours predict block means."""
    blocks = coarsen(series, stride)[-_MOST_COMPARED:]
    errors = [present(blocks - predict_from_neighbours(blocks, blocks, window)) for window in _WINDOWS]
    return min((float(np.abs(each).mean()) for each in errors if len(each)), default=0.0)


def _trend(series: Array) -> Background:
    if not has_trend(series):
        return Background()
    trend = Background(knots=min(2 + len(series) // _STEPS_PER_KNOT, _MOST_KNOTS))
    scaled = series / np.nanstd(series, axis=0)
    rest = scaled - trend.of(scaled)
    stride = stride_for(cycle_length(rest), MODEL_STEPS_PER_CYCLE, len(series))
    return trend if _neighbour_error(rest, stride) <= _TREND_ERROR * _neighbour_error(scaled, stride) else Background()


def find_background(series: Array) -> Background:
    """Any trend; and any season, with its overtones and the cycles that are slower still."""
    trend = _trend(series)
    scaled = series / np.nanstd(series, axis=0)
    frequencies = cycles_in(series, trend.knots).frequencies
    for frequency in frequencies[:_CANDIDATES]:
        multiples = frequencies / frequency
        is_overtone = np.abs(multiples - multiples.round()) * frequency * len(series) < 1
        members = frequencies[(is_overtone | (multiples < 1)) & (frequencies != frequency)]
        season = Background(np.append(frequency, members), trend.knots)
        rest = scaled - season.of(scaled)
        cycle = cycle_length(rest)
        if _SEASON_RATIO * cycle * frequency > 1:
            continue
        stride = stride_for(cycle, MODEL_STEPS_PER_CYCLE, len(series))
        if _neighbour_error(rest, stride) < _SEASON_ERROR * _neighbour_error(scaled - trend.of(scaled), stride):
            return season
    return trend
