"""The test of a series against its surrogates: noise with the same spectrum and the same values.

References
----------
J. Theiler and others, "Testing for nonlinearity in time series: the method of surrogate data", Physica D 58 (1992).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from echodyn.analysis.neighbours import predict_from_neighbours
from echodyn.arrays import Array
from echodyn.forecasting.baselines import fit_autoregression
from echodyn.forecasting.gaps import bridged, is_present, trials_in

SURROGATES = 19
_LONGEST = 1500
_WINDOWS = (1, 3, 8)
_LONGEST_ORDER = 16
# The series must beat every surrogate, and their mean by this many of their standard deviations.
_DEVIATIONS = 3


@dataclass(frozen=True)
class SurrogateTest:
    """How well nearest neighbours predict the errors of a linear model, as a correlation."""

    correlation: float
    surrogates: tuple[float, ...]
    is_between_cycles: bool = False

    @property
    def beats_all(self) -> bool:
        return self.correlation > max(self.surrogates)

    @property
    def is_nonlinear(self) -> bool:
        usual = np.mean(self.surrogates) + _DEVIATIONS * np.std(self.surrogates, ddof=1)
        return self.beats_all and bool(self.correlation > usual)


def _nonlinear_skill(series: Array, trials: list[slice]) -> float:
    shortened = len(series) // len(trials) // 3 if len(trials) > 1 else len(series)
    linear = fit_autoregression(series, min(_LONGEST_ORDER, len(series) // 12, shortened))
    errors = linear.errors(series)
    for trial in trials[1:]:  # These were predicted from the trial before.
        errors[trial][: linear.order] = np.nan
    errors /= np.nanstd(errors, axis=0) + 1e-300
    correlations = [0.0]
    for window in _WINDOWS:
        predicted = predict_from_neighbours(series, errors, window)
        known = is_present(predicted)
        size = np.linalg.norm(predicted[known]) * np.linalg.norm(errors[known])
        if size > 0:
            correlations.append(float(np.sum(predicted[known] * errors[known]) / size))
    return max(correlations[1:], default=0.0)


def _gaussian_scores(values: Array) -> Array:
    """The Gaussian quantiles that have the values' ranks. Equal values share their mean rank."""
    ordered = np.sort(values)
    ranks = (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2
    return ndtri(ranks / len(values))


def _phase_shuffled(series: Array, rng: np.random.Generator, keeps_level: bool) -> Array:
    """All channels turn by the same phases, which keeps their correlations."""
    spectrum = np.fft.rfft(bridged(series), axis=0)
    turns = np.exp(2j * np.pi * rng.random((len(spectrum), 1)))
    if keeps_level:
        turns[0] = 1
    return np.fft.irfft(spectrum * turns, len(series), axis=0)


def surrogate_test(series: Array, rng: np.random.Generator, has_trials: bool = False) -> SurrogateTest:
    """Could a series (steps, channels) be linear Gaussian noise, seen through some rising function?"""
    series = series[-_LONGEST:]
    known = is_present(series)
    scores = np.full(series.shape, np.nan)
    scores[known] = np.apply_along_axis(_gaussian_scores, 0, series[known])
    ordered = np.sort(scores[known], axis=0)
    trials = trials_in(series) if has_trials else [slice(len(series))]
    skills = []
    for _ in range(SURROGATES):
        shuffled = np.vstack([_phase_shuffled(scores[trial], rng, keeps_level=has_trials) for trial in trials])
        surrogate = scores.copy()
        surrogate[known] = np.take_along_axis(ordered, shuffled[known].argsort(axis=0).argsort(axis=0), axis=0)
        skills.append(_nonlinear_skill(surrogate, trials))
    return SurrogateTest(_nonlinear_skill(scores, trials), tuple(skills))
