"""The largest Lyapunov exponent, and its interval. Rates are for each sample."""

import math
from dataclasses import dataclass, replace

import numpy as np

from echodyn.analysis.evidence import Evidence
from echodyn.analysis.forecasts import STATE_SPACE
from echodyn.analysis.free_runs import FreeRun
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.skill import Skill
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.forecasting.scores import mismatch
from echodyn.forecasting.state_space.fitting import Fit

_SOURCES = {NETWORK: "echo state networks", STATE_SPACE: "state-space models"}

_BLOCKS = 8
_RUN_STEPS = 12_000
_SETTLING = 50
# A model counts beside the best if its cost is higher by less than this in all, or this for each value.
_RIVAL_COST = 5
_RIVAL_COST_PER_VALUE = 0.05
# A model's say in the spread falls by a factor of e over this many such margins.
_SPREAD_REACH = 3
# This share of the gap to the other kind of model counts as spread.
_OTHER_KIND_SHARE = 0.25
# A model that has the dynamics right forecasts at least this many times as far as the nearest window.
_USUAL_LEAD = 1.3
# One that falls this far short has them wrong, if the test span holds so many starts that luck cannot explain it.
_OUTDONE_LEAD = 0.45
_TELLING_STARTS = 64
# A free run has strayed if it is this unlike the data, or its exponent is this many times off that along the data.
_STRAY_MISMATCH = 0.5
_STRAY_FACTOR = 2
# Errors below this many standard deviations are no sign of a poor model.
_SLIGHT_ERROR = 0.02

# Allowances for bias, as standard deviations of the exponent's logarithm. They are set so that the interval holds on
# simulated flows and maps. Noise hides the finest folds, and so mostly lowers the estimate;
# a model that misses some of the dynamics mostly raises it.
_LEAST_ALLOWANCE = 0.02
_NOISE_ABOVE = 1.3
_NOISE_BELOW = 0.8
_MISFIT_BELOW = 0.6
_SHORTFALL_BELOW = 0.5
_SHORTFALL_ABOVE = 0.2
_WIDEST = 1.5
_NORMAL_QUANTILE = 1.96


@dataclass(frozen=True, eq=False)
class Growth:
    """The growth of small errors, by the kind of model that `source` names.

    Attributes
    ----------
    rate : the largest exponent
    sampling_error : its standard error, from the variation between blocks of the data
    spread : the standard deviation of its estimates, from each model along the data and along a free run
    noise : the measurement noise on a block mean, in standard deviations
    misfit : the logarithm of the factor by which the errors exceed what that noise and its growth explain
    kicks : that unexplained part, summed over a cycle as if it were dynamical noise, in standard deviations
    cycle : the samples in a cycle
    run : (steps, channels), a free run of a state-space model
    is_outdone : whether another forecast is so much better that the model's growth is its own fault
    """

    rate: float
    sampling_error: float
    spread: float
    noise: float
    misfit: float
    kicks: float
    cycle: float
    run: Array
    source: str = STATE_SPACE
    is_outdone: bool = False


@dataclass(frozen=True)
class Exponent:
    """The largest Lyapunov exponent, its 95% interval, its `spread` over the models, and the kind of those."""

    value: float
    low: float
    high: float
    spread: float
    source: str


@dataclass(frozen=True, eq=False)
class _Measurement:
    """One model's exponents for each of its steps. That of its free run is None if the run strayed."""

    along_data: float
    sampling_error: float
    free: float | None
    run: Array

    @property
    def estimates(self) -> list[float]:
        """The better one comes last."""
        return [self.along_data] if self.free is None else [self.along_data, self.free]


def _measure(fit: Fit, rng: np.random.Generator) -> _Measurement:
    model = fit.model
    track = fit.track
    growth = track.growth[fit.observations.counted]
    filtered = track.states[fit.observations.counted] @ model.weights.C.T
    along_data = float(growth.mean())
    error = np.std([block.mean() for block in np.array_split(growth, _BLOCKS)], ddof=1) / np.sqrt(_BLOCKS)

    run, free_growth = model.simulate(track.states[-1], _RUN_STEPS, rng)
    free = float(free_growth[_SETTLING:].mean())
    is_near = along_data / _STRAY_FACTOR < free < along_data * _STRAY_FACTOR
    is_faithful = is_near and mismatch(run, filtered).total < _STRAY_MISMATCH
    return _Measurement(along_data, float(error), free if is_faithful else None, run)


def measure_growth(evidence: Evidence, prepared: Preparation, rng: np.random.Generator) -> Growth | None:
    """Free runs give the better estimate, since noise does not jolt them. If all stray, the data give it."""
    if not evidence.fits:
        return None
    best = evidence.fits[0]
    measured = [_measure(fit, rng) for fit in evidence.fits]
    margin = max(_RIVAL_COST, _RIVAL_COST_PER_VALUE * evidence.values)
    handicaps = [(fit.cost - best.cost) / margin for fit in evidence.fits]
    rivals = [each for each, handicap in zip(measured, handicaps, strict=True) if handicap <= 1]
    steady = [each for each in rivals if each.free is not None]
    rate = float(np.median([each.estimates[-1] for each in steady or rivals]))

    # Poorer models count towards the spread too, though less and less.
    estimates = np.concatenate([each.estimates for each in measured])
    weights = np.repeat(np.exp(-np.array(handicaps) / _SPREAD_REACH), [len(each.estimates) for each in measured])
    spread = np.sqrt(np.average((estimates - rate) ** 2, weights=weights))

    # If the model were exact, its errors would be the measurement noise, grown for one step.
    noise = best.model.measurement.mean()
    errors = np.mean(best.track.errors[best.observations.counted] ** 2)
    misfit = np.log((errors + _SLIGHT_ERROR**2) / (noise + _SLIGHT_ERROR**2)) / 2 - rate
    unexplained = max(errors - noise * np.exp(2 * max(rate, 0)), 0)
    return Growth(
        rate=rate / prepared.stride,
        sampling_error=measured[0].sampling_error / prepared.stride,
        spread=float(spread) / prepared.stride,
        noise=float(np.sqrt(noise)),
        misfit=max(float(misfit), 0.0),
        kicks=float(np.sqrt(unexplained * prepared.cycle / prepared.stride)),
        cycle=prepared.cycle,
        run=(steady or rivals)[0].run,
    )


def with_networks(growth: Growth, runs: list[FreeRun], skill: Skill) -> Growth:
    """Take in the `runs` of trusted networks, if there are any. The kind that forecasts further gives the rate."""
    if not runs:
        return growth
    rates = [run.growth / run.network.stride for run in runs]
    difference = _OTHER_KIND_SHARE * (np.mean(rates) - growth.rate)
    if skill.valid_steps[NETWORK] <= skill.valid_steps[STATE_SPACE]:
        return replace(growth, spread=math.hypot(growth.spread, difference))
    spread = math.hypot(np.std(rates, ddof=1), min(abs(difference), _OTHER_KIND_SHARE * np.mean(rates)))
    return replace(growth, rate=float(np.mean(rates)), spread=spread, misfit=0.0, kicks=0.0, source=NETWORK)


def _lead(growth: Growth, skill: Skill) -> float:
    """How many times as far as the nearest window the model forecasts. Forecasts that all fail at once are equal."""
    return (skill.valid_steps[growth.source] + 1) / (skill.valid_steps["nearest"] + 1)


def against_forecasts(growth: Growth, skill: Skill) -> Growth:
    """Mark the growth of a model that copying from the past outdoes by far."""
    return replace(growth, is_outdone=skill.starts >= _TELLING_STARTS and _lead(growth, skill) < _OUTDONE_LEAD)


def largest_exponent(growth: Growth, skill: Skill) -> Exponent:
    """The exponent of a chaotic series. The interval is formed for its logarithm, as the errors grow with it."""
    is_at_horizon = skill.valid_steps[growth.source] > 0.8 * skill.horizon
    shortfall = 0.0 if is_at_horizon else max(math.log(_USUAL_LEAD / _lead(growth, skill)), 0)
    common = math.hypot(growth.sampling_error / growth.rate, growth.spread / growth.rate, _LEAST_ALLOWANCE)
    below = math.hypot(common, _NOISE_BELOW * growth.noise, _MISFIT_BELOW * growth.misfit, _SHORTFALL_BELOW * shortfall)
    above = math.hypot(common, _NOISE_ABOVE * growth.noise, _SHORTFALL_ABOVE * shortfall)
    return Exponent(
        value=growth.rate,
        low=growth.rate * math.exp(-_NORMAL_QUANTILE * min(below, _WIDEST)),
        high=growth.rate * math.exp(_NORMAL_QUANTILE * min(above, _WIDEST)),
        spread=growth.spread,
        source=_SOURCES[growth.source],
    )
