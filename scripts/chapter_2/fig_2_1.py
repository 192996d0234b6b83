"""Fig 2-1: Newton's iterates reach the fixed point in a wing."""

from scripts.ensembles.attractor_plot import draw_states

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, DRIVEN, panels


def main(job: Job) -> None:
    run = job.read("chapter_2/showcase.npz")
    figure, (space, steps) = panels(["Reservoir attractor", "Convergence"], (7.6, 4.2), spatial=[0], widths=[2.1, 1])
    draw_states(space, run.driven, DRIVEN, alpha=0.55, label="driven states")
    space.plot(*run.iterates.T, "o-", color=AUTONOMOUS, label="Newton's iterates")
    space.plot(*run.iterates[-1:].T, "*", color="black", ms=9, label="last iterate" if run.problem else "fixed point")
    space.legend(ncols=3, loc="upper center", columnspacing=1, handlelength=1.2)
    steps.semilogy(run.residuals, "o-", color=AUTONOMOUS)
    steps.set(xlabel="Newton step", ylabel="largest entry of |ψ(x) − x|", box_aspect=1.5)
    steps.locator_params(axis="x", integer=True)
    outcome = (
        f"It did not converge: {run.problem}."
        if run.problem
        else (f"The fixed point reads out ξ = {run.readout:.3f}, against the true {run.true_readout:.3f}.")
    )
    save(job, figure, f"Newton's method on the autonomous map ψ, from {run.guess}. {outcome} {run.note}")
