"""The data of Figs 2-1 and 2-2, from the realisation that they show."""

import numpy as np

from echodyn.invariants.fixed_points import fixed_point
from echodyn.replication.archives.chapter_2 import Showcase
from echodyn.replication.archives.lorenz import Trajectory
from echodyn.replication.experiments.networks import choose_shown, train_member
from echodyn.replication.job import Job
from echodyn.topology.projection import principal_axes


def main(job: Job) -> None:
    esn = job.config.chapter_2.esn
    lorenz = job.read_archive("trajectory", Trajectory)
    shown = choose_shown(job.read_table("runs"))
    member = train_member(esn, lorenz, job.rng("chapter_2", shown.number))
    network = member.forecaster
    states = member.reservoir.drive(member.xi[: esn.training_steps])[esn.washout :]

    found = member.wing_fixed_point()
    guess = "the state reached under the constant input ξ*"
    # That guess is too close to the answer to see. Start on the attractor where that works too.
    distances = np.linalg.norm(lorenz.points[esn.washout : esn.training_steps] - lorenz.equilibrium, axis=1)
    from_attractor = fixed_point(network, states[distances.argmin()])
    if from_attractor.converged and np.allclose(from_attractor.point, found.point, atol=1e-6):
        found = from_attractor
        guess = "the driven state nearest the centre of the wing"

    axes = np.column_stack([principal_axes(states), network.W, member.observer.W])
    showcase = Showcase(
        member=shown.number,
        note=shown.note,
        guess=guess,
        problem=found.problem,
        driven=states @ axes,
        iterates=found.iterates @ axes,
        residuals=np.abs(network.step(found.iterates) - found.iterates).max(axis=1),
        readout=float(found.point @ network.W),
        true_readout=lorenz.equilibrium[0],
        eigenvalues=found.eigenvalues if found.converged else np.zeros(0, complex),
        true_eigenvalues=lorenz.multipliers,
    )
    job.write_archive("showcase", showcase)
