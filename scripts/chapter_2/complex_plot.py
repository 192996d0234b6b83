"""Drawing a complex in the plane from its scene in ``chapter_2/complexes.npz``."""

from typing import Any

import numpy as np
from matplotlib.patches import Circle

from echodyn.style import DRIVEN, GUIDE


def draw_balls(ax: Any, scene: dict[str, Any], colour: str = "#E3E3E3") -> None:
    for point in scene["points"]:
        ax.add_patch(Circle(point, scene["epsilon"] / 2, color=colour, lw=0, zorder=0))
        ax.add_patch(Circle(point, scene["epsilon"] / 2, color=GUIDE, lw=0.4, fill=False, zorder=0.5))


def draw_complex(ax: Any, scene: dict[str, Any], margin: float, numbered: bool = False, largest: int = 3) -> None:
    """Draw the simplices of up to `largest` vertices."""
    points = np.array(scene["points"])
    for simplex in scene["simplices"]:
        if len(simplex) == 3 <= largest:
            ax.fill(*points[simplex].T, color=DRIVEN, alpha=0.2, lw=0)
        elif len(simplex) == 2 <= largest:
            ax.plot(*points[simplex].T, color=DRIVEN)
    ax.plot(*points.T, "o", color="black", zorder=3)
    for number, point in enumerate(points if numbered else [], 1):
        outward = point - points.mean(axis=0)
        ax.text(*point + 0.2 * outward / np.linalg.norm(outward), str(number), ha="center", va="center")
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", frame_on=False, xticks=[], yticks=[])


def betti_label(scene: dict[str, Any]) -> str:
    return "β₀ = {}, β₁ = {}, β₂ = {}".format(*scene["betti"])
