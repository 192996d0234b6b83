"""Simple forecasts, which any other has to beat.

Each has `forecast_many`, which continues histories (runs, samples, channels) as (runs, steps, channels).
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from echodyn.arrays import Array
from echodyn.forecasting.gaps import bridged, bridged_runs, is_present, trials_in
from echodyn.readouts.ridge import LeastSquares

_MOST_LAGS = 200
_LONGEST_FIT = 20_000
_ROWS_PER_WEIGHT = 4
_RIDGE = 1e-10
# An unstable autoregression is stopped here, in standard deviations, before it overflows.
_LARGEST_VALUE = 1e6


@dataclass(frozen=True, eq=False)
class Constant:
    """The same value, (channels,), whatever came before."""

    value: Array

    def forecast_many(self, histories: Array, steps: int) -> Array:
        return np.tile(self.value, (len(histories), steps, 1))


@dataclass(frozen=True)
class Persistence:
    """No change from the last value."""

    def forecast_many(self, histories: Array, steps: int) -> Array:
        return bridged_runs(histories)[:, -1:].repeat(steps, axis=1)


@dataclass(frozen=True, eq=False)
class Autoregression:
    """Each standardised sample as a constant plus a linear function of the `order` before it, newest first."""

    order: int
    weights: Array
    centre: Array
    scale: Array

    def forecast_many(self, histories: Array, steps: int) -> Array:
        runs = len(histories)
        recent = (bridged_runs(histories)[:, -self.order :] - self.centre) / self.scale
        # Time runs backwards along the path, so that each slice of it has the newest sample first.
        path = np.concatenate([np.zeros((runs, steps, len(self.centre))), recent[:, ::-1]], axis=1)
        for step in reversed(range(steps)):
            lags = path[:, step + 1 : step + 1 + self.order].reshape(runs, -1)
            path[:, step] = np.clip(self.weights[0] + lags @ self.weights[1:], -_LARGEST_VALUE, _LARGEST_VALUE)
        return path[:, :steps][:, ::-1] * self.scale + self.centre

    def errors(self, series: Array) -> Array:
        """The one-step errors along a series (steps, channels). Before it begins, it is taken to be at its mean."""
        scaled = (series - self.centre) / self.scale
        padded = np.vstack([np.zeros((self.order, series.shape[1])), bridged(scaled)[:-1]])
        return (scaled - self.weights[0] - newest_first(padded, self.order) @ self.weights[1:]) * self.scale


def newest_first(series: Array, length: int) -> Array:
    """Every window of a series (steps, channels), as a row that runs backwards in time."""
    windows = sliding_window_view(series, length, axis=0)[..., ::-1].transpose(0, 2, 1)
    return windows.reshape(len(windows), -1)


def fit_autoregression(series: Array, largest_order: int) -> Autoregression:
    """Fit every order at once, and keep the one that Akaike's criterion prefers. Nothing is fitted across a gap."""
    series = series[-_LONGEST_FIT:]
    channels = series.shape[1]
    centre = np.nanmean(series, axis=0)
    deviations = np.nanstd(series, axis=0)
    scale = np.where(deviations > 0, deviations, 1)
    most = max(1, min(largest_order, _MOST_LAGS // channels, len(series) - 1))
    while True:
        rows = newest_first((series - centre) / scale, most + 1)
        rows = rows[is_present(rows)]
        if most == 1 or len(rows) >= max(_ROWS_PER_WEIGHT * most * channels, is_present(series).sum() / 4):
            break
        most = most * 2 // 3
    features = np.column_stack([np.ones(len(rows)), rows[:, channels:]])
    R = LeastSquares.from_blocks([(features, rows[:, :channels])]).triangle
    # The leading columns of R are the factor of each smaller model, whose residual is the rest of the last columns.
    sizes = 1 + channels * np.arange(1, most + 1)
    losses = np.array([np.sum(R[size:, -channels:] ** 2) for size in sizes])
    penalties = 2 * sizes * len(rows) / np.maximum(len(rows) - sizes - 1, 1)
    best = int(np.argmin(len(rows) * np.log(losses + _RIDGE) + penalties))
    size = sizes[best]
    weights = LeastSquares.from_blocks([(R[:size, :size], R[:size, -channels:])]).solve(_RIDGE)
    return Autoregression(best + 1, weights, centre, scale)


@dataclass(frozen=True, eq=False)
class Analogues:
    """The mean of what followed the windows of a `library` (steps, channels) that are nearest to the latest one.

    Past the end of the library, or of a trial if it `has_trials`, its mean follows. A model file has no library.
    """

    window: int
    neighbours: int
    library: Array = field(default_factory=lambda: np.zeros((0, 0)))
    has_trials: bool = False

    def forecast_many(self, histories: Array, steps: int) -> Array:
        # Windows at the very end are passed over, since little is known of what followed them.
        usable = max(len(self.library) - min(steps, len(self.library) // 4), self.window)
        filled = bridged(self.library)
        windows = newest_first(filled[:usable], self.window)
        latest = bridged_runs(histories)[:, -self.window :][:, ::-1].reshape(len(histories), -1)
        distances = np.sum(windows**2, axis=1) - 2 * latest @ windows.T
        distances[:, ~is_present(newest_first(self.library[:usable], self.window))] = np.inf
        padded = np.vstack([filled, np.nanmean(self.library, axis=0)])
        stops = np.array([trial.stop for trial in trials_in(self.library)] if self.has_trials else [len(filled)])
        total = np.zeros((len(histories), steps, self.library.shape[1]))
        for _ in range(self.neighbours):
            nearest = distances.argmin(axis=1)
            following = nearest[:, None] + self.window + np.arange(steps)
            total += padded[np.where(following < stops[np.searchsorted(stops, nearest, "right"), None], following, -1)]
            # Windows that mostly overlap the chosen one are the same analogue again.
            overlapping = nearest[:, None] + np.arange(-(self.window // 4), self.window // 4 + 1)
            np.put_along_axis(distances, np.clip(overlapping, 0, len(windows) - 1), np.inf, axis=1)
        return total / self.neighbours
