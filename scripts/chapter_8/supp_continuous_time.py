"""Synchronisation in continuous time."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, PRINTED, panels


def main(job: Job) -> None:
    table = job.read("chapter_8/continuous.csv")
    figure, (ax,) = panels(size=(5.4, 3.4))
    draw_curve(ax, table, "printed", PRINTED, "as printed")
    draw_curve(ax, table, "reversed", GUIDE, "sign of A corrected")
    draw_curve(ax, table, "corrected", DRIVEN, "signs of A and of time corrected")
    ax.set(yscale="log", ylim=(1e-14, 1e14), xlabel="time t", ylabel="distance from the ODE to the integral")
    ax.legend(loc="upper right")
    save(job, figure, f"The ODE reaches the integral of eq. 8.3 only when both signs are corrected. {SPREAD_NOTE}")
