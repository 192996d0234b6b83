"""The forecast of a response past the end of the data, whether or not the inputs there are known."""

import numpy as np

from echodyn.analysis.forecast_table import last_rows, past_of
from echodyn.analysis.spans import around, joins_of
from echodyn.arrays import Array
from echodyn.forecasting.baselines import fit_autoregression
from echodyn.forecasting.calibration import COVERAGE
from echodyn.forecasting.drive import held
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import is_present
from echodyn.reading.series import Series

_SCENARIOS = 96


def _scenarios(series: Series, is_parameter: list[bool], memory: int, steps: int) -> Array:
    """Ways in which the inputs might go on, (scenarios, steps, inputs).

    Each is their linear forecast, plus the errors that such a forecast made from some earlier step.
    """
    assert series.inputs is not None
    inputs, joins = series.inputs, joins_of(series)
    starts = np.flatnonzero(is_present(inputs[:-1]) & is_present(inputs[1:])) + 1
    trials = np.searchsorted(joins, starts)
    past = np.minimum(starts - np.append(0, joins + 1)[trials], memory)
    ahead = np.minimum(np.append(joins, len(inputs))[trials] - starts, steps)
    starts = starts[past + ahead == (past + ahead).max()]
    starts = starts[np.linspace(0, len(starts) - 1, _SCENARIOS).astype(int)]
    histories, truths = np.split(around(inputs, joins, starts, memory, steps), [memory], axis=1)
    latest = around(inputs, joins, np.array([len(inputs)]), memory, 0)
    linear = fit_autoregression(inputs, memory)
    scenarios = linear.forecast_many(latest, steps) + held(truths, steps) - linear.forecast_many(histories, steps)
    return np.where(is_parameter, inputs[-1], np.clip(scenarios, np.nanmin(inputs, axis=0), np.nanmax(inputs, axis=0)))


def future(series: Series, model: Forecaster, steps: int) -> tuple[Array, Array, Array]:
    """The forecast and the ends of its band: for the inputs of the last rows or, without any, for `steps`."""
    assert series.inputs is not None
    assert series.future_inputs is not None
    assert model.drive is not None
    history = last_rows(series, series.values, model.history_steps)
    if len(series.future_inputs):
        scenarios = series.future_inputs[None]
    elif all(model.drive.is_parameter):
        scenarios = np.tile(series.inputs[-1], (1, steps, 1))
    else:
        scenarios = _scenarios(series, model.drive.is_parameter, model.history_steps, steps)
        history = history[-model.history_steps :]
    past_inputs = last_rows(series, series.inputs, len(history))[-len(history) :]
    inputs = np.array([np.vstack([past_inputs, scenario]) for scenario in scenarios])
    model = model._given(past_of(series))
    assert model.blend is not None
    forecasts = model._blended(np.array([history] * len(inputs)), scenarios.shape[1], inputs)[0]
    centre = forecasts.mean(axis=0)
    low, high = model.blend.band(centre)
    if len(forecasts) == 1:
        return centre, low, high
    # Not knowing the inputs is an error of its own, which is independent of the model's.
    lowest, highest = np.quantile(forecasts, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2], axis=0, method="weibull")
    return centre, centre - np.hypot(centre - low, centre - lowest), centre + np.hypot(high - centre, highest - centre)
