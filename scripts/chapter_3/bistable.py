"""The motivating example of section 3.4: tanh(2x + z), driven by a rotation of the circle."""

import numpy as np

from echodyn.arrays import Array
from echodyn.invariants.fixed_points import fixed_point
from echodyn.invariants.maps import Map
from echodyn.invariants.synchronisation import echo_index
from echodyn.replication.job import Job
from echodyn.systems.reservoir_maps import bistable_tanh, respond
from echodyn.systems.rotations import rotation

PERIODS = 20


def main(job: Job) -> None:
    settings = job.config.bistable
    F, period = bistable_tanh(settings.gain), settings.period
    unforced = Map(lambda x: F(x, 0), lambda x: np.diag(settings.gain * (1 - F(x, 0) ** 2)))
    points = [fixed_point(unforced, [guess]) for guess in (-1, 0, 1)]
    fixed, slopes = np.array([p.point[0] for p in points]), np.array([p.eigenvalues[0].real for p in points])

    m = rotation(2 * np.pi / period, PERIODS * period)
    inputs, starts = settings.amplitude * np.sin(m), np.linspace(-1.5, 1.5, 40)
    lower, upper = respond(F, inputs, fixed[::2])[-period:].T

    def residual(argument: Array) -> float:
        """Of eq. 3.1, f(m) = F(argument, ω(m))."""
        return np.abs(upper - np.tanh(settings.gain * argument + inputs[:period])).max()

    x = np.linspace(-1.5, 1.5, 301)
    amplitudes = np.linspace(0, 1, 51)
    indices = [echo_index(F, amplitude * np.sin(m[: 5 * period]), starts) for amplitude in amplitudes]
    job.save_arrays(
        amplitudes=amplitudes,
        indices=indices,
        x=x,
        y=F(x, 0),
        fixed=fixed,
        slopes=slopes,
        m=m[:period],
        lower=lower,
        upper=upper,
        **settings,
    )
    row = {
        "fixed_point": fixed[2],
        "outer_slope": slopes[::2].max(),
        "middle_slope": slopes[1],
        "graph_separation": (upper - lower).min(),
        "printed_residual": residual(np.roll(upper, -1)),
        "corrected_residual": residual(np.roll(upper, 1)),
        "echo_index": echo_index(F, inputs, starts),
        "control_echo_index": echo_index(F, settings.control_amplitude * np.sin(m), starts),
    }
    job.save_table([row])
