"""Fig 2-3: the leading Lyapunov exponents of the autonomous network."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    run, scores = job.read("chapter_2/showcase.npz"), job.read("chapter_2/ensemble.csv")
    exponents = scores.filter(regex=r"^lambda_\d+$").to_numpy()
    errors, true = scores.filter(regex=r"^lambda_\d+_error$").to_numpy(), job.config.published_spectrum
    figure, axes = panels(["Leading exponents", "The first two"], (7, 3.7), widths=[2, 1])
    for ax, number in zip(axes, (exponents.shape[1], 2), strict=True):
        index = np.arange(1, number + 1)
        spread = index + np.linspace(-0.28, -0.08, len(scores))[:, None]
        ax.axhline(0, color=GUIDE, lw=0.5)
        ax.plot(spread.ravel(), exponents[:, :number].ravel(), ".", ms=3, color=GUIDE, label="every realisation")
        shown, error = exponents[run.member, :number], errors[run.member, :number]
        ax.errorbar(index + 0.08, shown, error, fmt="v", ms=5, color=AUTONOMOUS, label="shown realisation")
        ax.plot(index[:3] + 0.26, true[:number], "^", ms=5, color=TRUTH, label="Lorenz")
        ax.set(xlabel="index i", ylabel="exponent λᵢ, per unit time", xticks=index)
    axes[0].set(ylim=(1.5 * min(*exponents[run.member], *true), 5))
    axes[1].set(ylim=(-2.5, 2.5), xlim=(0.5, 2.5))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    ours, theirs = (", ".join(f"{value:.2f}" for value in values[:3]) for values in (exponents[run.member], true))
    caption = f"The spectrum by the QR method, with standard errors: {ours}, against {theirs} for the Lorenz system."
    save(job, figure, f"{caption} Realisations that fall onto a stable point can lie below the frame. {run.note}")
