"""Series without chaos: linear noise of any colour, also through a static function, and cycles with noise.

Each is drawn at random from its family, so there are as many as it takes to measure a rare false alarm.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.signal import lfilter

from echodyn.arrays import Array
from measured.case import TRANSIENT, Case, Draw, generator

_LENGTHS = (100, 250, 2000)
# Of each family, for development and held out.
_DEVELOPMENT = 60
_HELD_OUT = 90
_FUNCTIONS: list[Callable[[Array], Array]] = [
    np.exp,
    np.sinh,
    np.square,
    np.abs,
    lambda x: x**3,
    lambda x: np.tanh(2 * x),
    lambda x: np.maximum(x, 0),
    lambda x: np.clip(x, -1, 1),
    lambda x: np.round(2 * x),
]
_WAVES: list[Callable[[Array], Array]] = [
    np.sin,
    lambda phase: np.exp(2.5 * np.cos(phase)),
    lambda phase: phase % (2 * np.pi),
    lambda phase: np.sin(phase) + 0.7 * np.sin(np.sqrt(2) * phase),
]


def _autoregression(poles: Array, samples: int, rng: np.random.Generator) -> Array:
    values = lfilter([1], np.poly(poles).real, rng.standard_normal(TRANSIENT + samples))[TRANSIENT:]
    return values / values.std()


def _coloured(slope: float, samples: int, rng: np.random.Generator) -> Array:
    """Noise whose power falls as the frequency to this power."""
    spectrum = np.fft.rfft(rng.standard_normal(4 * samples))
    values = np.fft.irfft(spectrum * np.arange(1, len(spectrum) + 1) ** (-slope / 2))[:samples]
    return (values - values.mean()) / values.std()


def _linear(choice: np.random.Generator) -> Draw:
    """From violet to black, or with one real pole, or with one or two resonances."""
    kind = choice.integers(4)
    if kind == 0:
        return partial(_coloured, choice.uniform(-2, 3))
    if kind == 1:
        return partial(_autoregression, np.array([choice.uniform(-0.9, 0.98)]))
    poles = choice.uniform(0.7, 0.98, kind - 1) * np.exp(1j * choice.uniform(0.15, 2.5, kind - 1))
    return partial(_autoregression, np.append(poles, poles.conj()))


def _distorted(choice: np.random.Generator) -> Draw:
    source = _linear(choice)
    function = _FUNCTIONS[choice.integers(len(_FUNCTIONS))]
    return lambda samples, rng: function(source(samples, rng))


def _cycle(choice: np.random.Generator) -> Draw:
    """A wave with white or red noise. The phase of one in four wanders."""
    wave = _WAVES[choice.integers(len(_WAVES))]
    period = choice.uniform(5, 20)
    share = choice.uniform(0.05, 0.7)
    pole = np.array([choice.choice([0, 0.6])])
    wander = 0.05 if choice.random() < 1 / 4 else 0

    def draw(samples: int, rng: np.random.Generator) -> Array:
        values = wave(np.cumsum(2 * np.pi / period + wander * rng.standard_normal(samples)))
        return values + share * values.std() * _autoregression(pole, samples, rng)

    return draw


def noises() -> Iterator[Case]:
    families = {"Linear noise": _linear, "Noise through a function": _distorted, "Noisy cycles": _cycle}
    for group, family in families.items():
        for index in range(_DEVELOPMENT + _HELD_OUT):
            name = f"{group.lower()} {index}"
            draw = family(generator(f"the kind of {name}"))
            yield Case(name, group, index >= _DEVELOPMENT, _LENGTHS[index % len(_LENGTHS)], draw)
