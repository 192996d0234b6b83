"""The index of a pandas object: where its rows lie in time, and how it goes on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from echodyn.arrays import Array
from echodyn.reading.limits import check_steps
from echodyn.reading.timeline import Sampling, find_sampling
from echodyn.reading.times import Times


def _times(index: pd.Index) -> Times | None:
    if isinstance(index, pd.DatetimeIndex):
        return Times(index)
    if isinstance(index, pd.PeriodIndex):
        return Times(index.asi8.astype(float), "unit of time")
    if isinstance(index, pd.TimedeltaIndex):
        return Times(index.total_seconds().to_numpy(), "second")
    return Times(index.to_numpy(float), "unit of time") if index.dtype.kind in "iuf" else None


def _sampling(index: pd.Index) -> Sampling | None:
    times = _times(index)
    if times is None or len(index) < 2 or index.hasnans:
        return None
    try:
        return find_sampling(times, np.arange(len(index)))
    except ValueError:
        return None


@dataclass(frozen=True, eq=False)
class Indexed:
    """A pandas object. `sampling` is None if its index is not of evenly spaced times; then its rows are counted."""

    data: Any
    sampling: Sampling | None

    @classmethod
    def of(cls, data: Any) -> "Indexed":
        return cls(data, _sampling(data.index))

    def on_grid(self, rows: Array) -> Array:
        """The rows that go with the object's, oldest first, and with NaN for the times that its index skips."""
        if self.sampling is None:
            return rows[: len(self.data)]
        grid = self.sampling.grid
        check_steps(grid.slots[-1])
        spaced = np.full((grid.slots[-1] + 1, *rows.shape[1:]), np.nan)
        spaced[grid.slots] = rows[grid.order]
        return spaced

    def check_inputs(self, inputs: Any) -> None:
        """Refuse a pandas object of inputs whose rows are for other times than the series'."""
        shared = min(len(inputs), len(self.data))
        if not inputs.index[:shared].equals(self.data.index[:shared]):
            raise ValueError(
                f"the index of the inputs, which starts at {inputs.index[0]}, must begin with that of the series, "
                f"which starts at {self.data.index[0]}"
            )

    def index_after(self, steps: int) -> pd.Index:
        """The index of the next rows, of the same kind."""
        index = self.data.index
        if self.sampling is None:
            return pd.RangeIndex(len(index), len(index) + steps)
        last = index[self.sampling.grid.order[-1]]
        ahead = np.arange(1, steps + 1)
        if isinstance(index, pd.DatetimeIndex):
            times = self.sampling.ending_at(last).after(steps)
        elif isinstance(index, pd.TimedeltaIndex):
            times = last + pd.to_timedelta(self.sampling.dt * ahead, unit="s")
        elif index.dtype.kind == "f":
            times = self.sampling.ending_at(last).after(steps)
        else:
            times = last + round(self.sampling.dt) * ahead
        return pd.Index(times, name=index.name)

    def continued(self, values: Array) -> Any:
        """Values (steps,) or (steps, channels) that follow the object's, as one of its kind."""
        index = self.index_after(len(values))
        if self.data.ndim == 1:
            return pd.Series(values, index, name=self.data.name)
        return pd.DataFrame(values, index, self.data.columns)
