"""The same search on other systems."""

from scripts.ensembles.curve_plot import draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, panels

NAMES = {
    "lorenz": "Lorenz",
    "rossler": "Rössler",
    "henon": "Hénon",
    "mackey_glass": "Mackey–Glass",
    "sprott_jerk": "Sprott's jerk flow",
}


def main(job: Job) -> None:
    systems = {NAMES[name]: rows for name, rows in job.read("beyond/systems.csv").groupby("system", sort=False)}
    figure, (valid, first, last) = panels(
        ["Valid time", "Largest exponent", "Third exponent (Hénon: second)"], (8.6, 3.1)
    )
    for ax, column, colour in [
        (valid, "baseline_valid_time", GUIDE),
        (valid, "valid_time", DRIVEN),
        (first, "first_error", DRIVEN),
        (last, "last_error", DRIVEN),
    ]:
        draw_groups(ax, {name: (rows[column], colour) for name, rows in systems.items()})
    valid.set(xlabel="Lyapunov times", xlim=(-1, None))
    for ax in (first, last):
        ax.set(xscale="log", xlabel="relative error", yticklabels=[])
    figure.legend(
        valid.lines[:: len(systems)],
        ["linear reservoir, polynomial readout", "ESN"],
        loc="outside lower center",
        ncols=2,
    )
    caption = "Each system is seen through one variable, with settings from the same search; dots are realisations."
    save(job, figure, f"{caption} The true exponents are computed from the equations.")
