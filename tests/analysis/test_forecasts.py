"""The kinds of forecast, their blend and its band."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import lfilter

import echodyn as ed
from echodyn.analysis.skill import spread_of
from echodyn.forecasting.baselines import Analogues, Constant, fit_autoregression
from echodyn.forecasting.blend import Blend, Part, Power
from echodyn.forecasting.calibration import band_widths, blend_weights


def test_the_linear_baseline_finds_an_autoregression(rng):
    noise = rng.standard_normal((20_000, 1))
    series = lfilter([1], [1, -1.2, 0.7], noise, axis=0)
    model = fit_autoregression(series, 10)
    assert_allclose(model.weights[1:3, 0], [1.2, -0.7], atol=0.02)
    assert_allclose(model.forecast_many(np.eye(10)[None, :, -1:], 2).ravel(), [1.2, 1.2**2 - 0.7], atol=0.06)
    assert ed.nrmse(model.errors(series), noise) < 0.05


def test_the_nearest_window_is_continued_as_it_was(rng):
    library = rng.standard_normal((200, 2))
    assert_allclose(Analogues(3, 1, library).forecast_many(library[None, 40:50], 7)[0], library[50:57])


def test_independent_errors_are_weighed_by_their_precision(rng):
    errors = rng.standard_normal((3, 4000, 2, 1)) * np.array([[1, 1e-9], [2, 1], [50, 1]])[:, None, :, None]
    assert_allclose(blend_weights(errors, 4000), [[0.8, 0.2, 0], [1, 0, 0]], atol=0.03)


def test_the_usual_forecast_gives_way_only_to_a_mixture_that_clearly_beats_it(rng):
    shared, own = rng.standard_normal((20, 5, 1)), 0.3 * rng.standard_normal((4, 20, 5, 1))
    assert_allclose(blend_weights(shared + own, 20, usual=2), np.tile([0, 0, 1, 0], (5, 1)))
    own[0] -= shared
    assert blend_weights(shared + own, 20, usual=2)[:, 0].min() > 0.7


def test_the_band_widens_for_errors_that_keep_their_sign(rng):
    errors = lfilter([1], [1, -0.97], rng.standard_normal((340, 1, 1000)), axis=0)
    seen, later = errors[100:140], np.abs(errors[-1])
    assert np.mean(later < np.quantile(np.abs(seen), 0.9, axis=0)) < 0.8
    assert np.mean(later < band_widths(seen)[:, 1]) == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize("starts", [20, 200])
def test_the_band_holds_nine_new_errors_in_ten_however_fast_they_grow(rng, starts):
    growth = np.exp(0.2 * np.arange(40))[:, None]
    widths = band_widths(rng.standard_t(4, (starts, 40, 100)) * growth)
    errors = rng.standard_t(4, (100, 40, 100)) * growth
    inside = (-widths[:, 0] < errors) & (errors < widths[:, 1])
    assert_allclose(inside.mean(axis=(0, 2)), 0.9, atol=0.035)


@pytest.mark.parametrize("runaway", [1e9, -np.inf, np.nan])
def test_a_diverged_run_reaches_neither_the_forecast_nor_the_band(runaway):
    parts = [Part("constant", Constant(np.zeros(1)), memory=1)]
    blend = Blend(parts, np.full((4, 2), 0.5), np.full((4, 2, 1), 1e6), Power(), np.array([[-2.0], [2.0]]), None)
    forecast = blend.forecast_many(np.zeros((1, 5, 1)), 4, lambda _, steps: np.full((1, 1, steps, 1), runaway))
    assert np.abs([forecast, *blend.band(forecast)]).max() <= 2


def test_spikes_do_not_inflate_the_spread(rng):
    values = rng.standard_normal((5000, 1))
    values[::100] = 100
    assert spread_of(values) == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize("stages", [[], [50], [(50, 0)], [(50, 4, 1)]])
def test_a_search_needs_proper_stages(stages):
    with pytest.raises(ValueError, match="stage"):
        ed.search(np.zeros(5), np.zeros(5), seed=0, stages=stages)
