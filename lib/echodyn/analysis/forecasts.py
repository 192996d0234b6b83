"""The kinds of forecast that an analysis fits."""

from dataclasses import dataclass, replace

import numpy as np

from echodyn.analysis.backgrounds import cycles_in
from echodyn.analysis.blending import blend_and_score
from echodyn.analysis.modelling import Networks
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.skill import BLEND, CONSTANT, LINEAR, NEAREST, Skill
from echodyn.analysis.spans import longest_run
from echodyn.arrays import Array
from echodyn.forecasting.baselines import Analogues, Constant, Persistence, fit_autoregression
from echodyn.forecasting.blend import Part
from echodyn.forecasting.coarsening import coarsen
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.state_space.fitting import Fit
from echodyn.forecasting.state_space.model import MEMORY

STATE_SPACE = "state-space"
# In the networks' steps, and in samples.
_LONGEST_HORIZON = 3000
_MOST_SAMPLES_AHEAD = 20_000
_LONGEST_BACKGROUND = 20_000
_ANALOGUES = 6
_BLOCKS_PER_ANALOGUE = 40
_SHORTEST_FORECAST = 100


@dataclass(frozen=True, eq=False)
class Standard:
    """The mean and the standard deviation of the signal, by which every state-space model of it is scaled."""

    centre: Array
    scale: Array

    @classmethod
    def of(cls, signal: Array) -> "Standard":
        scale = np.nanstd(signal, axis=0)
        return cls(np.nanmean(signal, axis=0), np.where(scale > 0, scale, 1))

    def apply(self, signal: Array) -> Array:
        return (signal - self.centre) / self.scale


def forecast_steps(skill: Skill) -> int:
    """How far past the end of the data to forecast."""
    return int(min(skill.horizon, max(3 * skill.valid_steps[BLEND], _SHORTEST_FORECAST)))


def plain_parts(training: Array, history: int) -> list[Part]:
    return [
        Part(CONSTANT, Constant(np.nanmean(training, axis=0)), memory=history),
        Part("persistence", Persistence(), memory=history),
    ]


def _parts(prepared: Preparation, end: int, history: int, standard: Standard, fits: list[Fit]) -> list[Part]:
    """Every kind of forecast but the networks', from the data before step `end`. None needs more than `history`."""
    training = prepared.span(end)
    stride = prepared.network_stride
    window = int(np.clip(prepared.cycle / stride, 1, history // stride))
    plain = Standard.of(prepared.in_blocks(training, end, stride))
    nearest = Analogues(window, neighbours=1)
    parts = [
        *plain_parts(training, history),
        Part(LINEAR, fit_autoregression(training, history), memory=history),
        Part(NEAREST, nearest, history, stride=stride, centre=plain.centre, scale=plain.scale),
    ]

    long_memory = min(len(training), _LONGEST_BACKGROUND * prepared.stride)
    blocks = len(training) // prepared.stride
    window = int(np.clip(0.7 * prepared.cycle / prepared.stride, 1, max(history // prepared.stride, 1)))
    on_signal = Part(
        "analogues",
        Analogues(window, neighbours=min(_ANALOGUES, 1 + blocks // _BLOCKS_PER_ANALOGUE)),
        memory=MEMORY * prepared.stride if prepared.background.is_constant else long_memory,
        power=prepared.power,
        background=prepared.background,
        stride=prepared.stride,
        centre=standard.centre,
        scale=standard.scale,
    )
    parts.append(on_signal)
    # Should no state-space model hold together, the mean of the signal stands in for it.
    parts.append(replace(on_signal, name=STATE_SPACE, model=fits[0].model if fits else Constant(0 * standard.centre)))

    if not prepared.has_trials:
        encoded = prepared.power.encode(training[-long_memory:])
        cycles = cycles_in(encoded, prepared.background.knots)
        rest = encoded if cycles.is_constant else encoded - cycles.of(encoded)
        rest_model = fit_autoregression(coarsen(rest, stride), history // stride)
        memory = history if cycles.is_constant else long_memory
        parts.append(Part("cycles", rest_model, memory, prepared.power, cycles, stride))
    return parts


def make_forecasts(
    prepared: Preparation,
    networks: Networks,
    standard: Standard,
    span_starts: tuple[int, int],
    fits: list[list[Fit]],
) -> tuple[Forecaster, Skill]:
    """Fit every kind of forecast up to the validation span and up to the test span, and blend them.

    `span_starts` are the first steps of those spans, and `fits` the state-space models of the data before each.
    """
    validation_start, test_start = span_starts
    end = len(prepared.values)
    shorter_span = min(test_start - validation_start, end - test_start)
    horizon = max(shorter_span // 3, min(shorter_span // 2, 20), 1)
    horizon = min(horizon, _LONGEST_HORIZON * prepared.network_stride, _MOST_SAMPLES_AHEAD)
    history = networks.model.history_steps
    if prepared.has_trials:
        shorter_trial = min(
            longest_run(prepared.joins, *span) for span in ((validation_start, test_start), (test_start, end))
        )
        horizon = min(horizon, max(shorter_trial - history, shorter_trial // 2, 1))

    parts = [_parts(prepared, until, history, standard, best) for until, best in zip(span_starts, fits, strict=True)]
    return blend_and_score(prepared, networks, parts, span_starts, horizon)
