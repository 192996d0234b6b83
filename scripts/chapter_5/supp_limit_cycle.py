"""A structurally stable cycle survives being learned."""

from scripts.ensembles.curve_plot import draw_groups
from scripts.ensembles.curves import read_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, GUIDE, panels


def main(job: Job) -> None:
    table = job.read("chapter_5/limit_cycle.csv")
    titles = ["Van der Pol's cycle", "Control: a family of circles", "Errors on the cycle"]
    figure, (cycle, circles, errors) = panels(titles, (8.6, 2.9))
    for ax, name, colour in [(cycle, "cycle", AUTONOMOUS), (circles, "circles", GUIDE)]:
        for start in range(3):
            steps, amplitudes = read_curve(table, f"{name}_{start}")
            ax.semilogx(steps, amplitudes.T, color=colour, lw=0.6)
        ax.set(xlabel="free-running steps", ylabel="amplitude", ylim=(0, 4))
    draw_groups(
        errors, {"period": (table.period_error, AUTONOMOUS), "Floquet\nexponent": (table.exponent_error, AUTONOMOUS)}
    )
    errors.set(xscale="log", xlabel="relative error")
    caption = (
        "Each realisation of the [A, 0] network runs freely from three amplitudes. They all join the cycle in (a). "
        "The harmonic oscillator in (b) should keep each amplitude, but it is not structurally stable, and they drift."
    )
    save(job, figure, caption)
