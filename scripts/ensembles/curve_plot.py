"""An ensemble's curves and scores, as the supplementary figures draw them."""

from typing import Any

import numpy as np
from scripts.ensembles.curves import read_curve

from echodyn.arrays import Array

SPREAD_NOTE = "Lines are medians over the realisations, bands their whole range, and dots single realisations."


def draw_curve(ax: Any, table: Any, name: str, colour: str, label: str = "", **options: Any) -> tuple[Array, Array]:
    """Draw the median and the range, and return the xs and the median."""
    xs, values = read_curve(table, name)
    median = np.median(values, axis=0)
    ax.fill_between(xs, values.min(axis=0), values.max(axis=0), color=colour, alpha=0.18, lw=0)
    ax.plot(xs, median, color=colour, label=label, **{"marker": "o" if len(xs) < 10 else "", "ms": 3} | options)
    return xs, median


def draw_groups(ax: Any, groups: dict[str, tuple[Any, str]], floor: float = -np.inf) -> None:
    """A row of dots for each label, from its values and colour; values below `floor` are drawn at it."""
    for row, (values, colour) in enumerate(groups.values()):
        ax.plot(np.maximum(values, floor), row + np.linspace(-0.16, 0.16, len(values)), ".", color=colour)
    ax.set_yticks(range(len(groups)), list(groups))
    ax.set(ylim=(len(groups) - 0.5, -0.5))
