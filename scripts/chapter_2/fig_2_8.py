"""Fig 2-8: the H₁ diagrams of the driven states, the autonomous states and the Lorenz attractor."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, DRIVEN, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    esn, lorenz = job.read("chapter_2/diagrams.npz"), job.read("lorenz/loops.npz")
    figure, axes = panels(["Euclidean distance", f"Windows of {esn.window} steps"], (7, 3.9))
    for ax, distance in zip(axes, ("euclidean", "window"), strict=True):
        for diagram, marker, colour, label in [
            (getattr(esn, f"driven_{distance}"), "o", DRIVEN, "driven ESN"),
            (getattr(esn, f"autonomous_{distance}"), "v", AUTONOMOUS, "autonomous ESN"),
            (getattr(lorenz, distance), "^", TRUTH, "Lorenz"),
        ]:
            longest = np.argsort(diagram[:, 0] - diagram[:, 1])
            ax.plot(*diagram[longest[2:]].T, marker, color=colour, ms=3, alpha=0.45, mew=0)
            ax.plot(
                *diagram[longest[:2]].T,
                marker,
                color=colour,
                ms=7,
                mec="white",
                mew=0.4,
                label=label,
                zorder=3,
            )
        ax.set(xscale="log", yscale="log")
        limits = (0.8 * ax.dataLim.xmin, 1.3 * ax.dataLim.ymax) if ax.dataLim.ymax > 0 else (0.1, 10)
        ax.plot(limits, limits, color=GUIDE, lw=0.8)
        ax.set(xlabel="birth ε", ylabel="death ε", xlim=limits, ylim=limits, aspect="equal")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    caption = (
        "H₁ diagrams by ripser on farthest-point landmarks, on logarithmic axes since the clouds differ in size; "
        "the two longest bars of each are drawn large. Panel (b) "
        "is ours: it measures distance between stretches of trajectory, which widens the holes and keeps the topology."
    )
    save(job, figure, f"{caption} {esn.note}")
