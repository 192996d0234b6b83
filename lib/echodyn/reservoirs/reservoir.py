"""The reservoir: the fixed, untrained part of an echo state network."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count, finite, floats, frozen, positions
from echodyn.reservoirs._engine import runner
from echodyn.reservoirs._engine.layout import ACTIVATIONS, Layout, arrange


@dataclass(frozen=True, eq=False, init=False)
class Reservoir:
    """The reservoir map x ← (1 − leak)·x + leak·σ(Ax + Cz + b) (eq. 1.2, with a leak rate).

    It holds no state: every run starts where the call says, or at zero.

    Parameters
    ----------
    A : (size, size) array or SciPy sparse array
        The weights between neurons.
    C : (size, channels) or (size,) array
        The input weights; flat for one input channel.
    b : (size,) array, optional
        The biases; zero by default.
    leak : float
        The leak rate, in (0, 1].
    activation : {"tanh", "relu", "identity"}
        The function σ. The identity makes a linear reservoir.

    References
    ----------
    H. Jaeger, M. Lukoševičius, D. Popovici and U. Siewert, "Optimization and applications of echo state networks with
    leaky-integrator neurons", Neural Networks 20 (2007), 335–352.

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
            A.check_format()  # The kernels trust its indices.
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

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the weights alone. Copies of the compiled update's arrays would be unaligned, and maybe read-only."""
        return type(self), (self.A, self.C, self.b, self.leak, self.activation)

    @property
    def size(self) -> int:
        """The number of neurons, N."""
        return len(self.b)

    @property
    def channels(self) -> int:
        """The number of inputs, d."""
        return self.C.shape[1]

    @cached_property
    def _layout(self) -> Layout:
        return arrange(self.A, self.C, self.b, self.leak, self.activation)

    def __call__(self, state: Array, value: ArrayLike) -> Array:
        """Apply the reservoir map F(x, z) once.

        Parameters
        ----------
        state : (..., size) array
            States x, with any leading axes.
        value : float or (channels,) array
            One input z.

        Returns
        -------
        (..., size) array
            The next states.
        """
        states = np.atleast_1d(floats(state, "the state"))
        one_step = floats(value, "the input").reshape(1, -1)
        return self.final_state(one_step, states.reshape(-1, states.shape[-1])).reshape(states.shape)

    def drive(self, inputs: ArrayLike, start: ArrayLike | None = None) -> Array:
        """Record the states while the reservoir reads a series.

        Parameters
        ----------
        inputs : (steps,), (steps, channels) or (runs, steps, channels) array
            The series, or a batch of them.
        start : (size,) or (runs, size) array, optional
            The state to start from, or a batch of them; zero by default.

        Returns
        -------
        (steps, size) or (runs, steps, size) array
            Row k is the state that has read ``inputs[k]``.
        """
        return self._open_loop(inputs, start, record=True).states

    def final_state(self, inputs: ArrayLike, start: ArrayLike | None = None) -> Array:
        """Read a series, and keep only the last state.

        Parameters
        ----------
        inputs : (steps,), (steps, channels) or (runs, steps, channels) array
            The series, or a batch of them.
        start : (size,) or (runs, size) array, optional
            The state to start from, or a batch of them; zero by default.

        Returns
        -------
        (size,) or (runs, size) array
            The last row of `drive`.
        """
        return self._open_loop(inputs, start, record=False).final

    def blocks(self, inputs: ArrayLike, washout: int = 0, rows: int = 2048) -> Iterator[Array]:
        """Give the states of a long series a block at a time, so that memory stays bounded.

        Parameters
        ----------
        inputs : (steps,) or (steps, channels) array
            The series.
        washout : int
            The number of first states to leave out.
        rows : int
            The number of states in each block but the last.

        Yields
        ------
        (rows, size) array
            The next rows of ``drive(inputs)[washout:]``.
        """
        series = columns(inputs, "inputs")
        firsts = range(count(washout, "washout", 0), len(series), count(rows, "rows"))
        # A short washout is read with the first block, which saves a call for each of many short trials.
        read = 0 if washout <= rows and firsts else washout
        state = None if read == 0 else self.final_state(series[:read])
        for first in firsts:
            outcome = self._open_loop(series[read : first + rows], state, record=True)
            yield outcome.states[first - read :]
            state = outcome.final
            read = first + rows

    def states_at(self, inputs: ArrayLike, lengths: ArrayLike) -> Array:
        """Read a series once, and keep the states at chosen places, such as the starts of a batch of forecasts.

        Parameters
        ----------
        inputs : (steps,) or (steps, channels) array
            The series.
        lengths : (runs,) array of int
            Increasing numbers of samples.

        Returns
        -------
        (runs, size) array
            For each length n, the state that has read ``inputs[:n]``.
        """
        series = columns(inputs, "inputs")
        edges = np.append(0, positions(np.ravel(lengths), "lengths", 0, len(series)))
        if (np.diff(edges) < 0).any():
            raise ValueError("lengths must increase")
        states = np.zeros((len(edges), self.size))
        for i in range(1, len(edges)):
            states[i] = self.final_state(series[edges[i - 1] : edges[i]], states[i - 1])
        return states[1:]

    def driven_by(self, inputs: ArrayLike) -> "DrivenReservoir":
        """Pair the reservoir with a series, to measure how fast it forgets its start.

        Parameters
        ----------
        inputs : (steps,) or (steps, channels) array
            The series. It must cover the spectrum's steps and its transient.

        Returns
        -------
        DrivenReservoir
            A system for `lyapunov_spectrum`, which then gives the conditional exponents.
        """
        return DrivenReservoir(self, frozen(self.check_inputs(columns(inputs, "inputs"))), runner.NO_READOUT)

    def rescaled(self, centre: ArrayLike, scale: ArrayLike) -> "Reservoir":
        """Adapt the input weights and the biases to data in other units.

        Parameters
        ----------
        centre, scale : float or (channels,) array
            For each channel, such as its mean and its standard deviation.

        Returns
        -------
        Reservoir
            One that responds to z as this one does to (z − centre)/scale.
        """
        centres = finite(centre, "centre")
        scales = finite(scale, "scale")
        if not {centres.shape, scales.shape} <= {(), (self.channels,)} or (scales <= 0).any():
            raise ValueError(f"centre and scale must be numbers or have shape ({self.channels},), with scale above 0")
        C = self.C / scales
        return replace(self, C=C, b=self.b - (C * centres).sum(axis=1))

    def check_states(self, states: ArrayLike) -> Array:
        """Raise a `ValueError` unless these are finite states of this reservoir.

        Parameters
        ----------
        states : (size,) or (runs, size) array
            One state, or a batch.

        Returns
        -------
        array
            The same, as floats.
        """
        array = finite(states, "the state")
        if array.ndim not in (1, 2) or array.shape[-1] != self.size:
            raise ValueError(f"the state must have shape ({self.size},) or (runs, {self.size}), not {array.shape}")
        return array

    def check_inputs(self, inputs: ArrayLike) -> Array:
        """Raise a `ValueError` unless these are finite inputs for this reservoir.

        Parameters
        ----------
        inputs : (steps,), (steps, channels) or (runs, steps, channels) array
            One series, or a batch.

        Returns
        -------
        (steps, channels) or (runs, steps, channels) array
            The same, as floats.
        """
        array = finite(inputs, "inputs")
        shaped = array[:, None] if array.ndim == 1 else array
        if shaped.ndim not in (2, 3) or shaped.shape[-1] != self.channels:
            d = self.channels
            raise ValueError(f"inputs must have shape (steps, {d}) or (runs, steps, {d}), not {array.shape}")
        return shaped

    def _entries(self) -> dict[str, Any]:
        """The reservoir as entries of a model file."""
        A = self.A
        is_dense = isinstance(A, np.ndarray)
        matrix = {"A": A} if is_dense else {"A_data": A.data, "A_indices": A.indices, "A_indptr": A.indptr}
        return matrix | {"C": self.C, "b": self.b, "leak": self.leak, "activation": self.activation}

    @classmethod
    def _from_entries(cls, entries: Mapping[str, Array]) -> "Reservoir":
        from scipy.sparse import csr_array

        if "A" in entries:
            A = entries["A"]
        else:
            size = len(entries["b"])
            A = csr_array((entries["A_data"], entries["A_indices"], entries["A_indptr"]), shape=(size, size))
        return cls(A, entries["C"], entries["b"], entries["leak"].item(), str(entries["activation"]))

    def _open_loop(
        self, inputs: ArrayLike, start: ArrayLike | None, record: bool, readout: Array = runner.NO_READOUT
    ) -> runner.Outcome:
        """The run behind `drive`, `final_state` and `ESN.predict`. One series or one start serves a whole batch."""
        series = self.check_inputs(inputs)
        starts = np.zeros(self.size) if start is None else self.check_states(start)
        return runner.advance(self._layout, readout, starts, series, record)


@dataclass(frozen=True, eq=False)
class DrivenReservoir:
    """A reservoir with its given inputs, for `lyapunov_spectrum`. The `feedback` fills its other channels."""

    reservoir: Reservoir
    inputs: Array
    feedback: Array

    def inputs_until(self, end: int) -> Array:
        """The inputs of the first `end` steps, if there are so many."""
        if end > len(self.inputs):
            raise ValueError(f"the steps and the transient together exceed the {len(self.inputs)} inputs")
        return self.inputs[:end]

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state and its tangent vectors through ``inputs[time : time + steps]``."""
        steps = count(steps, "steps", 0)
        inputs = self.inputs_until(count(time, "time", 0) + steps)[time:]
        start = self.reservoir.check_states(state)
        tangents = floats(vectors, "vectors")
        return runner.push(self.reservoir._layout, self.feedback, start, tangents, inputs, steps)
