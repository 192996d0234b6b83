"""From a series with known inputs to its findings."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from echodyn.analysis.blending import blend_and_score
from echodyn.analysis.findings import Findings
from echodyn.analysis.forecast_table import forecast_table, inputs_through, naming_rows
from echodyn.analysis.forecasts import Standard, forecast_steps, plain_parts
from echodyn.analysis.modelling import MEMBERS, Networks
from echodyn.analysis.preparation import Preparation, prepare
from echodyn.analysis.response.future import future
from echodyn.analysis.response.networks import Exam, Trainer
from echodyn.analysis.response.regimes import find_regimes, leading_regime
from echodyn.analysis.skill import BLEND, LINEAR, NEAREST
from echodyn.analysis.spans import TEST_SHARE, VALIDATION_SHARE, held_out_start, joins_of, longest_run
from echodyn.analysis.verdict import UNDECIDED
from echodyn.forecasting.background import Background
from echodyn.forecasting.blend import Part, Power
from echodyn.forecasting.drive import Drive
from echodyn.forecasting.driven_baselines import DrivenAnalogues, DrivenLinear, DrivenPart, paired
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import present
from echodyn.reading.series import Series

_STAND_INS = 3
_LONGEST_HORIZON = 1000
# New inputs may take a response past its range, so forecasts may pass that by this share of it.
_MARGIN = 0.5
# Inputs matter if forecasts err by about this share more when they are given those of other times.
_LEAST_EFFECT = 0.05
_EFFECT_STARTS = 48


def _span_starts(series: Series) -> tuple[int, int]:
    """Where the validation span and the test span begin.

    They are whole trials, unless that would leave a parameter with a single value to train on.
    """
    assert series.inputs is not None
    joins = joins_of(series)
    none = joins[:0]
    for validation_joins, test_joins in ((joins, joins), (none, joins), (none, none)):
        test_start = held_out_start(series.values, test_joins, TEST_SHARE)
        validation_start = held_out_start(series.values[:test_start], validation_joins, VALIDATION_SHARE)
        if np.ptp(present(series.inputs[:validation_start]), axis=0).all():
            break
    return validation_start, test_start


def _prepared(series: Series, test_start: int) -> Preparation:
    """Only outliers are taken out. A trend, a season or a start that is unlike the rest may be the inputs' doing."""
    return replace(
        prepare(series.values, test_start, joins_of(series)),
        inputs=series.inputs,
        transient=0,
        power=Power(),
        background=Background(),
        drifts=False,
        stride=1,
        network_stride=1,
    )


def _inputs_matter(model: Forecaster, exam: Exam, prepared: Preparation, end: int) -> bool:
    """Whether the model does worse with the inputs of other times."""
    assert prepared.inputs is not None
    known = present(prepared.inputs[:end])
    runs, rows, _ = exam.inputs.shape
    firsts = (np.arange(runs) * (5**0.5 - 1) / 2 % 1 * len(known)).astype(int)
    others = known[(firsts[:, None] + np.arange(rows)) % len(known)]
    return replace(exam, inputs=others).loss(model) - exam.loss(model) > _LEAST_EFFECT


def _parts(prepared: Preparation, end: int, history: int) -> list[Part | DrivenPart]:
    """The baselines, from the data before step `end`."""
    assert prepared.inputs is not None
    values = prepared.values[:end]
    rows = paired(values, prepared.inputs[:end])
    standard = Standard.of(rows)
    channels = values.shape[1]
    window = int(np.clip(prepared.cycle / 3, min(2, history), max(history // 2, 1)))
    models: dict[str, DrivenLinear | DrivenAnalogues] = {
        LINEAR: DrivenLinear.fit(standard.apply(rows), channels, history),
        NEAREST: DrivenAnalogues(window),
    }
    driven = [DrivenPart(name, model, standard.centre, standard.scale) for name, model in models.items()]
    return [*plain_parts(values, history), *driven]


def investigate_response(series: Series, seed: int, progress: Callable[[], object]) -> Findings | None:
    """Model a series given its inputs, and judge its response; or None, if the inputs do not help to predict it."""
    assert series.inputs is not None
    assert series.future_inputs is not None
    names = series.input_names
    drive = Drive.of(series.inputs, names=names)
    with naming_rows(series):
        drive.check_range(inputs_through(series, series.future_inputs)[None], 0, names)
    rng = np.random.default_rng(seed)
    end, joins = len(series.values), joins_of(series)
    validation_start, test_start = _span_starts(series)
    has_parameter = any(drive.is_parameter)
    prepared = _prepared(series, test_start)

    trainer = Trainer.searched(prepared, names, validation_start, test_start, MEMBERS, rng, progress)
    # At a new value of a parameter, only one network's run is an orbit. A median or a blend would blur it.
    members = 1 if has_parameter else _STAND_INS
    stand_in = trainer.until(validation_start, members)
    exam = Exam.between(prepared, validation_start, test_start, trainer.washout, _EFFECT_STARTS)
    if not has_parameter and not _inputs_matter(stand_in, exam, prepared, test_start):
        return None

    shorter = min(longest_run(joins, validation_start, test_start), longest_run(joins, test_start, end))
    tested, skill = blend_and_score(
        prepared,
        Networks(trainer.until(test_start, members), stand_in),
        [_parts(prepared, until, stand_in.history_steps) for until in (validation_start, test_start)],
        (validation_start, test_start),
        horizon=int(np.clip(shorter // 2, 1, _LONGEST_HORIZON)),
        networks_only=has_parameter,
    )
    # The model that is kept learns from everything, since the held-out spans may have inputs that no other has.
    ensemble = trainer.until(end, MEMBERS)
    regimes = find_regimes(prepared, ensemble, skill, names)
    assert tested.blend is not None
    low, high = np.nanmin(prepared.values, axis=0), np.nanmax(prepared.values, axis=0)
    blend = replace(tested.blend, limits=np.array([low - _MARGIN * (high - low), high + _MARGIN * (high - low)]))
    model = replace(ensemble.members[0] if has_parameter else ensemble, blend=blend)

    leading = leading_regime(regimes)
    return Findings(
        series=series,
        verdict=leading.verdict,
        checks=leading.checks,
        exponent=leading.exponent,
        noise=None if leading.verdict == UNDECIDED else float(skill.errors[BLEND][0]),
        network_checks=[],
        invariants=None,
        model=model,
        forecast=forecast_table(series, *future(series, model, forecast_steps(skill))),
        skill=skill,
        preparation=prepared,
        evidence=None,
        attractor=None,
        test_start=test_start,
        seed=seed,
        regimes=regimes,
    )
