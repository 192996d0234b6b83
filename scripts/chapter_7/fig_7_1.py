"""Fig 7-1: the analytic solution on the disc."""

from scripts.chapter_7.disc_plot import draw_field

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def main(job: Job) -> None:
    exact = job.read("chapter_7/exact.npz")
    figure, (ax,) = panels(size=(4.6, 3.8))
    draw_field(ax, exact.points, exact.values, "φ", 1)
    n = exact.frequency
    save(job, figure, f"The harmonic function φ = rⁿ cos nθ with n = {n}, whose boundary values are cos {n}θ.")
