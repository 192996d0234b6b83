"""From a series to its findings: the steps of an analysis, in order."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from echodyn.analysis.evidence import Evidence, weigh_evidence
from echodyn.analysis.exponent import largest_exponent
from echodyn.analysis.findings import Findings
from echodyn.analysis.forecast_table import forecast_table, last_rows, past_of
from echodyn.analysis.forecasts import STATE_SPACE, Standard, forecast_steps, make_forecasts
from echodyn.analysis.free_runs import FreeRun, free_run
from echodyn.analysis.growth import measure_growth
from echodyn.analysis.invariants import agreed_invariants
from echodyn.analysis.limit_cycle import wandering_period
from echodyn.analysis.modelling import JOBS, network_series, train_networks
from echodyn.analysis.preparation import Preparation, prepare
from echodyn.analysis.response.investigation import investigate_response
from echodyn.analysis.second_opinions import reconsidered, with_networks
from echodyn.analysis.skill import BLEND, Skill
from echodyn.analysis.spans import TEST_SHARE, VALIDATION_SHARE, held_out_start, joins_of
from echodyn.analysis.suitability import source_of
from echodyn.analysis.trust import Check, check_consistency, check_networks, concordant
from echodyn.analysis.verdict import CHAOTIC, NOISE_LIKE, REGULAR, UNDECIDED, decide
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import is_present
from echodyn.forecasting.state_space.contest import fit_in_turn
from echodyn.forecasting.state_space.fitting import Fit
from echodyn.parallel import meanwhile, parallel_map
from echodyn.reading.read import Series

FEWEST_VALUES = 50
_GUESSES = 60
# The progress bar counts the networks, and then each later stage as this many more.
_STAGE_WEIGHT = 10
PROGRESS_STEPS = JOBS + 3 * _STAGE_WEIGHT


def _future(series: Series, model: Forecaster, skill: Skill) -> pd.DataFrame:
    """The forecast and its band past the end of the data, for at least the rows that give inputs alone."""
    steps = max(forecast_steps(skill), len(series.future_rows))
    history = last_rows(series, series.values, model.history_steps)
    return forecast_table(series, *model._given(past_of(series))._blended(history[None], steps)[:, 0])


def _examine_networks(
    prepared: Preparation, model: Forecaster, skill: Skill, training: Array, workers: int
) -> tuple[list[Check], list[FreeRun]]:
    """The networks' checks, and the runs that agree on the largest exponent if it can be taken from them."""
    if prepared.drifts or prepared.has_season:
        return [Check("steady", False, "the networks model the trend or the season too")], []
    runs = list(parallel_map(free_run, [(each, training, prepared.has_trials) for each in model.members], workers))
    checks = check_networks(runs, skill.valid_steps[NETWORK], skill.valid_steps[STATE_SPACE])
    return checks, concordant(runs) if all(check.passed for check in checks) else []


def _model_fixed_points(fit: Fit, prepared: Preparation, standard: Standard) -> Array:
    """The fixed points of a state-space model, in the data's units. With a trend, no value is fixed."""
    signals = fit.model.fixed_points(fit.states[:: 1 + len(fit.states) // _GUESSES])
    values = prepared.power.decode(signals * standard.scale + standard.centre)
    return values if prepared.background.is_constant else values[:0]


def _noise(verdict: str, evidence: Evidence, prepared: Preparation, skill: Skill) -> float | None:
    """The noise on each sample, as a share of the standard deviation. No forecast can err by less."""
    one_step = float(skill.errors[BLEND][0])
    if verdict == CHAOTIC or evidence.wandering_period:
        # Averaging a block divides the variance of white noise by its length.
        variance = evidence.fits[0].model.measurement.mean()
        return min(float(np.sqrt(variance * prepared.stride / (1 + variance * (prepared.stride - 1)))), one_step)
    if verdict == REGULAR:
        return float(np.sqrt(1 - evidence.cycle_share))
    return None


def _prepare_spans(series: Series) -> tuple[Preparation, int, int]:
    """The prepared series, and the first steps of its validation span and of its test span."""
    joins = joins_of(series)
    test_start = held_out_start(series.values, joins, TEST_SHARE)
    prepared = prepare(series.values, test_start, joins)
    past = prepared.past(test_start)
    validation_start = prepared.first_step(test_start) + held_out_start(past.values, past.joins, VALIDATION_SHARE)
    return prepared, validation_start, test_start


def _investigate_alone(series: Series, seed: int, workers: int, progress: Callable[[int], object]) -> Findings:
    """Prepare a series, forecast it from its own past, and weigh the evidence for each verdict."""
    prepared, validation_start, test_start = _prepare_spans(series)
    standard = Standard.of(prepared.signal(test_start))
    signals = [standard.apply(prepared.signal(end)) for end in (validation_start, test_start, len(series.values))]

    # The two kinds of model are fitted side by side, so each has random numbers of its own.
    rng, network_rng, state_space_rng = np.random.default_rng(seed).spawn(3)
    with meanwhile(lambda: fit_in_turn(signals, state_space_rng), workers) as state_spaces:
        networks = train_networks(prepared, validation_start, test_start, network_rng, workers, lambda: progress(1))
        *earlier_fits, fits = state_spaces()
    model, skill = make_forecasts(prepared, networks, standard, (validation_start, test_start), earlier_fits)
    progress(_STAGE_WEIGHT)

    evidence = weigh_evidence(prepared, signals[-1], fits, rng)
    growth = measure_growth(fits, prepared.stride, prepared.cycle, rng)
    if growth and evidence.beats_simple_models:
        evidence = replace(evidence, wandering_period=wandering_period(evidence, growth, rng))
    progress(_STAGE_WEIGHT)

    training = network_series(prepared, test_start)
    network_checks: list[Check] = []
    runs: list[FreeRun] = []
    if growth and evidence.surrogates.is_nonlinear and evidence.beats_simple_models and not evidence.wandering_period:
        network_checks, runs = _examine_networks(prepared, model, skill, training, workers)
        growth = reconsidered(with_networks(growth, runs, skill), evidence, prepared, skill, rng)
    verdict, checks = decide(evidence, growth, skill.errors[BLEND][0])
    if verdict == NOISE_LIKE and prepared.has_unlike_trials:
        verdict = UNDECIDED  # Pooling them blurs whatever dynamics each has.
    is_chaotic = verdict == CHAOTIC
    invariants = None
    if is_chaotic and runs and growth:
        network_checks.append(check_consistency(runs, growth.rate))
    if is_chaotic and runs and all(check.passed for check in network_checks):
        witnessed = _model_fixed_points(evidence.fits[0], prepared, standard)
        invariants = agreed_invariants(runs, training, prepared.cycle, skill.errors[NETWORK][0], witnessed)
    progress(_STAGE_WEIGHT)
    return Findings(
        series=series,
        verdict=verdict,
        checks=checks,
        exponent=largest_exponent(growth, skill) if is_chaotic and growth else None,
        noise=_noise(verdict, evidence, prepared, skill),
        network_checks=network_checks if is_chaotic else [],
        invariants=invariants,
        model=model,
        forecast=_future(series, model, skill),
        skill=skill,
        preparation=prepared,
        evidence=evidence,
        attractor=growth.run if growth else None,
        test_start=test_start,
        seed=seed,
    )


def investigate(series: Series, seed: int, workers: int, progress: Callable[[int], object]) -> Findings:
    """Judge a series' response to its inputs or, if it has none that help to predict it, the series alone."""
    known = int(is_present(series.values).sum())
    if known < FEWEST_VALUES:
        raise ValueError(f"the series is too short: it has {known} values, and the analysis needs {FEWEST_VALUES}")
    findings = investigate_response(series, seed, lambda: progress(1)) if series.input_names else None
    if findings is None:
        findings = _investigate_alone(series, seed, workers, progress)
    return replace(findings, model=replace(findings.model, source=source_of(series, findings.model)))
