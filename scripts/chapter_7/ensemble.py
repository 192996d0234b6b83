"""The two runs of section 7.3.2, with their λ exchanged, and with the Laplacian as printed."""

from scripts.chapter_7.disc import rms_error, solve_run

from echodyn.arrays import Array
from echodyn.pde.features import RandomFeatures
from echodyn.replication.job import Job


def printed_laplacian(features: RandomFeatures, points: Array) -> Array:
    f = features.values(points)
    return -2 * f * (1 - f**2)


def main(job: Job) -> None:
    small, large = job.config.small, job.config.large
    cases = {
        "small": (small, {}),
        "large": (large, {}),
        "small_swapped_ridge": (small, {"ridge": large.ridge}),
        "large_swapped_ridge": (large, {"ridge": small.ridge}),
        "large_printed_laplacian": (large, {"operator": printed_laplacian}),
    }
    job.save_table(
        {"member": i}
        | {name: rms_error(job, solve_run(job, run, i, **options)[0]) for name, (run, options) in cases.items()}
        for i in job.members
    )
