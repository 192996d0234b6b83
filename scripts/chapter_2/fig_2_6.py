"""Fig 2-6: two squares joined along an edge, and their boundary."""

import json

import numpy as np
from scripts.chapter_2.complex_plot import draw_complex

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def main(job: Job) -> None:
    (scene,) = json.loads(job.read("chapter_2/complexes.npz").squares)
    figure, (ax,) = panels(size=(4.2, 2.8))
    draw_complex(ax, scene, 0.3, numbered=True)
    lines = [ax.plot(*np.array(scene["points"])[edge].T, color="black", lw=2.5)[0] for edge in scene["boundary"]]
    names = " ".join(f"({first + 1}{second + 1})" for first, second in scene["boundary"])
    figure.legend(lines[:1], [f"boundary: {names}"], loc="outside lower center")
    save(
        job,
        figure,
        f"Two squares, each made of two triangles. Over F₂ the shared edges cancel and the boundary is {names}.",
    )
