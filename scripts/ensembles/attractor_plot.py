"""Reservoir states on their first three principal components."""

from typing import Any

from echodyn.arrays import Array
from echodyn.style import label_space


def draw_states(ax: Any, projected: Array, colour: str, **options: Any) -> None:
    ax.plot(*projected.T, color=colour, rasterized=True, **{"lw": 0.15} | options)
    ax.view_init(elev=13, azim=-70)
    ax.locator_params(axis="y", nbins=2)
    label_space(ax, "V₁ᵀx", "V₂ᵀx", "V₃ᵀx")
