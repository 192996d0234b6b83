"""A saved model continues the data in a file: the work of ``echodyn forecast``."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from echodyn.analysis.forecast_table import forecast_table, inputs_through, last_run, naming_rows, past_of
from echodyn.analysis.suitability import check_behaviour, check_spread, check_step
from echodyn.arrays import Array, count
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.source import Source
from echodyn.reading.read import read_series
from echodyn.reading.series import Series

DEFAULT_STEPS = 100
_MOST_STEPS = 1_000_000
# What the reader calls columns that have no heading.
_UNNAMED = re.compile(r"column \d+|columns \d+ to \d+")
_OUR_HEADER = re.compile(rb'time,(forecast,low,high|"?forecast of .*,"?high of [^,]*)\r?\n')
_LONGEST_HEADER = 100_000
# An input is said to leave its training range beyond this share of that range's width.
_SLIGHTLY_OUTSIDE = 0.1


@dataclass(frozen=True, eq=False)
class Continuation:
    """The `table` of ``forecast.csv``, with its times as text, and what its reader should know, in sentences."""

    table: pd.DataFrame
    notes: list[str]


def check_out(out: Path, sources: Sequence[Path]) -> None:
    """Refuse to replace anything but an earlier forecast."""
    if not out.exists():
        return
    if out.is_file() and not any(source.exists() and out.samefile(source) for source in sources):
        with out.open("rb") as file:
            header = file.readline(_LONGEST_HEADER)
        if not header or _OUR_HEADER.fullmatch(header):
            return
    raise FileExistsError(f"writing would replace {out}, which is not an earlier forecast; choose another --out")


def _are_named(names: list[str]) -> bool:
    return bool(names) and not any(map(_UNNAMED.fullmatch, names))


def _read(data: Any, model: Forecaster, source: Source, options: dict[str, Any]) -> Series:
    """Read the columns that the options choose or, by default, those that have the model's names."""
    wanted = {"column": source.names, "input": source.input_names if model.drive else []}
    by_name: dict[str, Any] = {
        option: [f"name={name}" for name in names]
        for option, names in wanted.items()
        if options.get(option) is None and _are_named(names)
    }
    try:
        return read_series(data, **options | by_name)
    except ValueError as error:
        if "column" not in by_name:
            raise
        failure = error
    # The model's names cannot be asked of a file that has none.
    try:
        series = read_series(data, **options)
    except ValueError:
        raise failure from None
    if series.names == source.names:
        raise failure
    if _are_named(series.names):
        raise ValueError(
            f"the values are {', '.join(series.names)}, and the model is of {', '.join(source.names)}; "
            "if these are the same, choose them with --column"
        )
    return series


def _order(names: list[str], expected: list[str]) -> list[int]:
    """Where the model's columns are among those read. Columns with other names are taken as they come."""
    if _are_named(names) and len(set(names)) == len(names) and sorted(names) == sorted(expected):
        return [names.index(name) for name in expected]
    return list(range(len(names)))


def _matched(series: Series, model: Forecaster, source: Source) -> Series:
    """The series with its columns in the model's order, if it has as many as the model."""
    if len(series.names) != model.channels:
        raise ValueError(
            f"the model is of {model.channels} column(s), not {len(series.names)}; choose them with --column"
        )
    order = _order(series.names, source.names)
    series = replace(series, values=series.values[:, order], names=[series.names[place] for place in order])
    if not model.drive and source.input_names:
        return series  # The analysis was given inputs, and found no use for them.
    if len(series.input_names) != model.known_inputs:
        remedy = "name them with --input" if model.drive else "leave --input out"
        raise ValueError(f"the model has {model.known_inputs} known input(s), not {len(series.input_names)}; {remedy}")
    if series.inputs is None or series.future_inputs is None:
        return series
    order = _order(series.input_names, source.input_names)
    return replace(
        series,
        inputs=series.inputs[:, order],
        future_inputs=series.future_inputs[:, order],
        input_names=[series.input_names[place] for place in order],
    )


def _future_inputs(series: Series, is_parameter: list[bool], steps: int | None) -> Array:
    """Those of the last rows. Parameters for which there are no such rows keep their values."""
    assert series.inputs is not None
    assert series.future_inputs is not None
    given = len(series.future_inputs)
    if not given and all(is_parameter):
        return np.tile(series.inputs[-1], (steps or DEFAULT_STEPS, 1))
    if given < (steps or 1):
        last_row = np.append(series.rows, series.future_rows)[-1]
        raise ValueError(
            f"the input {series.input_names[0]} ends in row {last_row:.0f}, {given} steps after the last value; "
            f"add a row that gives only the inputs for each {f'of the {steps} steps' if steps else 'step'} to forecast"
        )
    return series.future_inputs[:steps]


def _with_band(model: Forecaster, history: Array, steps: int, inputs: Array | None) -> tuple[list[Array], list[str]]:
    """The forecast, `low` and `high`; and what those two are, unless they are the 90% band."""
    if model.blend is not None:
        checked = model._intake.checked(history, steps, inputs)
        notes = []
        if steps > model.blend.horizon:
            notes.append(f"The band was calibrated for {model.blend.horizon} steps, and keeps its width after those.")
        return list(model._blended(checked.batch, steps, checked.inputs)[:, 0]), notes
    members = model.forecast_members(history, steps, inputs=inputs)
    forecast = np.median(members, axis=0)
    remedy = "`echodyn analyse` makes a model that has one."
    if len(members) == 1:
        empty = np.full_like(forecast, np.nan)
        return [forecast, empty, empty], [f"This model has no prediction band, so low and high are empty. {remedy}"]
    note = (
        f"This model has no prediction band: low and high are only the range of its {len(members)} networks' "
        f"forecasts, and the data will often fall outside them. {remedy}"
    )
    return [forecast, members.min(axis=0), members.max(axis=0)], [note]


def continue_series(model: Forecaster, data: Any, steps: int | None, options: dict[str, Any]) -> Continuation:
    """Read data with the `options` of `read_series`, check that the model suits them, and forecast their last run."""
    if steps is not None:
        count(steps, "--steps", 1, _MOST_STEPS)
    source = model.source or Source([])
    series = _matched(_read(data, model, source, options), model, source)
    check_step(series, source)
    notes = list(series.notes)
    if _are_named(series.names) and _are_named(source.names) and series.names != source.names:
        notes.append(f"The model is of {', '.join(source.names)}, and was given {', '.join(series.names)}.")
    if series.trials:
        notes.append(f"The forecast continues the last trial, {series.trials[-1].name}.")

    inputs = None
    if model.drive:
        future = _future_inputs(series, model.drive.is_parameter, steps)
        inputs = inputs_through(series, future)
        steps = len(future)
        for channel in np.flatnonzero(model.drive.scaling.far_outside(future, _SLIGHTLY_OUTSIDE).any(axis=0)).tolist():
            notes.append(
                f"The input {series.input_names[channel]} leaves its training range of "
                f"{model.drive.scaling.range_of(channel)}, beyond which the band was not tested."
            )
    elif series.input_names:
        notes.append("The model makes no use of inputs, since they did not help to predict its data.")
        steps = steps or len(series.future_rows)
    with naming_rows(series):
        history = series.values[last_run(series)]
        columns, band_notes = _with_band(model._given(past_of(series)), history, steps or DEFAULT_STEPS, inputs)
    check_spread(series, model)
    notes += band_notes + check_behaviour(series, model)
    table = forecast_table(series, *columns)
    return Continuation(table.assign(time=series.time_labels_after(len(table))), notes)
