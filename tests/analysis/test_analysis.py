"""`analyse` from end to end, on series whose answers are known."""

import json
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import lfilter
from threadpoolctl import threadpool_limits

import echodyn as ed
from projects import run

NAME = '=HYPERLINK("x")<script>$\\frac$'
HENON_EXPONENTS = np.array([0.4192, -1.6232])
STEPS = np.arange(400)
RELEASED_KEYS = {
    *("samples", "dt", "answer", "trusted", "reasons", "valid_steps", "baseline_valid_steps", "horizon", "chaotic"),
    *("lyapunov", "lyapunov_spread", "lyapunov_uncertain", "kaplan_yorke_dimension", "fixed_points", "h1_diagram"),
    *("training_steps", "recipe", "differenced", "networks_trained", "seed"),
}


def analyse(data, *out, **options):
    return ed.analyse(data, *out, progress=False, workers=1, **options)


def henon(steps):
    return ed.henon().trajectory([0.1, 0.1], steps + 100)[100:]


def logistic(rate, steps):
    values = [0.3]
    for _ in range(steps + 500):
        values.append(rate * values[-1] * (1 - values[-1]))
    return np.array(values[-steps:])


def noisy(values, share, rng):
    return values + share * values.std() * rng.standard_normal(values.shape)


def holds(analysis, exponent):
    low, high = analysis.summary()["lyapunov_interval"]
    return low < exponent < high


@pytest.fixture(scope="module")
def record():
    """Hénon's map in other units, with a gap, and with glitches early on and just before the end."""
    values = 10 + 2 * henon(1500)[:, 0]
    values[700] = np.nan
    values[[400, 1490]] = 900
    return values


@pytest.fixture(scope="module")
def analysed(record, tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    (folder / "notes.txt").write_text("mine")
    return analyse(pd.Series(record, name=NAME), folder, dt=0.5), folder


@pytest.mark.xdist_group("analysed")
class TestOneAnalysis:
    def test_henons_invariants_come_out_in_the_datas_units(self, analysed):
        summary = json.loads((analysed[1] / "summary.json").read_text())
        assert summary.keys() >= RELEASED_KEYS
        assert (summary["verdict"], summary["trusted"], summary["chaotic"]) == ("chaotic", True, True)
        assert summary["reasons"] == []
        assert_allclose(summary["lyapunov"], HENON_EXPONENTS / 0.5, rtol=0.05)
        assert holds(analysed[0], HENON_EXPONENTS[0] / 0.5)
        assert summary["lyapunov_uncertain"] == [False, True]
        assert summary["kaplan_yorke_dimension"] == pytest.approx(1.258, abs=0.02)
        points = [point["value"][0] for point in summary["fixed_points"]]
        assert_allclose(points, 10 + 2 * np.sort(np.roots([1.4, 0.7, -1])), atol=0.01)
        assert summary["valid_steps"] > 10 * summary["baseline_valid_steps"]["linear"]

    def test_glitches_are_named_by_row(self, analysed):
        assert analysed[0].summary()["outlier_rows"] == [401, 1491]
        assert "rows 401 and 1491" in analysed[0].answer

    def test_the_saved_model_gives_the_same_forecast_and_band(self, analysed, record):
        written = pd.read_csv(analysed[1] / "forecast.csv")
        model = ed.load_model(analysed[1] / "model.npz")
        forecast = model.forecast(record, 20)
        assert_array_equal(forecast, written.forecast[:20])
        assert_array_equal(model.band(record, 20), [written.low[:20], written.high[:20]])
        assert written.time[0] == 750
        assert_allclose(forecast[:5], 10 + 2 * henon(1505)[1500:, 0], atol=0.05)

    def test_names_stay_text_and_gaps_are_mentioned(self, analysed):
        page = (analysed[1] / "index.html").read_text()
        assert "<script>" not in page
        assert "&lt;script&gt;" in page
        assert "2 segments" in page

    def test_a_folder_loses_nothing_and_the_users_style_changes_nothing(self, analysed, tmp_path):
        analysis, folder = analysed
        assert (folder / "notes.txt").read_text() == "mine"
        with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black"}):
            analysis.save(tmp_path, NAME)
            assert matplotlib.rcParams["text.usetex"]
        assert (tmp_path / "index.html").read_text() == (folder / "index.html").read_text()
        (tmp_path / "forecast.csv").write_text("edited")
        with pytest.raises(ValueError, match=r"would replace .*forecast\.csv"):
            analyse(STEPS, tmp_path)
        assert (tmp_path / "forecast.csv").read_text() == "edited"


def test_a_model_of_format_version_1_still_opens():
    model = ed.load_model(Path(__file__).with_name("model_version_1.npz"))
    forecast = model.forecast(5 + np.sin(0.3 * np.arange(100)), 20)
    assert_allclose(forecast, 5 + np.sin(0.3 * np.arange(100, 120)), atol=1e-2)
    with pytest.raises(ValueError, match="no band"):
        model.band(np.full(100, 5.0), 20)


def test_nothing_leaks_from_the_test_span_into_the_forecast():
    x = henon(200)[:, 0]
    first, second = (analyse(np.append(x[:160], tail)) for tail in (x[160:], x[:40][::-1]))
    assert_array_equal(first.model.forecast(x, 20), second.model.forecast(x, 20))
    assert first.skill.valid_steps != second.skill.valid_steps


def test_a_model_holds_none_of_the_data_and_finds_its_analogues_in_the_history(rng, tmp_path):
    # Only copying can continue a random tune that is played over and over, too long for any model to learn.
    tune = np.tile(rng.standard_normal(230), 5)
    series = (tune + 0.01 * rng.standard_normal(len(tune)))[:-30]
    analysis = analyse(series, tmp_path)
    with np.load(tmp_path / "model.npz") as archive:
        stored = [archive[name].ravel() for name in archive.files if archive[name].dtype.kind == "f"]
    snippet = (series[300:330] - series[300:330].mean()) / series[300:330].std()
    for values in (each for each in stored if len(each) >= len(snippet)):
        windows = np.lib.stride_tricks.sliding_window_view(values, len(snippet))
        assert np.max(windows @ snippet / (windows.std(axis=1) + 1e-9)) < 0.99 * len(snippet)

    model = ed.load_model(tmp_path / "model.npz")
    assert_array_equal(model.forecast(series, 30), analysis.forecast.forecast[:30])
    assert_allclose(model.forecast(series, 30), tune[-30:], atol=0.3)
    for history, (narrowest, widest) in ((series, (0, 1)), (series[-150:], (1, 10))):
        low, high = model.band(history, 30)
        assert narrowest < np.mean(high - low) < widest
        assert np.mean((low < tune[-30:]) & (tune[-30:] < high)) > 0.7
    batch = np.array([series, series[::-1]])[..., None]
    assert_allclose(model.forecast(batch, 5)[..., 0], [model.forecast(each, 5) for each in batch[..., 0]], atol=1e-9)


def test_a_limit_cycle_whose_phase_wanders_is_regular(rng):
    phases = np.cumsum(2 * np.pi / 13 + 0.06 * rng.standard_normal(1500))
    summary = analyse(noisy(np.exp(np.sin(phases)), 0.05, rng)).summary()
    assert summary["verdict"] == "regular"
    assert summary["periods"] == [pytest.approx(13, rel=0.02)]
    assert summary["noise"] == pytest.approx(0.05, rel=0.4)


def test_a_sawtooth_is_regular_though_a_smooth_model_of_its_jump_is_unstable(rng):
    assert analyse(noisy(STEPS[:120] / 10.3 % 1, 0.08, rng)).verdict == "regular"


def test_two_clean_cycles_of_a_flow_settle_nothing():
    assert analyse(ed.lorenz().trajectory([0, 1, 1.05], 250)[:, 0].round(6)).verdict == "undecided"


def test_a_short_record_of_a_slow_cycle_is_regular(rng):
    assert analyse(noisy(np.sin(2 * np.pi * STEPS[:100] / 19), 0.2, rng)).verdict == "regular"


@pytest.mark.slow
@pytest.mark.parametrize(("current", "verdict"), [(3.25, "chaotic"), (2.2, "regular")])
def test_a_noisy_bursting_neuron(rng, current, verdict):
    neuron = ed.named_system("hindmarsh_rose").replace(parameters={"I": current})
    analysis = analyse(noisy(neuron.attractor(10_000)[:, 0], 0.05, rng))
    assert analysis.verdict == verdict
    if verdict == "chaotic":
        assert holds(analysis, ed.reference(neuron, steps=60_000, number=1).exponents[0] * neuron.dt)


def test_two_channels(tmp_path):
    analysis = analyse(pd.DataFrame(henon(300), columns=[NAME, "y"]), tmp_path, column=[1, 2])
    assert holds(analysis, HENON_EXPONENTS[0])
    assert list(analysis.forecast)[:2] == ["time", f"forecast of {NAME}"]


@pytest.mark.parametrize(("steps", "share"), [(50, 0.01), (200, 0.15)])
def test_a_short_noisy_map_is_chaotic_and_its_noise_is_measured(rng, steps, share):
    analysis = analyse(noisy(logistic(4, steps), share, rng))
    assert analysis.verdict == "chaotic"
    assert holds(analysis, np.log(2))
    assert analysis.noise == pytest.approx(share, rel=0.4)


@pytest.mark.parametrize("kind", ["white", "resonant", "random walk", "cubed", "spiky"])
def test_linear_noise_is_noise_like(rng, kind):
    noise = rng.standard_normal(len(STEPS))
    resonant = lfilter([1], [1, -1.2, 0.8], noise)
    series = {"white": noise, "resonant": resonant, "random walk": noise.cumsum(), "cubed": resonant**3}
    analysis = analyse((series | {"spiky": np.exp(2.5 * noise)})[kind])
    summary = analysis.summary()
    assert (summary["verdict"], summary["trusted"], summary["lyapunov_interval"]) == ("noise-like", False, None)
    assert summary["reasons"]
    if kind in ("white", "spiky"):
        assert summary["valid_steps"] == 0
        assert "stay close" not in analysis.answer


def test_a_nonlinear_but_stable_process_is_undecided_and_not_blamed_on_linear_noise(rng):
    values = [0.0]
    for kick in 0.4 * rng.standard_normal(len(STEPS)):
        values.append(0.7 * abs(values[-1]) - 1 + 3 * kick)
    analysis = analyse(np.array(values))
    assert analysis.verdict == "undecided"
    assert not any("does as well" in reason for reason in analysis.summary()["reasons"])


@pytest.mark.parametrize("kind", ["sine", "noisy sine", "two tones", "period 3", "noisy period 4"])
def test_cycles_are_regular_and_get_no_exponent_or_fixed_point(rng, kind):
    series, period = {
        "sine": (np.sin(2 * np.pi * STEPS / 25), 25),
        "noisy sine": (noisy(np.sin(0.3 * STEPS), 0.5, rng), 2 * np.pi / 0.3),
        "two tones": (np.sin(0.3 * STEPS) + 0.5 * np.sin(0.3 * np.sqrt(5) * STEPS), 2 * np.pi / 0.3),
        "period 3": (logistic(3.835, len(STEPS)), 3),
        "noisy period 4": (noisy(logistic(3.5, 100), 0.1, rng), 2),
    }[kind]
    summary = analyse(series, seed=len(kind)).summary()
    assert (summary["verdict"], summary["trusted"], summary["chaotic"]) == ("regular", True, False)
    assert summary["periods"][0] == pytest.approx(period, rel=0.01)
    assert summary["lyapunov"] is summary["fixed_points"] is None


def test_banded_chaos_is_not_taken_for_its_sharp_cycle():
    analysis = analyse(logistic(3.6, len(STEPS)))
    assert analysis.evidence.cycle_share > 0.8
    assert analysis.verdict == "chaotic"


def test_a_trend_and_a_season_hide_no_chaos(rng):
    analysis = analyse(henon(len(STEPS))[:, 0] + 0.02 * STEPS + 2 * np.sin(2 * np.pi * STEPS / 40))
    assert analysis.verdict == "chaotic"
    assert holds(analysis, HENON_EXPONENTS[0])
    assert [word for word in ("trend", "season") if word not in " ".join(analysis.preparations)] == []


def test_a_trend_is_carried_on(rng):
    series = 0.05 * STEPS + np.sin(0.5 * STEPS) + 0.01 * rng.standard_normal(len(STEPS))
    assert_allclose(analyse(series[:380]).forecast.forecast[:20], series[380:], atol=0.05)


def test_the_file_has_local_midnights_across_summer_time(rng, tmp_path):
    days = pd.date_range("2021-08-01", periods=90, freq="D", tz="Europe/Berlin")
    analyse(pd.Series(rng.standard_normal(90), index=days), tmp_path)
    times = pd.read_csv(tmp_path / "forecast.csv").time
    assert list(times[1:3]) == ["2021-10-31T00:00:00+02:00", "2021-11-01T00:00:00+01:00"]


def test_trials_are_not_joined():
    orbit = henon(2000)[:, 0]
    analysis = analyse([orbit[first : first + 60 + first // 100] for first in range(0, 2000, 400)])
    assert holds(analysis, HENON_EXPONENTS[0])
    assert analysis.summary()["trials"] == 5
    assert analysis.noise < 0.01


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyse", "short.txt"], "too short: it has 49 values"),
        (["inspect", "absent.csv"], "absent.csv: No such file"),
    ],
)
def test_the_command_fails_in_one_line(tmp_path, arguments, cause):
    np.savetxt(tmp_path / "short.txt", np.sin(STEPS[:49]))
    done = run([Path(sys.executable).with_name("echodyn"), *arguments], tmp_path, check=False)
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert cause in done.stdout
    assert not (tmp_path / "analysis").exists()


@pytest.mark.slow
def test_finely_sampled_weak_chaos_is_chaotic(tmp_path):
    system = ed.named_system("rossler").replace(parameters={"c": 4.25}, dt=0.01)
    x = system.trajectory([1, 1, 0], 80_000)[20_000:, 0]
    analysis = analyse(x, tmp_path, dt=0.01)
    assert analysis.verdict == "chaotic"
    assert holds(analysis, ed.reference(system.replace(dt=0.2), steps=100_000).exponents[0])
    with threadpool_limits(2):  # The analysis ran on one thread.
        assert_array_equal(ed.load_model(tmp_path / "model.npz").forecast(x, 20), analysis.forecast.forecast[:20])


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.05, 0.3])
def test_noisy_lorenz_gets_its_exponent_a_fair_band_and_no_false_fixed_point(rng, share):
    x = ed.lorenz(dt=0.02).trajectory([0, 1, 1.05], 11_000)[1000:, 0]
    analysis = analyse(noisy(x, share, rng), dt=0.02)
    summary = analysis.summary()
    assert holds(analysis, 0.9056)
    assert summary["noise"] == pytest.approx(share, rel=0.15)
    assert 0.85 < summary["band_coverage"] < 0.95
    for point in summary["fixed_points"] or []:
        assert min(abs(abs(point["value"][0]) - true) for true in (0, 72**0.5)) < 0.5


@pytest.mark.slow
def test_a_tide_is_forecast_at_least_as_well_as_by_the_linear_model(rng):
    hours = np.arange(3000)
    tide = sum(size * np.cos(2 * np.pi * hours / period) for size, period in [(1, 12.42), (0.4, 12), (0.5, 23.93)])
    summary = analyse(tide + lfilter([0.03], [1, -0.95], rng.standard_normal(len(hours)))).summary()
    assert summary["verdict"] == "regular"
    assert summary["valid_steps"] >= 0.95 * summary["baseline_valid_steps"]["linear"]


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_workers(rng):
    series = noisy(henon(4000)[:, 0], 0.05, rng)
    assert ed.analyse(series, workers=2, progress=False).summary() == analyse(series).summary()
