"""The convergence of least squares, and the central limit theorem behind it."""

import numpy as np
from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, DRIVEN, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    table, limit = job.read("chapter_5/least_squares.csv"), job.read("chapter_5/central_limit.npz")
    titles = ["Readout against its limit", "Spread of S/√ℓ", f"S/√ℓ for ξ, ℓ = {limit.lengths[-2]:,}"]
    figure, (readout, spread, histogram) = panels(titles, (8.6, 3))
    lengths, errors = draw_curve(readout, table, "error", DRIVEN, "measured")
    readout.plot(lengths, errors[0] * np.sqrt(lengths[0] / lengths), "--", color=TRUTH, label="1/√ℓ")
    readout.set(xscale="log", yscale="log", xlabel="samples ℓ", ylabel="relative error")
    for values, colour, label in [
        (limit.xi, DRIVEN, "ξ"),
        (limit.zeta, ALTERNATIVE, "ζ"),
        (limit.rotation, GUIDE, "control: rotation"),
    ]:
        spread.loglog(limit.lengths, values, "o-", color=colour, label=label)
    spread.set(xlabel="samples ℓ", ylabel="β")
    beta = limit.sums.std()
    x = np.linspace(-4, 4, 200) * beta
    histogram.hist(limit.sums, 30, density=True, color=DRIVEN, alpha=0.5)
    histogram.plot(x, np.exp(-((x / beta) ** 2) / 2) / (beta * np.sqrt(2 * np.pi)), color=TRUTH, label="normal")
    histogram.set(xlabel="(S − ℓ·mean)/√ℓ", ylabel="density")
    for ax in figure.axes:
        ax.legend()
    caption = f"On the Lorenz system the spread settles at β = {limit.xi[-1]:.0f} for ξ and {limit.zeta[-1]:.1f} for ζ."
    save(job, figure, f"{caption} {SPREAD_NOTE}")
