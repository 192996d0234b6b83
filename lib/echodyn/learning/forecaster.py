"""An echo state network that works in the data's own units, and the recipe that makes one.

A series here is (steps,) or (steps, channels), and may mark missing samples with NaN.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, Seed, count
from echodyn.learning.ridge import Blocks, LeastSquares
from echodyn.learning.training import training_blocks
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import sparse_reservoir

WASHOUT = 300


@dataclass(frozen=True)
class Recipe:
    """The settings of a sparse network, for data scaled to unit standard deviation.

    Attributes
    ----------
    size, radius, leak, input_scale, bias_scale : as in `sparse_reservoir`
    ridge : λ, as in `train`
    noise : the standard deviation of the noise added to the training inputs, which steadies the closed loop
    centred : whether the mean is removed. Without that and without bias the network is odd: −z gives −y.
    passes : each pass after the first fits what the last left over, which removes the solver's rounding error
    """

    size: int = 300
    radius: float = 0.5
    leak: float = 0.5
    input_scale: float = 1.0
    bias_scale: float = 0.5
    ridge: float = 1e-6
    noise: float = 0.0
    centred: bool = True
    passes: int = 1


@dataclass(frozen=True, eq=False)
class Forecaster:
    """`esn` forecasts (z − centre)/scale, and needs `washout` samples to forget its start."""

    esn: ESN
    centre: Array
    scale: Array
    washout: int

    def state_after(self, history: ArrayLike) -> Array:
        """The state that has read a series, or a batch (runs, steps, channels) of them."""
        return self.esn.reservoir.final_state((np.asarray(history) - self.centre) / self.scale)

    def states_before(self, series: Array, starts: ArrayLike) -> Array:
        """For each start, the state that has read the `washout` samples before it: (starts, size)."""
        if np.min(starts) < self.washout:
            raise ValueError(f"each start needs {self.washout} samples before it")
        return self.state_after(np.atleast_3d(series[np.asarray(starts)[:, None] + np.arange(-self.washout, 0)]))

    def run(self, state: ArrayLike, steps: int) -> Array:
        """`ESN.forecast`, in the data's units."""
        return self.esn.forecast(state, steps) * self.scale + self.centre

    def forecast(self, history: ArrayLike, steps: int) -> Array:
        """The `steps` values that follow `history`."""
        return self.run(self.state_after(history), steps)


def stretches(series: Array) -> list[slice]:
    """The runs of consecutive samples that are not missing."""
    present = ~np.isnan(series.reshape(len(series), -1)).any(axis=1)
    edges = np.flatnonzero(np.diff(present, prepend=False, append=False))
    return [slice(first, end) for first, end in edges.reshape(-1, 2).tolist()]


def forecast_starts(series: Array, first: int, washout: int, horizon: int, number: int) -> Array:
    """Up to `number` evenly spread starts from `first` on, with a whole washout before and `horizon` after."""
    last = len(series) - horizon
    spans = [np.arange(max(run.start + washout, first), min(run.stop, last + 1)) for run in stretches(series)]
    allowed = np.concatenate([np.zeros(0, int), *spans])
    if not len(allowed):
        raise ValueError(f"there is no stretch of more than {washout} unbroken samples to score forecasts on")
    return np.unique(allowed[np.linspace(0, len(allowed) - 1, number).astype(int)])


@dataclass(frozen=True, eq=False)
class Regression:
    """A recipe's reservoir with its scaled training data, ready for any λ."""

    reservoir: Reservoir
    inputs: Array
    targets: Array
    centre: Array
    scale: Array
    washout: int

    @classmethod
    def prepare(cls, recipe: Recipe, series: ArrayLike, seed: Seed, washout: int) -> "Regression":
        values, rng = np.asarray(series, float), np.random.default_rng(seed)
        if values.ndim not in (1, 2) or np.isinf(values).any():
            raise ValueError("the series must be (steps,) or (steps, channels), and free of infinities")
        if not any(run.stop - run.start > count(washout, "washout", 0) + 1 for run in stretches(values)):
            raise ValueError(f"the series has no unbroken stretch longer than the washout of {washout} samples")
        centre, scale = np.nanmean(values, axis=0) * recipe.centred, np.nanstd(values, axis=0)
        if not np.all(scale > 0):
            raise ValueError("the series is constant, so there is nothing to learn")
        weights = {name: getattr(recipe, name) for name in ("radius", "leak", "input_scale", "bias_scale")}
        reservoir = sparse_reservoir(recipe.size, np.size(scale), seed=rng, **weights)
        targets = (values - centre) / scale
        inputs = targets + recipe.noise * rng.standard_normal(targets.shape) if recipe.noise else targets
        return cls(reservoir, inputs, targets, centre, scale, washout)

    def _blocks(self, known: ESN | None) -> Iterator[Blocks]:
        for run in stretches(self.targets):
            inputs, targets = self.inputs[run][:-1], self.targets[run][1:]
            if len(inputs) > self.washout:
                left = targets - known.predict(inputs) if known else targets
                yield training_blocks(self.reservoir, inputs, left, self.washout)

    def factorise(self, known: ESN | None = None) -> LeastSquares:
        """The least-squares problem for the next sample, less what a `known` network already predicts."""
        return LeastSquares.from_blocks(block for blocks in self._blocks(known) for block in blocks)

    def forecaster(self, weights: Array) -> Forecaster:
        return Forecaster(ESN(self.reservoir, weights), self.centre, self.scale, self.washout)


def fit_forecaster(recipe: Recipe, series: ArrayLike, *, seed: Seed, washout: int = WASHOUT) -> Forecaster:
    """Train one realisation of a recipe to forecast a series."""
    regression = Regression.prepare(recipe, series, seed, washout)
    model = regression.forecaster(regression.factorise().solve(recipe.ridge))
    for _ in range(count(recipe.passes, "passes") - 1):
        model = regression.forecaster(model.esn.W + regression.factorise(model.esn).solve(recipe.ridge))
    return model
