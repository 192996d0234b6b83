"""The errors of the problems of section 7.4."""

from typing import Any

import numpy as np
from scripts.chapter_7.problems import solved

from echodyn.replication.job import Job


def main(job: Job) -> None:
    def measure(rng: np.random.Generator) -> dict[str, Any]:
        row: dict[str, Any] = {}
        for name, _, errors, truth in solved(job.config.pde_extensions, rng):
            row |= {name: np.abs(errors).max(), f"{name}_relative": np.linalg.norm(errors) / np.linalg.norm(truth)}
        return row

    job.save_members("pde_extensions", measure)
