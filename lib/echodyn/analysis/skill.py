"""Forecasts from many starts in a span that no model was fitted to, and their scores."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from echodyn.analysis.preparation import Preparation
from echodyn.analysis.spans import around
from echodyn.arrays import Array
from echodyn.forecasting.blend import Blend
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import is_present, present
from echodyn.forecasting.scores import valid_steps

BLEND = "blend"
CONSTANT = "constant"
LINEAR = "linear"
NEAREST = "nearest"
_STARTS = 96
# Where forecasts are very long, fewer are made, down to this many, so that they hold about so many values.
_FEWEST_STARTS = 32
_FORECAST_VALUES = 600_000
_BATCH_VALUES = 5_000_000
# A forecast beats a constant if its error is under this share of the constant's.
_BEATS_CONSTANT = 0.9
_MOST_OF_HORIZON = 0.8


@dataclass(frozen=True, eq=False)
class Backtest:
    """Each kind's forecasts (kinds, starts, horizon, channels), and the `truths`, which are NaN where unknown."""

    starts: Array
    candidates: Array
    truths: Array


@dataclass(frozen=True, eq=False)
class Skill:
    """Scores on the test span, of the "blend" and of each kind of forecast in it.

    Attributes
    ----------
    useful_steps : for how many steps the blend beats a constant
    valid_steps : the mean over the starts of the steps, among those, until the error exceeds 0.4 times the spread
    errors : the RMS error at each lead, in standard deviations
    coverage : at each lead, the share of the truths that lay within the band that was set on the validation span
    weights : the mean of each kind's over the useful steps, for those kinds that have any at some lead
    example : the blend's forecast and its band (3, horizon, channels) from `example_start`, a start of median skill
    """

    useful_steps: int
    valid_steps: dict[str, float]
    errors: dict[str, Array]
    coverage: Array
    weights: dict[str, float]
    starts: int
    example_start: int
    example: Array

    @property
    def horizon(self) -> int:
        return len(self.coverage)

    def lasts_out(self, kind: str) -> bool:
        """Whether a kind's forecasts mostly stay close for all the steps that were tried."""
        return self.valid_steps[kind] > _MOST_OF_HORIZON * self.horizon


def spread_of(series: Array) -> Array:
    """The standard deviation of each channel or, if spikes inflate that, what its middle two thirds suggest."""
    values = present(series)
    central = np.ptp(np.quantile(values, [0.16, 0.84], axis=0), axis=0) / 2
    # A series that mostly rests has next to no middle.
    floor = np.abs(values - np.median(values, axis=0)).mean(axis=0) / 4
    return np.minimum(values.std(axis=0), np.maximum(central, floor))


def spread_starts(prepared: Preparation, first: int, end: int, history: int, horizon: int) -> Array:
    """Evenly spread steps that hold a value and follow one, after as complete a history as the span offers."""
    known = is_present(prepared.values[:end])
    steps = np.arange(first, end - horizon // 2)
    steps = steps[known[steps] & known[steps - 1]]
    if not len(steps):
        raise ValueError("gaps leave no stretch near the end of the series to score forecasts on")
    counts = np.append(0, known.cumsum())
    trial_start = np.append(0, prepared.joins)[np.searchsorted(prepared.joins, steps)]
    completeness = counts[steps] - counts[np.maximum(steps - history, trial_start)]
    steps = steps[completeness >= 0.8 * completeness.max()]
    # Even spacing could meet a cycle at the same phase every time, so each start is shifted within its share.
    number = int(np.clip(_FORECAST_VALUES // (horizon * prepared.values.shape[1]), _FEWEST_STARTS, _STARTS))
    shares = (np.arange(number) + np.arange(number) * (5**0.5 - 1) / 2 % 1) / number
    return steps if len(steps) <= number else np.unique(steps[(shares * len(steps)).astype(int)])


def backtest(networks: Forecaster, blend: Blend, prepared: Preparation, first: int, end: int) -> Backtest:
    """Forecast from starts between two steps. Nothing from `end` on is looked at."""
    values = prepared.values[:end]
    starts = spread_starts(prepared, first, end, networks.history_steps, blend.horizon)
    length = max(networks.history_steps, *(part.memory for part in blend.parts))
    batches = np.array_split(starts, min(1 + len(starts) * length * values.shape[1] // _BATCH_VALUES, len(starts)))
    candidates = []
    for batch in batches:
        histories = around(values, prepared.joins, batch, length, 0)
        inputs = None
        if prepared.inputs is not None:
            inputs = around(prepared.inputs[:end], prepared.joins, batch, length, blend.horizon)
        forecast_many = partial(networks.forecast_many, inputs=inputs)
        candidates.append(blend.candidates(histories, blend.horizon, forecast_many, inputs))
    truths = around(values, prepared.joins, starts, 0, blend.horizon)
    return Backtest(starts, np.concatenate(candidates, axis=1), truths)


def mean_by_lead(values: Array, truths: Array) -> Array:
    """The mean over the starts and channels whose truth is known. A lead that has none takes after its neighbours."""
    known = ~np.isnan(truths)
    counts = known.sum(axis=(0, 2))
    leads = np.flatnonzero(counts)
    return np.interp(np.arange(len(counts)), leads, np.where(known, values, 0).sum(axis=(0, 2))[leads] / counts[leads])


def lasting_steps(forecasts: Array, truths: Array, spread: Array) -> Array:
    """`valid_steps`, for runs whose truth may end early. Those that outlast it count as the longer ones do."""
    valid = valid_steps(forecasts, truths, spread).astype(float)
    horizon = truths.shape[1]
    known_steps = horizon - np.argmax(~np.isnan(truths[:, ::-1, 0]), axis=1)
    for run in np.flatnonzero((valid == horizon) & (known_steps < horizon)):
        peers = valid[(known_steps == horizon) & (valid >= known_steps[run])]
        valid[run] = peers.mean() if len(peers) else known_steps[run]
    return valid


def useful_steps(forecasts: Array, truths: Array, training: Array) -> int:
    """For how many steps forecasts beat the training median, by their absolute errors, which spikes sway little."""
    spread = spread_of(training)
    errors = np.abs(forecasts - truths) / spread
    constant_errors = np.abs(np.nanmedian(training, axis=0) - truths) / spread
    first_gains = (constant_errors - errors)[:, 0].mean(axis=1)
    if first_gains.mean() <= 2 * first_gains.std() / np.sqrt(len(first_gains)):
        return 0
    own, constant = (np.append(0, mean_by_lead(each, truths).cumsum()) for each in (errors, constant_errors))
    # Each lead is pooled with those up to a quarter longer, so that chance does not end the count.
    firsts = np.arange(truths.shape[1])
    ends = np.minimum(firsts + 1 + firsts // 4, truths.shape[1])
    beats = own[ends] - own[firsts] < _BEATS_CONSTANT * (constant[ends] - constant[firsts])
    return int(np.logical_and.accumulate(beats).sum())


def score(blend: Blend, test: Backtest, training: Array) -> Skill:
    """Score a blend, whose weights and band were set without it, on a backtest."""
    blended = blend.combine(test.candidates)
    forecasts = {BLEND: blended} | dict(zip(blend.names, test.candidates, strict=True))
    useful = useful_steps(blended, test.truths, training)
    spread = spread_of(training)
    deviation = np.nanstd(training, axis=0)
    lasting = {name: lasting_steps(forecast, test.truths, spread) for name, forecast in forecasts.items()}
    low, high = blend.band(blended)
    typical = int(np.argsort(lasting[BLEND], kind="stable")[len(test.starts) // 2])
    weights = dict(zip(blend.names, blend.weights.T, strict=True))
    return Skill(
        useful_steps=useful,
        valid_steps={name: float(np.minimum(steps, useful).mean()) for name, steps in lasting.items()},
        errors={
            name: np.sqrt(mean_by_lead(((forecast - test.truths) / deviation) ** 2, test.truths))
            for name, forecast in forecasts.items()
        },
        coverage=mean_by_lead((low <= test.truths) & (test.truths <= high), test.truths),
        weights={name: float(each[: max(useful, 1)].mean()) for name, each in weights.items() if each.any()},
        starts=len(test.starts),
        example_start=int(test.starts[typical]),
        example=np.array([blended[typical], low[typical], high[typical]]),
    )
