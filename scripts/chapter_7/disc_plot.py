"""Functions on the disc, for Figs 7-1 to 7-3."""

from typing import Any

import numpy as np

from echodyn.arrays import Array
from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def draw_field(ax: Any, points: Array, values: Array, label: str, limit: float, colours: str = "RdBu_r") -> None:
    mesh = ax.pcolormesh(*points.T, values.T, shading="gouraud", cmap=colours, vmin=-limit, vmax=limit, rasterized=True)
    ax.plot(*points[:, -1].T, color="black", lw=0.6)
    ticks, limits = [-1, 0, 1], (-1.05, 1.05)
    ax.set(
        xlabel="r cos θ",
        ylabel="r sin θ",
        aspect="equal",
        xticks=ticks,
        yticks=ticks,
        xlim=limits,
        ylim=limits,
    )
    ax.figure.colorbar(mesh, label=label, shrink=0.8)


def save_run(job: Job, name: str) -> None:
    run = job.read(name)
    figure, (solution, error) = panels(["Solution and sample points", "Error"], (7.6, 3.2))
    draw_field(solution, run.points, run.values, "Wᵀf", 1)
    size = 3.5 if len(run.interior) < 200 else 1.6
    solution.plot(*np.vstack([run.interior, run.boundary]).T, ".", color="black", ms=size)
    draw_field(error, run.points, run.errors, "Wᵀf − φ", np.abs(run.errors).max(), "BrBG")
    caption = (
        f"N = {run.size} features, {len(run.interior)} interior and {len(run.boundary)} boundary points, and "
        f"λ = {run.ridge:g}, for the first realisation: the RMS error is {run.rms_error:.2g}. It uses the true "
        "Laplacian of the features, with the factor ‖Cᵢ‖² that the thesis omits."
    )
    save(job, figure, caption)
