"""Joins the batches of an ensemble into one table."""

from echodyn.replication import results
from echodyn.replication.job import Job


def main(job: Job) -> None:
    batches = [results.read_text(path).splitlines(keepends=True) for path in job.inputs]
    lines = [batches[0][0], *(line for batch in batches for line in batch[1:])]
    results.write_text(job.output(".csv"), "".join(lines))
