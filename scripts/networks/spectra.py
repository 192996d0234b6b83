"""The leading Lyapunov exponents of each trained realisation (section 2.2)."""

from echodyn.replication.experiments.network_scores import spectrum_scores
from echodyn.replication.experiments.networks import trained_members
from echodyn.replication.job import Job


def main(job: Job) -> None:
    spectrum = job.config.spectrum
    rows = []
    for number, member in trained_members(job):
        start = member.state_at(job.config.free_run.start)
        rows.append({"member": number, **spectrum_scores(member, start, spectrum.steps, spectrum.exponents)})
    job.write_table("table", rows)
