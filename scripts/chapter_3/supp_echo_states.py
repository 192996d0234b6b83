"""The echo state property, the echo index, and examples 2 to 4 under their input."""

import numpy as np
from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    table, bistable, polar = (
        job.read(f"chapter_3/{name}") for name in ("echo_states.csv", "bistable.npz", "polar.npz")
    )
    titles = ["Runs from different starts", "Echo index in section 3.4", "Examples 2 and 3", "Example 4"]
    figure, (spread, index, root, square) = panels(titles, (7, 5), columns=2)
    steps, _ = draw_curve(spread, table, "contracting", DRIVEN, "contracting")
    draw_curve(spread, table, "control", GUIDE, "control: not contracting")
    spread.plot(steps, job.config.norm**steps, "--", color=TRUTH, label="bound cᵏ")
    spread.set(yscale="log", ylim=(1e-16, 10), xlabel="step k", ylabel="relative distance")
    spread.legend(loc="upper right", bbox_to_anchor=(1, 0.92))
    index.plot(bistable.amplitudes, bistable.indices, ".", color=DRIVEN)
    index.axvline(bistable.amplitude, color=GUIDE, ls="--", lw=0.8, label="the thesis's input")
    index.set(xlabel="amplitude of the input", ylabel="distinct responses", yticks=[1, 2], ylim=(0.5, 2.5))
    index.legend(loc="lower left")
    for ax, radii, limits in [(root, polar.root_radii, (0, 2)), (square, polar.square_radii, (-0.4, 2))]:
        ax.plot(np.minimum(radii, 10), color=DRIVEN)
        ax.set(xlabel="step k", ylabel="ρ", ylim=limits)
    square.axhline(0, color=GUIDE, lw=0.6)
    caption = "Contraction makes a reservoir forget its start. In (d) ρ turns negative, and a start at ρ = 1 escapes."
    save(job, figure, f"{caption} {SPREAD_NOTE}")
