"""Between a finely sampled series and the means of its blocks. Time is the last axis but one, and channels the last."""

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.gaps import JOIN_STEPS

# A spline needs a few known blocks before a forecast, to leave them in the right direction.
_ANCHOR_BLOCKS = 4


def coarsen(series: Array, stride: int) -> Array:
    """The means of blocks of `stride` samples, the last of which ends with the series.

    A block is missing if more than half of its samples are.
    """
    if stride == 1:
        return series
    *runs, samples, channels = series.shape
    blocks = series[..., samples % stride :, :].reshape(*runs, -1, stride, channels)
    known = np.sum(~np.isnan(blocks), axis=-2)
    return np.where(2 * known >= stride, np.nansum(blocks, axis=-2) / np.maximum(known, 1), np.nan)


def coarsen_trials(series: Array, stride: int, joins: Array) -> Array:
    """`coarsen` for a series (steps, channels), with a gap that no model coasts through at each of the `joins`.

    Those are given as indices from the end, so they are negative.
    """
    blocks = coarsen(series, stride).copy()
    for join in len(blocks) + joins // stride:
        blocks[max(join, 0) : max(join + JOIN_STEPS, 0)] = np.nan
    return blocks


def blocks_ahead(steps: int, stride: int) -> int:
    """How many blocks `refine` needs for so many steps."""
    return steps if stride == 1 else steps // stride + 2


def refine(past: Array, future: Array, stride: int, steps: int) -> Array:
    """The samples that follow the blocks `past`, interpolated from the blocks `future`. Neither may hold NaN."""
    if stride == 1:
        return future
    from scipy.interpolate import CubicSpline

    anchors = past[..., -_ANCHOR_BLOCKS:, :]
    centres = np.arange(-anchors.shape[-2], future.shape[-2]) * stride + (stride - 1) / 2
    spline = CubicSpline(centres, np.concatenate([anchors, future], axis=-2), axis=-2)
    times = np.arange(steps)
    # Averaging flattens peaks, by this multiple of the curvature.
    return spline(times) - (stride**2 - 1) / 24 * spline(times, 2)
