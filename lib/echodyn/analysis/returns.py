"""An oscillation as a map from each cycle to the next: a Poincaré section, taken where it rises through a level.

Sharp spikes and long rests are hard to model sample by sample, but the lengths of their cycles follow a plain map.

References
----------
T. Sauer, "Reconstruction of dynamical systems from interspike intervals", Phys. Rev. Lett. 72 (1994), 3811.
"""

from dataclasses import dataclass

import numpy as np

from echodyn.analysis.neighbours import predict_from_neighbours
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.timescales import stride_for
from echodyn.arrays import Array
from echodyn.forecasting.gaps import JOIN_STEPS, bridged, is_present, present

_FEWEST_RETURNS = 45
_MOST_RETURNS = 450
_SHORTEST_CYCLE = 6
_STEPS_PER_CYCLE = 40
_MOST_STEPS = 60_000
# The series is smoothed over this share of a cycle, and interpolated to this many points for each.
_SMOOTHING = 0.05
_POINTS_PER_CYCLE = 120
# The levels that are tried, and how far a rise must reach on each side of one, as shares of the range.
_LEVELS = np.linspace(0.1, 0.9, 9)
_REACH = 0.05
# Cycles that differ by less than this share are equal but for the sampling.
_LEAST_VARIATION = 1e-3


@dataclass(frozen=True, eq=False)
class Returns:
    """The cycles of a series, as cut at one level.

    Attributes
    ----------
    table : (cycles, 2), the logarithm of each one's length and its mean value, standardised; NaN at a gap
    period : their mean length, in samples
    unexplained : the share of the table's variance that nearest neighbours fail to predict from the cycles before
    """

    table: Array
    period: float
    unexplained: float


def _rises(curve: Array, low: float, high: float) -> Array:
    """When a curve passes from below `low` to above `high`. Each time is a mean over the passage, to lessen noise."""
    outside = np.flatnonzero((curve < low) | (curve > high))
    is_above = curve[outside] > high
    passages = np.flatnonzero(is_above[1:] & ~is_above[:-1])
    firsts, lasts = outside[passages], outside[passages + 1]
    heights = np.clip((curve - low) / (high - low), 0, 1)
    # Rounding the corners of the heights makes the times vary smoothly with where the samples fall.
    time_below = np.cumsum(1 - heights**2 * (3 - 2 * heights))
    return firsts + time_below[lasts] - time_below[firsts]


def _returns(curve: Array, is_missing: Array, times: Array, spacing: float) -> Returns | None:
    """The cycles between some `times`, which count the points of the curve. Those are `spacing` samples apart."""
    points = np.arange(len(curve))
    lengths = np.diff(times)
    means = np.diff(np.interp(times, points, curve.cumsum() - curve / 2)) / lengths
    is_whole = np.diff(np.interp(times, points, is_missing.cumsum())) == 0
    table = np.where(is_whole[:, None], np.column_stack([np.log(lengths), means]), np.nan)
    # A gap may hide any number of cycles, so no model is to coast through it.
    table = table.repeat(np.where(is_whole, 1, JOIN_STEPS), axis=0)[-_MOST_RETURNS:]
    if len(present(table)) < _FEWEST_RETURNS or np.nanstd(table, axis=0).min() < _LEAST_VARIATION:
        return None
    table = (table - np.nanmean(table, axis=0)) / np.nanstd(table, axis=0)
    errors = [present(predict_from_neighbours(table, table, window) - table) for window in (1, 2)]
    unexplained = min((float(np.mean(each**2)) for each in errors if len(each)), default=1.0)
    return Returns(table, float(lengths[is_whole].mean()) * spacing, unexplained)


def sections(prepared: Preparation) -> list[Returns]:
    """The returns of the first channel to several levels, rising and falling, the most predictable first."""
    end = len(prepared.values)
    if prepared.cycle < _SHORTEST_CYCLE or end < _FEWEST_RETURNS * prepared.cycle:
        return []
    from scipy.interpolate import CubicSpline
    from scipy.ndimage import binary_opening, gaussian_filter1d

    stride = stride_for(prepared.cycle, _STEPS_PER_CYCLE, end)
    blocks = prepared.signal(end, stride)[-_MOST_STEPS:, :1]
    cycle = prepared.cycle / stride
    smoothed = gaussian_filter1d(bridged(blocks)[:, 0], _SMOOTHING * cycle)
    spacing = min(cycle / _POINTS_PER_CYCLE, 1)
    places = np.arange(0, len(blocks) - 1, spacing)
    curve = CubicSpline(np.arange(len(blocks)), smoothed / smoothed.std())(places)
    is_missing = binary_opening(~is_present(blocks), np.ones(JOIN_STEPS))[places.astype(int)]

    found = []
    for oriented in (curve, -curve):
        low, high = np.quantile(oriented, [0.005, 0.995])
        for level in low + _LEVELS * (high - low):
            times = _rises(oriented, level - _REACH * (high - low), level + _REACH * (high - low))
            found.append(_returns(oriented, is_missing, times, spacing * stride))
    return sorted((each for each in found if each), key=lambda each: each.unexplained)
