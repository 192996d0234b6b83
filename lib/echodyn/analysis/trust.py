"""The checks that the networks must pass before anything is read from their free runs."""

import math
from dataclasses import dataclass

import numpy as np

from echodyn.analysis.free_runs import FreeRun
from echodyn.arrays import Array

# The share of the networks that must pass a check.
QUORUM = 0.6
_AGREEMENT = 0.25
# The networks' forecasts must last this share as long as the state-space model's.
_KEEPS_UP = 0.75


@dataclass(frozen=True)
class Check:
    """What was checked and what was found; and what that means or what may help, if it did not pass."""

    name: str
    passed: bool
    finding: str
    advice: str = ""


@dataclass(frozen=True)
class _Limit:
    """The largest value of a field of `Mismatch` that passes, and what passing means."""

    name: str
    field: str
    largest: float
    meaning: str

    def passes(self, run: FreeRun) -> bool:
        return bool(getattr(run.mismatch, self.field) <= self.largest)


_LIMITS = (
    _Limit("range", "overshoot", 0.15, "stay in the data's range"),
    _Limit("distribution", "distribution", 0.2, "match the data's distribution"),
    _Limit("spectrum", "spectrum", 0.2, "match the data's power spectrum"),
)


def faithful(runs: list[FreeRun]) -> list[FreeRun]:
    """The runs that pass every comparison with the data."""
    return [run for run in runs if all(limit.passes(run) for limit in _LIMITS)]


def agreeing(exponents: Array, tolerance: float = 0) -> Array:
    """Mark the estimates of an exponent that are within a quarter of their median, or within a `tolerance`."""
    median = np.median(exponents)
    return np.abs(exponents - median) <= max(_AGREEMENT * abs(median), tolerance)


def concordant(runs: list[FreeRun]) -> list[FreeRun]:
    """The faithful runs that agree on a largest exponent, and in which it is clearly positive."""
    growing = [run for run in faithful(runs) if run.growth > 3 * run.growth_error]
    if not growing:
        return []
    agrees = agreeing(np.array([run.growth for run in growing]))
    return [run for run, agreed in zip(growing, agrees, strict=True) if agreed]


def check_networks(runs: list[FreeRun], valid_steps: float, rival_steps: float) -> list[Check]:
    """`valid_steps` are those of the networks' forecasts, and `rival_steps` those of the state-space model's."""
    needed = math.ceil(QUORUM * len(runs))
    checks = []
    for limit in _LIMITS:
        passing = sum(limit.passes(run) for run in runs)
        checks.append(Check(limit.name, passing >= needed, f"{passing} of {len(runs)} free runs {limit.meaning}"))
    agreed = len(concordant(runs))
    finding = f"{agreed} of {len(runs)} pass those checks and agree on a positive exponent"
    checks.append(Check("agreement", agreed >= needed, finding))
    finding = f"their forecasts last {valid_steps:,.1f} steps, and the state-space model's {rival_steps:,.1f}"
    checks.append(Check("skill", valid_steps >= _KEEPS_UP * rival_steps, finding))
    return checks


def check_consistency(runs: list[FreeRun], rate: float) -> Check:
    """Whether the networks have the largest exponent that is reported, which is `rate` for each sample."""
    ratio = float(np.mean([run.rate for run in runs]) / rate)
    finding = f"their largest exponent is {ratio:.2f} times the one that is given"
    return Check("consistency", abs(ratio - 1) <= _AGREEMENT, finding)
