"""What sets the accuracy of the solver on the disc."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, PRINTED, panels


def main(job: Job) -> None:
    table = job.read("chapter_7/convergence.csv")
    figure, (*sweeps, online) = panels(
        ["Features", "Sample points", "Regulariser", "Online rule 7.1"], (7, 5), columns=2
    )
    for ax, (name, label) in zip(sweeps, {"size": "N", "points": "ℓ = ℓ′", "ridge": "λ"}.items(), strict=True):
        draw_curve(ax, table, name, DRIVEN)
        ax.set(xscale="log", yscale="log", xlabel=label, ylabel="greatest error", ylim=(1e-13, 10))
    draw_curve(online, table, "thesis_online", PRINTED, "weights and λ of section 7.3")
    draw_curve(online, table, "online", DRIVEN, "larger weights, λ = 1, h = cos θ")
    online.set(xscale="log", yscale="log", xlabel="step k", ylabel="relative error of W")
    online.legend(loc="upper right", bbox_to_anchor=(1, 0.88))
    caption = (
        "In (a) to (c) one setting varies, from the largest N and ℓ and λ = 0, with larger weights than the thesis's."
    )
    save(job, figure, f"{caption} {SPREAD_NOTE}")
