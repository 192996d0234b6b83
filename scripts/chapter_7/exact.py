"""The analytic solution of section 7.3.1 on a polar mesh, and the Fourier coefficients that give it."""

import numpy as np
from scripts.chapter_7.disc import exact

from echodyn.replication.job import Job

PRINTED_FREQUENCY = 4


def main(job: Job) -> None:
    frequency = job.config.disc.frequency
    radius, angle = np.meshgrid(np.linspace(0, 1, 41), np.linspace(0, 2 * np.pi, 257))
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    values = exact(points.reshape(-1, 2), frequency).reshape(radius.shape)
    job.save_arrays(points=points, values=values, frequency=frequency)

    coefficients = np.fft.rfft(np.cos(frequency * angle[:-1, 0])) / 128
    series = sum(c * radius**n * np.exp(1j * n * angle) for n, c in enumerate(coefficients))
    printed = radius**PRINTED_FREQUENCY * np.cos(PRINTED_FREQUENCY * angle)
    job.save_table([{"series_error": np.abs(np.real(series) - printed).max()}])
