"""The weights of a blend and the width of its band, from errors on data that no model was fitted to."""

import numpy as np
from scipy.special import stdtrit

from echodyn.arrays import Array

COVERAGE = 0.9
_ONE_SIDE = (1 + COVERAGE) / 2
# Leads within this factor of each other share their errors, which steadies what is estimated from them.
_POOLED_FOR_WEIGHTS = 1.5
_POOLED_FOR_WIDTHS = 1.15
_MOST_POOLED = 40
# The errors of so many independent forecasts weigh as much as the preference for spreading the weight.
_CAUTION = 1.0
# A mixture displaces the usual kind of forecast as its gain rises between these. The gain is twice the logarithm of a
# likelihood ratio, at the best lead; chance alone often gives the first.
_CHANCE_GAIN = 6
_SURE_GAIN = 12
_NEGLIGIBLE_WEIGHT = 0.02
_REWEIGHTINGS = 3
# With this many errors, each side of the band is set by its own tail. A run of errors of one sign may be luck,
# so neither side is shorter than this share of a symmetric band's.
_ENOUGH_FOR_SKEW = 120
_SHORTEST_SIDE = 0.5
_FEWEST_INDEPENDENT = 2


def _pooled(lead: int, factor: float) -> slice:
    """The indices of the leads near one, which counts from 1."""
    return slice(int(np.ceil(lead / factor)) - 1, int(lead * factor))


def _best_mixture(errors: Array, independent: float) -> Array:
    """The weights, not negative and adding up to 1, that give errors (kinds, cases) the least mean square."""
    from scipy.optimize import nnls

    sizes = np.linalg.norm(errors, axis=1) + 1e-100
    # In units of each kind's own error, the problem is well conditioned however much the kinds differ.
    design = np.vstack([errors.T / sizes, np.sqrt(_CAUTION / independent) * np.eye(len(sizes)), sizes.min() / sizes])
    orthogonal, triangle = np.linalg.qr(design)
    weights = nnls(triangle, orthogonal[-1])[0] / sizes
    weights[weights < _NEGLIGIBLE_WEIGHT * weights.sum()] = 0
    return weights / weights.sum()


def _robust_mixture(errors: Array, independent: float) -> Array:
    """As `_best_mixture`, but errors above the median count by their size and not by its square.

    Squares alone would blur every forecast as soon as a few of them fail.
    """
    weights = _best_mixture(errors, independent)
    for _ in range(_REWEIGHTINGS):
        sizes = np.abs(weights @ errors)
        weights = _best_mixture(errors / np.sqrt(np.maximum(sizes, np.median(sizes)) + 1e-100), independent)
    return weights


def blend_weights(errors: Array, span: int, usual: int = 0) -> Array:
    """Weights (leads, kinds) for errors (kinds, starts, leads, channels) from a span of so many steps.

    An error is NaN where the truth is missing. The kind `usual` has all the weight, unless a mixture clearly beats it.
    """
    kinds, starts, horizon, _ = errors.shape
    leads = np.unique(np.geomspace(1, horizon, 2 + 2 * int(np.log2(horizon))).round().astype(int))
    mixtures = []
    gains = []
    for lead in leads:
        pooled = np.nan_to_num(errors[:, :, _pooled(lead, _POOLED_FOR_WEIGHTS)])
        pooled = pooled[:, :, :: 1 + pooled.shape[2] // _MOST_POOLED]
        # Each lead counts alike, although errors may grow a thousandfold across the pool.
        best = np.sqrt(np.mean(pooled**2, axis=(1, 3))).min(axis=0) + 1e-100
        scaled = (pooled / best[:, None]).reshape(kinds, -1)
        independent = min(starts, span / lead**0.5)
        mixtures.append(_robust_mixture(scaled, independent))
        own, mixed = (np.linalg.norm(each) + 1e-100 for each in (scaled[usual], mixtures[-1] @ scaled))
        gains.append(2 * independent * np.log(own / mixed))
    belief = np.interp(max(gains), [_CHANCE_GAIN, _SURE_GAIN], [0, 1])
    believed = belief * np.array(mixtures) + (1 - belief) * np.eye(kinds)[usual]
    return np.column_stack([np.interp(np.arange(1, horizon + 1), leads, column) for column in believed.T])


def _conformal_quantile(values: Array, level: float) -> Array:
    """For values (starts, leads, channels), what a new one stays below with this chance, however few they are."""
    ordered = np.sort(values, axis=0)  # NaN comes last.
    known = np.sum(~np.isnan(ordered), axis=0)
    ranks = np.clip(level * (known + 1) - 1, 0, np.maximum(known - 1, 0))
    below, above = (np.take_along_axis(ordered, rank(ranks).astype(int)[None], 0)[0] for rank in (np.floor, np.ceil))
    quantiles = below + ranks % 1 * (above - below)
    return np.where(known > 0, quantiles, np.nanmax(quantiles, axis=0))


def _smoothed(widths: Array) -> Array:
    """Geometric means over nearby leads. The window is symmetric, so that it leaves exponential growth as it is."""
    leads = np.arange(1, len(widths) + 1)
    reach = np.minimum((leads * (_POOLED_FOR_WIDTHS - 1)).astype(int), len(leads) - leads)
    sums = np.vstack([np.zeros(widths.shape[1]), np.log(widths + 1e-300).cumsum(axis=0)])
    return np.exp((sums[leads + reach] - sums[leads - reach - 1]) / (2 * reach + 1)[:, None])


def _widening(errors: Array) -> Array:
    """By how much, (leads, channels), to widen a band whose errors keep their sign from one start to the next.

    They are then worth fewer independent ones, and the factor is that of Student's distribution for so few.
    """
    filled = np.nan_to_num(errors)
    starts = max(len(errors), _FEWEST_INDEPENDENT)
    likeness = np.maximum(np.sum(filled[1:] * filled[:-1], axis=0) / (np.sum(filled**2, axis=0) + 1e-300), 0)
    independent = np.maximum(starts * (1 - likeness) / (1 + likeness), _FEWEST_INDEPENDENT)
    return stdtrit(independent, _ONE_SIDE) / stdtrit(starts, _ONE_SIDE)


def band_widths(errors: Array) -> Array:
    """How far the band reaches below and above a forecast, (leads, 2, channels).

    `errors` (starts, leads, channels) are truths less forecasts, in the order of their starts. They are NaN where the
    truth is missing.
    """
    both_ways = _conformal_quantile(np.abs(errors), COVERAGE)
    sides = [both_ways, both_ways]
    if len(errors) >= _ENOUGH_FOR_SKEW:
        sides = [
            np.maximum(_conformal_quantile(sign * errors, _ONE_SIDE), _SHORTEST_SIDE * both_ways) for sign in (-1, 1)
        ]
    widening = _widening(errors)
    return np.stack([_smoothed(widening * side) for side in sides], axis=1)
