"""Choosing the size of a state-space model: several are fitted, and the evidence for each decides."""

from dataclasses import replace

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.state_space.fitting import Fit, Shape, first_guess, with_more_neurons
from echodyn.forecasting.state_space.model import Observations, StateSpace

# A rough series, such as a map's, starts from plain delays. A smooth one needs longer windows to average over.
_ROUGH_SHAPES = (Shape(1, 6, 1), Shape(2, 10, 2), Shape(3, 12, 3), Shape(4, 16, 4), Shape(6, 16, 8))
_SMOOTH_SHAPES = (
    Shape(3, 8, 5),
    Shape(4, 12, 8, 0.25),
    Shape(6, 16, 10),
    Shape(6, 16, 15, 0.25),
    Shape(6, 20, 24, 0.25),
)
# Where those fall short, a larger state may untangle what one variable shows poorly.
_LARGER_SHAPES = (Shape(6, 20, 18, 0.25), Shape(8, 20, 12), Shape(8, 20, 22, 0.25))
_SMOOTH_CORRELATION = 0.6
_VALUES_PER_WEIGHT = 2.5
_FEWEST_NEURONS = 3
_MOST_NEURONS = 48
# Below this many values a fit costs so little that every shape is tried, and at two sizes.
FEW_VALUES = 500
# A fit reads the last so many values. More would sharpen it less than they slow it.
_MOST_VALUES = 5000
_LONGEST_SETTLING = 15
_COOLING_STEPS = 22
_FINALISTS = 3


def settling_steps(series: Array) -> int:
    """How many steps the filter is given to find the state, each time that it starts."""
    known = int((~np.isnan(series[:, 0])).sum())
    return int(np.clip(known // 50, 3, _LONGEST_SETTLING))


def observe(series: Array) -> Observations:
    """The part of a standardised series (steps, channels) that is fitted."""
    recent = series[-max(_MOST_VALUES // series.shape[1], FEW_VALUES) :]
    return Observations.of(recent, settling_steps(recent))


def _size(observations: Observations) -> int:
    return int(observations.counted.sum()) * observations.values.shape[1]


def _affordable_neurons(dimension: int, values: int) -> int:
    spare = int(values / _VALUES_PER_WEIGHT) - dimension * (dimension + 1)
    return min(spare // (2 * dimension + 1), _MOST_NEURONS)


def _is_smooth(series: Array) -> bool:
    return bool(np.nanmean(series[1:] * series[:-1]) > _SMOOTH_CORRELATION * np.nanmean(series**2))


def _shapes(observations: Observations) -> list[Shape]:
    values = _size(observations)
    is_smooth = _is_smooth(observations.values)
    if values < FEW_VALUES:
        wanted = [*_ROUGH_SHAPES, *(_SMOOTH_SHAPES if is_smooth else ())]
        wanted += [replace(shape, neurons=_FEWEST_NEURONS) for shape in wanted[:3]]
    else:
        wanted = list(_SMOOTH_SHAPES if is_smooth else _ROUGH_SHAPES)
    shapes = []
    for shape in wanted:
        neurons = min(shape.neurons, _affordable_neurons(shape.dimension, values))
        # Even the shortest series gets the two smallest kinds of model.
        if neurons >= _FEWEST_NEURONS or shape.dimension <= 2:
            shapes.append(replace(shape, neurons=max(neurons, _FEWEST_NEURONS)))
    return shapes


def _ranked(fits: list[Fit]) -> list[Fit]:
    return sorted((fit for fit in fits if np.isfinite(fit.cost)), key=lambda fit: fit.cost)


def _grown(fit: Fit, rng: np.random.Generator) -> list[Fit]:
    """The fit with up to twice the neurons, if the data can pay for more."""
    model = fit.model
    room = _affordable_neurons(model.dimension, _size(fit.observations)) - model.neurons
    if room < _FEWEST_NEURONS:
        return []
    return [Fit(with_more_neurons(fit, min(model.neurons, room), rng), fit.observations).improved(20)]


def _contest(
    observations: Observations, shapes: list[Shape], refined: list[Fit], rng: np.random.Generator
) -> list[Fit]:
    """The best of new models of some shapes, and of those that were `refined`."""
    guesses = [first_guess(observations.values, shape, rng) for shape in shapes]
    started = [Fit(guess, observations).improved(_COOLING_STEPS, cooling=True) for guess in guesses if guess]
    kept = len(started) if _size(observations) < FEW_VALUES else _FINALISTS
    fits = _ranked([fit.improved(14) for fit in _ranked([fit.improved(4) for fit in started])[:kept]] + refined)
    fits += [larger for fit in fits[:2] for larger in _grown(fit, rng)]
    return _ranked(fits)[:_FINALISTS]


def fit_state_spaces(series: Array, rng: np.random.Generator, earlier: list[StateSpace] | None = None) -> list[Fit]:
    """The few best models of a standardised series (steps, channels), best first; none if no fit holds together.

    `earlier` models of a part of the series are refined. They save starting afresh, unless the series is short.
    """
    observations = observe(series)
    refined = [Fit(model, observations).improved(10) for model in earlier or []]
    if refined and _size(observations) >= 2 * FEW_VALUES:
        return _ranked(refined)
    return _contest(observations, _shapes(observations), refined, rng)


def fit_larger(series: Array, rng: np.random.Generator, earlier: list[StateSpace]) -> list[Fit]:
    """As `fit_state_spaces`, but with larger new models. Only a long, smooth series gets any."""
    observations = observe(series)
    if _size(observations) < 2 * FEW_VALUES or not _is_smooth(observations.values):
        return []
    refined = [Fit(model, observations).improved(10) for model in earlier]
    return _contest(observations, list(_LARGER_SHAPES), refined, rng)


def fit_in_turn(spans: list[Array], rng: np.random.Generator) -> list[list[Fit]]:
    """`fit_state_spaces` for each of several ever longer spans of a series, each starting from the models before."""
    fits: list[list[Fit]] = [[]]
    for span in spans:
        fits.append(fit_state_spaces(span, rng, [fit.model for fit in fits[-1]]))
    return fits[1:]
