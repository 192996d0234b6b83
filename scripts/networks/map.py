"""Scores each realisation of a chapter's network on a grid of the scale of A and of λ (sections 1.3.3, 2.1, 2.2)."""

from dataclasses import replace

from echodyn.arrays import Array
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.readouts.ridge import LeastSquares
from echodyn.readouts.training import training_blocks
from echodyn.replication.archives.lorenz import Reference, Trajectory
from echodyn.replication.experiments.network_scores import attractor_scores, fixed_point_scores
from echodyn.replication.experiments.networks import Member, untrained_member
from echodyn.replication.job import Job
from echodyn.replication.results import Row
from echodyn.replication.settings.config import Config
from echodyn.replication.settings.thesis import NetworkChapter
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import Reservoir


def retrained(unit: Member, scale: float, ridges: list[float], washout: int) -> list[Member]:
    """The realisation with its A multiplied by `scale`, for each λ. One factorisation serves them all."""
    reservoir = Reservoir(scale * unit.reservoir.A, unit.reservoir.C, unit.reservoir.b)
    xi = unit.xi[: unit.training_steps]
    problem = LeastSquares.from_blocks(training_blocks(reservoir, xi[:-1], xi[1:], washout))
    return [replace(unit, forecaster=ESN(reservoir, problem.solve(ridge))) for ridge in ridges]


def attractor(member: Member, start: Array, config: Config, reference: Reference) -> Row:
    run = member.forecaster.forecast(start, config.free_run.steps)
    return attractor_scores(run, member.xi[: member.training_steps], config.free_run, reference)


def invariants(member: Member, start: Array, config: Config, dt: float) -> Row:
    first, second = lyapunov_spectrum(member.forecaster, start, config.spectrum.steps, 2, dt=dt).exponents
    return fixed_point_scores(member) | {"lambda_1": first, "lambda_2": second}


def main(job: Job) -> None:
    name = job.wildcards["chapter"]
    chapter: NetworkChapter = getattr(job.config, name)
    esn = chapter.esn
    lorenz = job.read_archive("trajectory", Trajectory)
    reference = job.read_archive("reference", Reference)
    # The chapter's own setting is always a cell of the grid.
    scales = sorted({esn.scale, *chapter.map.scales})
    ridges = sorted({esn.ridge, *chapter.map.ridges})

    rows = []
    for number in job.members:
        # Other realisations than the ensemble's, so that a run with a cure chosen here is a fair test of it.
        unit = untrained_member(esn.model_copy(update={"scale": 1}), lorenz, job.rng(name, "map", number))
        for scale in scales:
            members = retrained(unit, scale, ridges, esn.washout)
            start = members[0].state_at(job.config.free_run.start)  # They share a reservoir.
            for ridge, member in zip(ridges, members, strict=True):
                cell = {"scale": scale, "ridge": ridge, "configured": scale == esn.scale and ridge == esn.ridge}
                row = {"member": number, **cell, **attractor(member, start, job.config, reference)}
                # The thesis speaks of fixed points and exponents only for chapter 2's network.
                if name == "chapter_2":
                    row |= invariants(member, start, job.config, lorenz.dt)
                rows.append(row)
    job.write_table("table", rows)
