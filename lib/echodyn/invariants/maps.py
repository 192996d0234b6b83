"""What the invariants need of a dynamical system."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from echodyn.arrays import Array


class Differentiable(Protocol):
    """A map with a Jacobian."""

    def step(self, state: Array, /) -> Array: ...

    def jacobian(self, state: Array, /) -> Array: ...


class Tangent(Protocol):
    """A map that carries tangent vectors along an orbit. `time` counts the steps already taken."""

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]: ...


@dataclass(frozen=True)
class Map:
    """Any map, given as two functions of the state, for `fixed_point` and `lyapunov_spectrum`."""

    step: Callable[[Array], Array]
    jacobian: Callable[[Array], Array]

    def push(self, state: Array, vectors: Array, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state, and the columns of `vectors` by the Jacobians along its orbit."""
        for _ in range(steps):
            state, vectors = self.step(state), self.jacobian(state) @ vectors
        return state, vectors
