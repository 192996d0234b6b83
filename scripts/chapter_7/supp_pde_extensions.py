"""The problems that section 7.4 leaves to future work."""

import numpy as np
from scripts.ensembles.curve_plot import draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, panels


def main(job: Job) -> None:
    table, errors = job.read("chapter_7/extensions.csv"), job.read("chapter_7/extension_errors.npz")
    titles = ["Poisson's equation", "The heat equation", "The L-shaped domain", "All the problems"]
    figure, (*maps, summary) = panels(titles, (7.6, 5.4), columns=2)
    for ax, samples, vertical in zip(maps, (errors.poisson, errors.heat, errors.l_shape), "yty", strict=True):
        limit = np.quantile(np.abs(samples[:, 2]), 0.99)
        dots = ax.scatter(
            *samples.T[:2], c=samples[:, 2], s=14, lw=0, cmap="BrBG", vmin=-limit, vmax=limit, rasterized=True
        )
        figure.colorbar(dots, label="error")
        ax.set(xlabel="x", ylabel=vertical)
    names = {
        "disc": "disc",
        "poisson": "Poisson",
        "heat": "heat",
        "l_shape": "L-shape",
        "enriched": "L, with its\nsingularity",
        "ball": f"{errors.ball.shape[1] - 1}-D ball",
    }
    draw_groups(summary, {label: (table[f"{name}_relative"], DRIVEN) for name, label in names.items()})
    summary.set(xscale="log", xlabel="relative RMS error")
    caption = "One solver, with errors at held-out points. The L's inner corner defeats smooth features"
    save(job, figure, f"{caption}, until its singular function is added to them. Each dot in (d) is a realisation.")
