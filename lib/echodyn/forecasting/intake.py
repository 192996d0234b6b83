"""From a history as a user gives it to what a forecaster's networks read."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from echodyn.arrays import Array, count
from echodyn.forecasting.blend import Blend
from echodyn.forecasting.coarsening import coarsen
from echodyn.forecasting.drive import Drive, lined_up
from echodyn.forecasting.gaps import bridged_runs
from echodyn.forecasting.histories import as_batch, check_range
from echodyn.forecasting.records import Record, in_order, names_of
from echodyn.forecasting.scaling import Scaling
from echodyn.forecasting.source import Source


@dataclass(frozen=True, eq=False)
class History:
    """A checked history: as it was given, and as a batch (runs, samples, channels).

    Any known `inputs` are (runs, samples + steps, inputs), for the history and the forecast.
    """

    record: Record
    batch: Array
    inputs: Array | None

    @property
    def was_batch(self) -> bool:
        return self.record.values.ndim == 3


@dataclass(frozen=True, eq=False)
class Intake:
    """The parts of a `Forecaster` that say how it takes a history in. They have the same names there."""

    channels: int
    history_steps: int
    scaling: Scaling
    differenced: bool
    whole_history: bool
    stride: int
    blend: Blend | None
    drive: Drive | None
    source: Source

    def checked(self, history: Any, steps: int, inputs: Any) -> History:
        """Accept a history, and the inputs of a forecast of so many steps from it; or say what is wrong."""
        count(steps, "steps", 0)
        if self.drive and inputs is None:
            raise ValueError(f"the model also reads {self.drive.channels} known input(s); give them as `inputs`")
        if inputs is not None and not self.drive:
            raise ValueError("the model has no known inputs, so leave `inputs` out")
        inputs = in_order(inputs, self.source.input_names)
        record = Record.of(in_order(history, self.source.names), inputs, "the history")
        batch = as_batch(record.values, self.channels, self.history_steps)
        samples = batch.shape[1]
        # Older samples are forgotten by the time that the forecast starts.
        for recent in batch[:, -self.history_steps :]:
            cleaned = recent if self.blend is None else self.blend.cleaned(recent)
            check_range(self.modelled(cleaned), self.scaling, samples, self.stride, self.differenced)
        if self.drive is None or record.inputs is None:
            return History(record, batch, None)
        names = names_of(inputs) or self.source.input_names or None
        given = lined_up(record.inputs, self.drive.channels, batch, steps, names)
        self.drive.check_range(given, samples - self.history_steps, names)
        return History(record, batch, given)

    def modelled(self, series: Array) -> Array:
        """The means of a series' blocks, or their increments, still in the data's units."""
        if self.stride > 1:
            series = coarsen(series[:, None], self.stride)[:, 0] if series.ndim == 1 else coarsen(series, self.stride)
        time_axis = 1 if series.ndim == 3 else 0
        return np.diff(series, axis=time_axis) if self.differenced else series

    def readings(self, histories: Array, steps: int, inputs: Array | None) -> tuple[Array, Array | None]:
        """What the networks read of a batch of histories, and the known inputs that they get in the next steps."""
        samples = histories.shape[1]
        first = 0 if self.whole_history else max(samples - self.history_steps, 0)
        read = self.scaling.encode(self.modelled(bridged_runs(histories[:, first:])))
        if self.drive is None or inputs is None:
            return read, None
        given = self.drive.leading(inputs[:, first:], samples - first + steps)
        beside, ahead = np.split(given, [samples - first], axis=1)
        return np.concatenate([read, beside], axis=2), ahead
