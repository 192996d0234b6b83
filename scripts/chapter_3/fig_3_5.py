"""Fig 3-5: the phase portrait of the unforced signed-power map."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/boxes.npz")
    figure, (ax,) = panels(size=(4.6, 4.9))
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False) + np.pi / 20
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    starts = np.vstack([0.45 * ring, 0.98 * run.grid[-1] * ring / np.abs(ring).max(axis=1, keepdims=True)])
    u, v = run.displacement.transpose(2, 0, 1)
    ax.streamplot(
        run.grid,
        run.grid,
        u,
        v,
        start_points=starts,
        broken_streamlines=False,
        color=DRIVEN,
        linewidth=0.6,
        arrowsize=0.8,
    )
    ax.plot([1, 1, -1, -1], [1, -1, 1, -1], "o", ms=7, color="black", label="stable fixed point", zorder=4)
    ax.plot(
        [0, 0, 0, 1, -1],
        [0, 1, -1, 0, 0],
        "o",
        ms=6,
        color="black",
        mfc="white",
        label="unstable fixed point",
        zorder=4,
    )
    ax.set(xlabel="u", ylabel="v", aspect="equal")
    figure.legend(loc="outside lower center", ncols=2)
    caption = f"The direction in which the unforced map moves each point of the plane w = 1, for α = {run.alpha:g}."
    save(job, figure, caption + " Four of its eight stable fixed points lie in this plane.")
