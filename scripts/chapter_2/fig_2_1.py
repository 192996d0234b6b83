"""Fig 2-1: Newton's iterates reach the fixed point in a wing."""

from scripts.ensembles.attractor_plot import draw_states

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import AUTONOMOUS, DRIVEN, panels


def main(job: Job) -> None:
    run = job.read("chapter_2/showcase.npz")
    titles = ["Principal components", "Through the readouts", "Convergence"]
    figure, (space, plane, steps) = panels(titles, (9, 3.7), spatial=[0], widths=[1.75, 1.5, 1])
    draw_states(space, run.driven[:, :3], DRIVEN)
    plane.plot(*run.driven[:, 3:].T, color=DRIVEN, lw=0.15, rasterized=True)
    plane.plot([], [], color=DRIVEN, label="driven states")
    for ax, iterates in [(space, run.iterates[:, :3]), (plane, run.iterates[:, 3:])]:
        ax.plot(*iterates.T, "o-", color=AUTONOMOUS, ms=3, lw=0.9, label="Newton's iterates")
        ax.plot(*iterates[-1:].T, "*", color="black", ms=8, label="last iterate" if run.problem else "fixed point")
    plane.set(xlabel="readout of ξ", ylabel="readout of ζ")
    figure.legend(*plane.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    steps.semilogy(run.residuals, "o-", color=AUTONOMOUS)
    steps.set(xlabel="Newton step", ylabel="largest entry of |ψ(x) − x|")
    steps.locator_params(axis="x", integer=True)
    outcome = (
        f"It did not converge: {run.problem}."
        if run.problem
        else (f"The fixed point reads out ξ = {run.readout:.3f}, against the true {run.true_readout:.3f}.")
    )
    caption = f"Newton's method on the autonomous map ψ, from {run.guess}. {outcome}"
    save(job, figure, f"{caption} The wings are edge-on in (a), so (b) adds another linear view. {run.note}")
