"""The settings of the supplementary experiments."""

from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from echodyn.replication.settings.kinds import (
    Few,
    Fraction,
    Members,
    NonNegative,
    Number,
    Points,
    Positive,
    Size,
    Steps,
    require,
)
from echodyn.replication.validation import Section

Item = TypeVar("Item")


def _rising(values: list[float]) -> list[float]:
    require(sorted(set(values)) in (values, values[::-1]), f"should be distinct values in order, not {values}")
    return sorted(values)


# A sweep may be written in either direction. Scripts take its ends by position, so they get it in one.
Sweep = Annotated[list[Item], Field(min_length=2, max_length=50), AfterValidator(_rising)]
FallingSweep = Annotated[Sweep[Item], AfterValidator(lambda values: values[::-1])]


class EchoStates(Section):
    size: Size
    norm: Positive
    control_norm: Positive
    steps: Annotated[Steps, Field(le=10_000)]


class Embeddings(Section):
    size: Few
    radius: Fraction
    angles: tuple[Number, Number]
    grid: Annotated[Few, Field(ge=4)]
    lorenz_radii: tuple[Fraction, Fraction] | None
    krylov_sizes: Sweep[Size]


class SmallESN(Section):
    size: Size
    norm: Positive


class Approximation(Section):
    sizes: Sweep[Size]
    scale: Positive
    points: Points


class Stretches(Section):
    steps: Steps
    lengths: Sweep[Steps]

    @model_validator(mode="after")
    def _holds_several(self) -> Self:
        require(self.steps >= 4 * max(self.lengths), "steps must be at least 4 times the longest of lengths")
        return self


class LeastSquares(Stretches):
    ridge: Positive


class Renewal(Stretches):
    tail: Annotated[Number, Field(gt=1)]


class TrainingTheorem(Section):
    core: Few
    sizes: tuple[Size, Size]
    steps: Annotated[Steps, Field(ge=200, le=100_000)]
    ridge: NonNegative

    @model_validator(mode="after")
    def _core_fits(self) -> Self:
        require(self.core <= min(self.sizes), f"core must not exceed either of sizes, {list(self.sizes)}")
        return self


class Online(Section):
    steps: Annotated[Steps, Field(ge=1000)]
    ridge: Positive
    rate_shares: FallingSweep[Fraction]
    ridges: FallingSweep[Positive]


class Values(Section):
    discount: Fraction
    circle_size: Size
    lorenz_size: Size
    steps: Annotated[Steps, Field(ge=1000)]


class LimitCycle(Section):
    mu: Positive
    size: Size
    core: Few
    runs: Members
    noise: NonNegative
    ridge: NonNegative
    steps: Annotated[Steps, Field(ge=2000)]

    @model_validator(mode="after")
    def _core_fits(self) -> Self:
        require(self.core <= self.size, f"core must not exceed size, {self.size}")
        return self


class Supervised(Section):
    features: Sweep[Size]
    memory: Few
    radius: Positive
    steps: Annotated[Steps, Field(ge=500)]


class Bellman(Section):
    discount: Fraction
    delays: Size
    lengths: Sweep[Annotated[Steps, Field(ge=500)]]
    discounts: Sweep[Fraction]


class PDEConvergence(Section):
    scale: Positive
    sizes: Sweep[Size]
    points: Sweep[Points]
    ridges: Sweep[Positive]
    online_size: Few
    online_steps: Annotated[Steps, Field(ge=1000)]


class PDEExtensions(Section):
    size: Size
    points: Points
    scale: Positive
    dimension: Annotated[Few, Field(ge=2)]


class Continuous(Section):
    size: Few
    # As printed, the ODE grows as fast as exp(2.5t), which overflows soon after.
    time: Annotated[Positive, Field(le=250)]


class Gradients(Section):
    units: Few
    steps: Steps
    depths: Sweep[Few]
    lengths: Sweep[Steps]
    sizes: Sweep[Few]


class Training(Section):
    parity_units: Few
    parity_length: Annotated[Few, Field(le=16)]
    test_length: Steps
    units: Sweep[Few]
    epochs: Members
    parity_epochs: Members
    stream_steps: Steps
    esn_size: Size


class Theory(Section):
    members: Members
    echo_states: EchoStates
    embeddings: Embeddings
    small_esn: SmallESN
    approximation: Approximation
    least_squares: LeastSquares
    training_theorem: TrainingTheorem
    central_limit: Stretches
    online: Online
    value_functions: Values
    limit_cycle: LimitCycle
    supervised: Supervised
    renewal: Renewal
    bellman: Bellman
    pde_convergence: PDEConvergence
    pde_extensions: PDEExtensions
    continuous: Continuous
    gradients: Gradients
    training: Training
