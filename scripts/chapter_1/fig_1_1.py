"""Fig 1-1: a trajectory of the Lorenz system."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import label_space, panels


def main(job: Job) -> None:
    lorenz = job.read("lorenz/trajectory.npz")
    points = lorenz.points[: job.config.shown_steps]
    figure, (ax,) = panels(size=(5.6, 4.4), spatial=[0])
    dots = ax.scatter(*points.T, c=lorenz.dt * np.arange(len(points)), s=4, lw=0, depthshade=False, rasterized=True)
    label_space(ax, "ξ", "υ", "ζ")
    figure.colorbar(dots, label="time t", shrink=0.6)
    save(
        job,
        figure,
        f"{len(points):,} samples of the Lorenz system, τ = {lorenz.dt:g} apart, coloured by time from blue to yellow.",
    )
