"""The thesis's network beside ours."""

from scripts.ensembles.curve_plot import draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, AUTONOMOUS, DRIVEN, PRINTED, TRUTH, panels


def main(job: Job) -> None:
    run, table = job.read("beyond/showcase.npz"), job.read("beyond/ensemble.csv")
    titles = ["The thesis's settings", "Valid time", "Our settings, from the same data", "Third exponent"]
    figure, (before, valid, after, third) = panels(titles, (8.6, 4.2), columns=2, widths=[2.6, 1])
    for ax, forecast in [(before, run.thesis), (after, run.ours)]:
        ax.plot(run.time, run.truth, color=TRUTH, lw=2.2, alpha=0.4, label="Lorenz")
        ax.plot(run.time, forecast, color=AUTONOMOUS, lw=0.8, label="forecast")
        ax.set(xlabel="Lyapunov times after the start", ylabel="ξ", xlim=(0, 0.75 * run.time[-1]), ylim=(-26, 26))
    before.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 0.96))
    names = {"thesis": ("thesis, ξ", PRINTED), "scalar": ("ours, ξ", DRIVEN), "full_state": ("ours, all", ALTERNATIVE)}
    for ax, column in [(valid, "valid_time"), (third, "lambda_3")]:
        draw_groups(
            ax,
            {label: (table[table.setting == name][column], colour) for name, (label, colour) in names.items()},
            -40 if ax is third else 0,
        )
    third.axvline(run.exponents[2], color=TRUTH, lw=0.8, zorder=0)
    valid.set(xlabel="Lyapunov times", xlim=(0, None))
    third.set(xlabel="λ₃ (the line is the truth)")
    caption = "Held-out forecasts of ξ by the first realisation of each setting, and the scores of all of them."
    save(job, figure, f"{caption} In (d), realisations below −40 are drawn at −40.")
