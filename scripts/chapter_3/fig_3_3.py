"""Fig 3-3: the Lorenz trajectory that drives example 1."""

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import TRUTH, label_space, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/boxes.npz")
    figure, (ax,) = panels(size=(5, 4.4), spatial=[0])
    ax.plot(*run.lorenz.T, color=TRUTH, lw=0.7)
    label_space(ax, "ξ", "υ", "ζ")
    save(job, figure, f"The Lorenz trajectory for t in ({run.time[0]:.0f}, {run.time[-1]:.0f}).")
