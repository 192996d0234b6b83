"""Where the first realisation's errors lie, for the problems of section 7.4."""

import numpy as np
from scripts.chapter_7.problems import solved

from echodyn.replication.job import Job


def main(job: Job) -> None:
    problems = solved(job.config.pde_extensions, job.rng("pde_extensions", 0))
    job.save_arrays(**{name: np.column_stack([points, errors]) for name, points, errors, _ in problems})
