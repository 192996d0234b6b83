"""Curves in an ensemble's table: the value of `name` at x is the column ``name@x``."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from echodyn.arrays import Array


def curve(name: str, xs: Iterable[float], values: Iterable[Any]) -> dict[str, float]:
    return {f"{name}@{x:.10g}": value for x, value in zip(xs, values, strict=True)}


def read_curve(table: Any, name: str) -> tuple[Array, Array]:
    """The xs, and the values as (members, xs)."""
    columns = [column for column in table if column.startswith(f"{name}@")]
    return np.array([float(column.partition("@")[2]) for column in columns]), table[columns].to_numpy(float)
