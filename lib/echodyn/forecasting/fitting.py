"""From a recipe and a series, which may have gaps, to a trained forecaster."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, count, floats
from echodyn.forecasting.drive import Drive
from echodyn.forecasting.forecaster import WASHOUT, Forecaster
from echodyn.forecasting.gaps import stretches
from echodyn.forecasting.recipe import Recipe
from echodyn.forecasting.records import training_data
from echodyn.forecasting.scaling import Scaling
from echodyn.forecasting.source import Source
from echodyn.readouts.ridge import Blocks, LeastSquares
from echodyn.readouts.training import training_blocks
from echodyn.readouts.trials import Records
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import sparse_reservoir

# A small, plain network whose errors show where a series is hard to predict.
_PILOT = Recipe(100, radius=0.8, leak=1, input_scale=0.5, ridge=1e-4)
# The pilot's squared errors are smoothed over this window, so that a hard stretch is rehearsed as a whole.
_ERROR_WINDOW = np.hanning(11) / np.hanning(11).sum()
# Errors up to this multiple of the median are ordinary, and get no noise.
_EASY_ERRORS = 1.5
# Noise lingers in the state, fading about like this, so the steps just after it are hard too.
_LINGERING = 0.8 ** np.arange(20)
# At most this share of the steps is rehearsed, each this many times.
_HARD_SHARE = 0.25
_REHEARSALS = 6
# Later passes reuse the first one's factorisation, which is as large as all the states, up to this many rows.
_MAX_REUSED_ROWS = 25_000


def pilot_errors(series: Array, seed: Seed, washout: int) -> Array:
    """The scaled one-step errors of a small, plain network on its training series; 0 where it has none."""
    pilot = fit_forecaster(_PILOT, series, seed=seed, washout=washout)
    errors = np.zeros_like(series)
    for run in _long_stretches(series, washout):
        scaled = pilot.scaling.encode(series[run])
        errors[run][washout + 1 :] = (scaled[1:] - pilot.esn.predict(scaled[:-1]))[washout:]
    return errors


def _long_stretches(series: Array, washout: int) -> list[slice]:
    """The unbroken stretches that still hold a sample and its successor after the washout."""
    return [run for run in stretches(series) if run.stop - run.start > washout + 1]


def _checked_series(series: ArrayLike, root: bool, washout: int) -> Array:
    values = floats(series, "the series")
    if values.ndim not in (1, 2) or not values.size:
        raise ValueError(f"the series must have shape (steps,) or (steps, channels), not {values.shape}")
    if np.isinf(values).any():
        raise ValueError("the series holds an infinite value; mark a missing one with NaN")
    if root and (values < 0).any():
        raise ValueError("the series has negative values, so the recipe cannot take its root")
    if not _long_stretches(values, count(washout, "washout", 0)):
        raise ValueError(f"the series has no unbroken stretch longer than the washout of {washout} samples")
    return values


def _rehearsals(
    inputs: Array, targets: Array, strength: float, rng: np.random.Generator, washout: int
) -> tuple[list[Array], Array]:
    """Versions of the inputs with noise where the pilot errs most, and a mask of the steps which that affects."""
    squares = (pilot_errors(targets, rng, washout) ** 2).reshape(len(targets), -1).mean(axis=1)
    errors = np.sqrt(np.convolve(squares, _ERROR_WINDOW, "same"))
    sizes = strength * np.maximum(errors - _EASY_ERRORS * np.median(errors), 0)
    versions = [inputs + (sizes * rng.standard_normal(targets.shape).T).T for _ in range(_REHEARSALS)]
    lingering = np.convolve(sizes, _LINGERING)[: len(sizes)]
    return versions, lingering > np.quantile(lingering, 1 - _HARD_SHARE)


@dataclass(frozen=True, eq=False)
class _Passage:
    """One reading of an unbroken stretch. A rehearsal has a mask of the `hard` steps among those after the washout."""

    read: Array
    wanted: Array
    hard: Array | None

    def weighted(self, rows: Array, first: int) -> Array:
        """Those of the rows from step `first` on that are fitted. All rehearsals together count as much as the data."""
        if self.hard is None:
            return rows
        return rows[self.hard[first : first + len(rows)]] / np.sqrt(_REHEARSALS)


@dataclass(frozen=True, eq=False)
class Regression:
    """A recipe's reservoir with its scaled training data, ready for any λ.

    `inputs` are the scaled series as the reservoir reads it. `rehearsed` holds further versions of them, which are
    fitted only at the `hard` steps. `given` are the known inputs of the `drive`, scaled and one row early.
    """

    reservoir: Reservoir
    scaling: Scaling
    washout: int
    targets: Array
    inputs: Array
    rehearsed: list[Array]
    hard: Array
    drive: Drive | None = None
    given: Array | None = None

    @classmethod
    def prepare(
        cls,
        recipe: Recipe,
        series: ArrayLike,
        seed: Seed,
        washout: int,
        drive: Drive | None = None,
        known_inputs: Array | None = None,
    ) -> "Regression":
        """Draw the reservoir and the training noise, and scale the series and any known inputs (steps, inputs)."""
        values = _checked_series(series, recipe.root, washout)
        scaling = Scaling.of(values, recipe.centred, recipe.root)
        rng = np.random.default_rng(seed)
        reservoir = sparse_reservoir(
            recipe.size,
            channels=np.size(scaling.scale) + (drive.channels if drive else 0),
            seed=rng,
            radius=recipe.radius,
            leak=recipe.leak,
            input_scale=recipe.input_scale,
            bias_scale=recipe.bias_scale,
        )
        targets = scaling.encode(values)
        inputs = targets + recipe.noise * rng.standard_normal(targets.shape) if recipe.noise else targets
        given = None if drive is None or known_inputs is None else drive.leading(known_inputs[None], len(values))[0]
        if not recipe.rehearsal:
            return cls(reservoir, scaling, washout, targets, inputs, [], np.zeros(0, bool), drive, given)
        rehearsed, hard = _rehearsals(inputs, targets, recipe.rehearsal, rng, washout)
        return cls(reservoir, scaling, washout, targets, inputs, rehearsed, hard, drive, given)

    def _passages(self, known: ESN | None) -> Iterator[_Passage]:
        """Each stretch, and then its rehearsals, with the next sample less what a `known` network predicts."""
        for run in _long_stretches(self.targets, self.washout):
            wanted = self.targets[run][1:]
            hard = self.hard[run][self.washout : -1]
            versions = [(self.inputs, None), *((inputs, hard) for inputs in self.rehearsed)]
            for inputs, fitted in versions:
                read = inputs[run][:-1]
                if self.given is not None:
                    read = np.column_stack([read, self.given[run][:-1]])
                left_over = wanted if known is None else wanted - known.predict(read)
                yield _Passage(read, left_over, fitted)

    def blocks(self, known: ESN | None = None) -> Blocks:
        """States, each with the next sample less what a `known` network already predicts."""
        for passage in self._passages(known):
            first = 0
            for states, targets in training_blocks(self.reservoir, passage.read, passage.wanted, self.washout):
                yield passage.weighted(states, first), passage.weighted(targets, first)
                first += len(states)

    def left_over(self, known: ESN) -> Iterator[Array]:
        """The targets of `blocks` alone, which take half as much driving."""
        return (passage.weighted(passage.wanted[self.washout :], 0) for passage in self._passages(known))

    def factorise(self, known: ESN | None = None, reusable: bool = False) -> LeastSquares:
        """The least-squares problem of `blocks`."""
        return LeastSquares.from_blocks(self.blocks(known), reusable=reusable)

    def forecaster(self, weights: Array) -> Forecaster:
        """The model that has these readout weights."""
        return Forecaster(ESN(self.reservoir, weights), self.scaling, self.washout, drive=self.drive)


def fit_forecaster(
    recipe: Recipe,
    series: Records,
    *,
    seed: Seed,
    washout: int = WASHOUT,
    inputs: Records | None = None,
    input_gain: float = 1.0,
) -> Forecaster:
    """Train one network to forecast a series, in the data's own units.

    The series is scaled to unit standard deviation, a reservoir is drawn, and its readout is fitted to the next
    sample by ridge regression. Nothing is learnt across a gap, or from one trial to the next.

    Parameters
    ----------
    recipe : Recipe
        The network's settings, written by hand or found by `search`.
    series : (steps,) or (steps, channels) array or pandas object, or a list of them
        Evenly spaced samples. Missing ones are NaN, masked, or skipped by the index. A list holds *trials*, of any
        lengths.
    seed : int, SeedSequence or Generator
        The source of the reservoir's weights and of any training noise.
    washout : int
        The number of samples, at the start of each trial and after each gap, that are read but not fitted.
    inputs : (steps,) or (steps, inputs) array or pandas object, or a list with one for each trial, optional
        Known inputs in their own units, with a row for each sample. A number, or a flat sample of several inputs,
        is held for the whole trial: it is a *parameter*.
    input_gain : float
        How strongly the reservoir feels the known inputs, relative to the series. A gain such as 0.001 makes the
        model nearly linear in them, which carries it furthest past the recorded values of a parameter.

    Returns
    -------
    Forecaster
        A model of one network.

    References
    ----------
    H. Jaeger and H. Haas, "Harnessing nonlinearity: predicting chaotic systems and saving energy in wireless
    communication", Science 304 (2004), 78–80.

    Examples
    --------
    >>> import echodyn
    >>> x = echodyn.henon().trajectory([0.1, 0.1], 2005)[:, 0]
    >>> model = fit_forecaster(Recipe(size=100, radius=0.1, leak=1, ridge=1e-12), x[:2000], seed=1)
    >>> bool(abs(model.forecast(x[:2000], 5) - x[2000:]).max() < 0.01)
    True
    """
    record, names, input_names = training_data(series, inputs, count(washout, "washout", 0))
    drive = None if record.inputs is None else Drive.of(record.inputs, input_gain, input_names or None)
    regression = Regression.prepare(recipe, record.values, seed, washout, drive, record.inputs)
    rows = len(regression.targets) + len(regression.rehearsed) * regression.hard.sum()
    reusable = recipe.passes > 1 and rows <= _MAX_REUSED_ROWS
    problem = regression.factorise(reusable=reusable)
    model = regression.forecaster(problem.solve(recipe.ridge))
    for _ in range(recipe.passes - 1):
        known = model.esn
        problem = problem.with_targets(regression.left_over(known)) if reusable else regression.factorise(known)
        model = regression.forecaster(known.W + problem.solve(recipe.ridge))
    return replace(model, recipe=recipe, source=Source(names, input_names) if names or input_names else None)
