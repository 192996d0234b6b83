"""What the whole series says for each account of it: linear noise, steady cycles, or nonlinear dynamics."""

from dataclasses import dataclass

import numpy as np

from echodyn.analysis.preparation import Preparation
from echodyn.analysis.seasons import cycles_in
from echodyn.analysis.surrogates import SurrogateTest, surrogate_test
from echodyn.arrays import Array
from echodyn.forecasting.background import Background, find_cycles
from echodyn.forecasting.baselines import fit_autoregression
from echodyn.forecasting.gaps import is_present, last_share_start
from echodyn.forecasting.state_space.contest import fit_state_spaces, observe, settling_steps
from echodyn.forecasting.state_space.fitting import LEAST_NOISE, Fit, misfit, price
from echodyn.forecasting.state_space.kernels import SURPRISE
from echodyn.forecasting.state_space.model import Observations, StateSpace

_LONGEST_ORDER = 40
# Cycles are found without this last share of the series, and must then predict it.
_CYCLES_HELD_OUT = 0.4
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
    """

    signal: Array
    fits: list[Fit]
    values: int
    gain: float
    surrogates: SurrogateTest
    cycle_share: float
    periods: Array


def linear_cost(observations: Observations, cycles: Background, longest_order: int = _LONGEST_ORDER) -> float:
    """The `Fit.cost` of cycles plus an autoregression."""
    rest = observations.values - cycles.of(observations.values)
    model = fit_autoregression(rest, min(longest_order, len(rest) // 12))
    errors = model.errors(rest)[observations.counted]
    deviations = np.maximum(np.sqrt(np.mean(errors**2, axis=0)), LEAST_NOISE)
    for _ in range(5):  # The scale that suits Huber's loss.
        sizes = np.abs(errors) / deviations
        deviations = np.maximum(deviations * np.sqrt(np.mean(sizes * np.minimum(sizes, SURPRISE), axis=0)), LEAST_NOISE)
    weights = model.weights.size + len(cycles.frequencies) * (1 + 2 * rest.shape[1]) + 1
    return misfit(errors / deviations) + len(errors) * np.log(deviations).sum() + price(weights, errors.size)


def lasting_cycles(prepared: Preparation) -> tuple[float, Array]:
    """The share of the later variance that the earlier cycles predict, and their periods."""
    if prepared.has_trials:
        # Trials share no clock, so each must have cycles of its own. The one with the weakest speaks for all.
        trials = sorted(map(_trimmed, np.split(prepared.values, prepared.joins)), key=len)[-_TRIALS_TRIED:]
        found = [_cycles_ahead(trial[-_LONGEST_HELD_OUT:]) for trial in trials if len(trial) >= _SHORTEST_TRIAL]
        return min(found, key=lambda pair: pair[0], default=(0.0, np.zeros(0)))
    values = prepared.span(len(prepared.values))
    values = values - Background(knots=prepared.background.knots).of(values)
    return _cycles_ahead(values[-_LONGEST_HELD_OUT * prepared.stride :])


def _trimmed(trial: Array) -> Array:
    return trial[is_present(trial).argmax() :]


def _cycles_ahead(values: Array) -> tuple[float, Array]:
    split = last_share_start(values, _CYCLES_HELD_OUT)
    cycles = cycles_in(values[:split], knots=1)
    if cycles.is_constant:
        return 0.0, np.zeros(0)
    later = values[split:]
    errors = later - cycles.extended(values[None, :split], len(later))[0, split:]
    known = is_present(later)
    unexplained = np.mean(errors[known].var(axis=0) / (later[known].var(axis=0) + 1e-300))
    return max(1 - float(unexplained), 0.0), 1 / cycles.frequencies


def weigh_evidence(
    prepared: Preparation, signal: Array, earlier: list[StateSpace], rng: np.random.Generator
) -> Evidence:
    """`signal` is the whole standardised signal, and `earlier` are the state-space models of its training span."""
    fits = fit_state_spaces(signal, rng, earlier)
    observations = observe(signal)
    # In a trial, the first error that counts must not be predicted from the trial before.
    order = settling_steps(observations.values) if prepared.has_trials else _LONGEST_ORDER
    simple = min(
        linear_cost(observations, cycles, order) for cycles in (Background(), find_cycles(observations.values))
    )
    cycle_share, periods = lasting_cycles(prepared)
    return Evidence(
        signal=signal,
        fits=fits,
        values=int(observations.counted.sum()) * signal.shape[1],
        gain=float(simple - fits[0].cost) if fits else 0.0,
        surrogates=surrogate_test(signal, rng, prepared.has_trials),
        cycle_share=cycle_share,
        periods=periods,
    )
