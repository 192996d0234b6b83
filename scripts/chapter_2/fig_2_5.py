"""Fig 2-5: the Čech filtration of an equilateral triangle."""

import json

from scripts.chapter_2.complex_plot import betti_label, draw_balls, draw_complex

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def main(job: Job) -> None:
    complexes = job.read("chapter_2/complexes.npz")
    scenes = json.loads(complexes.triangle)
    figure, axes = panels([f"ε = {scene['epsilon']:g}" for scene in scenes], (7, 2.8))
    for ax, scene in zip(axes, scenes, strict=True):
        draw_balls(ax, scene)
        draw_complex(ax, scene, 0.55 * max(each["epsilon"] for each in scenes))
        ax.set_xlabel(betti_label(scene))
    caption = f"A unit triangle: three points, a loop from ε = 1, and a face from ε = {complexes.triangle_fills:.4f}."
    save(
        job,
        figure,
        caption + " The thesis prints √2 for the last, which is the constant of the squeezing lemma.",
    )
