"""Fig 2-3: the leading Lyapunov exponents of the autonomous network."""

import numpy as np

from echodyn.arrays import Array
from echodyn.replication.archives.chapter_2 import Showcase
from echodyn.replication.archives.lorenz import Reference
from echodyn.replication.figures import Plot, plot_script
from echodyn.replication.job import Job
from echodyn.replication.plots.networks import draw_exponents
from echodyn.style import panels


def listed(exponents: Array) -> str:
    return ", ".join(f"{exponent:z.2f}" for exponent in exponents[:3])


@plot_script
def main(job: Job) -> Plot:
    run = job.read_archive("showcase", Showcase)
    true = job.read_archive("reference", Reference).exponents
    spectra = job.read_table("spectra")
    exponents = spectra.filter(regex=r"^lambda_\d+$").to_numpy()
    shown = exponents[run.member]
    errors = spectra.filter(regex=r"^lambda_\d+_error$").to_numpy()

    figure, (leading, first_two) = panels(["Leading exponents", "The first two"], (7, 3.7), widths=[2, 1])
    for ax, number in [(leading, len(shown)), (first_two, 2)]:
        draw_exponents(ax, exponents[:, :number], errors[:, :number], run.member, true, "Lorenz")
    reach = 2.5 * max(1, *np.abs(true[:2]))
    leading.set(ylim=(1.5 * min(*shown, *true), 2 * reach))
    first_two.set(ylim=(-reach, reach), xlim=(0.5, 2.5))
    figure.legend(*leading.get_legend_handles_labels(), loc="outside lower center", ncols=3)

    caption = (
        f"The spectrum by the QR method, with standard errors: {listed(shown)}, against {listed(true)} for the "
        "Lorenz system. Realisations that fall onto a stable point can lie below the frame."
    )
    return Plot(figure, f"{caption} {run.note}")
