"""Random features approximate in C¹."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, DRIVEN, GUIDE, panels


def main(job: Job) -> None:
    table = job.read("chapter_5/approximation.csv")
    figure, (ax,) = panels(size=(5.2, 3.4))
    draw_curve(ax, table, "kink", GUIDE, "control: derivative of |x|")
    draw_curve(ax, table, "slope", ALTERNATIVE, "derivative of sin 3x·cos 2y")
    sizes, _ = draw_curve(ax, table, "value", DRIVEN, "sin 3x·cos 2y")
    ax.set(xscale="log", yscale="log", xlabel="features N", ylabel="greatest held-out error")
    ax.set_xticks(sizes, sizes.astype(int))
    ax.legend()
    save(job, figure, f"Only values are fitted, yet the derivative of a smooth target converges too. {SPREAD_NOTE}")
