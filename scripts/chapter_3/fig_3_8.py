"""Fig 3-8: a three-neuron echo state network as a directed graph."""

from itertools import permutations

import numpy as np
from matplotlib.patches import Circle, FancyArrowPatch

from echodyn.arrays import Array
from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, TRUTH, panels

INPUT, NEURONS, RADIUS = np.array([-3.3, 0]), np.array([[0, 1.45], [2.4, 0], [0, -1.45]]), 0.3
SUBSCRIPTS = "₁₂₃"


def main(job: Job) -> None:
    figure, (ax,) = panels(size=(5.8, 4.2))

    def arrow(tail: Array, head: Array, bend: float, label: str, colour: str, at: float = 0.5, gap: float = 17) -> None:
        shape = {"connectionstyle": f"arc3,rad={bend}", "shrinkA": gap, "shrinkB": gap, "mutation_scale": 11}
        ax.add_patch(FancyArrowPatch(tuple(tail), tuple(head), arrowstyle="-|>", color=colour, **shape))  # type: ignore[arg-type]
        control = (tail + head) / 2 + bend * np.array([head[1] - tail[1], tail[0] - head[0]])
        place = (1 - at) ** 2 * tail + 2 * at * (1 - at) * control + at**2 * head
        ax.text(*place, label, ha="center", va="center", color=colour, bbox={"fc": "white", "lw": 0, "pad": 1})

    for i, j in permutations(range(3), 2):
        arrow(NEURONS[j], NEURONS[i], 0.16, f"A{SUBSCRIPTS[i]}{SUBSCRIPTS[j]}", DRIVEN, at=0.38)
    for neuron, index in zip(NEURONS, SUBSCRIPTS, strict=True):
        arrow(INPUT, neuron, 0, f"C{index}", TRUTH, at=0.5 if neuron[1] else 0.29)
        outward = np.sign(neuron)
        side = 0.2 * np.array([-outward[1], outward[0]])
        arrow(neuron + 0.24 * outward - side, neuron + 0.24 * outward + side, 2.2, "", DRIVEN, gap=0)
        ax.text(
            *neuron + outward * (0.85 + 0.1 * outward[0]),
            f"A{index}{index}",
            ha="center",
            va="center",
            color=DRIVEN,
        )
    for centre, name, colour in [
        (INPUT, "z", TRUTH),
        *((p, f"x{s}", DRIVEN) for p, s in zip(NEURONS, SUBSCRIPTS, strict=True)),
    ]:
        ax.add_patch(Circle(tuple(centre), RADIUS, fc="white", ec=colour, lw=1.5, zorder=3))
        ax.text(*centre, name, ha="center", va="center", size=11, zorder=4)
    ax.set(xlim=(-3.75, 3.65), ylim=(-2.55, 2.55), aspect="equal")
    ax.axis("off")
    save(
        job,
        figure,
        "The input z reaches neuron i with weight Cᵢ, and neuron j reaches neuron i with weight Aᵢⱼ.",
    )
