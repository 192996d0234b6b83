"""The online rule 5.5."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, PRINTED, panels


def main(job: Job) -> None:
    table = job.read("chapter_5/online.csv")
    figure, (constant, falling, ridges) = panels(
        ["Constant step", "Falling steps, smallest λ", "At the end of the run"], (8.6, 3.2)
    )
    draw_curve(constant, table, "mean", PRINTED)
    constant.set(xlabel="step, as a share of the largest safe one", ylabel="error of the time mean of W")
    for name, colour, label in [
        ("printed", PRINTED, "as printed: α constant, or 1/k"),
        ("scaled", DRIVEN, "α = 1/(λk + λ + sup‖g‖²)"),
    ]:
        draw_curve(falling, table, name, colour, label)
        draw_curve(ridges, table, f"{name}_by_ridge", colour)
    falling.set(xlabel="step k", ylabel="relative error of W")
    ridges.set(xlabel="λ", ylabel="relative error of W")
    for ax in figure.axes:
        ax.set(xscale="log", yscale="log")
    figure.legend(loc="outside lower center", ncols=2)
    caption = "A constant step biases the mean of W. The step 1/k converges, but slowly unless λ is large."
    save(job, figure, f"{caption} {SPREAD_NOTE}")
