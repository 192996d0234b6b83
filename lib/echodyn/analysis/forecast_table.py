"""A model's forecast of a series that was read, as the table that ``forecast.csv`` holds."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from echodyn.analysis.spans import joins_of
from echodyn.arrays import Array
from echodyn.forecasting.past import Past
from echodyn.forecasting.scaling import OutOfRange
from echodyn.reading.series import Series


def last_run(series: Series) -> slice:
    """The steps that a forecast continues: those of the last trial, or all."""
    return slice(series.trials[-1].start if series.trials else 0, len(series.values))


def last_rows(series: Series, table: Array, least: int) -> Array:
    """The last run's rows of the values or of the inputs, with NaN before them if there are fewer than `least`."""
    rows = table[last_run(series)]
    return np.pad(rows, ((max(least - len(rows), 0), 0), (0, 0)), constant_values=np.nan)


def past_of(series: Series) -> Past:
    """The whole series, with all its trials, as a record to find analogues in."""
    return Past(series.values, joins_of(series), series.inputs)


def inputs_through(series: Series, future: Array) -> Array:
    """The inputs of the last run, and then those of the steps ahead."""
    assert series.inputs is not None
    return np.vstack([series.inputs[last_run(series)], future])


@contextmanager
def naming_rows(series: Series) -> Iterator[None]:
    """Name the column and the row of a value in the last run, or after it, that a model finds out of range."""
    try:
        yield
    except OutOfRange as error:
        rows = np.append(series.rows[last_run(series)], series.future_rows)[error.step :]
        subject = f"the input {series.input_names[error.channel]}" if error.is_input else series.names[error.channel]
        raise ValueError(error.worded(subject, f"in row {rows[rows > 0][0]:.0f}")) from None


def forecast_table(series: Series, forecast: Array, low: Array, high: Array) -> pd.DataFrame:
    """Each array is (steps, channels). Headings start with our words, never the user's."""
    table = {"time": series.times_after(len(forecast))}
    for channel, name in enumerate(series.names):
        suffix = f" of {name}" if len(series.names) > 1 else ""
        for heading, values in {"forecast": forecast, "low": low, "high": high}.items():
            table[heading + suffix] = values[:, channel]
    return pd.DataFrame(table)
