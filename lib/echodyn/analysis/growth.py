"""How fast small errors grow in fitted state-space models. Rates are for each sample."""

from dataclasses import dataclass

import numpy as np

from echodyn.analysis.forecasts import STATE_SPACE
from echodyn.arrays import Array
from echodyn.forecasting.scores import mismatch
from echodyn.forecasting.state_space.fitting import Fit

_BLOCKS = 8
# Weak chaos needs a long run for a steady exponent. It is judged in pieces, since it may stray at last.
_PIECES = 5
_PIECE_STEPS = 12_000
# A model counts beside the best if its cost is higher by less than this in all, or this for each value.
_RIVAL_COST = 5
_RIVAL_COST_PER_VALUE = 0.05
# A model's say in the spread falls by a factor of e over this many such margins.
_SPREAD_REACH = 3
# A free run has strayed if it is this unlike the data, or its exponent is this many times off that along the data.
_STRAY_MISMATCH = 0.5
_STRAY_FACTOR = 2
# Errors below this many standard deviations are no sign of a poor model.
_SLIGHT_ERROR = 0.02
_OVERWHELMING_KICKS = 1.3


@dataclass(frozen=True, eq=False)
class Growth:
    """The growth of small errors, by the kind of model that `source` names.

    Attributes
    ----------
    rate : the largest exponent
    sampling_error : its standard error, from the variation between blocks of the data
    spread : the standard deviation of its estimates, from each model along the data and along a free run
    noise : the measurement noise on each of the model's steps, in standard deviations
    misfit : the logarithm of the factor by which the errors exceed what that noise and its growth explain
    kicks : that unexplained part, summed over a cycle as if it were dynamical noise, in standard deviations
    cycle : the samples in a cycle
    run : (steps, channels), a free run of a state-space model
    rival_rate : that of the other kind of model, if both the networks and the state-space models give one
    is_faithful : whether the rate is from free runs that resemble the data
    is_outdone : whether another forecast is so much better that the model's growth is its own fault
    loses_cycles : whether the model drifts off cycles that the data keep to
    """

    rate: float
    sampling_error: float
    spread: float
    noise: float
    misfit: float
    kicks: float
    cycle: float
    run: Array
    source: str = STATE_SPACE
    rival_rate: float | None = None
    is_faithful: bool = True
    is_outdone: bool = False
    loses_cycles: bool = False

    @property
    def is_noise_driven(self) -> bool:
        """Whether the kicks of one cycle outweigh the whole series, so that little is left for dynamics to explain."""
        return self.kicks > _OVERWHELMING_KICKS


@dataclass(frozen=True, eq=False)
class _Measurement:
    """One model's exponents for each of its steps. That of its free run is None if the run strayed."""

    along_data: float
    sampling_error: float
    free: float | None
    run: Array

    @property
    def estimates(self) -> list[float]:
        """The better one comes last."""
        return [self.along_data] if self.free is None else [self.along_data, self.free]


def _measure(fit: Fit, rng: np.random.Generator) -> _Measurement:
    growth = fit.track.growth[fit.observations.counted]
    along_data = float(growth.mean())
    error = np.std([block.mean() for block in np.array_split(growth, _BLOCKS)], ddof=1) / np.sqrt(_BLOCKS)

    runs = []
    rates = []
    for start in fit.states[np.linspace(len(growth) - 1, 0, _PIECES).astype(int)]:
        run, free_growth = fit.model.simulate(start, _PIECE_STEPS, rng)
        runs.append(run)
        free = float(free_growth.mean())
        is_near = along_data / _STRAY_FACTOR < free < along_data * _STRAY_FACTOR
        if is_near and mismatch(run, fit.signal).total < _STRAY_MISMATCH:
            rates.append(free)
    return _Measurement(along_data, float(error), float(np.mean(rates)) if 2 * len(rates) > _PIECES else None, runs[0])


def measure_growth(fits: list[Fit], stride: float, cycle: float, rng: np.random.Generator) -> Growth | None:
    """`fits` come best first. Each of their steps is `stride` samples long, and a `cycle` is in samples too.

    Free runs give the better estimate, since noise does not jolt them. If all stray, the data give it.
    """
    if not fits:
        return None
    best = fits[0]
    measured = [_measure(fit, rng) for fit in fits]
    margin = max(_RIVAL_COST, _RIVAL_COST_PER_VALUE * best.signal.size)
    handicaps = [(fit.cost - best.cost) / margin for fit in fits]
    rivals = [each for each, handicap in zip(measured, handicaps, strict=True) if handicap <= 1]
    steady = [each for each in rivals if each.free is not None]
    rate = float(np.mean([each.estimates[-1] for each in steady or rivals]))

    # Poorer models count towards the spread too, though less and less.
    estimates = np.concatenate([each.estimates for each in measured])
    weights = np.repeat(np.exp(-np.array(handicaps) / _SPREAD_REACH), [len(each.estimates) for each in measured])
    spread = np.sqrt(np.average((estimates - rate) ** 2, weights=weights))

    # If the model were exact, its errors would be the measurement noise, grown for one step.
    noise = best.model.measurement.mean()
    errors = np.mean(best.track.errors[best.observations.counted] ** 2)
    misfit = np.log((errors + _SLIGHT_ERROR**2) / (noise + _SLIGHT_ERROR**2)) / 2 - rate
    unexplained = max(errors - noise * np.exp(2 * max(rate, 0)), 0)
    return Growth(
        rate=rate / stride,
        sampling_error=measured[0].sampling_error / stride,
        spread=float(spread) / stride,
        noise=float(np.sqrt(noise)),
        misfit=max(float(misfit), 0.0),
        kicks=float(np.sqrt(unexplained * cycle / stride)),
        cycle=cycle,
        run=(steady or rivals)[0].run,
        is_faithful=bool(steady),
    )
