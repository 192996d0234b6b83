"""Fig 3-7: phase portraits of the two polar maps."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, DRIVEN, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/polar.npz")
    figure, axes = panels(["(√ρ, θ + δ)", "(ρ², θ + δ)"], (7, 3.7))
    circle = np.exp(2j * np.pi * np.linspace(0, 1, 200))
    for ax, orbits, circle_attracts in zip(axes, (run.root, run.square), (True, False), strict=True):
        points = orbits[..., 0] * np.exp(1j * orbits[..., 1])
        tails, moves = points[:-1].ravel(), np.diff(points, axis=0).ravel()
        colours = np.where(abs(tails) < 1, DRIVEN, ALTERNATIVE)
        ax.quiver(
            tails.real,
            tails.imag,
            moves.real,
            moves.imag,
            color=colours,
            angles="xy",
            scale_units="xy",
            scale=1,
            width=0.005,
        )
        ax.plot(circle.real, circle.imag, color="black", lw=1, ls="-" if circle_attracts else "--", zorder=0)
        ax.plot(0, 0, "o", color="black", mfc="white" if circle_attracts else "black")
        ax.set(xlabel="ρ cos θ", ylabel="ρ sin θ", xlim=(-2, 2), ylim=(-2, 2), aspect="equal")
    caption = f"Each arrow is one unforced step (δ = {run.delta:g}), blue inside the unit circle and green outside."
    save(
        job,
        figure,
        caption + " In (a) the circle attracts and the origin repels; in (b) it is the other way round.",
    )
