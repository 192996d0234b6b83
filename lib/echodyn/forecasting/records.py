"""From what users pass as a series, be it an array, a pandas object or a list of trials, to arrays with gaps."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from echodyn.arrays import Array, count, floats
from echodyn.forecasting.drive import lined_up
from echodyn.forecasting.histories import shaped_like
from echodyn.readouts.trials import for_each_trial, holds_trials

if TYPE_CHECKING:
    from echodyn.reading.indexes import Indexed

# A list of equal lists is a table if they are no longer than this, or than the washout.
_WIDEST_ROW = 20


def is_pandas(data: Any) -> bool:
    return hasattr(data, "iloc")


def names_of(data: Any) -> list[str]:
    """The names of a pandas object's columns, if it has any."""
    names = list(data.columns if data.ndim == 2 else [data.name]) if is_pandas(data) else []
    return names if all(isinstance(name, str) for name in names) else []


def in_order(data: Any, names: list[str]) -> Any:
    """The columns of a data frame that have these names, if it has them all; otherwise the data as they are."""
    has_all = names and is_pandas(data) and data.ndim == 2 and set(names) <= set(data.columns)
    return data[names] if has_all else data


@dataclass(frozen=True, eq=False)
class Record:
    """A series with its inputs. If it was a pandas object, `indexed` has its index, whose gaps the arrays now have."""

    values: Array
    inputs: Array | None
    indexed: "Indexed | None" = None

    @classmethod
    def of(cls, series: Any, inputs: Any, name: str) -> "Record":
        values = floats(series, name)
        table = None if inputs is None else floats(inputs, "inputs")
        if not is_pandas(series):
            return cls(values, table)
        from echodyn.reading.indexes import Indexed  # Only those who use pandas wait for it to load.

        indexed = Indexed.of(series)
        if is_pandas(inputs):
            indexed.check_inputs(inputs)
        if table is not None and table.ndim and len(table) >= len(values):
            table = np.concatenate([indexed.on_grid(table), table[len(values) :]])
        return cls(indexed.on_grid(values), table, indexed)

    def continued(self, forecasts: Array) -> Any:
        """Forecasts (runs, steps, channels) in the form that the series had."""
        shaped = shaped_like(self.values, forecasts)
        return self.indexed.continued(shaped) if self.indexed else shaped


def _training_record(series: Any, inputs: Any) -> Record:
    record = Record.of(series, inputs, "the series")
    values, table = record.values, record.inputs
    if values.ndim not in (1, 2) or not values.size:
        raise ValueError(f"the series must have shape (steps,) or (steps, channels), not {values.shape}")
    if table is None:
        return record
    # A flat array is a column, unless it is far too short for that: then it is one sample of several parameters.
    is_column = table.ndim == 1 and len(table) > min(_WIDEST_ROW, len(values) - 1)
    channels = 1 if is_column or not table.ndim else table.shape[-1]
    if table.shape == (1,):
        table = table[0]
    if (is_column or table.ndim == 2) and len(table) > len(values):
        raise ValueError(f"the series has {len(values)} rows but its inputs have {len(table)}")
    lined = lined_up(table, channels, values.reshape(1, len(values), -1), 0, names_of(inputs) or None)
    return Record(values, lined[0])


def _with_gaps_between(parts: list[Array]) -> Array:
    gap = np.full((1, *parts[0].shape[1:]), np.nan)
    return np.concatenate([piece for part in parts for piece in (gap, part)][1:])


def training_data(series: Any, inputs: Any, washout: int) -> tuple[Record, list[str], list[str]]:
    """One record, with a gap between each trial and the next; and the names of its values and of its inputs."""
    widest = min(len(series), max(washout, _WIDEST_ROW)) if isinstance(series, list | tuple) else 0
    if not holds_trials(series, widest):
        return _training_record(series, inputs), names_of(series), names_of(inputs)
    each_input = for_each_trial(inputs, "inputs", count(len(series), "the number of trials"))
    names, input_names = names_of(series[0]), names_of(each_input[0])
    trials: list[Record] = []
    for index, (values, given) in enumerate(zip(series, each_input, strict=True)):
        try:
            trials.append(_training_record(in_order(values, names), in_order(given, input_names)))
            widths = [(each.values.shape[1:], np.shape(each.inputs)[1:]) for each in (trials[0], trials[-1])]  # type: ignore[arg-type]
            if widths[0] != widths[1]:
                raise ValueError("the series or its inputs have other columns than in trial 0")
        except ValueError as error:
            raise ValueError(f"in trial {index}, {error}") from None
    tables = [trial.inputs for trial in trials if trial.inputs is not None]
    joined = _with_gaps_between([trial.values for trial in trials])
    return Record(joined, _with_gaps_between(tables) if tables else None), names, input_names
