"""Reservoir states on their first three principal components."""

from typing import Any

from echodyn.arrays import Array
from echodyn.style import label_space


def draw_states(ax: Any, projected: Array, colour: str, **options: Any) -> None:
    ax.plot(*projected.T, color=colour, rasterized=True, **{"lw": 0.25} | options)
    ax.view_init(elev=28, azim=-72)
    label_space(ax, "V₁ᵀx", "V₂ᵀx", "V₃ᵀx")
