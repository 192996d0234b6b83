"""One series of the benchmark, and the truth about it."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

import echodyn
from echodyn.arrays import Array

TRANSIENT = 2000

# So many samples of a series, with its randomness from a generator.
Draw = Callable[[int, np.random.Generator], Array]


def generator(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


@dataclass(frozen=True)
class Case:
    """If the series is chaotic, `exponent` gives its largest Lyapunov exponent, for each sample."""

    name: str
    group: str
    is_held_out: bool
    samples: int
    draw: Draw
    exponent: Callable[[], float] | None = None

    def series(self, samples: int) -> Array:
        return self.draw(samples, generator(self.name))


def with_noise(values: Array, share: float, rng: np.random.Generator) -> Array:
    return values + share * values.std() * rng.standard_normal(len(values))


def observed(system: echodyn.System, noise: float, samples: int, rng: np.random.Generator) -> Array:
    """The first variable, or its sine if it is an angle, from a random stretch of an orbit and with Gaussian noise."""
    skipped = TRANSIENT + int(rng.integers(TRANSIENT))
    assert system.start is not None
    values = system.trajectory(system.start, skipped + samples)[skipped:, 0]
    if system.variables[0] in system.angles:
        values = np.sin(values)
    return with_noise(values, noise, rng)


def exponent_of(system: echodyn.System) -> Callable[[], float]:
    """The true exponent, which is computed when it is first asked for."""
    return cache(lambda: float(echodyn.reference(system, steps=100_000, number=1).exponents[0] * system.dt))
