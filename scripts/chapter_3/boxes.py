"""Example 1 of section 3.6: eight synchronisations of the signed-power map with the Lorenz system."""

from itertools import product

import numpy as np
from scripts.lorenz.system import lorenz_system

from echodyn.invariants.synchronisation import contraction_coefficient, echo_index, state_spread
from echodyn.replication.job import Job
from echodyn.systems.reservoir_maps import respond, signed_power


def main(job: Job) -> None:
    settings, lorenz = job.config.boxes, job.read("lorenz/trajectory.npz")
    F, unforced = signed_power(settings.alpha, settings.strength, settings.k), signed_power(settings.alpha, 0)
    points = lorenz.points[: settings.steps]
    xi, centres = points[:, 0], np.array(list(product([1.0, -1.0], repeat=3)))

    # F is monotone in each coordinate, so a box's corners bound its image. The thesis takes z over all of ℝ.
    offsets = settings.half_width * centres
    corners = centres[:, None] + offsets
    every_input = np.linspace(0, 2 * np.pi / (settings.k or 1), 201)
    reach = max(np.abs(F(corners, z) - centres[:, None]).max() for z in every_input)
    contraction = contraction_coefficient(F, corners.reshape(-1, 3), every_input[::20])
    system = lorenz_system(job.config.lorenz)
    inverse_norm = max(1 / np.linalg.norm(system.jacobian(point), -2) for point in points[settings.burn_in :: 4])

    grid = np.linspace(-1.6, 1.6, 40)
    plane = np.stack([*np.meshgrid(grid, grid), np.ones((40, 40))], axis=-1)
    job.save_arrays(
        time=lorenz.dt * np.arange(settings.burn_in, settings.steps),
        lorenz=points[settings.burn_in :],
        grid=grid,
        displacement=(unforced(plane, 0) - plane)[..., :2],
        images=respond(F, xi, [[1, 1, 1], [-1, 1, 1]])[settings.burn_in :],
        **settings,
    )
    scattered = np.array(list(product(np.linspace(-2, 2, 4), repeat=3)))
    row = {
        "unforced_drift": np.abs(unforced(centres, 0) - centres).max(),
        "unforced_contraction": contraction_coefficient(unforced, centres, [0]),
        "box_reach": reach / settings.half_width,
        "contraction": contraction,
        "smoothness_product": contraction * inverse_norm,
        "final_spread": state_spread(F, xi, corners[0])[-1],
        "echo_index": echo_index(F, xi, scattered),
    }
    job.save_table([row])
