"""The Lyapunov spectrum by the QR method (Algorithm 1 of section 2.2, corrected)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import MAX_ELEMENTS, Array, count, finite
from echodyn.invariants.frames import orthonormalise
from echodyn.invariants.maps import Tangent

_BATCHES = 20


@dataclass(frozen=True, eq=False)
class LyapunovSpectrum:
    """Exponents per unit time, largest first.

    Attributes
    ----------
    errors : standard errors, from the means of 20 consecutive batches
    problem : why the estimate has not converged and what to try, or "" if it has
    """

    exponents: Array
    errors: Array
    problem: str

    @property
    def converged(self) -> bool:
        return not self.problem


def kaplan_yorke_dimension(exponents: ArrayLike) -> float:
    """The Kaplan–Yorke dimension, or NaN if the exponents given never sum to less than zero."""
    ordered = np.sort(np.asarray(exponents, dtype=float))[::-1]
    sums = np.append(0, np.cumsum(ordered))
    whole = int((sums[1:] >= 0).sum())
    return float("nan") if whole == len(ordered) else float(whole + sums[whole] / -ordered[whole])


def lyapunov_spectrum(
    system: Tangent,
    start: ArrayLike,
    steps: int,
    number: int | None = None,
    *,
    dt: float | None = None,
    transient: int | None = None,
    tolerance: float = 0.05,
) -> LyapunovSpectrum:
    """Estimate the leading Lyapunov exponents along the orbit of `start`.

    Tangent vectors follow Q ← J·Q and are orthonormalised as rarely as precision allows: before any of them
    has lost six digits to the others.

    Parameters
    ----------
    system : an `ESN`, a `PolynomialSystem`, a `Map`, or anything else with their `push` method
    steps : the number of steps averaged over
    number : how many exponents; all by default
    dt : the time of one step; by default the system's own `dt`, or 1
    transient : steps taken first and not counted; a tenth of `steps` by default
    tolerance : converged means no standard error above this, relative to its exponent if that exceeds 1

    Examples
    --------
    >>> from echodyn import henon
    >>> lyapunov_spectrum(henon(), [0.1, 0.1], 50_000).exponents.round(1).tolist()
    [0.4, -1.6]
    """
    state = np.atleast_1d(finite(start, "start"))
    number = count(len(state) if number is None else number, "the number of exponents", 1, len(state))
    count(number * len(state), "the number of exponents × the dimension", 1, MAX_ELEMENTS // 8)
    transient = count(steps, "steps", _BATCHES) // 10 if transient is None else count(transient, "transient", 0)
    step_time = getattr(system, "dt", 1.0) if dt is None else dt
    if not step_time > 0 or steps < _BATCHES:
        raise ValueError(f"dt must be positive and steps at least {_BATCHES}, not {step_time} and {steps}")
    ends = transient + np.arange(_BATCHES + 1) * steps // _BATCHES
    growths, time, interval = np.zeros((len(ends), number)), 0, 1
    with np.errstate(all="ignore"):
        basis = orthonormalise(np.random.default_rng(0).standard_normal((len(state), number)))[0]
        for batch, end in enumerate(ends.tolist()):
            while time < end:
                taken = min(interval, end - time)
                following, vectors = system.push(state, basis, taken, time)
                orthonormal, growth, strain = orthonormalise(vectors)
                if not strain <= 1 and taken > 1:
                    interval = taken // 2
                    continue
                if math.isnan(strain) or not np.isfinite(following).all():
                    unknown = np.full(number, np.nan)
                    return LyapunovSpectrum(unknown, unknown, f"the orbit runs off to infinity by step {time + taken}")
                if taken == interval:
                    interval = max(1, int(taken * min(2, 0.75 / max(strain, 0.1))))
                state, basis, time = following, orthonormal, time + taken
                growths[batch] += growth
        exponents = growths[1:].sum(axis=0) / (steps * step_time)
        errors = (growths[1:] / (np.diff(ends)[:, None] * step_time)).std(axis=0, ddof=1) / np.sqrt(_BATCHES)
    order = np.argsort(-exponents, kind="stable")
    exponents, errors, problem = exponents[order], errors[order], ""
    if np.isinf(exponents).any():
        problem = "the Jacobian is singular, so some exponents are −∞; ask for fewer"
    elif (errors > tolerance * np.maximum(1, np.abs(exponents))).any():
        problem = f"standard errors reach {errors.max():.2g}; take more steps"
    return LyapunovSpectrum(exponents, errors, problem)
