"""Trains each realisation of a chapter's network, under the settings that the thesis prints, and lets it run."""

import numpy as np

from echodyn.replication.archives.lorenz import Reference, Trajectory
from echodyn.replication.archives.networks import Readouts
from echodyn.replication.experiments.network_scores import free_run_scores
from echodyn.replication.experiments.networks import train_member
from echodyn.replication.job import Job
from echodyn.replication.settings.thesis import NetworkChapter


def main(job: Job) -> None:
    name = job.wildcards["chapter"]
    chapter: NetworkChapter = getattr(job.config, name)
    lorenz = job.read_archive("trajectory", Trajectory)
    reference = job.read_archive("reference", Reference)
    rows = []
    readouts = []
    for number in job.members:
        member = train_member(chapter.esn, lorenz, job.rng(name, number))
        rows.append({"member": number, **free_run_scores(member, job.config.free_run, reference)})
        readouts.append(member.readouts)
    job.write_table("table", rows)
    job.write_archive("readouts", Readouts(np.array(readouts)))
