"""Images of the Lorenz attractor in three dimensions."""

from typing import Any

import numpy as np

from echodyn.arrays import Array
from echodyn.style import label_space


def face_the_wings(ax: Any, orbit: Array) -> None:
    """Look from the direction in which the orbit turns most, so that its loops are seen open."""
    scaled = orbit / np.maximum(np.ptp(orbit, axis=0), 1e-12)
    turns = np.cross(np.diff(scaled, axis=0)[1:], np.diff(scaled, 2, axis=0))
    turns /= np.maximum(np.linalg.norm(turns, axis=1, keepdims=True), 1e-300)
    x, y, z = np.linalg.eigh(turns.T @ turns)[1][:, -1]
    azimuth = np.degrees(np.arctan2(y, x)) + (180 if z < 0 else 0)
    # Stay off the axes, whose labels would otherwise pile up.
    azimuth = azimuth // 90 * 90 + np.clip(azimuth % 90, 18, 72)
    ax.view_init(elev=np.clip(np.degrees(np.arcsin(abs(z))), 15, 55), azim=azimuth)


def draw_states(ax: Any, projected: Array, colour: str, **options: Any) -> None:
    """Reservoir states on their first three principal components."""
    ax.plot(*projected.T, color=colour, rasterized=True, **{"lw": 0.25} | options)
    face_the_wings(ax, projected)
    label_space(ax, "V₁ᵀx", "V₂ᵀx", "V₃ᵀx")
