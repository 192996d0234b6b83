"""Known inputs, trials and parameters in the analysis."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import lfilter

import echodyn as ed
from echodyn.analysis.spans import around, held_out_start
from echodyn.analysis.surrogates import surrogate_test
from echodyn.forecasting.baselines import Analogues
from echodyn.forecasting.driven_baselines import DrivenLinear, DrivenPart, paired
from echodyn.forecasting.validation import Validation

QUIET = {"workers": 1, "progress": False}


def smooth_noise(steps, memory, seed):
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], np.random.default_rng(seed).standard_normal(steps))


def logistic(rates):
    """Sample k + 1 follows from sample k at ``rates[k]``."""
    x = [0.4]
    for rate in rates[:-1]:
        x.append(rate * x[-1] * (1 - x[-1]))
    return np.array(x)


def joined(trials):
    return np.concatenate([np.append(trial, [np.nan] * 3) for trial in trials])[:-3, None]


def test_whole_trials_are_held_out_if_any_are_of_a_fit_size():
    values = ed.read_series([np.sin(np.arange(length)) for length in (100, 200, 60, 40)]).values
    assert held_out_start(values, np.array([100, 301, 362]), 0.2) == 302
    assert held_out_start(values[:301], np.array([100]), 0.2) == 241


def test_windows_stop_at_the_joins():
    table = np.arange(9.0)[:, None]
    windows = around(table, np.array([4]), np.array([2, 6]), 3, 4)[..., 0]
    assert_array_equal(np.nan_to_num(windows, nan=-1), [[-1, 0, 1, 2, 3, -1, -1], [-1, -1, 5, 6, 7, 8, -1]])


def test_no_validation_or_analogue_runs_into_the_next_trial():
    series = joined([100 * trial + np.arange(40.0) for trial in range(5)])
    validation = Validation.after(series, 0, 5, 100, 20, has_trials=True)
    truths = ed.continuations(series[:, 0], validation.starts, validation.horizon)
    assert validation.horizon > 20
    assert np.nanmax(truths - truths[:, :1]) < 40
    following = Analogues(2, 1, series, has_trials=True).forecast_many(series[None, 35:37], 12)[0, :, 0]
    assert_allclose(following[[0, 2, -1]], [37, 39, np.nanmean(series)])


def test_the_jumps_between_trials_of_linear_noise_are_not_taken_for_nonlinearity():
    series = joined([smooth_noise(60, 0.97, seed) for seed in range(20)])
    assert not surrogate_test(series, np.random.default_rng(0), has_trials=True).is_nonlinear
    chaos = joined([logistic([3.9] * (60 + seed))[seed:] for seed in range(0, 600, 100)])
    assert surrogate_test(chaos, np.random.default_rng(0), has_trials=True).is_nonlinear


def test_the_linear_baseline_is_given_the_inputs(rng):
    force = rng.standard_normal((400, 1))
    x = lfilter([0.5, 1, -0.2], [1, -1.2, 0.6], force, axis=0)
    part = DrivenPart("linear", DrivenLinear.fit(paired(x[:300], force[:300]), 1, 8), np.zeros(2), np.ones(2))
    assert_allclose(part.forecast_many(x[None, :300], 100, force[None])[0], x[300:], atol=1e-8)


def test_a_chaotic_response_has_its_conditional_exponent(rng):
    rates = rng.uniform(3.75, 3.95, 700)
    x = logistic(rates)
    summary = ed.analyse(pd.DataFrame({"x": x, "rate": rates}), input="rate", **QUIET).summary()
    low, high = summary["lyapunov_interval"]
    assert summary["verdict"] == "chaotic"
    assert 0.3 < low < np.log(np.abs(rates * (1 - 2 * x))).mean() < high < 0.6


def test_a_last_trial_may_be_shorter_than_a_history():
    trials = [pd.DataFrame({"force": smooth_noise(steps, 0, steps)}) for steps in (90, 80, 70, 60, 3)]
    trials = [trial.assign(x=lfilter([1], [1, -0.5], trial.force)) for trial in trials]
    trials[-1].loc[3] = {"force": 1.0}
    forecast = ed.analyse(trials, input="force", **QUIET).forecast.forecast
    assert_allclose(forecast, [1 + 0.5 * trials[-1].x[2]], atol=0.05)


def test_future_inputs_far_outside_their_range_are_named_before_any_work():
    frame = pd.DataFrame({"x": [*np.sin(np.arange(99)), np.nan], "force": [*np.cos(np.arange(99)), 70]})
    with pytest.raises(ValueError, match="the input force is 70 in row 100, far outside"):
        ed.analyse(frame, input="force", **QUIET)


@pytest.mark.slow
def test_a_forced_duffing_oscillator_is_forecast_for_a_thousand_steps(tmp_path):
    duffing = ed.System({"x": "v", "v": "force - 0.3*v - x - x^3", "force": "0"}, start=[0, 0, 0], dt=0.25)
    force = np.random.default_rng(7).standard_normal(5000)
    states = [np.zeros(3)]
    for push in force[:-1]:
        states.append(duffing.step([*states[-1][:2], push]))
    x = np.array(states)[:, 0]
    frame = pd.DataFrame({"x": x + 0.003 * x.std() * smooth_noise(5000, 0, 8), "force": force})
    analysis = ed.analyse(frame[:4000], tmp_path, input="force", **QUIET)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["verdict"] == "regular"
    # The two exponents add up to the damping, −0.3.
    assert -0.2 < summary["lyapunov"][0] / 0.25 < -0.05
    forecast = ed.load_model(tmp_path / "model.npz").forecast(frame.x[:4000], 1000, inputs=frame.force)
    assert ed.nrmse(forecast, x[4000:]) < 0.02
    # The band of the analysis itself must hold although it was not told the force to come.
    blind = analysis.forecast
    assert 0.75 < frame.x[blind.index].between(blind.low, blind.high).mean() < 0.995


@pytest.mark.slow
def test_an_input_that_explains_little_gives_no_verdict_and_one_that_explains_nothing_is_set_aside():
    force, hidden = smooth_noise(800, 0.5, 1), smooth_noise(800, 0.9, 2)
    partly = ed.analyse(pd.DataFrame({"x": force + 1.5 * hidden, "force": force}), input="force", **QUIET)
    assert (partly.verdict, partly.model.known_inputs) == ("undecided", 1)
    unrelated = ed.analyse(pd.DataFrame({"x": logistic([3.9] * 800), "force": force}), input="force", **QUIET)
    assert (unrelated.verdict, unrelated.model.known_inputs) == ("chaotic", 0)
    assert "force does not help" in unrelated.answer


@pytest.mark.slow
def test_the_model_of_four_rates_runs_at_others(tmp_path):
    rates = [3.55, 3.65, 3.7, 3.75]
    trials = [pd.DataFrame({"x": logistic([rate] * 900)[300:], "r": rate}) for rate in rates]
    summary = ed.analyse(trials, tmp_path, input="r", **QUIET).summary()
    assert [regime["verdict"] for regime in summary["response"]] == ["regular", "chaotic", "chaotic", "chaotic"]
    model = ed.load_model(tmp_path / "model.npz")
    cycle = logistic([3.5] * 400)
    assert_allclose(model.forecast(cycle[:200], 200, inputs=3.5), cycle[200:], atol=2e-3)
    exponent = ed.lyapunov_spectrum(model, logistic([3.9] * 400), 20_000, 1, inputs=3.9).exponents[0]
    assert exponent == pytest.approx(0.494, abs=0.03)


@pytest.mark.slow
def test_twenty_short_lorenz_runs_give_the_exponent():
    x = ed.lorenz().attractor(40_000)[:, 0]
    analysis = ed.analyse([x[first : first + 300] for first in range(0, 40_000, 2000)], dt=0.01, **QUIET)
    assert analysis.test_start == analysis.series.trials[16].start
    assert analysis.summary()["lyapunov"][0] == pytest.approx(0.906, rel=0.05)
