"""Fig 2-2: the eigenvalues at the fixed point, against those of the Lorenz system."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    run = job.read("chapter_2/showcase.npz")
    ours, true, circle = run.eigenvalues, run.true_eigenvalues, np.exp(2j * np.pi * np.linspace(0, 1, 721))
    figure, axes = panels(["All eigenvalues", "Near 1"], (7, 3.9))
    for ax in axes:
        ax.plot(circle.real, circle.imag, color=GUIDE, lw=0.8, label="unit circle")
        ax.plot(ours.real, ours.imag, ".", color=AUTONOMOUS, label="autonomous ESN")
        ax.plot(true.real, true.imag, "o", color=TRUTH, mfc="none", ms=9, mew=1.3, label="Lorenz, exp(Jτ)")
        ax.set(xlabel="real part", ylabel="imaginary part", aspect="equal")
    reach = 1.4 * np.abs(true - true.real.mean()).max() + 0.02
    axes[1].set(xlim=true.real.mean() + np.array([-reach, reach]) - 0.02, ylim=(-reach, reach))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    if run.problem:
        caption = f"Newton's method found no fixed point, so only the true eigenvalues are shown: {run.problem}."
    else:
        real, *pair = np.abs(ours[:, None] - true).min(axis=0)
        caption = (
            f"The {len(ours)} eigenvalues at the fixed point; {(abs(ours) > 1).sum()} lie outside the unit circle. The "
            f"nearest miss the true complex pair by {max(pair):.2g} and the true real eigenvalue by {real:.2g}."
        )
    save(job, figure, f"{caption} {run.note}")
