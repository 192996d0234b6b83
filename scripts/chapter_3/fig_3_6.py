"""Fig 3-6: the images of two of the eight synchronisations."""

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, DRIVEN, label_space, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/boxes.npz")
    figure, axes = panels(["From (1, 1, 1)", "From (−1, 1, 1)"], (7.6, 3.8), spatial=[0, 1])
    for ax, image, colour in zip(axes, run.images.transpose(1, 2, 0), (DRIVEN, ALTERNATIVE), strict=True):
        ax.plot(*image, color=colour, lw=0.7)
        ax.view_init(elev=30, azim=-110)
        label_space(ax, "u", "v", "w")
    caption = f"One input, two starts: each has its own image of the attractor (λ = {run.strength:g}, k = {run.k:g})."
    save(job, figure, f"{caption} The states before t = {run.time[0]:g} are left out.")
