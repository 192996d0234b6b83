"""Fig 1-3: the driven reservoir states."""

from scripts.ensembles.attractor_plot import draw_states

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, panels


def main(job: Job) -> None:
    run = job.read("chapter_1/showcase.npz")
    figure, (ax,) = panels(size=(5.2, 4.4), spatial=[0])
    draw_states(ax, run.driven, DRIVEN)
    caption = f"{len(run.driven):,} states driven by ξ, on their first three principal components (uncentred)."
    save(job, figure, f"{caption} {run.note}")
