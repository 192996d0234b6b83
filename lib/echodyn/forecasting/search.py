"""Choosing a network's settings by closed-loop validation, from the observed series alone."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, count, floats
from echodyn.forecasting.fitting import Regression, fit_forecaster, pilot_errors
from echodyn.forecasting.forecaster import WASHOUT, Forecaster, Recipe
from echodyn.forecasting.gaps import present
from echodyn.forecasting.proposals import Proposer, wants_root
from echodyn.forecasting.validation import THRESHOLD, Validation
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.parallel import parallel_map

_ALL_RIDGES = 10.0 ** np.arange(-28, 3, 3)
_NEARBY_RIDGES = 10.0 ** np.array([-3, -1, 0, 1, 3])
_LEAST_RIDGE = 1e-30
# Below this λ the solver's rounding limits the fit, and a second pass may help.
_ROUNDING_RIDGE = 1e-22
# Only the λ whose forecasts last longest are also let run freely.
_RIDGES_RUN = 3

# Recipes are tried in rounds, each of which varies the best few so far.
_ROUND = 8
_PARENTS = 4
_FINALISTS = 4
_REPEATS = 3

_STARTS = 48
_LONGEST_HORIZON = 5000
# A pilot network that errs by more than this share of a standard deviation marks the data as noisy.
_NOISY_ERROR = 0.02
# A few events hold most of the error if its RMS is this many times its median. For Gaussian errors that is 1.5.
_EVENTFUL_RATIO = 2.5
# Noise alone must not end a forecast: this many median errors are three standard deviations of it.
_NOISE_ALLOWANCE = 4.5

# Scores, and closing exponents, count as equal within these shares.
_SCORE_TIE = 0.1
_EXPONENT_TIE = 0.03
_EXPONENTS = 8
_SPECTRUM_STEPS = 4000

_QUICK_STARTS = 24
_QUICK_FREE_STEPS = 2000
_STEADY_SHARE = 0.85
_NOISE_BOUND = 0.03
_SAFE_RIDGE = 1e-8
_SAFER_RIDGES = 10.0 ** np.array([0, 2, 4, 6])
_STEADYING_STARTS = 16


@dataclass(frozen=True)
class Trial:
    """One realisation of a recipe on the validation data.

    Attributes
    ----------
    recipe : Recipe
        The settings, with the λ that did best.
    valid_steps : float
        The mean over the starts.
    score : float
        The same, reduced if its free runs do not look like the data.
    closing_exponent : float
        Of the closed loop, for each step: the first exponent that makes their sum negative.
    """

    recipe: Recipe
    valid_steps: float
    score: float
    closing_exponent: float


@dataclass(frozen=True)
class Search:
    """What `search` found.

    Attributes
    ----------
    recipe : Recipe
        The chosen settings.
    trials : list of Trial
        Every trial, in the order in which it ran.
    """

    recipe: Recipe
    trials: list[Trial]


@dataclass(frozen=True, eq=False)
class _Task:
    """The data on which recipes are judged. Without `exponents`, every closing exponent is left at 0."""

    training: Array
    validation: Validation
    washout: int
    typical_error: float
    exponents: bool = True


def _closing_exponent(model: Forecaster, state: Array) -> float:
    exponents = lyapunov_spectrum(model.esn, state, _SPECTRUM_STEPS, min(_EXPONENTS, len(state))).exponents
    closing = int(np.sum(exponents.cumsum() >= 0))
    return float(exponents[min(closing, len(exponents) - 1)])


def _fit_ridges(recipe: Recipe, seed: int, task: _Task) -> tuple[Array, list[Forecaster]]:
    """One reservoir's models for each λ near the recipe's own, or in the whole range if it has none yet."""
    ridges = np.unique(np.maximum(recipe.ridge * _NEARBY_RIDGES, _LEAST_RIDGE)) if recipe.ridge else _ALL_RIDGES
    regression = Regression.prepare(recipe, task.training, seed, task.washout)
    problem = regression.factorise()
    return ridges, [regression.forecaster(problem.solve(ridge)) for ridge in ridges]


def _try(recipe: Recipe, seed: int, as_given: bool, task: _Task) -> Trial:
    """Score a recipe as given, or at its best λ."""
    if as_given:
        ridges = np.array([recipe.ridge])
        models = [fit_forecaster(recipe, task.training, seed=seed, washout=task.washout)]
    else:
        ridges, models = _fit_ridges(recipe, seed, task)
    validation = task.validation
    states = models[0].states_before(validation.series, validation.starts)
    lasting = np.array([validation.forecast_score(model, states) for model in models])
    best = int(lasting.argmax())
    score = 0.0
    for index in np.argsort(-lasting, kind="stable")[:_RIDGES_RUN]:
        if lasting[index] <= score:
            break
        reduced = lasting[index] * validation.climate_factor(models[index], states)
        if reduced > score:
            best, score = index, reduced
    chosen = replace(recipe, ridge=float(f"{ridges[best]:.0e}"))
    closing = _closing_exponent(models[best], states[0]) if task.exponents else 0.0
    return Trial(chosen, float(lasting[best]), float(score), closing)


def _ranked(trials: list[Trial], precise: bool) -> list[Trial]:
    """Best first. For `precise` data, a lower closing exponent decides among scores within a tenth of the best.

    A precise network has every exponent of the data and some of its own, which can only push the closing one up.
    """
    ranked = sorted(trials, key=lambda trial: -trial.score)
    if not precise or not ranked:
        return ranked
    near = [trial for trial in ranked if trial.score >= (1 - _SCORE_TIE) * ranked[0].score]
    lowest = (1 - _EXPONENT_TIE) * min(trial.closing_exponent for trial in near)
    return sorted(near, key=lambda trial: max(trial.closing_exponent, lowest)) + ranked[len(near) :]


def _promising(trials: list[Trial], number: int, precise: bool) -> list[Recipe]:
    """The best by score and by valid steps in turn: an accurate network that is unsteady may steady as it grows."""
    longest = sorted(trials, key=lambda trial: -trial.valid_steps)
    in_turn = [trial.recipe for pair in zip(_ranked(trials, precise), longest, strict=True) for trial in pair]
    return list(dict.fromkeys(in_turn))[:number]


def _averaged(repeats: list[Trial]) -> list[Trial]:
    averages = []
    for recipe in dict.fromkeys(trial.recipe for trial in repeats):
        own = [(trial.valid_steps, trial.score, trial.closing_exponent) for trial in repeats if trial.recipe == recipe]
        averages.append(Trial(recipe, *np.mean(own, axis=0).tolist()))
    return averages


@dataclass(eq=False)
class _Searcher:
    """Runs trials, and keeps them in `history`."""

    task: _Task
    propose: Proposer
    workers: int
    progress: Callable[[], object]
    history: list[Trial] = field(default_factory=list)

    @property
    def precise(self) -> bool:
        return not self.propose.noisy

    def attempt(self, recipes: list[Recipe], as_given: bool = False) -> list[Trial]:
        jobs = [(recipe, int(self.propose.rng.integers(2**63)), as_given, self.task) for recipe in recipes]
        for trial in parallel_map(_try, jobs, self.workers):
            self.history.append(trial)
            self.progress()
        return self.history[-len(jobs) :]

    def stage(self, size: int, budget: int, earlier: list[Trial]) -> list[Trial]:
        """Try the last stage's best at this size, or random recipes; then variations on the best so far."""
        carried = [replace(recipe, size=size) for recipe in _promising(earlier, min(budget, _ROUND), self.precise)]
        trials = self.attempt(carried or self.propose.first(size, math.ceil(budget / 2)))
        while len(trials) < budget:
            parents = itertools.cycle(_promising(trials, _PARENTS, self.precise))
            trials += self.attempt(
                [self.propose.varied(next(parents)) for _ in range(min(_ROUND, budget - len(trials)))]
            )
        return trials


def _prepare(
    training: ArrayLike, held_out: ArrayLike, seed: Seed, washout: int, starts: int, has_trials: bool = False
) -> tuple[_Task, Proposer]:
    """Let a small pilot network show what kind of series this is."""
    past = floats(training, "training")
    series = np.concatenate([past, floats(held_out, "held_out")])
    rng = np.random.default_rng(seed)
    errors = pilot_errors(past, rng, washout)
    misses = np.abs(errors[errors != 0])
    typical = np.median(misses)
    overall = np.sqrt(np.mean(misses**2))
    propose = Proposer(
        rng,
        root=wants_root(present(past)),
        noisy=overall > _NOISY_ERROR,
        has_events=overall > max(_NOISY_ERROR, _EVENTFUL_RATIO * typical),
    )
    horizon = min(count(len(series) - len(past), "the number of held-out samples", 6) // 3, _LONGEST_HORIZON)
    validation = Validation.after(series, len(past), washout, horizon, starts, has_trials)
    validation = replace(validation, threshold=max(THRESHOLD, _NOISE_ALLOWANCE * typical))
    return _Task(past, validation, washout, float(typical)), propose


def _checked_stages(stages: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    if not len(stages) or any(np.shape(stage) != (2,) for stage in stages):
        raise ValueError(f"stages must be one or more pairs of a size and a number of trials, not {stages!r}")
    return [(count(size, "a stage's size"), count(trials, "a stage's number of trials")) for size, trials in stages]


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
    """Find a `Recipe` whose forecasts of held-out data last long, and whose free runs look like the data.

    The last stage's four best recipes are tried three more times, since one realisation can be lucky. On data
    without noise it prefers, among nearly equal forecasters, the one whose own exponents least hide the data's.

    Parameters
    ----------
    training, held_out : (steps,) or (steps, channels) array
        Consecutive parts of one series. Missing samples are NaN or masked.
    seed : int, SeedSequence or Generator
        The source of the recipes and of their reservoirs.
    stages : sequence of (int, int)
        Pairs of a reservoir size and a number of trials. Each stage starts from the best of the last.
    washout : int
        The number of samples that a network reads before it is fitted or forecasts.
    workers : int
        The number of threads. The result does not depend on it.
    progress : callable
        Called, without arguments, after each trial.

    Returns
    -------
    Search
        The chosen ``recipe``, and all the ``trials``.

    Examples
    --------
    >>> import numpy as np
    >>> series = np.sin(0.3 * np.arange(400))
    >>> found = search(series[:300], series[300:], seed=1, stages=[(20, 2)], washout=30)
    >>> found.recipe.size
    20
    """
    checked = _checked_stages(stages)
    searcher = _Searcher(*_prepare(training, held_out, seed, washout, _STARTS), workers, progress)
    trials: list[Trial] = []
    for size, budget in checked:
        trials = searcher.stage(size, budget, trials)
    finalists = [trial.recipe for trial in _ranked(trials, searcher.precise)[:_FINALISTS]]
    chosen = _ranked(_averaged(searcher.attempt(finalists * _REPEATS, as_given=True)), searcher.precise)[0]
    if chosen.recipe.ridge < _ROUNDING_RIDGE and searcher.precise:
        (refined,) = _averaged(searcher.attempt([replace(chosen.recipe, passes=2)] * 2, as_given=True))
        chosen = max(chosen, refined, key=lambda trial: trial.score)
    return Search(chosen.recipe, searcher.history)


def quick_search(
    training: Array,
    held_out: Array,
    seed: Seed,
    stages: Sequence[tuple[int, int]],
    washout: int,
    workers: int,
    progress: Callable[[], object],
    has_trials: bool = False,
) -> Recipe:
    """As `search`, in a fraction of the time: with fewer starts, shorter free runs, few exponents and no repeats."""
    task, propose = _prepare(training, held_out, seed, washout, _QUICK_STARTS, has_trials)
    validation = replace(task.validation, free_steps=min(_QUICK_FREE_STEPS, 2 * len(training)))
    searcher = _Searcher(replace(task, validation=validation), propose, workers, progress)
    trials: list[Trial] = []
    for index, (size, budget) in enumerate(stages):
        searcher.task = replace(searcher.task, exponents=searcher.precise and index == len(stages) - 1)
        # Where noise sets the error, settings differ little, and luck would choose among more of them.
        trials = searcher.stage(size, math.ceil(budget / 2) if task.typical_error > _NOISE_BOUND else budget, trials)
    # More trials pay only where the networks that forecast best do not yet run steadily.
    longest = max(trial.valid_steps for trial in trials)
    if searcher.precise and max(trial.score for trial in trials) < _STEADY_SHARE * longest:
        trials += searcher.attempt([propose.steadied(recipe) for recipe in _promising(trials, _PARENTS, True)])
    return _ranked(trials, searcher.precise)[0].recipe


def fit_steadily(recipe: Recipe, series: Array, seed: int, washout: int, has_trials: bool = False) -> Forecaster:
    """As `fit_forecaster`, but with a larger λ if this reservoir then forecasts the end of the series further.

    The best λ for precise data lies at the edge of a cliff, and each realisation has its edge elsewhere.
    """
    if recipe.ridge > _SAFE_RIDGE:
        return fit_forecaster(recipe, series, seed=seed, washout=washout)
    regression = Regression.prepare(recipe, series, seed, washout)
    problem = regression.factorise()
    models = [regression.forecaster(problem.solve(ridge)) for ridge in recipe.ridge * _SAFER_RIDGES]
    horizon = min(len(series) // 8, _LONGEST_HORIZON)
    validation = Validation.after(series, washout, washout, horizon, _STEADYING_STARTS, has_trials)
    states = models[0].states_before(series, validation.starts)
    return replace(max(models, key=lambda model: validation.forecast_score(model, states)), recipe=recipe)
