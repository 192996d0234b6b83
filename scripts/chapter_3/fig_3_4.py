"""Fig 3-4: the observations that drive example 1."""

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import TRUTH, panels


def main(job: Job) -> None:
    run = job.read("chapter_3/boxes.npz")
    figure, (ax,) = panels(size=(7, 2.5))
    ax.plot(run.time, run.lorenz[:, 0], color=TRUTH)
    ax.set(xlabel="time t", ylabel="ξ", xlim=run.time[[0, -1]])
    save(job, figure, "The ξ component of the trajectory in Fig 3-3, which is all that the reservoir map sees.")
