"""What one network does when left to run: its statistics, its exponents and its fixed points."""

from dataclasses import dataclass, replace

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import present
from echodyn.forecasting.scores import Mismatch, mismatch
from echodyn.invariants.fixed_points import fixed_point
from echodyn.invariants.lyapunov import lyapunov_spectrum

_LONGEST_RUN = 12_000
# Short trials can pin the dynamics down and yet be a poor sample of the attractor, which a longer run makes up for.
_LONGEST_RUN_AFTER_TRIALS = 48_000
_BLOCKS = 8
# An exponent under this many standard errors, as in weak or intermittent chaos, is measured again on a longer run.
_ROUGH_ERRORS = 8
_LENGTHENING = 4
_CONSISTENT_ERRORS = 3
# Seven tangent vectors and the state fill the processor's lanes.
EXPONENTS = 7
_SPECTRUM_STEPS = 2500

_GUESSES = 16
_NEWTON_STEPS = 10
# These are in standard deviations of the data.
_NUDGE = 1e-5
_LONGEST_MOVE = 0.5
_SETTLED_MOVE = 1e-3
_MARGIN = 0.25
_SAME_POINT = 0.01


@dataclass(frozen=True, eq=False)
class FreeRun:
    """A network's run from the end of the training span. Steps are the network's own.

    Attributes
    ----------
    growth, growth_error : its largest Lyapunov exponent for each step, and the standard error of that
    """

    network: Forecaster
    start: Array
    outputs: Array
    mismatch: Mismatch
    growth: float
    growth_error: float

    @property
    def rate(self) -> float:
        """The `growth` for each sample."""
        return self.growth / self.network.stride


@dataclass(frozen=True)
class Equilibrium:
    """A constant series that a network reproduces, and its linearisation's largest modulus and unstable directions."""

    value: Array
    multiplier: float
    unstable: int


def free_run(network: Forecaster, training: Array, has_trials: bool = False) -> FreeRun:
    """`training` is the series that the network models, in its own steps."""
    values = present(training)
    start = network.esn.reservoir.final_state(network.scaling.encode(values[-network.washout :]))
    steps = min(_LONGEST_RUN_AFTER_TRIALS if has_trials else _LONGEST_RUN, 10 * len(values))
    outputs = network.run(start, steps)
    largest = lyapunov_spectrum(network.esn, start, steps, 1)
    if 0 < largest.exponents[0] < _ROUGH_ERRORS * largest.errors[0]:
        longer = lyapunov_spectrum(network.esn, start, _LENGTHENING * steps, 1)
        # The longer run was not compared with the data, and may have strayed at last.
        if abs(longer.exponents[0] - largest.exponents[0]) < _CONSISTENT_ERRORS * largest.errors[0]:
            largest = longer
    settled = outputs[steps // 10 :]
    unlike = mismatch(settled, values)
    if has_trials:
        # The trials' own distribution is uncertain by about the standard error of their mean.
        means = [block.mean(axis=0) for block in np.array_split(values, _BLOCKS)]
        chance = float(np.max(np.std(means, axis=0, ddof=1) / values.std(axis=0)) / np.sqrt(_BLOCKS))
        unlike = replace(unlike, distribution=max(unlike.distribution - chance, 0))
    return FreeRun(network, start, outputs, unlike, largest.exponents[0], largest.errors[0])


def spectrum(run: FreeRun) -> Array:
    """The leading exponents of a run, for each step."""
    return lyapunov_spectrum(run.network.esn, run.start, _SPECTRUM_STEPS, EXPONENTS).exponents


def equilibria(network: Forecaster, training: Array) -> list[Equilibrium]:
    """The fixed points whose values lie within the data's range, or just outside it.

    Newton's method first finds the constant inputs that the network answers with themselves, which needs only as
    many unknowns as there are channels, and then polishes each in the full state.
    """
    esn = network.esn
    scaled = network.scaling.encode(present(training))
    channels = scaled.shape[1]
    levels = np.linspace(scaled[:, 0].min(), scaled[:, 0].max(), _GUESSES)
    inputs = scaled[np.abs(scaled[:, :1] - levels).argmin(axis=0)]

    def settle(constants: Array) -> Array:
        return esn.reservoir.final_state(np.repeat(constants[:, None], network.washout, axis=1))

    def newton_moves(constants: Array) -> Array:
        nudged = (constants[:, None] + _NUDGE * np.eye(channels + 1, channels, -1)).reshape(-1, channels)
        gaps = (settle(nudged) @ esn.W - nudged).reshape(len(constants), channels + 1, channels)
        slopes = (gaps[:, 1:] - gaps[:, :1]).transpose(0, 2, 1) / _NUDGE
        return (np.linalg.pinv(slopes) @ gaps[:, 0, :, None])[..., 0]

    for _ in range(_NEWTON_STEPS):
        inputs = inputs - np.clip(newton_moves(inputs), -_LONGEST_MOVE, _LONGEST_MOVE)
        inputs = np.clip(inputs, scaled.min(axis=0) - _MARGIN, scaled.max(axis=0) + _MARGIN)
    found: list[Equilibrium] = []
    for guess in inputs[np.abs(newton_moves(inputs)).max(axis=1) < _SETTLED_MOVE]:
        if any(np.allclose(guess, network.scaling.encode(each.value), atol=_SAME_POINT) for each in found):
            continue
        point = fixed_point(esn, settle(guess[None])[0], 1e-8, max_steps=5)
        if point.converged:
            moduli = np.abs(point.leading_eigenvalues(6))
            value = network.scaling.decode(point.point @ esn.W)
            found.append(Equilibrium(value, float(moduli[0]), int((moduli > 1).sum())))
    return found
