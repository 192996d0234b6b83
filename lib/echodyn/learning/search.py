"""Choosing a network's settings by closed-loop validation, from the observed series alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, count
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.learning.forecaster import WASHOUT, Forecaster, Recipe, Regression, fit_forecaster, stretches
from echodyn.learning.validation import THRESHOLD, Validation
from echodyn.parallel import parallel_map

# Each setting's range, sampled uniformly in its logarithm.
_RANGES = {
    "radius": (0.02, 1.3),
    "leak": (0.05, 1.0),
    "input_scale": (0.05, 4.0),
    "bias_scale": (0.1, 2.0),
    "noise": (1e-4, 0.3),
}
_ALL_RIDGES = 10.0 ** np.arange(-28, 3, 3)
_NEARBY_RIDGES = 10.0 ** np.array([-4, -2, -1, 0, 1, 2])
_ROUND, _PARENTS, _STEP = 8, 4, 0.4
_STARTS, _LONGEST_HORIZON = 48, 5000
_TIE = 0.03


@dataclass(frozen=True)
class Trial:
    """One realisation of a recipe on the validation data.

    Attributes
    ----------
    score : its mean valid steps, reduced if its free runs do not look like the data
    contraction : the driven reservoir's largest (conditional) Lyapunov exponent, for each step
    """

    recipe: Recipe
    score: float
    contraction: float


@dataclass(frozen=True)
class Search:
    """The chosen recipe, every trial, and the error, in standard deviations, that ended a valid forecast."""

    recipe: Recipe
    trials: list[Trial]
    threshold: float


def _bounded(name: str, value: float) -> float:
    return float(f"{np.clip(value, *_RANGES[name]):.2g}")


def _random_recipe(size: int, rng: np.random.Generator) -> Recipe:
    drawn = {
        name: _bounded(name, np.exp(rng.uniform(np.log(low), np.log(1.5 * high))))
        for name, (low, high) in _RANGES.items()
    }
    odd, noisy = rng.random(2) < [0.25, 0.4]
    drawn |= {"bias_scale": drawn["bias_scale"] * (not odd), "noise": drawn["noise"] * bool(noisy)}
    return Recipe(size, **drawn, ridge=0, centred=not odd)  # type: ignore[arg-type]


def _varied(recipe: Recipe, rng: np.random.Generator) -> Recipe:
    steps = dict(zip(_RANGES, np.exp(_STEP * rng.standard_normal(len(_RANGES))), strict=True))
    changes = {name: _bounded(name, value * steps[name]) for name in _RANGES if (value := getattr(recipe, name))}
    return replace(recipe, **changes)  # type: ignore[arg-type]


def _contraction(regression: Regression) -> float:
    inputs = regression.inputs[max(stretches(regression.inputs), key=lambda run: run.stop - run.start)][:600]
    if len(inputs) < 40:
        return 0.0
    reservoir = regression.reservoir
    return float(
        lyapunov_spectrum(reservoir.driven_by(inputs), np.zeros(reservoir.size), len(inputs) // 2, 1).exponents[0]
    )


def _try(recipe: Recipe, seed: int, training: Array, validation: Validation, washout: int) -> Trial:
    """Score a recipe at the best λ near its own, or in the whole range if it has none yet."""
    regression = Regression.prepare(recipe, training, seed, washout)
    ridges = recipe.ridge * _NEARBY_RIDGES if recipe.ridge else _ALL_RIDGES
    if recipe.passes > 1:
        ridges, models = np.array([recipe.ridge]), [fit_forecaster(recipe, training, seed=seed, washout=washout)]
    else:
        models = [regression.forecaster(weights) for weights in regression.factorise().solve_many(ridges)]
    states = models[0].states_before(validation.series, validation.starts)
    lasting = np.array([validation.forecast_score(model, states) for model in models])
    best, score = int(lasting.argmax()), 0.0
    for i in np.argsort(-lasting, kind="stable")[:3]:
        if lasting[i] > score and (reduced := lasting[i] * validation.climate_factor(models[i], states)) > score:
            best, score = i, reduced
    return Trial(replace(recipe, ridge=float(f"{ridges[best]:.0e}")), float(score), _contraction(regression))


def _threshold(pilot: Forecaster, validation: Validation) -> float:
    """The usual threshold, or three times the noise if that is larger: noise alone must not end a forecast."""
    starts = Validation.after(validation.series, validation.starts[0], pilot.washout, 1, 200).starts
    errors = pilot.run(pilot.states_before(validation.series, starts), 1)[:, 0] - validation.series[starts]
    return float(np.clip(4.5 * np.median(np.abs(errors / pilot.scale)), THRESHOLD, 4))


def _ranked(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: -trial.score)


def _rounds(
    size: int, budget: int, earlier: list[Trial], trials: list[Trial], rng: np.random.Generator
) -> Iterator[list[Recipe]]:
    """Batches of recipes: random ones or the last stage's best, then variations on the best of `trials` so far."""
    carried = [replace(trial.recipe, size=size) for trial in _ranked(earlier)[: min(budget, _ROUND)]]
    yield carried or [_random_recipe(size, rng) for _ in range(-(-budget // 2))]
    while len(trials) < budget:
        parents = _ranked(trials)[:_PARENTS]
        yield [_varied(parents[i % len(parents)].recipe, rng) for i in range(min(_ROUND, budget - len(trials)))]


def search(
    training: ArrayLike,
    held_out: ArrayLike,
    *,
    seed: Seed,
    stages: Sequence[tuple[int, int]] = ((150, 64), (400, 16)),
    washout: int = WASHOUT,
    workers: int = 1,
    progress: Callable[[], object] = lambda: None,
) -> Search:
    """Find a `Recipe` whose forecasts of `held_out` last long and whose free runs look like the data.

    Among the last stage's trials within 3% of the best, it takes the reservoir that contracts fastest, since a
    reservoir's own exponents hide any exponent of the data that lies below them.

    Parameters
    ----------
    training, held_out : consecutive parts of one series, (steps,) or (steps, channels), with NaN where missing
    stages : pairs of a reservoir size and a number of trials; each stage starts from the best of the last
    workers : processes to use; the result does not depend on it
    progress : called after each trial
    """
    training, held_out, rng = np.asarray(training, float), np.asarray(held_out, float), np.random.default_rng(seed)
    pilot = fit_forecaster(Recipe(100, leak=1, ridge=1e-3), training, seed=rng, washout=washout)
    horizon = min(count(len(held_out), "the number of held-out samples", 10) // 3, _LONGEST_HORIZON)
    validation = Validation.after(np.concatenate([training, held_out]), len(training), washout, horizon, _STARTS)
    validation = replace(validation, threshold=_threshold(pilot, validation))

    def attempt(recipes: list[Recipe], seeds: list[int]) -> Iterator[Trial]:
        jobs = [(recipe, each, training, validation, washout) for recipe, each in zip(recipes, seeds, strict=True)]
        for trial in parallel_map(_try, jobs, workers):
            progress()
            yield trial

    history: list[Trial] = []
    trials: list[Trial] = []
    for size, budget in stages:
        earlier, trials = trials, []
        for recipes in _rounds(size, count(budget, "a stage's number of trials"), earlier, trials, rng):
            trials += attempt(recipes, rng.integers(2**63, size=len(recipes)).tolist())
        history += trials
    near_best = [trial for trial in trials if trial.score >= (1 - _TIE) * _ranked(trials)[0].score]
    chosen = min(near_best, key=lambda trial: trial.contraction)
    if chosen.recipe.ridge < 1e-22:
        (refined,) = attempt([replace(chosen.recipe, passes=2)], [int(rng.integers(2**63))])
        history.append(refined)
        chosen = refined if refined.score > (1 + _TIE / 2) * chosen.score else chosen
    return Search(chosen.recipe, history, validation.threshold)
