"""The same scores under each other plausible reading of the thesis's settings."""

from scripts.ensembles.member import train_member
from scripts.ensembles.scores import score

from echodyn.replication.job import Job


def main(job: Job) -> None:
    lorenz, config = job.read("lorenz/trajectory.npz"), job.config
    job.save_table(
        {"member": i, "reading": name, **score(train_member(job, lorenz, config.chapter, i, changes), config)}
        for i in job.members
        for name, changes in config.readings.items()
    )
