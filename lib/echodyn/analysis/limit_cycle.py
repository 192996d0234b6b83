"""An oscillator that noise jolts. Its phase wanders, so no sinusoid predicts it far ahead, and yet it is regular."""

from dataclasses import replace

import numpy as np

from echodyn.analysis.evidence import Evidence
from echodyn.analysis.growth import Growth
from echodyn.analysis.surrogates import surrogate_test
from echodyn.forecasting.scores import mismatch

# More noise than this, in standard deviations, could hide weak chaos.
_MOST_NOISE = 0.15
_MOST_KICKS = 0.7
# For each cycle. On a limit cycle the largest exponent is zero.
_MOST_GROWTH = 0.1
_STEPS = 4000
_MOST_MISMATCH = 0.3


def wandering_period(evidence: Evidence, growth: Growth, rng: np.random.Generator) -> float | None:
    """The mean period in samples, if the model without its noise keeps to one cycle like the data's; or None."""
    is_clear = growth.noise < _MOST_NOISE and growth.kicks < _MOST_KICKS
    if not (is_clear and evidence.sections and abs(growth.rate) * growth.cycle < _MOST_GROWTH):
        return None
    if surrogate_test(evidence.sections[0].table, rng).is_nonlinear:
        return None  # Each cycle follows from those before by some rule, which may be chaotic.
    best = evidence.fits[0]
    run, _ = replace(best.model, dynamical=0.0).simulate(best.states[-1], _STEPS, rng)
    if mismatch(run[_STEPS // 2 :], best.signal).total > _MOST_MISMATCH:
        return None
    return float(np.median([section.period for section in evidence.sections]))
