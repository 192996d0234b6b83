"""One realisation of the network of chapter 1 or 2, trained on the Lorenz trajectory or on a study's.

As in the thesis, ξ is what the network reads, and ζ is what it must recover without reading it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from echodyn.arrays import Array
from echodyn.forecasting.scaling import Scaling
from echodyn.invariants.fixed_points import FixedPoint, fixed_point
from echodyn.readouts.training import train
from echodyn.replication.archives.lorenz import Trajectory
from echodyn.replication.archives.networks import Readouts
from echodyn.replication.job import Job
from echodyn.replication.settings.thesis import Network, NetworkChapter
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import dense_reservoir, sparse_reservoir

# Steps after which any of these reservoirs has forgotten its start.
SETTLING_STEPS = 1000


@dataclass(frozen=True)
class Task:
    """What a network is given of a system, and what it is judged against."""

    measured: Array  # ξ with any noise: (steps,) or (steps, channels)
    exact: Array  # ξ without it
    zeta: Array  # (steps,) or (steps, variables)
    dt: float
    fixed_values: Array  # ξ at each fixed point: (points,) or (points, channels)
    multipliers: Array  # (points, dimension): the eigenvalues there, for one step


@dataclass(frozen=True)
class Member:
    """`forecaster` predicts the next ξ and `observer` gives ζ; they share a reservoir that reads ξ after `scaling`."""

    forecaster: ESN
    observer: ESN
    task: Task
    training_steps: int
    scaling: Scaling

    @property
    def reservoir(self) -> Reservoir:
        return self.forecaster.reservoir

    @property
    def readouts(self) -> Array:
        """The weights for the next ξ and then for ζ, a column for each variable."""
        return np.column_stack([self.forecaster.W, self.observer.W])

    def with_readouts(self, readouts: Array) -> "Member":
        """The same reservoir with other `readouts`."""
        of_xi, of_zeta = np.hsplit(readouts, [self.reservoir.channels])
        forecaster = ESN(self.reservoir, of_xi.reshape(self.forecaster.W.shape))
        observer = ESN(self.reservoir, of_zeta.reshape(self.observer.W.shape))
        return replace(self, forecaster=forecaster, observer=observer)

    @cached_property
    def xi(self) -> Array:
        """The whole series, as the reservoir reads it."""
        return self.scaling.encode(self.task.measured)

    def state_at(self, step: int) -> Array:
        """The state that has read the samples before `step`."""
        return self.reservoir.final_state(self.xi[:step])

    def forecast(self, state: Array, steps: int) -> Array:
        """The closed loop's output, in the task's units."""
        return self.scaling.decode(self.forecaster.forecast(state, steps))

    def fixed_point(self, index: int) -> FixedPoint:
        """Newton's method, from the state reached under a constant input: ξ at one of the task's fixed points."""
        value = self.scaling.encode(self.task.fixed_values[index])
        guess = self.reservoir.final_state(np.tile(value, (SETTLING_STEPS, 1)))
        return fixed_point(self.forecaster, guess)

    def wing_fixed_point(self) -> FixedPoint:
        """The only fixed point of the thesis's task."""
        return self.fixed_point(0)


def _draw_reservoir(esn: Network, xi: Array, leak: float, rng: np.random.Generator) -> Reservoir:
    channels = xi[0].size
    input_scale = esn.input_scale / xi.std() if esn.standardise else esn.input_scale
    common = {"input_scale": input_scale, "bias_scale": esn.bias_scale, "leak": leak}
    if esn.kind == "dense":
        assert esn.entries is not None
        return dense_reservoir(esn.size, channels, seed=rng, norm=esn.scale, entries=esn.entries, **common)
    assert esn.degree is not None
    return sparse_reservoir(esn.size, channels, seed=rng, radius=esn.scale, degree=esn.degree, **common)


def _untrained(task: Task, esn: Network, scaling: Scaling, leak: float, rng: np.random.Generator) -> Member:
    """A realisation whose readouts are zero."""
    reservoir = _draw_reservoir(esn, scaling.encode(task.measured[: esn.training_steps]), leak, rng)
    forecaster = ESN(reservoir, np.zeros((esn.size, *task.measured.shape[1:])))
    observer = ESN(reservoir, np.zeros((esn.size, *task.zeta.shape[1:])))
    return Member(forecaster, observer, task, esn.training_steps, scaling)


def train_on(task: Task, esn: Network, scaling: Scaling, leak: float, rng: np.random.Generator) -> Member:
    """Train a realisation. Give it the stream ``(chapter, member)``, so that every rule meets the same networks."""
    member = _untrained(task, esn, scaling, leak, rng)
    xi = member.xi[: esn.training_steps]
    zeta = task.zeta[: esn.training_steps]
    # The state that has read ξₖ gives both ξₖ₊₁ and ζₖ, so one regression serves both.
    targets = np.column_stack([xi[1:], zeta[:-1]])
    return member.with_readouts(train(member.reservoir, xi[:-1], targets, ridge=esn.ridge, washout=esn.washout).W)


def _thesis_task(lorenz: Trajectory) -> Task:
    """Lorenz's first variable, without noise. The thesis's networks read it unscaled, and do not leak."""
    xi = lorenz.points[:, 0].copy()
    return Task(
        measured=xi,
        exact=xi,
        zeta=lorenz.points[:, 2].copy(),
        dt=lorenz.dt,
        fixed_values=lorenz.equilibrium[:1],
        multipliers=lorenz.multipliers[None],
    )


def untrained_member(esn: Network, lorenz: Trajectory, rng: np.random.Generator) -> Member:
    """The realisation that `train_member` would train, with readouts of zero."""
    return _untrained(_thesis_task(lorenz), esn, Scaling(), leak=1, rng=rng)


def train_member(esn: Network, lorenz: Trajectory, rng: np.random.Generator) -> Member:
    """Train a realisation on the thesis's task."""
    return train_on(_thesis_task(lorenz), esn, Scaling(), leak=1, rng=rng)


def trained_members(job: Job) -> Iterator[tuple[int, Member]]:
    """The numbered realisations of a job's batch, as `train_member` gave them, from the job's input ``readouts``."""
    name = job.wildcards["chapter"]
    chapter: NetworkChapter = getattr(job.config, name)
    lorenz = job.read_archive("trajectory", Trajectory)
    for number, readouts in zip(job.members, job.read_archive("readouts", Readouts).W, strict=True):
        yield number, untrained_member(chapter.esn, lorenz, job.rng(name, number)).with_readouts(readouts)


@dataclass(frozen=True)
class Shown:
    """The number of the member that figures show, and a sentence for their captions."""

    number: int
    note: str


def choose_shown(scores: pd.DataFrame) -> Shown:
    """The member whose free run best matches the training data. No invariant plays a part."""
    ranked = scores.sort_values(["keeps_attractor", "mismatch"], ascending=[False, True], kind="stable")
    best = int(ranked.member.iloc[0])
    kept = f"{scores.keeps_attractor.sum() or 'None'} of {len(scores)} realisations kept the attractor"
    return Shown(best, f"{kept}; shown is number {best}, whose free run best matches the training data.")
