"""Fig 2-7: the Rips filtration of a regular hexagon."""

import json

from scripts.chapter_2.complex_plot import betti_label, draw_complex

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def main(job: Job) -> None:
    scenes = json.loads(job.read("chapter_2/complexes.npz").hexagon)
    scales = [f"{scene['epsilon']:.4g}".replace("1.732", "√3") for scene in scenes]
    figure, axes = panels([f"ε = {scale}" for scale in scales], (7.4, 2.5))
    for ax, scene in zip(axes, scenes, strict=True):
        draw_complex(ax, scene, 0.33, numbered=True)
        ax.set_xlabel(betti_label(scene), size=8)
    counts = [sum(len(simplex) == 3 for simplex in scene["simplices"]) for scene in scenes]
    caption = f"The Rips complexes of a hexagon with unit sides. At ε = {scales[2]} there are {counts[2]} triangles"
    save(job, figure, caption + ", which fill the loop and close up into a hollow octahedron.")
