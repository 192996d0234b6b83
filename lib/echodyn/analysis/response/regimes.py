"""The verdict on a response, for each value of any parameters: from the networks' runs along the recorded inputs."""

import math
from dataclasses import dataclass

import numpy as np

from echodyn.analysis.exponent import Exponent, largest_exponent
from echodyn.analysis.free_runs import FreeRun
from echodyn.analysis.growth import Growth
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.skill import BLEND, Skill
from echodyn.analysis.trust import QUORUM, Check, concordant
from echodyn.analysis.verdict import CHAOTIC, REGULAR, UNDECIDED
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import present, stretches
from echodyn.forecasting.scores import Mismatch, mismatch
from echodyn.invariants.lyapunov import lyapunov_spectrum

_MOST_REGIMES = 24
_RUN_STEPS = 6000
_LONGEST_RUN = 12_000
# At a value of a parameter, a run is held against the record for so many cycles, or steps if that is longer.
_TRACKED_CYCLES = 10
_TRACKED_STEPS = 200
# An exponent counts as zero up to this much growth or decay for each cycle.
_NEUTRAL_PER_CYCLE = 0.05
# A run stays with the data if it errs by under this many standard deviations, or by little more than its first step
# does, which is the noise. It must still explain three quarters of the variance.
_CLOSE = 0.1
_NOISE_ALLOWANCE = 1.3
_LARGEST_ERROR = 0.5
# Networks have found nonlinear dynamics if their one-step error is under this share of the linear model's.
_BEATS_LINEAR = 0.9
# Chaos is believed only of networks with a smaller one-step error than this, whose errors then grow so many times.
_WELL_FITTED = 0.3
_GROWN = 2
# Very precise forecasts of chaos may stay close to the end. Their errors must then have grown this many times.
_GROWN_WHILE_CLOSE = 1000


@dataclass(frozen=True, eq=False)
class Regime:
    """The response at one value of the parameters, or the whole of one that has none.

    Attributes
    ----------
    parameters : their values, by name
    verdict, checks : as for a whole series
    rate, spread : the median of the networks' conditional exponents, for each sample, and their standard deviation
    exponent : if it is chaotic, that with its interval
    far_error : the error of long forecasts, in standard deviations
    data, run : (steps, channels), the values, and those of a typical network's run
    """

    parameters: dict[str, float]
    verdict: str
    checks: list[Check]
    rate: float
    spread: float
    exponent: Exponent | None
    far_error: float
    data: Array
    run: Array

    @property
    def label(self) -> str:
        return ", ".join(f"{name} = {value:.6g}" for name, value in self.parameters.items())


def _run(network: Forecaster, history: Array, inputs: Array, data: Array) -> FreeRun:
    """The closed loop along `inputs`, which begin with those of the history."""
    steps = len(inputs) - len(history)
    outputs = network.forecast_many(history[None], steps, inputs[None])[0, 0]
    largest = lyapunov_spectrum(network, history, steps - steps // 10, 1, transient=steps // 10, inputs=inputs)
    is_still = (np.ptp(data, axis=0) == 0).any()
    unlike = Mismatch(np.inf, np.inf, np.inf, 1.0) if is_still else mismatch(outputs[steps // 10 :], data)
    return FreeRun(network, history, outputs, unlike, largest.exponents[0], largest.errors[0])


def _groups(prepared: Preparation, model: Forecaster) -> list[list[slice]]:
    """The unbroken stretches that can be forecast, for each value of the parameters, or for a spread of them."""
    assert prepared.inputs is not None
    assert model.drive is not None
    groups: dict[tuple[float, ...], list[slice]] = {}
    for run in stretches(prepared.values):
        if run.stop - run.start > model.history_steps + 2:
            groups.setdefault(tuple(prepared.inputs[run.start, model.drive.is_parameter]), []).append(run)
    keys = sorted(groups)
    return [
        groups[keys[index]] for index in np.unique(np.linspace(0, len(keys) - 1, _MOST_REGIMES).round().astype(int))
    ]


def far_error(errors: Array) -> float:
    """The RMS of errors (leads, ...) over the later half of the leads."""
    return float(np.sqrt(np.mean(errors[len(errors) // 2 :] ** 2)))


def _judged(runs: list[FreeRun], far: float, skill: Skill, cycle: float, is_forced: bool) -> tuple[str, list[Check]]:
    """The verdict and its checks. Without a force, a cycle has no phase to follow, so its exponent is zero."""
    needed = math.ceil(QUORUM * len(runs))
    own, linear, first = (float(skill.errors[name][0]) for name in (NETWORK, "linear", BLEND))
    is_nonlinear = own < _BEATS_LINEAR * linear
    neutral = _NEUTRAL_PER_CYCLE / cycle
    if is_forced:
        stable = sum(run.growth < min(-neutral, -2 * run.growth_error) for run in runs)
    else:
        stable = sum(run.growth < neutral and run.growth_error < 2 * neutral for run in runs)
    unstable = sum(run.growth - 2 * run.growth_error > neutral for run in concordant(runs))
    # A linear response to an unmeasured disturbance strays from its forecast too, and yet cannot be chaotic.
    is_linear = is_forced and own > linear
    stays = far < _LARGEST_ERROR and (far < max(_CLOSE, _NOISE_ALLOWANCE * first) or is_linear)
    calm = "let small errors die away" if is_forced else "keep small errors small"
    checks = [
        Check(
            "tracked",
            stays,
            f"long forecasts from the inputs err by {far:.2g} standard deviations, and their first step by {first:.2g}",
            "An unmeasured disturbance, chaos or a poor model would each do that.",
        ),
        Check(
            "stable",
            stable >= needed,
            f"{stable} of {len(runs)} networks {calm}",
        ),
        Check(
            "modelled",
            is_nonlinear and own < _WELL_FITTED,
            f"the networks' one-step error is {own:.2g} standard deviations, and a linear model's {linear:.2g}",
            "A longer or cleaner record may give a better model.",
        ),
        Check(
            "unstable",
            unstable >= needed and far > (_GROWN_WHILE_CLOSE if stays else _GROWN) * first,
            f"{unstable} of {len(runs)} networks run like the data and agree on a positive conditional exponent",
        ),
    ]
    _, is_stable, is_modelled, is_unstable = (check.passed for check in checks)
    if stays and is_stable:
        return REGULAR, checks
    return CHAOTIC if is_modelled and is_unstable else UNDECIDED, checks


def _exponent(runs: list[FreeRun], skill: Skill, cycle: float, recorded_steps: int) -> Exponent:
    rates = [run.growth for run in runs]
    # The record's own length limits what is known, however long the networks are run.
    lengthened = math.sqrt(max(len(runs[0].outputs) / recorded_steps, 1))
    growth = Growth(
        rate=float(np.mean(rates)),
        sampling_error=float(np.mean([run.growth_error for run in runs])) * lengthened,
        spread=float(np.std(rates, ddof=1)),
        noise=float(skill.errors[NETWORK][0]),
        misfit=0.0,
        kicks=0.0,
        cycle=cycle,
        run=runs[0].outputs,
        source=NETWORK,
    )
    return largest_exponent(growth, skill)


def find_regimes(prepared: Preparation, model: Forecaster, skill: Skill, names: list[str]) -> list[Regime]:
    """Judge the response at each recorded value of the parameters."""
    assert prepared.inputs is not None
    assert model.drive is not None
    is_parameter = model.drive.is_parameter
    washout = model.history_steps
    regimes = []
    for group in _groups(prepared, model):
        group.sort(key=lambda run: run.start - run.stop)
        data = np.vstack([prepared.values[run][washout:] for run in group])
        recorded = np.vstack([prepared.inputs[run] for run in group])[:_LONGEST_RUN]
        inputs = recorded[np.arange(max(len(recorded), _RUN_STEPS)) % len(recorded)]
        longest = prepared.values[group[0]]
        runs = [_run(network, longest[:washout], inputs, data) for network in model.members]

        far = far_error(skill.errors[BLEND])
        if any(is_parameter):  # The test span has only some of the values.
            steps = int(np.clip(_TRACKED_CYCLES * prepared.cycle, _TRACKED_STEPS, len(runs[0].outputs)))
            truth = longest[washout:][:steps]
            tracked = np.median([run.outputs[: len(truth)] for run in runs], axis=0)
            far = far_error((tracked - truth) / present(prepared.values).std(axis=0))
        verdict, checks = _judged(runs, far, skill, prepared.cycle, is_forced=not all(is_parameter))
        exponent = _exponent(concordant(runs), skill, prepared.cycle, len(data)) if verdict == CHAOTIC else None
        rates = np.array([run.growth for run in runs])
        regimes.append(
            Regime(
                parameters={name: float(recorded[0, i]) for i, name in enumerate(names) if is_parameter[i]},
                verdict=verdict,
                checks=checks,
                rate=exponent.value if exponent else float(np.median(rates)),
                spread=float(rates.std(ddof=1)),
                exponent=exponent,
                far_error=far,
                data=data,
                run=runs[int(np.abs(rates - np.median(rates)).argmin())].outputs,
            )
        )
    return regimes


def leading_regime(regimes: list[Regime]) -> Regime:
    """The one that speaks for all: the most chaotic, or else one that is undecided, or else the least stable."""
    return max(regimes, key=lambda regime: ([REGULAR, UNDECIDED, CHAOTIC].index(regime.verdict), regime.rate))
