"""What is done to a series before it is modelled. Every choice is made from the training span alone."""

from dataclasses import dataclass, field

import numpy as np
from scipy.spatial import KDTree

from echodyn.analysis.backgrounds import find_background
from echodyn.analysis.neighbours import delay_vectors, predict_from_neighbours
from echodyn.analysis.timescales import (
    MODEL_STEPS_PER_CYCLE,
    NETWORK_STEPS_PER_CYCLE,
    cycle_length,
    stride_for,
)
from echodyn.arrays import Array
from echodyn.forecasting.background import Background
from echodyn.forecasting.blend import Power
from echodyn.forecasting.coarsening import coarsen, coarsen_trials
from echodyn.forecasting.gaps import is_present, present
from echodyn.forecasting.glitches import GlitchRule
from echodyn.forecasting.past import Past

LONGEST_TRAINING = 500_000
# A trend that holds this share of the variance takes the series beyond its earlier range.
_DRIFT_SHARE = 0.15
# A transient lies this many times as far from the later data as the early data usually do,
_NOVELTY = 3
# and at least this many standard deviations.
_LEAST_NOVELTY = 0.03
_MOST_COMPARED = 4000
# A power must raise the log-likelihood of each value by this much, and that of all by 3.
_POWER_GAIN = 0.08
# An extreme that this share of the values sits on, and many more than on the next value, is a limit of the instrument.
_CLIPPED_SHARE = 0.005
# Trials of at least this many cycles and values are unlike if one varies this many times as much as another.
_TELLING_CYCLES = 5
_FEWEST_TELLING = 50
_UNLIKE_SPREADS = 2.5


@dataclass(frozen=True, eq=False)
class Preparation:
    """A series made ready.

    Attributes
    ----------
    values : (steps, channels), with gaps for the `outliers`, which are steps
    joins : the steps between one trial and the next
    transient : the number of steps before the series settles
    clipped : the share of the values that lie on a limit of the instrument
    background : the trend and the season, which the state-space model is spared
    drifts : whether the trend is so strong that the series leaves its earlier range
    cycle : the samples in a typical cycle of the rest
    stride, network_stride : the samples averaged into a step of the state-space model, and of the networks
    inputs : (steps, inputs), the known inputs, if the series is modelled as a response to any
    """

    values: Array = field(repr=False)
    joins: Array
    outliers: Array
    glitches: GlitchRule | None
    transient: int
    clipped: float
    power: Power
    background: Background
    drifts: bool
    cycle: float
    stride: int
    network_stride: int
    inputs: Array | None = field(default=None, repr=False)

    @property
    def has_trend(self) -> bool:
        return self.background.knots > 1

    @property
    def has_season(self) -> bool:
        return len(self.background.frequencies) > 0

    @property
    def has_trials(self) -> bool:
        return len(self.joins) > 0

    @property
    def has_unlike_trials(self) -> bool:
        """Whether the trials differ so much in size that they can hardly be runs of one system."""
        trials = map(present, np.split(self.values, self.joins))
        spreads = [
            trial.std(axis=0) for trial in trials if len(trial) >= max(_TELLING_CYCLES * self.cycle, _FEWEST_TELLING)
        ]
        return len(spreads) > 1 and bool(np.any(np.max(spreads, axis=0) > _UNLIKE_SPREADS * np.min(spreads, axis=0)))

    def first_step(self, end: int) -> int:
        """Where the span that is modelled begins, if it ends at `end`."""
        return max(self.transient, end - LONGEST_TRAINING)

    def span(self, end: int) -> Array:
        return self.values[self.first_step(end) : end]

    def in_blocks(self, series: Array, end: int, stride: int) -> Array:
        """Block means of a series that ends at step `end`, with a gap at each join that no model coasts through."""
        return coarsen_trials(series, stride, self.joins[self.joins < end] - end)

    def past(self, end: int) -> Past:
        """The modelled span up to a step, as a record to find analogues in."""
        first = self.first_step(end)
        joins = self.joins[(self.joins >= first) & (self.joins < end)]
        return Past(self.span(end), joins - first, None if self.inputs is None else self.inputs[first:end])

    def signal(self, end: int, stride: int | None = None) -> Array:
        """What the state-space model reads, up to a step: after the power, without the background, in blocks."""
        values = self.power.encode(self.span(end))
        if not self.background.is_constant:
            values = values - self.background.of(values)
        return self.in_blocks(values, end, stride or self.stride)


def _standardised(series: Array) -> Array:
    return (series - np.nanmean(series, axis=0)) / (np.nanstd(series, axis=0) + 1e-300)


def transient_steps(series: Array) -> int:
    """How long a series takes to reach the states that it later keeps to; 0 unless that is in its first quarter."""
    later = series[len(series) // 2 :]
    deviations = np.nanstd(later, axis=0)
    if not deviations.all():
        return 0
    stride = stride_for(cycle_length(later), MODEL_STEPS_PER_CYCLE, len(series))
    blocks = coarsen(series, stride)[: 4 * _MOST_COMPARED]
    vectors = delay_vectors(blocks / deviations, 3)
    first, second, *rest = np.array_split(vectors, 4)
    reference = present(np.vstack(rest))
    if not len(reference) or not is_present(second).any():
        return 0
    tree = KDTree(reference)
    limit = max(_NOVELTY * np.quantile(tree.query(present(second))[0], 0.9), _LEAST_NOVELTY)
    is_novel = tree.query(present(first))[0] > limit
    # The transient ends where novel states stop being common.
    balance = np.append(0, np.cumsum(is_novel - 1 / 3))
    end = int(balance.argmax())
    if end == 0 or end > 0.9 * len(is_novel):
        return 0
    return int(np.flatnonzero(is_present(first))[end]) * stride + len(series) % stride


def clipped_share(series: Array) -> float:
    """The share of the samples at which some channel has hit a ceiling or a floor, other than a count's zero."""
    values = present(series)
    is_clipped = np.zeros(len(values), bool)
    for channel in values.T:
        levels, counts = np.unique(channel, return_counts=True)
        for end, inward in ((0, slice(1, 6)), (-1, slice(-6, -1))):
            is_piled = len(levels) > 20 and counts[end] > max(_CLIPPED_SHARE * len(values), 4 * counts[inward].max())
            if is_piled and levels[end] != 0:
                is_clipped |= channel == levels[end]
    return float(is_clipped.mean())


def choose_power(series: Array) -> Power:
    """The power after which the errors of nearest neighbours are likeliest to be Gaussian, as Box and Cox chose."""
    values = present(series)
    if values.min() < 0:
        return Power()
    offset = 0.0 if values.min() > 0 else float(values[values > 0].min())
    stride = stride_for(cycle_length(series), MODEL_STEPS_PER_CYCLE, len(series))
    thinned = series[::stride][-_MOST_COMPARED:]
    powers = [Power(), *(Power(power, offset, float(values.min()) / 2) for power in (0.5, 0.0))]
    scores = []
    for power in powers:
        encoded = power.encode(thinned)
        predictions = (predict_from_neighbours(_standardised(encoded), encoded, window) for window in (1, 3))
        errors = [present(encoded - predicted) for predicted in predictions]
        deviations = [np.log(np.sqrt(np.mean(each**2, axis=0)) + 1e-300).mean() for each in errors if len(each)]
        slopes = (power.power or 1) * (present(thinned) + offset) ** (power.power - 1)
        scores.append(np.log(slopes).mean() - min(deviations, default=np.inf))
    scores[0] += max(_POWER_GAIN, 3 / len(thinned))
    return powers[int(np.argmax(scores))]


def prepare(values: Array, test_start: int, joins: Array) -> Preparation:
    """Prepare a series (steps, channels). One made of trials shares no clock, so it has no trend or season."""
    recent = slice(max(test_start - LONGEST_TRAINING, 0), test_start)
    glitches = GlitchRule.of(values[recent])
    is_outlier = glitches.find(values)
    values = np.where(is_outlier[:, None], np.nan, values)
    constant = np.flatnonzero(np.ptp(present(values[recent]), axis=0) == 0)
    if len(constant):
        subject = "the series" if values.shape[1] == 1 else f"column {constant[0] + 1} of those chosen"
        raise ValueError(f"{subject} is constant over the training span, so there is nothing to learn")

    is_one_run = not len(joins)
    transient = transient_steps(values[recent]) if is_one_run and recent.start == 0 else 0
    training = values[recent][transient:]
    power = choose_power(training)
    encoded = power.encode(training)
    background = find_background(encoded) if is_one_run else Background()
    cycle = cycle_length(encoded - background.of(encoded))
    trend_shares = Background(knots=background.knots).of(encoded).var(axis=0) / np.nanvar(encoded, axis=0)
    return Preparation(
        values=values,
        joins=joins,
        outliers=np.flatnonzero(is_outlier),
        glitches=glitches if is_outlier.any() else None,
        transient=transient,
        clipped=clipped_share(training),
        power=power,
        background=background,
        drifts=bool(trend_shares.max() > _DRIFT_SHARE),
        cycle=cycle,
        stride=stride_for(cycle, MODEL_STEPS_PER_CYCLE, len(training)),
        network_stride=stride_for(0.7 * cycle, NETWORK_STEPS_PER_CYCLE, len(training)),
    )
