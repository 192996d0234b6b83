"""Long series of one variable of a flow: those of the catalogue, and those that outside_flows.py wrote."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import echodyn
from echodyn.arrays import Array
from measured.case import Case, exponent_of, observed, with_noise

SAMPLES = 10_000
# Parameters at which a flow of the catalogue is periodic.
_REGULAR_IN_CATALOGUE = [
    ("rossler", "c", 4.0),
    ("lorenz", "rho", 160.0),
    ("hindmarsh_rose", "I", 2.2),
    ("autocatalator", "mu", 0.145),
    ("hastings_powell", "b", 2.3),
]
# Of the outside flows, one in so many is for development.
_DEVELOPMENT_SPACING = 3
# Exponents for each sample: above the first a flow is chaotic, and below the second it is regular.
_CHAOTIC_GROWTH = 1e-3
_REGULAR_GROWTH = 1e-4
# An exponent is known if the two halves of a long run agree within this share of it.
_AGREEMENT = 0.2


def _cases(
    name: str,
    index: int,
    is_held_out: bool,
    draw: Callable[[float, int, np.random.Generator], Array],
    exponent: Callable[[], float] | None,
) -> Iterator[Case]:
    """A flow clean and with 5% noise, and in turn with 20% or 40%."""
    for noise in (0, 0.05, (0.2, 0.4)[index % 2]):
        group = f"Flows, {noise:.0%} noise" if noise else "Flows, clean"
        group = group if exponent else "Regular flows"
        yield Case(f"{name} {noise}", group, is_held_out, SAMPLES, partial(draw, noise), exponent)


def catalogue_flows() -> Iterator[Case]:
    flows = {name: entry.system for name, entry in echodyn.catalogue().items() if entry.system.is_flow}
    for index, (name, system) in enumerate(flows.items()):
        yield from _cases(name, index, False, partial(observed, system), exponent_of(system))
    for index, (name, parameter, value) in enumerate(_REGULAR_IN_CATALOGUE):
        system = flows[name].replace(parameters={parameter: value})
        yield from _cases(f"{name} at {value}", index, False, partial(observed, system), None)


def _stored(values: Array, noise: float, samples: int, rng: np.random.Generator) -> Array:
    return with_noise(values[:samples], noise, rng)


def outside_flows(folder: Path) -> Iterator[Case]:
    """Those that keep moving, and are clearly chaotic or clearly regular."""
    for index, path in enumerate(sorted(folder.glob("*.npz"))):
        with np.load(path) as orbit:
            values, halves = orbit["values"], orbit["halves"]
        early, late = np.split(values, 2)
        is_steady = early.std() / 2 < late.std() < 2 * early.std()
        is_chaotic = halves.mean() > _CHAOTIC_GROWTH and np.ptp(halves) < _AGREEMENT * halves.mean()
        if is_steady and (is_chaotic or halves.max() < _REGULAR_GROWTH):
            exponent = partial(float, halves.mean()) if is_chaotic else None
            yield from _cases(path.stem, index, index % _DEVELOPMENT_SPACING > 0, partial(_stored, values), exponent)
