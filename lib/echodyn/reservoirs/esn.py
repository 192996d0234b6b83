"""The echo state network: a reservoir with a linear readout."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, count, finite, frozen
from echodyn.reservoirs import runner
from echodyn.reservoirs.layout import pad_rows
from echodyn.reservoirs.reservoir import Reservoir


@dataclass(frozen=True, eq=False)
class ESN:
    """A reservoir and its readout y = Wᵀx, usually made by `train`.

    Fed its own output, it is the autonomous map ψ of eq. 1.5, which `fixed_point` and `lyapunov_spectrum`
    accept. Methods that take a state (size,) also take a batch (runs, size), and then return a leading axis
    of runs; each run gives the same bits as it would alone.

    Parameters
    ----------
    reservoir : Reservoir
    W : (size, outputs), or (size,), in which case outputs have no last axis
    """

    reservoir: Reservoir
    W: Array

    def __post_init__(self) -> None:
        W, size = frozen(finite(self.W, "W")), self.reservoir.size
        if W.ndim not in (1, 2) or len(W) != size:
            raise ValueError(f"W must have shape ({size},) or ({size}, outputs), not {W.shape}")
        vars(self)["W"] = W

    @cached_property
    def _readout(self) -> Array:
        return pad_rows(self.W.reshape(len(self.W), -1))

    @property
    def _feedback(self) -> Array:
        outputs, inputs = len(self._readout), self.reservoir.channels
        if outputs != inputs:
            raise ValueError(f"a closed loop needs as many outputs as inputs, not {outputs} and {inputs}")
        return self._readout

    def _shaped(self, outputs: Array) -> Array:
        return outputs[..., 0] if self.W.ndim == 1 else outputs

    def closed_loop(self, state: ArrayLike, steps: int, record: bool) -> runner.Outcome:
        """The run behind `forecast`, `free_run` and `step`."""
        starts, steps = self.reservoir.check_states(state), count(steps, "steps", 0)
        outcome = runner.advance(self.reservoir.layout, self._feedback, np.atleast_2d(starts), None, steps, record)
        return outcome if starts.ndim == 2 else runner.Outcome(*(part[0] for part in outcome))

    def predict(self, inputs: ArrayLike, start: ArrayLike | None = None) -> Array:
        """The output after each input, in open loop: (steps, outputs). Arguments are as in `Reservoir.drive`."""
        return self._shaped(self.reservoir.open_loop(inputs, start, False, self._readout).outputs[..., 1:, :])

    def forecast(self, state: ArrayLike, steps: int) -> Array:
        """The next `steps` values of the series that `state` has read: (steps, outputs)."""
        return self._shaped(self.closed_loop(state, steps, record=False).outputs[..., :-1, :])

    def free_run(self, state: ArrayLike, steps: int) -> Array:
        """The states ψ(x), ψ²(x), …: (steps, size)."""
        return self.closed_loop(state, steps, record=True).states

    def step(self, state: ArrayLike, steps: int = 1) -> Array:
        """The state after `steps` applications of ψ."""
        return self.closed_loop(state, steps, record=False).final

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state, and the columns of `vectors` (size, k) by the Jacobians along its orbit."""
        state = self.reservoir.check_states(state)
        return runner.push(self.reservoir.layout, self._feedback, state, vectors, None, steps)

    def jacobian(self, state: Array) -> Array:
        """The closed-loop Jacobian (1 − a)I + a·diag(σ′)(A + CWᵀ): (size, size)."""
        return self.push(state, np.eye(self.reservoir.size), 1)[1]
