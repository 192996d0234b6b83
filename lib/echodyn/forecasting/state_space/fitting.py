"""Fitting a state-space model by the errors of its Kalman filter's predictions."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from echodyn.arrays import Array
from echodyn.forecasting.state_space.kernels import SURPRISE, Track, Weights
from echodyn.forecasting.state_space.model import Observations, StateSpace

# The precision of the Gaussian prior on each weight: on standardised data, weights are of the order of 2.
PRIOR = 0.3
_FIRST_WEIGHTS = 0.7
_ADDED_WEIGHTS = 1.2
_FIRST_RIDGE = 1e-4
# Without some noise of each kind, the data would say nothing of what happens just off the attractor.
LEAST_NOISE = 0.003
_LEAST_DYNAMICAL_SHARE = 1e-5
_FIRST_DAMPING = 1e-2
_LEAST_DAMPING = 1e-8
_TRIES = 6
# A step counts if it gains this share of what the linearisation promised.
_KEPT_PROMISE = 0.25
# New gains may raise the loss a little, on the way out of a poor minimum. A greater rise, for each value, is undone.
_SETBACK = 0.05
# Much dynamical noise makes the filter forgetful and the loss smooth. So a fit begins with as much of it as of
# measurement noise, and lowers that ratio by this factor at each step, before the data decide it.
_COOLING = 0.88
_NOISE_FACTOR = 2.5
# Akaike's price for a weight is 1. Neurons can move to wherever the noise flatters them, so theirs is higher.
_PRICE = 1.3


@dataclass(frozen=True)
class Shape:
    """The size of a model, and how its fit begins.

    Attributes
    ----------
    window : the first states are the leading principal components of this many consecutive samples
    whitening : 0 leaves those components as large as they are, and 1 makes them equal
    """

    dimension: int
    neurons: int
    window: int
    whitening: float = 0.5


def flatten(weights: Weights) -> Array:
    return np.append(weights.W, weights.A)


def shifted(model: StateSpace, change: Array) -> StateSpace:
    """The model with `change` added to its flattened weights."""
    W, A, C = model.weights
    return replace(
        model, weights=Weights(W + change[: W.size].reshape(W.shape), A + change[W.size :].reshape(A.shape), C)
    )


def first_guess(series: Array, shape: Shape, rng: np.random.Generator) -> StateSpace | None:
    """Random neurons, with the output weights that best advance the principal components of the delay vectors.

    It is None if gaps leave too few such vectors.
    """
    windows = np.lib.stride_tricks.sliding_window_view(series, shape.window, axis=0)
    whole = ~np.isnan(windows).any(axis=(1, 2))
    pairs = np.flatnonzero(whole[:-1] & whole[1:])
    if len(pairs) < 4 * shape.window:
        return None
    vectors = np.nan_to_num(windows.reshape(len(windows), -1))
    axes = np.linalg.eigh(vectors[whole].T @ vectors[whole])[1][:, ::-1]
    states = vectors @ axes[:, : shape.dimension]
    states /= (states[whole].std(axis=0) + LEAST_NOISE) ** shape.whitening
    states /= np.sqrt(np.mean(states[whole, 0] ** 2)) + LEAST_NOISE
    # A few components describe the middle of a long window better than its end.
    observed = windows[whole, :, -1 - max(shape.window - shape.dimension, 0) * 3 // 4]
    C = np.linalg.lstsq(states[whole], observed)[0].T

    W = _FIRST_WEIGHTS * rng.standard_normal((shape.dimension + 1, shape.neurons))
    W[:-1] /= np.sqrt(states[whole].var(axis=0).sum())
    before, after = np.column_stack([states[pairs], np.ones(len(pairs))]), states[pairs + 1]
    inputs = before @ W
    features = np.column_stack([inputs / np.sqrt(1 + inputs**2), before])
    ridges = len(pairs) * np.append(np.full(shape.neurons, _FIRST_RIDGE), np.full(shape.dimension + 1, 1e-9))
    A = np.linalg.solve(features.T @ features + np.diag(ridges), features.T @ after).T

    dynamical = np.mean((features @ A.T - after) ** 2) / 2 + LEAST_NOISE**2
    measurement = np.full(len(C), dynamical)
    return StateSpace(Weights(W, np.array(A, order="C"), np.array(C, order="C")), dynamical, measurement)


def with_more_neurons(fit: "Fit", number: int, rng: np.random.Generator) -> StateSpace:
    """Add neurons that are centred where the errors are large, and as yet have no effect."""
    W, A, C = fit.model.weights
    states = fit.states
    squares = np.sum(fit.track.errors[fit.observations.counted] ** 2, axis=1)
    centres = states[rng.choice(len(states), number, p=squares / squares.sum())]
    directions = _ADDED_WEIGHTS * rng.standard_normal(centres.shape) / np.sqrt(states.var(axis=0).sum() + LEAST_NOISE)
    added = np.column_stack([directions, -np.sum(directions * centres, axis=1)]).T
    weights = Weights(np.hstack([added, W]).copy(), np.hstack([np.zeros((len(A), number)), A]), C)
    return replace(fit.model, weights=weights)


def price(weights: int, values: int) -> float:
    """What fitting so many weights costs in log-likelihood: Akaike's price, with its correction for few values."""
    return _PRICE * weights * values / max(values - weights - 1, values / 4)


def misfit(surprises: Array) -> float:
    """Huber's loss of errors that are given in standard deviations."""
    sizes = np.abs(surprises)
    capped = np.minimum(sizes, SURPRISE)
    return float(np.sum(capped * (sizes - capped / 2)))


@dataclass(frozen=True, eq=False)
class Fit:
    """A model, and what its filter makes of some observations."""

    model: StateSpace
    observations: Observations

    @cached_property
    def track(self) -> Track:
        return self.model.track(self.observations)

    @cached_property
    def states(self) -> Array:
        """The filtered states at the steps that count."""
        return self.track.states[self.observations.counted]

    @cached_property
    def signal(self) -> Array:
        """The observations at those steps, as the filter has cleaned them."""
        return self.states @ self.model.weights.C.T

    @cached_property
    def _deviations(self) -> Array:
        return np.sqrt(self.track.variances[self.observations.counted])

    def _penalised_misfit(self, model: StateSpace, errors: Array) -> float:
        penalty = PRIOR * np.sum(flatten(model.weights) ** 2) / 2
        return misfit(errors[self.observations.counted] / self._deviations) + penalty

    @cached_property
    def loss(self) -> float:
        """Minus the logarithm of the likelihood times the prior, but for a constant."""
        loss = self._penalised_misfit(self.model, self.track.errors) + np.log(self._deviations).sum()
        return float(loss) if np.isfinite(loss) else np.inf

    @cached_property
    def _normal_equations(self) -> tuple[Array, Array]:
        """The upper triangle of the likelihood's Gauss–Newton curvature by the weights, and the way downhill."""
        weights = flatten(self.model.weights)
        derivatives = np.zeros((*self.observations.values.shape, len(weights)), np.float32)
        track = vars(self)["track"] = self.model.track(self.observations, derivatives)
        deviations = np.sqrt(track.variances)
        widening = np.maximum(np.abs(track.errors) / deviations / SURPRISE, 1)
        scales = self.observations.counted[:, None] / (deviations * np.sqrt(widening))
        derivatives *= scales[..., None].astype(np.float32)
        columns = derivatives.reshape(-1, len(weights)).T
        downhill = blas.sgemv(1.0, columns, (track.errors * scales).ravel()) - PRIOR * weights
        return blas.ssyrk(1.0, columns).astype(float), downhill

    @property
    def cost(self) -> float:
        """The loss plus the price of the weights, by which fits of the same observations are compared."""
        # The linear part of the map is free of charge, since a change of coordinates could fix most of it.
        weights = self.model.neurons * (2 * self.model.dimension + 1) + self.model.dimension + 2
        return self.loss + price(weights, self._deviations.size)

    def _better_weights(self, damping: float) -> tuple[StateSpace, float]:
        """A step of Levenberg and Marquardt's method, with the filter's gains held fixed, and the next damping."""
        curvature, downhill = self._normal_equations
        identity = np.eye(len(curvature))
        typical = np.trace(curvature) / len(curvature)
        before = self._penalised_misfit(self.model, self.track.errors)
        for raised in damping * 4.0 ** np.arange(_TRIES):
            _, change, failed = lapack.dposv(curvature + (PRIOR + raised * typical) * identity, downhill)
            if failed:
                continue
            model = shifted(self.model, change)
            after = self._penalised_misfit(model, model.errors_with(self.track.gains, self.observations))
            if before - after > _KEPT_PROMISE * (downhill @ change) / 2:
                return model, max(raised / 3, _LEAST_DAMPING)
        return self.model, damping

    def _with_noise(self, model: StateSpace, factor: float) -> "Fit":
        """Scale a model's noises to the errors of this fit, and the ratio of dynamical to measurement noise too."""
        sizes = np.abs(self.track.errors[self.observations.counted]) / self._deviations
        excess = np.mean(sizes * np.minimum(sizes, SURPRISE), axis=0)
        # The ratio moves so that the predictions' variance stays about the same.
        measured_share = np.mean(model.measurement / self._deviations**2)
        total = measured_share + (1 - measured_share) * factor**0.5
        measurement = np.maximum(model.measurement * excess / total, LEAST_NOISE**2)
        dynamical = max(model.dynamical * excess.mean() * factor / total, _LEAST_DYNAMICAL_SHARE * measurement.min())
        return Fit(replace(model, dynamical=dynamical, measurement=measurement), self.observations)

    def improved(self, steps: int, cooling: bool = False) -> "Fit":
        """The best fit within so many steps. While `cooling`, the ratio of the noises follows a schedule."""
        setback = _SETBACK * self.observations.counted.sum() * len(self.model.measurement)
        best = fit = self
        damping = _FIRST_DAMPING
        noise_factor = 1 / _NOISE_FACTOR
        with np.errstate(all="ignore"):
            for step in range(steps):
                model, next_damping = fit._better_weights(damping)
                if fit.loss > best.loss + setback:
                    fit = best
                    damping *= 10
                    continue
                best = min(best, fit, key=lambda each: each.loss)
                damping = next_damping
                fit = fit._with_noise(model, _COOLING if cooling else 1)
                if not cooling and step % 2 == 0:
                    moved = fit._with_noise(fit.model, noise_factor)
                    if moved.loss < fit.loss:
                        fit = moved
                    else:
                        noise_factor = 1 / noise_factor
            return min(best, fit, key=lambda each: each.loss)
