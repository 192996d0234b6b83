"""Simple forecasts that are given the known inputs, as the networks are.

They work on standardised rows that hold a sample and, beside it, the inputs of the next sample.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.baselines import newest_first
from echodyn.forecasting.drive import held
from echodyn.forecasting.gaps import bridged_runs, is_present, present
from echodyn.forecasting.past import Past
from echodyn.readouts.ridge import LeastSquares

_MOST_WEIGHTS = 160
_ROWS_PER_WEIGHT = 8
_LONGEST_FIT = 20_000
_MOST_CASES = 4000
_RIDGE = 1e-10
# An unstable model is stopped here, in standard deviations, before it overflows.
_LARGEST_VALUE = 1e6


def paired(values: Array, inputs: Array) -> Array:
    """Each sample (steps, channels) but the last, beside the inputs of the next."""
    return np.hstack([values[:-1], inputs[1:]])


@dataclass(frozen=True, eq=False)
class DrivenLinear:
    """The next sample as a constant plus a linear function of the last `window` rows, newest first (an ARX model)."""

    window: int
    weights: Array

    @classmethod
    def fit(cls, rows: Array, channels: int, longest: int) -> "DrivenLinear":
        """Double the window for as long as the data allow, and keep the one that Akaike's criterion prefers."""
        rows = rows[-_LONGEST_FIT:]
        width = rows.shape[1]
        most = max(min(longest, min(_MOST_WEIGHTS, len(present(rows)) // _ROWS_PER_WEIGHT) // width), 1)
        table = present(newest_first(rows, most + 1))
        scored = []
        for window in np.unique(np.geomspace(1, most, 1 + int(np.log2(most))).round().astype(int)).tolist():
            features = np.column_stack([np.ones(len(table)), table[:, width : width * (1 + window)]])
            problem = LeastSquares.from_blocks([(features, table[:, :channels])])
            weights = problem.solve(_RIDGE)
            criterion = len(table) * np.log(problem.residual(weights) ** 2 + _RIDGE) + 2 * len(weights)
            scored.append((criterion, cls(window, weights)))
        return min(scored, key=lambda pair: pair[0])[1]

    def next_samples(self, windows: Array) -> Array:
        """What follows windows (runs, values), as (runs, 1, channels)."""
        return np.clip(self.weights[0] + windows @ self.weights[1:], -_LARGEST_VALUE, _LARGEST_VALUE)[:, None]


@dataclass(frozen=True, eq=False)
class DrivenAnalogues:
    """A few steps of what followed the most similar window of values and inputs, again and again.

    A model file has none of the cases.

    Attributes
    ----------
    windows : (cases, window × width), newest row first
    sequels : (cases, steps, channels)
    """

    window: int
    windows: Array = field(default_factory=lambda: np.zeros((0, 0)))
    sequels: Array = field(default_factory=lambda: np.zeros((0, 0, 0)))

    @classmethod
    def fit(cls, rows: Array, channels: int, window: int) -> "DrivenAnalogues":
        steps = max(window // 2, 1)
        table = newest_first(rows[-_LONGEST_FIT:], window + steps)
        table = table[is_present(table)][-_MOST_CASES:].astype(np.float32)
        sequels, windows = np.hsplit(table, [steps * rows.shape[1]])
        return cls(window, windows, sequels.reshape(len(table), steps, -1)[:, ::-1, :channels])

    def next_samples(self, windows: Array) -> Array:
        """What follows windows (runs, values), as (runs, steps, channels)."""
        closeness = windows.astype(np.float32) @ self.windows.T
        closeness -= np.einsum("ij,ij->i", self.windows, self.windows) / 2
        return self.sequels[closeness.argmax(axis=1)]


@dataclass(frozen=True, eq=False)
class DrivenPart:
    """A part of a blend that reads known inputs. `centre` and `scale` are those of the values, then of the inputs."""

    name: str
    model: DrivenLinear | DrivenAnalogues
    centre: Array
    scale: Array

    @property
    def memory(self) -> int:
        return self.model.window

    @property
    def needs_past(self) -> bool:
        return isinstance(self.model, DrivenAnalogues)

    def given(self, past: Past) -> "DrivenPart":
        """The part with its analogues, if it has any, taken from a record."""
        if not self.needs_past:
            return self
        assert past.inputs is not None
        rows = (paired(past.values, past.inputs) - self.centre) / self.scale
        return replace(self, model=DrivenAnalogues.fit(rows, past.values.shape[1], self.model.window))

    def forecast_many(self, histories: Array, steps: int, inputs: Array) -> Array:
        """Continue histories (runs, samples, channels), given inputs for their samples and the steps that follow."""
        runs, samples, channels = histories.shape
        window = self.model.window
        rows = np.zeros((runs, window + steps, len(self.centre)))
        rows[:, :window, :channels] = bridged_runs(histories)[:, -window:]
        rows[:, :, channels:] = held(inputs, samples + steps + 1)[:, samples - window + 1 :]
        rows = (rows - self.centre) / self.scale
        done = 0
        while done < steps:
            latest = rows[:, done : done + window][:, ::-1].reshape(runs, -1)
            following = self.model.next_samples(latest)[:, : steps - done]
            rows[:, window + done : window + done + following.shape[1], :channels] = following
            done += following.shape[1]
        return (rows * self.scale + self.centre)[:, window:, :channels]
