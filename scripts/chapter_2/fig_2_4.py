"""Fig 2-4: a union of balls with two holes, and its Čech complex."""

import json

from scripts.chapter_2.complex_plot import betti_label, draw_balls, draw_complex

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def main(job: Job) -> None:
    (scene,) = json.loads(job.read("chapter_2/complexes.npz").two_holes)
    figure, (balls, nerve) = panels(["Union of balls", "Čech complex"], (7, 2.3))
    margin = 0.55 * scene["epsilon"]
    draw_balls(balls, scene)
    draw_complex(balls, scene, margin, largest=1)
    draw_complex(nerve, scene, margin)
    caption = f"Balls of diameter ε = {scene['epsilon']:g} and their Čech complex, which has {betti_label(scene)}."
    save(job, figure, caption + " The thesis gives no coordinates, so the points are ours.")
