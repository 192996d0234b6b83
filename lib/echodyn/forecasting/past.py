"""The record in which a forecast looks for analogues. It comes from the caller, and is never stored in a model."""

from dataclasses import dataclass, field

import numpy as np

from echodyn.arrays import Array


@dataclass(frozen=True, eq=False)
class Past:
    """Values (steps, channels), the empty steps that `joins` one trial to the next, and any known `inputs`."""

    values: Array
    joins: Array = field(default_factory=lambda: np.zeros(0, int))
    inputs: Array | None = None
