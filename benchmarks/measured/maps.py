"""Short, noisy series of one variable of a map, at parameters where it is chaotic and where it is regular."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import echodyn
from measured.case import Case, exponent_of, observed

_LENGTHS = (100, 250)
_NOISES = (0.01, 0.1, 0.2, 0.3)
# Parameters at which a map of the catalogue is periodic or quasi-periodic.
_REGULAR_IN_CATALOGUE = [
    ("logistic", "r", 3.55),
    ("logistic", "r", 3.835),
    ("ricker", "A", 13.5),
    ("henon", "a", 0.95),
    ("lozi", "a", 0.8),
    ("delayed_logistic", "A", 2.1),
    ("delayed_logistic", "A", 2.18),
    ("tinkerbell", "a", 0.4),
]
# The equations and the start of each held-out map, and values of `a` at which it is chaotic and regular.
_HELD_OUT = {
    "cubic": ({"x": "a*x*(1 - x^2)"}, [0.1], 2.9, 2.26),
    "sine": ({"x": "a*sin(pi*x)"}, [0.1], 0.98, 0.85),
    "gauss": ({"x": "exp(-6.2*x^2) + a"}, [0.1], -0.5, -0.33),
    "maynard smith": ({"x": "a*x/(1 + x^8)"}, [0.1], 3.0, 1.5),
    "hassell": ({"x": "a*x/(1 + x)^10"}, [0.1], 60, 18),
    "holmes": ({"x": "y", "y": "-0.2*x + a*y - y^3"}, [1.6, 0], 2.77, 2.45),
    "burgers": ({"x": "0.75*x - y^2", "y": "a*y + x*y"}, [-0.1, 0.1], 1.75, 1.55),
    "kaplan and yorke": ({"x": "0.2*x + cos(2*pi*y)", "y": "a*y*(1 - y)"}, [0.1, 0.1], 3.95, 3.5),
    "coupled logistic": (
        {"x": "0.9*a*x*(1 - x) + 0.1*a*y*(1 - y)", "y": "0.9*a*y*(1 - y) + 0.1*a*x*(1 - x)"},
        [0.1, 0.3],
        3.98,
        3.3,
    ),
    "two stages": ({"x": "a*(x + y)*exp(-x - y)", "y": "0.7*x"}, [0.5, 0.2], 45, 37),
}


def _cases(name: str, system: echodyn.System, is_held_out: bool, is_chaotic: bool) -> Iterator[Case]:
    group = "Short chaotic maps" if is_chaotic else "Short regular maps"
    exponent = exponent_of(system) if is_chaotic else None
    for length, noise in product(_LENGTHS, _NOISES):
        yield Case(f"{name} {length} {noise}", group, is_held_out, length, partial(observed, system, noise), exponent)


def maps() -> Iterator[Case]:
    catalogue = {name: entry.system for name, entry in echodyn.catalogue().items() if not entry.system.is_flow}
    for name, system in catalogue.items():
        yield from _cases(name, system, is_held_out=False, is_chaotic=True)
    for name, parameter, value in _REGULAR_IN_CATALOGUE:
        system = catalogue[name].replace(parameters={parameter: value})
        yield from _cases(f"{name} at {value}", system, is_held_out=False, is_chaotic=False)
    for name, (equations, start, chaotic, regular) in _HELD_OUT.items():
        for value in (chaotic, regular):
            system = echodyn.System(equations=equations, parameters={"a": value}, start=start)
            yield from _cases(f"{name} at {value}", system, is_held_out=True, is_chaotic=value == chaotic)
