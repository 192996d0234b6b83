"""Fig 7-2: the small run of section 7.3.2."""

from scripts.chapter_7.disc_plot import save_run

from echodyn.replication.job import Job


def main(job: Job) -> None:
    save_run(job, "chapter_7/small.npz")
