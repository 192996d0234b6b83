"""A realisation's scores on everything that chapters 1 and 2 say of their networks."""

from dataclasses import dataclass

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.scores import continuations, mismatch, nrmse, valid_steps
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.replication.archives.lorenz import Reference
from echodyn.replication.experiments.networks import SETTLING_STEPS, Member
from echodyn.replication.results import Row
from echodyn.replication.settings.thesis import Forecasts, FreeRun


def channels(series: Array) -> Array:
    """A series of one channel or of several, as (channels, steps)."""
    return series.reshape(len(series), -1).T


def _drive(member: Member, xi: Array, starts: Array) -> tuple[Array, Array]:
    """In one pass: the readouts of ζ and then of the next ξ, a column each, and the state before each start."""
    readouts = np.column_stack([member.observer.W, member.forecaster.W])
    outputs = np.empty((len(xi), readouts.shape[1]))
    states = np.empty((len(starts), member.reservoir.size))
    first = 0
    for block in member.reservoir.blocks(xi):
        end = first + len(block)
        outputs[first:end] = block @ readouts
        within = (first < starts) & (starts <= end)
        states[within] = block[starts[within] - first - 1]
        first = end
    return outputs, states


def _errors(estimates: Array, truths: Array) -> list[float]:
    return [nrmse(estimate, truth) for estimate, truth in zip(channels(estimates), channels(truths), strict=True)]


def forecast_starts(steps: int, scoring: Forecasts) -> Array:
    """Where the scored forecasts begin, in the held-out end of a series of so many steps."""
    return np.linspace(steps - scoring.held_out_steps, steps - scoring.horizon, scoring.starts).astype(int)


@dataclass(frozen=True)
class HeldOut:
    """Sections 1.3.2 and 1.3.3, on samples that the network was not trained on."""

    zeta_errors: list[float]  # The NRMSE of each variable.
    next_step_error: float  # The NRMSE of the worst channel.
    valid_steps: Array  # For each start.
    horizon: int

    def columns(self, dt: float, time_scale: float) -> Row:
        return {
            "zeta_nrmse": max(self.zeta_errors),
            "next_step_nrmse": self.next_step_error,
            "valid_time": np.median(self.valid_steps) * dt * time_scale,
            "share_diverged": np.mean(self.valid_steps < self.horizon),
        }


def held_out(member: Member, scoring: Forecasts) -> HeldOut:
    task = member.task
    first = len(task.exact) - scoring.held_out_steps
    lead_in = min(SETTLING_STEPS, member.training_steps)
    starts = forecast_starts(len(task.exact), scoring)
    outputs, states = _drive(member, member.xi[first - lead_in :], starts - first + lead_in)
    recovered, predicted = np.hsplit(outputs[lead_in:], [-member.reservoir.channels])

    forecasts = member.forecast(states, scoring.horizon)
    truths = continuations(task.exact, starts, scoring.horizon)
    spread = task.exact[: member.training_steps].std(axis=0)
    return HeldOut(
        zeta_errors=_errors(recovered, task.zeta[first:]),
        next_step_error=max(_errors(member.scaling.decode(predicted[:-1]), task.exact[first + 1 :])),
        valid_steps=valid_steps(forecasts, truths, spread, scoring.threshold),
        horizon=scoring.horizon,
    )


def _wing_changes(xi: Array) -> int:
    return int(np.count_nonzero(np.diff(xi > 0)))


def run_scores(run: Array, data: Array, free_run: FreeRun, bound: float) -> Row:
    """Whether a free run of one channel stays on the attractor: bounded, as spread as the data, and changing sign."""
    late = run[len(run) // 2 :]
    largest = np.abs(run).max()
    spread_error = abs(late.std() / data.std() - 1)
    wing_changes = _wing_changes(late)
    # A system that itself stays in one wing cannot ask a model to leave it.
    needed_changes = min(free_run.wing_changes, _wing_changes(data[-len(late) :]))
    kept = largest < bound and spread_error < free_run.spread_tolerance and wing_changes >= needed_changes
    return {
        "largest": largest,
        "spread_error": spread_error,
        "wing_changes": wing_changes,
        "keeps_attractor": bool(kept),
    }


def attractor_scores(run: Array, data: Array, free_run: FreeRun, reference: Reference) -> Row:
    """`run_scores` for Lorenz's ξ, whose sign tells the wing."""
    return run_scores(run, data, free_run, reference.bound)


def free_run_scores(member: Member, free_run: FreeRun, reference: Reference) -> Row:
    """Section 1.3.3: whether the closed loop keeps Lorenz's attractor, and how far a long run is from the data."""
    data = member.task.exact[: member.training_steps]
    run = member.forecast(member.state_at(free_run.start), max(free_run.steps, free_run.long_steps))
    return {
        **attractor_scores(run[: free_run.steps], data, free_run, reference),
        "mismatch": mismatch(run, data).total,
    }


@dataclass(frozen=True)
class FixedPointMatch:
    """Section 2.1. Each true eigenvalue is matched with the network's nearest; without a point, errors are ∞."""

    newton_steps: int
    misses: Array  # For each channel, the distance of the point's readout from the true value.
    gaps: Array  # For each true eigenvalue.
    unstable: float = np.inf  # How many eigenvalues lie outside the unit circle.
    unstable_others: float = np.inf  # How many of those match no true one.


def match_fixed_point(member: Member, index: int) -> FixedPointMatch:
    found = member.fixed_point(index)
    newton_steps = len(found.iterates) - 1
    multipliers = member.task.multipliers[index]
    if not found.converged:
        return FixedPointMatch(newton_steps, np.array([np.inf]), np.full(len(multipliers), np.inf))
    gaps = np.abs(found.eigenvalues[:, None] - multipliers)
    unstable = np.abs(found.eigenvalues) > 1
    readout = member.scaling.decode(found.point @ member.forecaster.W)
    return FixedPointMatch(
        newton_steps=newton_steps,
        misses=np.atleast_1d(abs(readout - member.task.fixed_values[index])),
        gaps=gaps.min(axis=0),
        unstable=float(unstable.sum()),
        unstable_others=float(np.delete(unstable, gaps.argmin(axis=0)).sum()),
    )


def fixed_point_scores(member: Member) -> Row:
    """The match at the fixed point in Lorenz's wing, which has a real eigenvalue and a complex pair."""
    match = match_fixed_point(member, 0)
    real_error, *pair_errors = match.gaps
    return {
        "newton_steps": match.newton_steps,
        "fixed_point_miss": match.misses[0],
        "real_error": real_error,
        "pair_error": max(pair_errors),
        "unstable_eigenvalues": match.unstable,
        "unstable_others": match.unstable_others,
    }


def spectrum_scores(member: Member, start: Array, steps: int, number: int) -> Row:
    """Section 2.2: the closed loop's leading exponents per unit time, and their standard errors."""
    spectrum = lyapunov_spectrum(member.forecaster, start, steps, number, dt=member.task.dt)
    return {
        **{f"lambda_{i}": exponent for i, exponent in enumerate(spectrum.exponents, 1)},
        **{f"lambda_{i}_error": error for i, error in enumerate(spectrum.errors, 1)},
    }
