"""How time averages fluctuate: the central limit theorems 5.3.8 and 6.3.8."""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, count, finite


def scaled_sums(series: ArrayLike, length: int, mean: float | None = None) -> Array:
    """(S_ℓ − ℓ·mean)/√ℓ for consecutive stretches of ℓ = `length` samples; `mean` defaults to the series' own.

    Under a central limit theorem they become normal, with a spread β that no longer depends on ℓ.
    """
    values = finite(series, "series")
    if values.ndim != 1:
        raise ValueError(f"series must have shape (steps,), not {values.shape}")
    stretches = len(values) // count(length, "length", 1, len(values))
    sums = values[: stretches * length].reshape(stretches, length).sum(axis=1)
    return (sums - length * (values.mean() if mean is None else mean)) / np.sqrt(length)
