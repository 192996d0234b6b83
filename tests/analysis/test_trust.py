"""Each check on its own, and the numbers that are withheld."""

from dataclasses import replace

import numpy as np
import pytest

from echodyn.analysis.evidence import Evidence
from echodyn.analysis.exponent import largest_exponent
from echodyn.analysis.free_runs import Equilibrium, FreeRun
from echodyn.analysis.growth import Growth
from echodyn.analysis.invariants import own_exponents, shared_points, zero_exponents
from echodyn.analysis.second_opinions import is_outdone, loses_cycles
from echodyn.analysis.skill import Skill
from echodyn.analysis.surrogates import SurrogateTest
from echodyn.analysis.trust import check_networks
from echodyn.analysis.verdict import decide
from echodyn.forecasting.scores import Mismatch

PERFECT = Mismatch(0, 0, 0, 0)
SOUND = FreeRun(None, None, None, PERFECT, growth=0.1, growth_error=0.001)
SURROGATES = tuple(np.linspace(0, 0.1, 19))
CHAOS = Evidence(None, [None], 1000, 500.0, SurrogateTest(0.8, SURROGATES), 0.0, np.array([10.0]))
GROWING = Growth(rate=0.05, sampling_error=0.002, spread=0.002, noise=0.05, misfit=0.0, kicks=0.0, cycle=10, run=None)


def failed(checks):
    return [check.name for check in checks if not check.passed]


def test_sound_networks_pass_though_two_stray():
    stray = replace(SOUND, mismatch=Mismatch(9, 9, 9, 1), growth=-1)
    assert failed(check_networks([SOUND] * 3 + [stray] * 2, 50, 50)) == []


@pytest.mark.parametrize(("field", "name"), [("overshoot", "range"), ("distribution",) * 2, ("spectrum",) * 2])
def test_each_comparison_with_the_data_can_fail(field, name):
    stray = replace(SOUND, mismatch=replace(PERFECT, **{field: 0.3}))
    assert failed(check_networks([SOUND] * 2 + [stray] * 3, 50, 50)) == [name, "agreement"]


@pytest.mark.parametrize("growths", [(0.02, 0.05, 0.1, 0.2, 0.4), (0.001,) * 5])
def test_networks_must_agree_on_a_positive_exponent(growths):
    assert failed(check_networks([replace(SOUND, growth=growth) for growth in growths], 50, 50)) == ["agreement"]


def test_networks_must_forecast_about_as_well_as_the_state_space_model():
    assert failed(check_networks([SOUND] * 5, 20, 50)) == ["skill"]


@pytest.mark.parametrize(
    ("changes", "rate", "verdict", "failures"),
    [
        ({}, 0.05, "chaotic", ["steady cycles"]),
        ({"cycle_share": 0.9}, 0.05, "chaotic", []),
        ({"surrogates": SurrogateTest(0.08, SURROGATES)}, 0.05, "noise-like", ["nonlinear", "steady cycles"]),
        ({"gain": -50.0}, 0.05, "undecided", ["modelled", "steady cycles"]),
        ({}, 0.001, "undecided", ["unstable", "steady cycles"]),
        ({"cycle_share": 0.9}, 0.001, "undecided", ["unstable"]),
        ({"cycle_share": 0.9}, -0.05, "regular", ["unstable"]),
        ({"cycle_share": 0.9, "gain": -50.0}, 0.05, "regular", ["modelled"]),
    ],
)
def test_each_piece_of_evidence_counts(changes, rate, verdict, failures):
    found, checks = decide(replace(CHAOS, **changes), replace(GROWING, rate=rate))
    assert (found, failed(checks)) == (verdict, failures)


def test_growth_must_be_the_clearer_the_more_of_the_series_is_unexplained():
    doubtful = replace(GROWING, sampling_error=0.02)
    assert [decide(CHAOS, replace(doubtful, kicks=kicks))[0] for kicks in (0, 1)] == ["chaotic", "undecided"]


def test_growth_says_nothing_where_kicks_drive_the_series():
    assert decide(CHAOS, replace(GROWING, kicks=1.5))[0] == "undecided"


@pytest.mark.parametrize(
    ("data_wander", "model_wander", "verdict"), [(0, 0.2, "undecided"), (0, 0, "chaotic"), (0.2, 0.2, "chaotic")]
)
def test_growth_is_not_believed_of_a_model_that_drifts_off_steady_cycles(rng, data_wander, model_wander, verdict):
    signal, run = (
        np.sin(np.cumsum(0.5 + wander * rng.standard_normal((steps, 1)), axis=0))
        for wander, steps in ((data_wander, 1000), (model_wander, 3000))
    )
    growth = replace(GROWING, loses_cycles=loses_cycles(replace(GROWING, run=run), signal))
    assert decide(CHAOS, growth)[0] == verdict


@pytest.mark.parametrize(
    ("own", "nearest", "horizon", "starts", "verdict"),
    [
        (150, 200, 900, 96, "chaotic"),
        (10, 200, 900, 96, "undecided"),
        (10, 200, 900, 20, "chaotic"),
        (10, 40, 900, 96, "chaotic"),
        (10, 40, 40, 96, "undecided"),
    ],
)
def test_growth_is_not_believed_of_a_model_that_the_nearest_window_refutes(own, nearest, horizon, starts, verdict):
    skill = Skill(horizon, {"state-space": own, "nearest": nearest}, {}, np.ones(horizon), {}, starts, 0, None)
    assert decide(CHAOS, replace(GROWING, is_outdone=is_outdone(GROWING, skill)))[0] == verdict


@pytest.mark.parametrize(("own_steps", "is_reached"), [(40, True), (200, False)])
def test_the_interval_reaches_the_other_kinds_estimate_unless_the_model_clearly_beats_copying(own_steps, is_reached):
    skill = Skill(900, {"state-space": own_steps, "nearest": 40}, {}, np.ones(900), {}, 96, 0, None)
    exponent = largest_exponent(replace(GROWING, rival_rate=0.025), skill)
    assert (exponent.low < 0.0251) == is_reached


def test_a_small_exponent_is_zero_and_a_disputed_or_borrowed_one_is_left_out():
    assert zero_exponents(np.array([0.02, 0.0036, -0.1]), np.array([0.001, 0.002, 0.01])).tolist() == [
        False,
        True,
        False,
    ]
    table = np.tile([0.1, 0.0, -0.5, -0.9], (5, 1))
    assert own_exponents(table, conditional=-2) == 3
    assert own_exponents(table, conditional=-0.55) == 2
    table[:, 2] = [-0.1, -0.2, -0.5, -0.9, -1.5]
    assert own_exponents(table, conditional=-2) == 2


@pytest.mark.parametrize(
    ("scatter", "witnessed", "is_given"),
    [(1e-4, [], True), (0.02, [], False), (0.02, [1.61], True), (0.02, [1.0], False), (0.2, [1.6], False)],
)
def test_a_fixed_point_must_be_precise_or_be_found_by_both_kinds_of_model(scatter, witnessed, is_given):
    found = [[Equilibrium(np.array([1.6 + scatter * shift]), 1.1, 1)] for shift in (-1.4, -0.7, 0, 0.7, 1.4)]
    points = shared_points(found, np.reshape(witnessed, (-1, 1)), deviations=np.ones(1), stride=1)
    assert [point.value for point in points] == ([[pytest.approx(1.6)]] if is_given else [])
