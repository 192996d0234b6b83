"""Theorem 5.3.8 on the Lorenz system, against a rotation, which is ergodic but does not mix."""

import math
from dataclasses import replace

import numpy as np
from scipy.special import ndtr
from scripts.lorenz.system import lorenz_system

from echodyn.invariants.averages import scaled_sums
from echodyn.replication.job import Job
from echodyn.systems.rotations import rotation

CHUNK = 1_000_000


def main(job: Job) -> None:
    settings = job.config.central_limit
    # Only the statistics matter here, and one Runge–Kutta step for each sample keeps them.
    system, point = replace(lorenz_system(job.config.lorenz), substeps=1), job.read("lorenz/trajectory.npz").points[-1]
    unit, sums = math.gcd(*settings.lengths), []
    chunk = unit * max(1, min(CHUNK, settings.steps) // unit)
    for _ in range(settings.steps // chunk):
        points = system.trajectory(point, chunk + 1)
        point = points[-1]
        sums.append(points[:-1, ::2].reshape(-1, unit, 2).sum(axis=1) / np.sqrt(unit))
    xi, zeta = np.concatenate(sums).T
    circle = np.cos(rotation(1.0, 4 * max(settings.lengths)))
    samples = {
        "xi": [scaled_sums(xi, length // unit) for length in settings.lengths],
        "zeta": [scaled_sums(zeta, length // unit) for length in settings.lengths],
        "rotation": [scaled_sums(circle, length, mean=0) for length in settings.lengths],
    }
    spreads = {name: [np.sqrt(np.mean(part**2)) for part in parts] for name, parts in samples.items()}
    job.save_arrays(lengths=settings.lengths, sums=samples["xi"][-2], **spreads)

    row: dict[str, float] = {}
    for name, parts in samples.items():
        ordered = np.sort(parts[-1]) / spreads[name][-1]
        distance = np.abs(ndtr(ordered) - (np.arange(len(ordered)) + 0.5) / len(ordered)).max() + 0.5 / len(ordered)
        row |= {f"{name}_beta": spreads[name][-1], f"{name}_ratio": spreads[name][-1] / spreads[name][-2]}
        row[f"{name}_kolmogorov"] = distance * np.sqrt(len(ordered))
    job.save_table([row])
