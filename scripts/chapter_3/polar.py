"""Examples 2 to 4 of section 3.6: the maps (√ρ + z, θ + δ) and (ρ² + z, θ + δ), driven by a rotation."""

import numpy as np

from echodyn.arrays import Array
from echodyn.invariants.synchronisation import contraction_coefficient, echo_index, state_spread
from echodyn.replication.job import Job
from echodyn.systems.reservoir_maps import polar_power, respond
from echodyn.systems.rotations import rotation

PERIODS = 10


def radial_contraction(exponent: float, radii: Array) -> float:
    return contraction_coefficient(lambda rho, z: rho**exponent + z, radii, [0])


def starts(radii: Array | list[float], angles: Array | list[float]) -> Array:
    return np.stack(np.broadcast_arrays(radii, angles), axis=-1)


def main(job: Job) -> None:
    settings = job.config.polar
    period, delta = settings.period, settings.delta
    inputs = settings.amplitude * np.sin(rotation(2 * np.pi / period, PERIODS * period))
    rays = np.linspace(-np.pi, np.pi, 12, endpoint=False)
    root, square = polar_power(0.5, delta), polar_power(2, delta)

    turning = respond(root, inputs, [1.0, 0.0])
    pair = respond(square, inputs, starts([0.4, 0.4], [0.0, np.pi]))
    plane = pair[..., 0] * np.exp(1j * pair[..., 1])
    phases = inputs[: period : max(1, period // 20)]
    escapes = [respond(square, np.roll(inputs, -shift)[:60], [2.0, 0.0])[-1, 0] for shift in range(0, period, 5)]
    row = {
        "root_contraction": radial_contraction(0.5, np.linspace(0.5, 3, 51)),
        "root_least_image": np.sqrt(0.5) + inputs.min(),
        "rays": len(rays),
        "ray_responses": echo_index(polar_power(0.5, 0), inputs, starts(np.array([[0.5], [2.0]]), rays).reshape(-1, 2)),
        "largest_radius": turning[:, 0].max(),
        "turn_per_period": (turning[-1, 1] - turning[-1 - period, 1]) % (2 * np.pi),
        "late_separation": np.abs(plane[-period:, 0] - plane[-period:, 1]).max(),
        "negative_share": np.mean(pair[-period:, 0, 0] < 0),
        "square_contraction": radial_contraction(2, np.linspace(-0.45, 0.45, 51)),
        "square_largest_image": 0.45**2 + phases.max(),
        "radial_spread": state_spread(square, inputs, starts([-0.45, 0.0, 0.45], [0.0]))[-1],
        "escaping_share": np.mean(np.isinf(escapes)),
    }
    job.save_table([row])

    def portrait(exponent: float, radii: list[float], steps: int) -> Array:
        first = starts(np.array(radii)[:, None], rays[::2]).reshape(-1, 2)
        return np.concatenate(
            [first[None], respond(polar_power(exponent, settings.portrait_delta), np.zeros(steps), first)]
        )

    job.save_arrays(
        root_radii=respond(root, inputs[:period], starts([0.5, 1.0, 2.0], [0.0]))[..., 0],
        square_radii=respond(square, inputs[:period], starts([0.1, 0.45, 0.8, 1.0], [0.0]))[..., 0],
        root=portrait(0.5, [0.02, 2.6], 6),
        square=portrait(2, [0.96, 1.03], 6),
        delta=settings.portrait_delta,
    )
