"""The weights and data that every contender receives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Tasks: TypeAlias = dict[str, Callable[[], Any]]

RIDGE = 1e-6
WASHOUT = 200
FIT_STEPS = 20_000
RUN_STEPS = 5_000
BATCH_STEPS = 1_000
STARTS = 32
EXPONENTS = 10
LYAPUNOV_STEPS = 2_000
# A forecast is valid until it errs by so many of the series' standard deviations.
VALID_ERROR = 0.4


@dataclass(frozen=True)
class Problem:
    """A trained network, a series (steps, 1), and states (STARTS, size) to forecast from."""

    A: Any
    C: Array
    b: Array
    leak: float
    W: Array
    series: Array
    states: Array

    @property
    def size(self) -> int:
        return len(self.b)

    @property
    def is_dense(self) -> bool:
        return isinstance(self.A, np.ndarray)
