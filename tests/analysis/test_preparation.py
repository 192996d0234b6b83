"""What is done to a series before it is modelled."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import lfilter

import echodyn as ed
from echodyn.analysis.preparation import choose_power, clipped_share, prepare, transient_steps
from echodyn.analysis.timescales import cycle_length, has_trend
from echodyn.forecasting.background import find_cycles
from echodyn.forecasting.blend import Power
from echodyn.forecasting.coarsening import blocks_ahead, coarsen, refine
from echodyn.forecasting.glitches import GlitchRule
from echodyn.forecasting.proposals import wants_root

STEPS = np.arange(3000)[:, None]


@pytest.fixture(scope="module")
def lorenz():
    return ed.lorenz(dt=0.02).trajectory([0, 1, 1.05], 4000)[1000:, :1]


def glitches(series):
    return np.flatnonzero(GlitchRule.of(series).find(series)).tolist()


@pytest.mark.parametrize("period", [20, 150, 1000])
def test_the_cycle_is_measured_through_white_noise(rng, period):
    steps = np.arange(30 * period)[:, None]
    series = np.sin(2 * np.pi * steps / period) + 0.2 * rng.standard_normal(steps.shape)
    assert cycle_length(series) == pytest.approx(period, rel=0.1)


def test_block_means_can_be_turned_back_into_samples():
    series = np.sin(0.03 * STEPS[:1003])
    future = coarsen(series[503 : 503 + 10 * blocks_ahead(300, 10)], 10)
    assert_allclose(refine(coarsen(series[:503], 10), future, 10, 300), series[503:803], atol=1e-4)


def test_a_glitch_within_the_range_of_a_smooth_series_is_found(lorenz):
    series = lorenz.copy()
    series[1000] -= np.sign(series[1000]) * 12
    assert glitches(series) == [1000]


def test_a_signals_own_extremes_are_no_glitches(rng, lorenz):
    floods = lfilter([1], [1, -0.6], rng.lognormal(0, 1.5, len(STEPS)))[:, None]
    spikes = ed.rossler().trajectory([1, 1, 0], 4000)[1000:, 2:]
    assert glitches(lorenz) == glitches(spikes) == glitches(rng.standard_normal(STEPS.shape)) == []
    assert len(glitches(floods)) <= 2


def test_a_transient_is_cut_and_nothing_else(lorenz):
    assert transient_steps(lorenz) == 0
    assert transient_steps(lorenz + 0.02 * STEPS) == 0
    assert 100 < transient_steps(lorenz + 80 * np.exp(-STEPS / 80)) < 450


def test_clipping_is_measured_but_a_counts_zero_is_not_clipping(lorenz):
    assert clipped_share(np.minimum(lorenz, 12)) == np.mean(lorenz >= 12)
    assert clipped_share(lorenz) == clipped_share(np.maximum(lorenz, 0)) == 0


def test_a_drift_is_a_trend_and_a_slow_cycle_is_not(lorenz):
    assert has_trend(lorenz + 0.02 * STEPS)
    assert not has_trend(lorenz)
    assert not has_trend(np.sin(2 * np.pi * STEPS / 500))


@pytest.mark.parametrize("power", [1, 0.5, 0])
def test_the_power_that_evens_out_the_noise_is_chosen_and_undone(rng, power):
    even = 2.5 + 1.5 * np.sin(0.7 * STEPS) + 0.15 * rng.standard_normal(STEPS.shape)
    series = Power(power).decode(even)
    chosen = choose_power(series)
    assert chosen.power == power
    assert_allclose(chosen.encode(series), even)


def test_a_network_models_the_root_of_a_spiky_intensity_and_forecasts_the_intensity():
    intensity = (1.1 + np.sin(0.2 * STEPS[:1050, 0])) ** 4
    assert wants_root(intensity)
    assert not wants_root(intensity - 1)
    assert not wants_root(2 + np.sin(STEPS))
    model = ed.fit_forecaster(ed.Recipe(size=60, root=True, noise=1e-3), intensity[:1000], seed=1)
    assert ed.nrmse(model.forecast(intensity[:1000], 50), intensity[1000:]) < 0.05


def test_lines_are_found_precisely_and_red_noise_has_none(rng):
    red = lfilter([1], [1, -0.9], rng.standard_normal(STEPS.shape), axis=0)
    tones = np.sin(2 * np.pi * 0.0805 * STEPS) + 0.4 * np.cos(2 * np.pi * 0.0833 * STEPS)
    assert_allclose(find_cycles(tones + 0.05 * red).frequencies, [0.0805, 0.0833], atol=2e-5)
    assert find_cycles(red).is_constant


def seasons(series):
    return 1 / prepare(series, len(series), np.zeros(0, int)).background.frequencies


def test_a_season_is_found_beside_a_stronger_rhythm_of_the_system():
    x = ed.named_system("rossler").attractor(len(STEPS))[:, :1]
    assert_allclose(seasons(x + 0.7 * x.std() * np.sin(2 * np.pi * STEPS / 365))[0], 365, rtol=0.02)


@pytest.mark.parametrize("name", ["hindmarsh_rose", "hastings_powell", "gissinger"])
def test_the_slow_rhythm_of_bursts_or_switches_is_no_season(name):
    assert not len(seasons(ed.named_system(name).attractor(8000)[:, :1]))


def test_a_switch_between_two_states_is_no_trend_and_a_drift_is(rng):
    values = [0.3]
    for _ in range(199):
        values.append(3.9 * values[-1] * (1 - values[-1]))
    chaos = np.array(values)[:, None]
    switched, drifting = chaos + 3 * (STEPS[:200] > 90), chaos + STEPS[:200] / 60
    assert has_trend(switched)
    assert [prepare(each, 200, np.zeros(0, int)).has_trend for each in (switched, drifting)] == [False, True]


def test_a_constant_series_with_a_glitch_is_refused():
    with pytest.raises(ValueError, match="constant"):
        prepare(np.where(STEPS == 2900, 5.0, 1.0), 2400, np.zeros(0, int))
