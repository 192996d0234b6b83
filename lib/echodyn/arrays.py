"""The array types and argument checks that the numerical packages share."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Seed: TypeAlias = int | np.random.SeedSequence | np.random.Generator

# 16 GiB of doubles.
MAX_ELEMENTS = 2**31


def _has_mask(values: Any) -> bool:
    parts = values if isinstance(values, list | tuple) else [values]
    return any(isinstance(part, np.ma.MaskedArray) for part in parts)


def floats(values: ArrayLike, name: str) -> Array:
    """Return `values` as a float64 array, in which integers cannot overflow and masked entries are NaN."""
    if type(values) is np.ndarray and values.dtype == np.float64:  # The checks below would outlast a short run.
        return values
    if np.iscomplexobj(values):
        raise ValueError(f"{name} must be real, not complex")
    if _has_mask(values):
        return np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)
    return np.asarray(values, dtype=np.float64)


def finite(values: ArrayLike, name: str) -> Array:
    """Return `values` as a contiguous float64 array, or say where the first NaN, infinity or masked entry is."""
    array = np.asarray(floats(values, name), order="C")
    if not np.isfinite(array).all():
        index = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
        is_masked = _has_mask(values) and np.ma.getmaskarray(np.ma.asarray(values))[index]
        found = "a masked value" if is_masked else array[index]
        place = f" at index {list(index)}" if index else ""
        raise ValueError(f"{name} must be finite, but holds {found}{place}")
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


def positions(values: ArrayLike, name: str, least: int, most: int) -> Array:
    """Return a flat array of positions in a series. None counts from the end, as a negative index would."""
    array = np.asarray(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu") or np.ma.is_masked(values):
        raise ValueError(f"{name} must be a flat list of whole numbers")
    outside = array[(array < least) | (array > most)]
    if outside.size:
        raise ValueError(f"{name} must lie between {least:,} and {most:,}, but one is {outside[0]:,}")
    return array.astype(np.intp)


def positive(value: float, name: str) -> float:
    """Return `value` if it is a finite number above 0."""
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value}")
    return float(value)


def non_negative(value: float, name: str) -> float:
    """Return `value` if it is a finite number of at least 0."""
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be a finite number of at least 0, not {value}")
    return float(value)


def allocate(name: str, *shape: int) -> Array:
    """Return an empty array for a result, refusing one above 16 GiB before any work is done."""
    count(math.prod(map(int, shape)), f"the number of values in {name}", 0, MAX_ELEMENTS)
    return np.empty(shape)


def frozen(array: Array) -> Array:
    """Return a read-only copy, so that later edits to the caller's array change nothing."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
