"""What the networks, the return map and a second fit say of the growth of errors that the first models found."""

import math
from dataclasses import replace

import numpy as np

from echodyn.analysis.evidence import Evidence, cycles_ahead
from echodyn.analysis.forecasts import STATE_SPACE
from echodyn.analysis.free_runs import FreeRun
from echodyn.analysis.growth import Growth, measure_growth
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.skill import NEAREST, Skill
from echodyn.analysis.trust import agreeing
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.forecasting.state_space.contest import fit_larger, fit_state_spaces

RETURN_MAP = "return map"

# The networks give the exponent if their forecasts last this many times as long as the state-space model's.
_NETWORK_LEAD = 1.15
# This share of the gap to the other kind of model counts as spread.
_OTHER_KIND_SHARE = 0.25
# An estimate is in doubt beyond either of these, or if its model forecasts less far than the nearest window.
_DOUBTFUL_SPREAD = 0.2
_DOUBTFUL_MISFIT = 0.25
# So many sections are modelled, if nearest neighbours leave less than this share of their variance.
_SECTIONS = 3
_MOST_UNEXPLAINED = 0.45
# Clean data say nothing of what happens just off the attractor, so a model of them is free to be unstable there.
# A second fit sees at least this much noise, in standard deviations.
_LEAST_NOISE = 0.03
# A model that falls this far short of the nearest window has the dynamics wrong, if the test span holds so many
# starts that luck cannot explain it, and the window's forecasts never fail or outlast so many of its Lyapunov times.
_OUTDONE_LEAD = 0.45
_TELLING_STARTS = 64
_LONGEST_COPY = 5
# Where steady cycles predict over this share of the signal, they must predict this much as large a share of most
# stretches of the model's run. A model that leaves kicks of this size unexplained could keep to no cycle for long.
_MOSTLY_CYCLES = 0.5
_KEPT_CYCLES = 0.25
_STRETCHES = 3
_SCRAMBLING_KICKS = 0.5


def lead(growth: Growth, skill: Skill) -> float:
    """How many times as far as the nearest window the model forecasts. Forecasts that all fail at once are equal."""
    return (skill.valid_steps[growth.source] + 1) / (skill.valid_steps[NEAREST] + 1)


def with_networks(growth: Growth, runs: list[FreeRun], skill: Skill) -> Growth:
    """Take in the `runs` of trusted networks, if there are any. They give the rate if they clearly forecast further."""
    if not runs:
        return growth
    rates = [run.rate for run in runs]
    rate = float(np.mean(rates))
    difference = _OTHER_KIND_SHARE * (rate - growth.rate)
    if skill.valid_steps[NETWORK] + 1 < _NETWORK_LEAD * (skill.valid_steps[STATE_SPACE] + 1):
        return replace(growth, spread=math.hypot(growth.spread, difference), rival_rate=rate)
    spread = math.hypot(np.std(rates, ddof=1), min(abs(difference), _OTHER_KIND_SHARE * rate))
    return replace(growth, rate=rate, spread=spread, misfit=0.0, kicks=0.0, source=NETWORK, rival_rate=growth.rate)


def _from_returns(growth: Growth, evidence: Evidence, rng: np.random.Generator) -> Growth | None:
    """The growth from cycle to cycle, if models of several sections agree on it and one of them runs like the data."""
    usable = [section for section in evidence.sections[:_SECTIONS] if section.unexplained < _MOST_UNEXPLAINED]
    measured = [measure_growth(fit_state_spaces(each.table, rng), each.period, each.period, rng) for each in usable]
    found = [each for each in measured if each]
    if len(found) < 2:
        return None
    rates = np.array([each.rate for each in found])
    agreed = [each for each, agrees in zip(found, agreeing(rates), strict=True) if agrees]
    faithful = [each for each in agreed if each.is_faithful]
    if len(agreed) < 2 or not faithful:
        return None
    rate = float(np.mean([each.rate for each in faithful]))
    spread = math.hypot(faithful[0].spread, float(np.std([each.rate for each in agreed])))
    return replace(faithful[0], rate=rate, spread=spread, run=growth.run, source=RETURN_MAP)


def _from_second_fit(
    growth: Growth, evidence: Evidence, prepared: Preparation, rng: np.random.Generator
) -> Growth | None:
    """The growth in larger models, of the signal with a little noise."""
    added = math.sqrt(max(_LEAST_NOISE**2 - growth.noise**2, 0)) * rng.standard_normal(evidence.signal.shape)
    fits = fit_larger(evidence.signal + added, rng, [fit.model for fit in evidence.fits])
    return measure_growth(fits, prepared.stride, prepared.cycle, rng)


def is_outdone(growth: Growth, skill: Skill) -> bool:
    """Whether copying from the past does so much better that it refutes the growth in the model."""
    if skill.starts < _TELLING_STARTS or lead(growth, skill) >= _OUTDONE_LEAD:
        return False
    return skill.lasts_out(NEAREST) or growth.rate * skill.valid_steps[NEAREST] > _LONGEST_COPY


def loses_cycles(growth: Growth, signal: Array) -> bool:
    """Whether the signal keeps to steady cycles and the model's run does not.

    Errors then grow in the model where they do not in the data, as happens for intricate quasi-periodic motion.
    """
    steps = min(len(signal), len(growth.run))
    share, _ = cycles_ahead(signal[-steps:])
    if share < _MOSTLY_CYCLES:
        return False
    if growth.kicks > _SCRAMBLING_KICKS:
        return True
    stretches = [growth.run[first : first + steps] for first in range(0, len(growth.run) - steps + 1, steps)]
    return bool(np.median([cycles_ahead(each)[0] for each in stretches[:_STRETCHES]]) < _KEPT_CYCLES * share)


def reconsidered(
    growth: Growth, evidence: Evidence, prepared: Preparation, skill: Skill, rng: np.random.Generator
) -> Growth:
    """Where there is doubt, ask the return map or else fit again. Mark a model that the data refute."""
    is_precise = growth.spread < _DOUBTFUL_SPREAD * growth.rate and growth.misfit < _DOUBTFUL_MISFIT
    if not is_precise or lead(growth, skill) < 1:
        from_returns = _from_returns(growth, evidence, rng)
        if from_returns:
            return from_returns
        if growth.source == STATE_SPACE and not growth.is_noise_driven:
            growth = _from_second_fit(growth, evidence, prepared, rng) or growth
    is_unsteady = growth.source == STATE_SPACE and growth.rate > 0 and loses_cycles(growth, evidence.signal)
    return replace(growth, is_outdone=is_outdone(growth, skill), loses_cycles=is_unsteady)
