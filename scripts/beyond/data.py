"""The series of the study, each with the leading Lyapunov exponents of its own equations."""

from typing import Any

import numpy as np
from scripts.lorenz.system import lorenz_system

from echodyn.arrays import Array
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.replication.job import Job
from echodyn.systems.classic import henon, rossler, sprott_jerk
from echodyn.systems.mackey_glass import MackeyGlass

TRANSIENT = 2000
REFERENCE_STEPS = 300_000


def main(job: Job) -> None:
    settings, lorenz = job.config.data, job.config.lorenz
    steps = settings.training_steps + settings.validation_steps + settings.test_steps
    systems: dict[str, tuple[Any, Array]] = {
        "lorenz": (lorenz_system(lorenz), np.array(lorenz.start)),
        "rossler": (rossler(), np.array([1.0, 1.0, 0.0])),
        "henon": (henon(), np.array([0.1, 0.1])),
        "mackey_glass": (MackeyGlass(), np.full(MackeyGlass().dimension, 1.2)),
        "sprott_jerk": (sprott_jerk(), np.array([-0.9, 0.0, 0.5])),
    }
    arrays: dict[str, Any] = {}
    for name, (system, start) in systems.items():
        # Lorenz keeps its transient, so that its training data are the thesis's.
        orbit = system.trajectory(start, steps + TRANSIENT * (name != "lorenz"))[-steps:]
        exponents = lyapunov_spectrum(system, start, REFERENCE_STEPS, min(3, len(start))).exponents
        arrays |= {
            name: orbit if name == "lorenz" else orbit[:, :1],
            f"{name}_exponents": exponents,
            f"{name}_dt": system.dt,
        }
    job.save_arrays(**arrays, training_end=settings.training_steps, test_start=steps - settings.test_steps)
