"""The array types and argument checks that the numerical packages share."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Seed: TypeAlias = int | np.random.SeedSequence | np.random.Generator

MAX_ELEMENTS = 2**31


def finite(values: ArrayLike, name: str) -> Array:
    """Return `values` as a contiguous float64 array, or say where the first NaN or infinity is."""
    if np.iscomplexobj(values):
        raise ValueError(f"{name} must be real, not complex")
    array = np.asarray(values, dtype=np.float64, order="C")
    if not np.isfinite(array).all():
        index = tuple(int(i) for i in np.argwhere(~np.isfinite(array))[0])
        raise ValueError(f"{name} must be finite, but holds {array[index]} at index {list(index)}")
    return array


def columns(values: ArrayLike, name: str) -> Array:
    """Return a finite series as (steps, channels); a flat one is a single channel."""
    array = finite(values, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (steps,) or (steps, channels), not {array.shape}")
    return array[:, None] if array.ndim == 1 else array


def count(value: int, name: str, least: int = 1, most: float = math.inf) -> int:
    """Return `value` if it is a whole number in the range, or name the range."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    if value > most:
        raise ValueError(f"{name} is {value:,}, above the limit of {most:,}")
    return int(value)


def allocate(name: str, *shape: int) -> Array:
    """Return an empty array for a result, refusing one above 16 GiB before any work is done."""
    count(math.prod(shape), f"the number of values in {name}", 0, MAX_ELEMENTS)
    return np.empty(shape)


def frozen(array: Array) -> Array:
    """Return a read-only copy, so that later edits to the caller's array change nothing."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
