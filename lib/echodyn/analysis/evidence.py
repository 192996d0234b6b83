"""What the whole series says for each account of it: linear noise, steady cycles, or nonlinear dynamics."""

from dataclasses import dataclass, field, replace

import numpy as np

from echodyn.analysis.backgrounds import cycles_in
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.returns import Returns, sections
from echodyn.analysis.surrogates import SurrogateTest, surrogate_test
from echodyn.analysis.waveform import without_waveform
from echodyn.arrays import Array
from echodyn.forecasting.background import Background, find_cycles
from echodyn.forecasting.baselines import fit_autoregression
from echodyn.forecasting.gaps import is_present, last_share_start
from echodyn.forecasting.state_space.contest import observe, settling_steps
from echodyn.forecasting.state_space.fitting import LEAST_NOISE, Fit, misfit, price
from echodyn.forecasting.state_space.kernels import SURPRISE
from echodyn.forecasting.state_space.model import Observations

_LONGEST_ORDER = 40
# A gain in log-likelihood counts if it is this large in all, and this large for each value.
_LEAST_GAIN = 4
_LEAST_GAIN_PER_VALUE = 0.02
# At a jump, the waveform picks one of three predictions with hindsight.
_PICK_COST = np.log(3)
# The best of many sections could pass the test against surrogates by chance, unless it is as predictable as this.
_MOST_UNEXPLAINED = 0.25
# Cycles are found without this last share of the series, and must then predict it.
_CYCLES_HELD_OUT = 0.4
# That test is itself a guard against chance swings, so it takes slower cycles than others do.
_FEWEST_CYCLES = 2
_LONGEST_HELD_OUT = 40_000
# Cycles are sought in the few longest trials.
_TRIALS_TRIED = 8
_SHORTEST_TRIAL = 30


@dataclass(frozen=True, eq=False)
class Evidence:
    """The measurements that a verdict rests on.

    Attributes
    ----------
    signal : the standardised series that the state-space models read
    fits : the best of those models, best first
    values : the number of values that they were judged on
    gain : by how much the best one's log-likelihood, less the price of its weights, exceeds that of a linear model
        with or without steady cycles
    cycle_share : the share of the variance of the last two fifths that the cycles of the first three predict
    periods : of those cycles, in samples, strongest first
    sections : the series as a map from cycle to cycle, in several ways, if a nonlinear model gains anything
    wandering_period : in samples, if the series is a limit cycle whose phase wanders
    """

    signal: Array
    fits: list[Fit]
    values: int
    gain: float
    surrogates: SurrogateTest
    cycle_share: float
    periods: Array
    sections: list[Returns] = field(default_factory=list)
    wandering_period: float | None = None

    @property
    def beats_simple_models(self) -> bool:
        return self.gain > max(_LEAST_GAIN, _LEAST_GAIN_PER_VALUE * self.values)


def _linear_cost(observations: Observations, rest: Array, spent: int, longest_order: int) -> float:
    """The `Fit.cost` of an autoregression for the `rest` of the values, after cycles of `spent` weights."""
    model = fit_autoregression(rest, min(longest_order, len(rest) // 12))
    errors = model.errors(rest)[observations.counted]
    deviations = np.maximum(np.sqrt(np.mean(errors**2, axis=0)), LEAST_NOISE)
    for _ in range(5):  # The scale that suits Huber's loss.
        sizes = np.abs(errors) / deviations
        deviations = np.maximum(deviations * np.sqrt(np.mean(sizes * np.minimum(sizes, SURPRISE), axis=0)), LEAST_NOISE)
    weights = model.weights.size + spent + 1
    return misfit(errors / deviations) + len(errors) * np.log(deviations).sum() + price(weights, errors.size)


def simple_cost(observations: Observations, longest_order: int = _LONGEST_ORDER) -> float:
    """The least `Fit.cost` of linear noise: alone, on top of sinusoids, or on top of one cycle of any shape."""
    values = observations.values
    costs = [_linear_cost(observations, values, 0, longest_order)]
    cycles = find_cycles(values)
    if not cycles.is_constant:
        spent = len(cycles.frequencies) * (1 + 2 * values.shape[1])
        costs.append(_linear_cost(observations, values - cycles.of(values), spent, longest_order))
        rest, picks = without_waveform(values, cycles.frequencies[0])
        costs.append(_linear_cost(observations, rest, 1, longest_order) + picks * _PICK_COST)
    return min(costs)


def lasting_cycles(prepared: Preparation) -> tuple[float, Array]:
    """The share of the later variance that the earlier cycles predict, and their periods."""
    if prepared.has_trials:
        # Trials share no clock, so each must have cycles of its own. The one with the weakest speaks for all.
        trials = sorted(map(_trimmed, np.split(prepared.values, prepared.joins)), key=len)[-_TRIALS_TRIED:]
        found = [cycles_ahead(trial[-_LONGEST_HELD_OUT:]) for trial in trials if len(trial) >= _SHORTEST_TRIAL]
        return min(found, key=lambda pair: pair[0], default=(0.0, np.zeros(0)))
    values = prepared.span(len(prepared.values))
    values = values - Background(knots=prepared.background.knots).of(values)
    return cycles_ahead(values[-_LONGEST_HELD_OUT * prepared.stride :])


def _trimmed(trial: Array) -> Array:
    return trial[is_present(trial).argmax() :]


def cycles_ahead(values: Array) -> tuple[float, Array]:
    """As `lasting_cycles`, for one run (steps, channels) without a trend."""
    split = last_share_start(values, _CYCLES_HELD_OUT)
    cycles = cycles_in(values[:split], knots=1, fewest=_FEWEST_CYCLES)
    if cycles.is_constant:
        return 0.0, np.zeros(0)
    later = values[split:]
    errors = later - cycles.extended(values[None, :split], len(later))[0, split:]
    known = is_present(later)
    unexplained = np.mean(errors[known].var(axis=0) / (later[known].var(axis=0) + 1e-300))
    return max(1 - float(unexplained), 0.0), 1 / cycles.frequencies


def _with_sections(evidence: Evidence, prepared: Preparation, rng: np.random.Generator) -> Evidence:
    """Surrogates of a nearly periodic series are much like it, so its nonlinearity may show only between cycles."""
    found = sections(prepared)
    if found and found[0].unexplained < _MOST_UNEXPLAINED and not evidence.surrogates.is_nonlinear:
        between_cycles = replace(surrogate_test(found[0].table, rng), is_between_cycles=True)
        if between_cycles.is_nonlinear:
            evidence = replace(evidence, surrogates=between_cycles)
    return replace(evidence, sections=found)


def weigh_evidence(prepared: Preparation, signal: Array, fits: list[Fit], rng: np.random.Generator) -> Evidence:
    """`signal` is the whole standardised signal, and `fits` are its best state-space models."""
    observations = observe(signal)
    # In a trial, the first error that counts must not be predicted from the trial before.
    order = settling_steps(observations.values) if prepared.has_trials else _LONGEST_ORDER
    cycle_share, periods = lasting_cycles(prepared)
    evidence = Evidence(
        signal=signal,
        fits=fits,
        values=int(observations.counted.sum()) * signal.shape[1],
        gain=float(simple_cost(observations, order) - fits[0].cost) if fits else 0.0,
        surrogates=surrogate_test(signal, rng, prepared.has_trials),
        cycle_share=cycle_share,
        periods=periods,
    )
    return _with_sections(evidence, prepared, rng) if evidence.beats_simple_models else evidence
