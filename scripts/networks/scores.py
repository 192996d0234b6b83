"""Every score of each trained realisation: its forecasts and its fixed point, with its free run and its spectrum."""

from echodyn.replication.archives.lorenz import Reference
from echodyn.replication.experiments.network_scores import fixed_point_scores, held_out
from echodyn.replication.experiments.networks import trained_members
from echodyn.replication.job import Job


def main(job: Job) -> None:
    reference = job.read_archive("reference", Reference)
    runs = job.read_table("runs").set_index("member").to_dict("index")
    spectra = job.read_table("spectra").set_index("member").to_dict("index")
    rows = []
    for number, member in trained_members(job):
        forecasts = held_out(member, job.config.scoring).columns(member.task.dt, reference.time_scale)
        rows.append({"member": number, **forecasts, **runs[number], **fixed_point_scores(member), **spectra[number]})
    job.write_table("table", rows)
