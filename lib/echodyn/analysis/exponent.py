"""The largest Lyapunov exponent, and its interval. Rates are for each sample."""

import math
from dataclasses import dataclass

from echodyn.analysis.forecasts import STATE_SPACE
from echodyn.analysis.growth import Growth
from echodyn.analysis.second_opinions import RETURN_MAP, lead
from echodyn.analysis.skill import Skill
from echodyn.forecasting.blend import NETWORK

_SOURCES = {NETWORK: "echo state networks", STATE_SPACE: "state-space models", RETURN_MAP: RETURN_MAP}
# A model that has the dynamics right forecasts at least this many times as far as the nearest window.
_USUAL_LEAD = 1.3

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
_FURTHEST_RIVAL = 3
_NORMAL_QUANTILE = 1.96


@dataclass(frozen=True)
class Exponent:
    """The largest Lyapunov exponent, its 95% interval, its `spread` over the models, and the kind of those."""

    value: float
    low: float
    high: float
    spread: float
    source: str


def _shortfall(growth: Growth, skill: Skill) -> float:
    """The logarithm of the factor by which the model's forecasts fall short. The return map makes none."""
    if growth.source == RETURN_MAP or skill.lasts_out(growth.source):
        return 0.0
    return max(math.log(_USUAL_LEAD / lead(growth, skill)), 0)


def largest_exponent(growth: Growth, skill: Skill) -> Exponent:
    """The exponent of a chaotic series. The interval is formed for its logarithm, as the errors grow with it."""
    shortfall = _shortfall(growth, skill)
    common = math.hypot(growth.sampling_error / growth.rate, growth.spread / growth.rate, _LEAST_ALLOWANCE)
    below = math.hypot(common, _NOISE_BELOW * growth.noise, _MISFIT_BELOW * growth.misfit, _SHORTFALL_BELOW * shortfall)
    above = math.hypot(common, _NOISE_ABOVE * growth.noise, _SHORTFALL_ABOVE * shortfall)
    if shortfall and growth.rival_rate is not None:
        # A model that does not clearly beat copying cannot rule out what the other kind says.
        gap = math.log(min(max(growth.rival_rate / growth.rate, 1 / _FURTHEST_RIVAL), _FURTHEST_RIVAL))
        below = max(below, -gap / _NORMAL_QUANTILE)
        above = max(above, gap / _NORMAL_QUANTILE)
    return Exponent(
        value=growth.rate,
        low=growth.rate * math.exp(-_NORMAL_QUANTILE * min(below, _WIDEST)),
        high=growth.rate * math.exp(_NORMAL_QUANTILE * min(above, _WIDEST)),
        spread=growth.spread,
        source=_SOURCES[growth.source],
    )
