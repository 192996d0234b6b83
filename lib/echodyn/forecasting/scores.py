"""How good a fit, a forecast or a free run is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count, finite, floats, non_negative, positions
from echodyn.forecasting.gaps import is_present, present

# A forecast is valid until it errs by this many standard deviations, the convention of Pathak and others.
VALID_ERROR = 0.4
# The middles of a hundred equal shares.
_QUANTILES = np.linspace(0, 1, 201)[1::2]
# A Hann window is zero at both ends, so a shorter one sees nothing.
_SHORTEST_WINDOW = 3


def nrmse(estimate: ArrayLike, truth: ArrayLike) -> float:
    """The root-mean-square error, divided by the truth's standard deviation.

    Parameters
    ----------
    estimate, truth : (steps,) or (steps, channels) arrays
        Steps at which the truth is NaN or masked, or the estimate is masked, are left out. An estimate that
        holds NaN has failed, and its score is NaN. Channels are pooled as they are, without scaling.

    Returns
    -------
    float
        0 for a perfect estimate, and 1 for one that always gives the truth's mean.

    Examples
    --------
    >>> nrmse([1, 1, 1, 1], [0, 2, 0, 2])
    1.0
    """
    estimated = np.atleast_1d(floats(estimate, "the estimate"))
    true = np.atleast_1d(floats(truth, "the truth"))
    if estimated.shape != true.shape:
        raise ValueError(f"the estimate has shape {estimated.shape} but the truth {true.shape}")
    scored = is_present(true)
    if isinstance(estimate, np.ma.MaskedArray):
        scored &= is_present(np.where(np.ma.getmaskarray(estimate), np.nan, 0))
    if not scored.all():
        estimated, true = estimated[scored], true[scored]
    if not true.size or (true == true[0]).all():
        raise ValueError("the truth is empty or constant, so there is no standard deviation to divide by")
    return float(np.sqrt(np.mean((estimated - true) ** 2) / np.mean(true.var(axis=0))))


def continuations(series: ArrayLike, starts: ArrayLike, steps: int) -> Array:
    """Cut the truth for a batch of forecasts out of a series.

    Parameters
    ----------
    series : (samples,) or (samples, channels) array
        The series. Masked samples become NaN.
    starts : (runs,) array of int
        The index of each piece's first sample. Every piece must lie inside the series.
    steps : int
        The length of the pieces.

    Returns
    -------
    (runs, steps) or (runs, steps, channels) array
        ``series[start : start + steps]`` for each start.

    Examples
    --------
    >>> continuations([0, 10, 20, 30, 40], [1, 3], 2).tolist()
    [[10.0, 20.0], [30.0, 40.0]]
    """
    values = floats(series, "the series")
    length = count(steps, "steps", 0, len(values))
    firsts = positions(starts, "starts", 0, len(values) - length)
    return values[firsts[:, None] + np.arange(length)]


def valid_steps(forecasts: ArrayLike, truths: ArrayLike, spread: ArrayLike, threshold: float = VALID_ERROR) -> Array:
    """Count the steps for which each forecast stays close to the truth.

    Parameters
    ----------
    forecasts, truths : (runs, steps) or (runs, steps, channels) arrays
        A truth that is NaN or masked is missing, and is passed over. A forecast ends at its first NaN.
    spread : float or (channels,) array
        The data's standard deviation. Each channel's error is divided by it, and the squares are averaged.
    threshold : float
        The greatest error that counts as close, in units of `spread`.

    Returns
    -------
    (runs,) array of int
        The number of steps before the error first exceeds the threshold.

    References
    ----------
    J. Pathak and others, "Hybrid forecasting of chaotic processes: using machine learning in conjunction with a
    knowledge-based model", Chaos 28 (2018), 041101.

    Examples
    --------
    >>> valid_steps([[0.1, 0.2, 0.9, 0.1]], [[0, 0, 0, 0]], spread=1).tolist()
    [2]
    """
    forecast = floats(forecasts, "forecasts")
    true = floats(truths, "truths")
    if forecast.shape != true.shape or true.ndim not in (2, 3):
        raise ValueError(f"forecasts and truths must both be (runs, steps), not {forecast.shape}, {true.shape}")
    forecast, true = np.atleast_3d(forecast, true)
    scale = finite(spread, "spread").ravel()
    if scale.size not in (1, true.shape[2]) or (scale <= 0).any():
        raise ValueError(f"spread must be one number above 0, or one for each of the {true.shape[2]} channels")
    with np.errstate(over="ignore"):
        errors = np.where(np.isnan(true), 0, forecast - true) / scale
        close = (errors**2).mean(axis=2) <= non_negative(threshold, "threshold") ** 2
    return np.logical_and.accumulate(close, axis=1).sum(axis=1)


@dataclass(frozen=True)
class Mismatch:
    """How far a free run's statistics are from the data's, in its worst channel; 0 is a perfect match.

    Attributes
    ----------
    overshoot : float
        How far the run leaves the data's range, as a share of that range.
    spread : float
        The relative difference of the standard deviations.
    distribution : float
        The mean gap between their quantiles (the Wasserstein distance), in standard deviations.
    spectrum : float
        The largest gap between their cumulative power spectra, each scaled to end at 1.
    """

    overshoot: float
    spread: float
    distribution: float
    spectrum: float

    @property
    def total(self) -> float:
        """The sum of the four parts."""
        return self.overshoot + self.spread + self.distribution + self.spectrum


def _quantiles(series: Array) -> Array:
    """Each channel's quantiles, (quantiles, channels). Sorting first is quicker than a search for each of so many."""
    return np.quantile(np.sort(series.T), _QUANTILES, axis=1)


def _cumulative_power(series: Array, window: int) -> Array:
    """Welch's spectrum, summed over frequency and scaled to end at 1: (channels, frequencies)."""
    pieces = np.lib.stride_tricks.sliding_window_view(series - series.mean(axis=0), window, axis=0)
    tapered = pieces[:: window // 2] * np.hanning(window)
    power = (np.abs(np.fft.rfft(tapered)) ** 2).mean(axis=0).cumsum(axis=1)
    return power / np.maximum(power[:, -1:], np.finfo(float).tiny)


def mismatch(run: ArrayLike, data: ArrayLike, window: int = 256) -> Mismatch:
    """Compare the statistics of a model's free run with those of the data.

    A chaotic forecast soon parts from the truth, however good the model. This asks whether it still looks alike.

    Parameters
    ----------
    run, data : (steps,) or (steps, channels) arrays
        They may differ in length, but not in channels. Missing data, NaN or masked, are left out. A run that is
        not finite has diverged, and its mismatch is infinite.
    window : int
        The length of the Hann windows over which the power spectra are averaged.

    Returns
    -------
    Mismatch
        The differences in ``overshoot``, ``spread``, ``distribution`` and ``spectrum``, and their ``total``.

    Examples
    --------
    >>> import numpy as np
    >>> wave = np.sin(0.3 * np.arange(2000))
    >>> round(mismatch(2 * wave, wave).spread, 6)
    1.0
    """
    observed = columns(present(np.atleast_1d(floats(data, "the data"))), "the data")
    if not np.isfinite(np.ma.filled(run, 0)).all():
        return Mismatch(np.inf, np.inf, np.inf, 1.0)
    modelled = columns(run, "the run")
    if modelled.shape[1] != observed.shape[1]:
        raise ValueError(f"the run has {modelled.shape[1]} channels but the data {observed.shape[1]}")
    shorter = count(min(len(modelled), len(observed)), "the length of the run and of the data", _SHORTEST_WINDOW)
    window = min(count(window, "window", _SHORTEST_WINDOW), shorter)
    low, high = observed.min(axis=0), observed.max(axis=0)
    if (low == high).any():
        raise ValueError("a channel of the data is constant, so there is no spread to compare with")
    spread = observed.std(axis=0)
    beyond = np.maximum(modelled.max(axis=0) - high, low - modelled.min(axis=0))
    quantile_gaps = _quantiles(modelled) - _quantiles(observed)
    power_gaps = _cumulative_power(modelled, window) - _cumulative_power(observed, window)
    return Mismatch(
        overshoot=max(0.0, float((beyond / (high - low)).max())),
        spread=float(np.abs(modelled.std(axis=0) / spread - 1).max()),
        distribution=float((np.abs(quantile_gaps).mean(axis=0) / spread).max()),
        spectrum=float(np.abs(power_gaps).max()),
    )
