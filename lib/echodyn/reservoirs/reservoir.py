"""The reservoir: the fixed, untrained part of an echo state network."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count, finite, frozen
from echodyn.reservoirs import runner
from echodyn.reservoirs.layout import ACTIVATIONS, Layout, arrange


@dataclass(frozen=True, eq=False, init=False)
class Reservoir:
    """The reservoir map x ← (1 − leak)·x + leak·σ(Ax + Cz + b) (eq. 1.2, with a leak rate).

    It holds no state: every run starts where the call says, or at zero.

    Parameters
    ----------
    A : (size, size) NumPy array or SciPy sparse array
    C : (size, channels) array, or (size,) for one input channel
    b : (size,) array; zero by default
    leak : in (0, 1]
    activation : σ; "identity" makes a linear reservoir

    Examples
    --------
    >>> Reservoir([[0.5]], [1.0], activation="identity").drive([1.0, 0.0, 0.0])[:, 0].tolist()
    [1.0, 0.5, 0.25]
    """

    A: Any
    C: Array
    b: Array
    leak: float
    activation: str

    def __init__(
        self,
        A: Any,
        C: ArrayLike,
        b: ArrayLike | None = None,
        leak: float = 1.0,
        activation: Literal["tanh", "relu", "identity"] | str = "tanh",
    ) -> None:
        if hasattr(A, "tocsr"):
            A = A.tocsr(copy=True)
            A.check_format()
            A.data = frozen(finite(A.data, "A"))
        else:
            A = frozen(finite(A, "A"))
        C = frozen(columns(C, "C"))
        b = frozen(np.zeros(len(C)) if b is None else finite(b, "b"))
        if C.size == 0 or A.shape != (len(C), len(C)) or b.shape != (len(C),):
            raise ValueError(f"A, C and b must have shapes (N, N), (N, d), (N,), not {A.shape}, {C.shape}, {b.shape}")
        if not 0 < leak <= 1:
            raise ValueError(f"leak must lie in (0, 1], not {leak}")
        if activation not in ACTIVATIONS:
            raise ValueError(f"activation must be one of {', '.join(ACTIVATIONS)}, not {activation!r}")
        vars(self).update(A=A, C=C, b=b, leak=float(leak), activation=activation)

    @property
    def size(self) -> int:
        """The number of neurons, N."""
        return len(self.b)

    @property
    def channels(self) -> int:
        """The number of inputs, d."""
        return self.C.shape[1]

    @cached_property
    def layout(self) -> Layout:
        return arrange(self.A, self.C, self.b, self.leak, self.activation)

    def check_states(self, states: ArrayLike) -> Array:
        """Return one state (size,) or a batch (runs, size) as an array, or say what is wrong with it."""
        array = finite(states, "the state")
        if array.ndim not in (1, 2) or array.shape[-1] != self.size:
            raise ValueError(f"the state must have shape ({self.size},) or (runs, {self.size}), not {array.shape}")
        return array

    def check_inputs(self, inputs: ArrayLike) -> Array:
        """Return inputs as (steps, channels) or (runs, steps, channels), or say what is wrong with them."""
        array = finite(inputs, "inputs")
        shaped = array[:, None] if array.ndim == 1 else array
        if shaped.ndim not in (2, 3) or shaped.shape[-1] != self.channels:
            d = self.channels
            raise ValueError(f"inputs must have shape (steps, {d}) or (runs, steps, {d}), not {array.shape}")
        return shaped

    def open_loop(
        self, inputs: ArrayLike, start: ArrayLike | None, record: bool, readout: Array = runner.NO_READOUT
    ) -> runner.Outcome:
        """The run behind `drive`, `final_state` and `ESN.predict`."""
        series = self.check_inputs(inputs)
        starts = self.check_states(np.zeros(self.size) if start is None else start)
        if series.ndim == 3 and starts.ndim == 2 and len(series) != len(starts):
            raise ValueError(f"there are {len(series)} input series but {len(starts)} starts")
        batch = series.shape[:-2] or starts.shape[:-1]
        runs = batch[0] if batch else 1
        series = np.broadcast_to(series, (runs, *series.shape[-2:]))
        starts = np.broadcast_to(starts, (runs, self.size))
        outcome = runner.advance(self.layout, readout, starts, series, series.shape[1], record)
        return outcome if batch else runner.Outcome(*(part[0] for part in outcome))

    def __call__(self, state: Array, value: ArrayLike) -> Array:
        """The reservoir map F(x, z), for states with any leading axes and one input."""
        states = np.reshape(state, (-1, np.shape(state)[-1]))
        return self.final_state(np.reshape(value, (1, -1)), states).reshape(np.shape(state))

    def drive(self, inputs: ArrayLike, start: ArrayLike | None = None) -> Array:
        """The states under `inputs`; row k is the state that has read ``inputs[k]``.

        Parameters
        ----------
        inputs : (steps,), (steps, channels), or (runs, steps, channels) for many series
        start : (size,), or (runs, size) for many starts

        Returns
        -------
        (steps, size), or (runs, steps, size)
        """
        return self.open_loop(inputs, start, record=True).states

    def final_state(self, inputs: ArrayLike, start: ArrayLike | None = None) -> Array:
        """The last row of `drive`, without storing the others."""
        return self.open_loop(inputs, start, record=False).final

    def blocks(self, inputs: ArrayLike, washout: int = 0, rows: int = 2048) -> Iterator[Array]:
        """The rows of ``drive(inputs)[washout:]``, a block at a time, so that memory stays bounded."""
        series = columns(inputs, "inputs")
        state = self.final_state(series[: count(washout, "washout", 0)])
        for first in range(washout, len(series), count(rows, "rows")):
            state, states, _ = self.open_loop(series[first : first + rows], state, record=True)
            yield states

    def states_at(self, inputs: ArrayLike, lengths: ArrayLike) -> Array:
        """For each n in the increasing `lengths`, the state that has read ``inputs[:n]``: (len(lengths), size)."""
        series, edges = columns(inputs, "inputs"), np.append(0, lengths)
        if edges.dtype.kind not in "iu" or (np.diff(edges) < 0).any() or edges[-1] > len(series):
            raise ValueError(f"lengths must be whole numbers that increase from 0 to at most {len(series)}")
        states = np.zeros((len(edges), self.size))
        for i in range(1, len(edges)):
            states[i] = self.final_state(series[edges[i - 1] : edges[i]], states[i - 1])
        return states[1:]

    def driven_by(self, inputs: ArrayLike) -> "DrivenReservoir":
        """The reservoir as a map under these inputs; its Lyapunov spectrum is the conditional one."""
        return DrivenReservoir(self, self.check_inputs(columns(inputs, "inputs")))


@dataclass(frozen=True, eq=False)
class DrivenReservoir:
    """A reservoir with its input series, for `lyapunov_spectrum`."""

    reservoir: Reservoir
    inputs: Array

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state and its tangent vectors through ``inputs[time : time + steps]``."""
        if count(time, "time", 0) + count(steps, "steps", 0) > len(self.inputs):
            raise ValueError(f"the steps and the transient together exceed the {len(self.inputs)} inputs")
        state, inputs = self.reservoir.check_states(state), self.inputs[time : time + steps]
        return runner.push(self.reservoir.layout, runner.NO_READOUT, state, vectors, inputs, steps)
