# /// script
# dependencies = ["dysts==0.96", "numba"]
# ///
"""Writes orbits of the flows in Gilpin's `dysts` collection that echodyn's catalogue lacks, for own_data.py.

Only their equations, starts and periods are taken from it. Some are not chaotic at its parameters, and some of its
exponents are wrong, so the largest is computed here. The collection needs older packages than echodyn's pins, so
this script has an environment of its own: run it with `uv run --script`.
"""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted
from numba.np.unsafe.ndarray import to_fixed_tuple

Array = np.ndarray
Stepper = Callable[[Array, float, Array], None]

SAMPLES_PER_PERIOD = 40
# The catalogue has these, or the same equations in other variables.
_IN_CATALOGUE = {
    *("Blasius", "Chen", "Chua", "Colpitts", "Duffing", "ForcedBrusselator", "ForcedVanDerPol", "Hadley", "Halvorsen"),
    *("HastingsPowell", "HindmarshRose", "HyperRossler", "Lorenz", "Lorenz84", "MooreSpiegel", "RikitakeDynamo"),
    *("Rossler", "Rucklidge", "SprottJerk", "Thomas", "WindmiReduced"),
    *(f"Sprott{letter}" for letter in "BCDEFGHIJKLMNOPQRS"),
}
# A step of Runge and Kutta's method is this many of the collection's own, which are very short.
_STEP_FACTOR = 4
_TRANSIENT = 2000
_KEPT = 20_000
_MEASURED = 60_000
_SEPARATION = 1e-8


def _flows() -> dict[str, Any]:
    """Those with compiled equations, no delay and a bounded first variable, by name."""
    import dysts.flows

    kinds = {kind.__name__: kind for kind in vars(dysts.flows).values() if hasattr(kind, "_rhs")}
    ordinary = {name for name, kind in kinds.items() if dysts.flows.DynSys in kind.__mro__[1:]}
    flows = {name: kinds[name]() for name in sorted(ordinary - _IN_CATALOGUE)}
    return {name: flow for name, flow in flows.items() if is_jitted(flow._rhs) and 0 not in flow.unbounded_indices}


def _stepper(flow: Any, step: float) -> Stepper:
    """Compile one step of the classical Runge–Kutta method. It moves a state in place, and needs two spare rows."""
    field, parameters, dimension = flow._rhs, tuple(flow.param_list), len(flow.ic)

    @numba.njit("void(float64[::1], float64, float64[:, ::1])")
    def advance(state: Array, time: float, spare: Array) -> None:
        point, total = spare[0], spare[1]
        for i in range(dimension):
            point[i] = state[i]
            total[i] = 0
        for offset, weight, reach in ((0.0, 1.0, 0.5), (0.5, 2.0, 0.5), (0.5, 2.0, 1.0), (1.0, 1.0, 0.0)):
            coordinates: tuple[float, ...] = to_fixed_tuple(point, dimension)  # type: ignore[call-arg]
            slopes = np.array(field(*coordinates, time + offset * step, *parameters))
            for i in range(dimension):
                total[i] += weight * slopes[i]
                point[i] = state[i] + reach * step * slopes[i]
        for i in range(dimension):
            state[i] += step / 6 * total[i]

    return advance


@numba.njit
def _run(advance: Stepper, state: Array, step: float, substeps: int) -> Array:
    """For each sample, the first variable and the growth of the distance to a twin, which is then drawn back."""
    spare = np.empty((2, len(state)))
    twin = state + _SEPARATION
    record = np.empty((_TRANSIENT + _MEASURED, 2))
    for sample in range(len(record)):
        for substep in range(sample * substeps, (sample + 1) * substeps):
            advance(state, substep * step, spare)
            advance(twin, substep * step, spare)
        growth = np.sqrt(np.sum((twin - state) ** 2)) / _SEPARATION + 1e-300
        twin = state + (twin - state) / growth
        record[sample] = state[0], np.log(growth)
    return record[_TRANSIENT:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, flow in _flows().items():
        interval = flow.period / SAMPLES_PER_PERIOD
        substeps = math.ceil(interval / flow.dt / _STEP_FACTOR)
        step = interval / substeps
        values, growth = _run(_stepper(flow, step), np.array(flow.ic, float), step, substeps).T
        # The exponent of each half of the run, for each sample, shows how well it is known.
        halves = growth.reshape(2, -1).mean(axis=1)
        np.savez(folder / name, values=values[:_KEPT], halves=halves)
        print(name, halves, flush=True)


if __name__ == "__main__":
    main()
