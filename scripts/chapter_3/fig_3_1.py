"""Fig 3-1: the three fixed points of tanh 2x."""

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/bistable.npz")
    figure, (ax,) = panels(size=(4.2, 3.8))
    ax.plot(run.x, run.x, color=GUIDE, ls="--", label="y = x")
    ax.plot(run.x, run.y, color=DRIVEN, lw=1.6, label=f"y = tanh {run.gain:g}x")
    for chosen, fill, label in [(run.slopes < 1, "black", "stable"), (run.slopes >= 1, "white", "unstable")]:
        ax.plot(
            run.fixed[chosen],
            run.fixed[chosen],
            "o",
            ms=6,
            color="black",
            mfc=fill,
            label=f"{label} fixed point",
        )
    ax.set(xlabel="x", ylabel="y", aspect="equal")
    ax.legend(loc="lower right")
    save(
        job,
        figure,
        f"The unforced map has stable fixed points at ±{run.fixed[2]:.4f} and an unstable one at 0.",
    )
