"""When a linear reservoir embeds."""

from typing import Any

import pandas as pd

from echodyn.replication.figures import Plot, plot_script
from echodyn.replication.job import Job
from echodyn.replication.plots.ensembles import SPREAD_NOTE, draw_curve, draw_groups
from echodyn.style import DRIVEN, GUIDE, TRUTH, panels

# A logarithmic axis has no 0, so smaller ratios are drawn here, below the rounding error.
SMALLEST_RATIO = 1e-17


def draw_torus(ax: Any, torus: pd.DataFrame) -> None:
    groups = {
        "generic": (torus.generic, DRIVEN),
        "symmetric ω": (torus.symmetric, GUIDE),
        "A a multiple of I": (torus.scalar, GUIDE),
        "N = 2": (torus.small, GUIDE),
    }
    draw_groups(ax, groups, floor=SMALLEST_RATIO)
    ax.set(xscale="log", xlabel="least stretch over greatest")


def draw_ranks(ax: Any, conditions: pd.DataFrame) -> None:
    sizes, _ = draw_curve(ax, conditions, "rank", DRIVEN, "numerical rank")
    ax.plot(sizes, sizes, "--", color=TRUTH, label="N")
    ax.set(xlabel="size N", ylabel="rank of C, AC, A²C, …")
    ax.legend()


def draw_false_neighbours(ax: Any, conditions: pd.DataFrame) -> None:
    groups = {
        "observing ξ": (conditions.xi_false_neighbours, DRIVEN),
        "observing ζ": (conditions.zeta_false_neighbours, GUIDE),
    }
    draw_groups(ax, groups)
    ax.set(xlabel="share of states")


def draw_series(ax: Any, conditions: pd.DataFrame) -> None:
    draw_curve(ax, conditions, "slow", GUIDE, f"ρ(A) = {conditions.slow_radius[0]:.3g}")
    draw_curve(ax, conditions, "fast", DRIVEN, f"ρ(A) = {conditions.fast_radius[0]:.3g}")
    ax.set(yscale="log", xlabel="term k", ylabel="size of the term")
    ax.legend()


@plot_script
def main(job: Job) -> Plot:
    conditions = job.read_table("conditions")
    titles = ["Embedding a torus", "Condition (D) in float64", "Lorenz: false neighbours", "Lorenz: the series for Df"]
    figure, (torus, ranks, neighbours, series) = panels(titles, (7.4, 5), columns=2)
    draw_torus(torus, job.read_table("torus"))
    draw_ranks(ranks, conditions)
    draw_false_neighbours(neighbours, conditions)
    draw_series(series, conditions)

    caption = (
        "A random linear reservoir embeds (blue), and breaking a hypothesis ends that (grey). "
        "In (a), 0 would mean a fold or a crossing."
    )
    return Plot(figure, f"{caption} {SPREAD_NOTE}")
