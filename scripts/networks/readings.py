"""The same scores under each other way to read the thesis's settings. Every reading draws the same numbers."""

from echodyn.replication.archives.lorenz import Reference, Trajectory
from echodyn.replication.experiments.network_scores import (
    fixed_point_scores,
    free_run_scores,
    held_out,
    spectrum_scores,
)
from echodyn.replication.experiments.networks import Member, train_member
from echodyn.replication.job import Job
from echodyn.replication.results import Row
from echodyn.replication.settings.config import Config
from echodyn.replication.settings.thesis import NetworkChapter


def score(member: Member, config: Config, reference: Reference) -> Row:
    start = member.state_at(config.free_run.start)
    return {
        **held_out(member, config.scoring).columns(member.task.dt, reference.time_scale),
        **free_run_scores(member, config.free_run, reference),
        **fixed_point_scores(member),
        **spectrum_scores(member, start, config.spectrum.steps, config.spectrum.exponents),
    }


def main(job: Job) -> None:
    name = job.wildcards["chapter"]
    chapter: NetworkChapter = getattr(job.config, name)
    lorenz = job.read_archive("trajectory", Trajectory)
    reference = job.read_archive("reference", Reference)
    rows = []
    for number in job.members:
        for reading, changes in chapter.readings.items():
            member = train_member(chapter.esn.model_copy(update=changes), lorenz, job.rng(name, number))
            rows.append({"member": number, "reading": reading, **score(member, job.config, reference)})
    job.write_table("table", rows)
