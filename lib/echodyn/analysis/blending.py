"""The kinds of forecast are weighed on the validation span, and their blend is scored on the test span."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from echodyn.analysis.modelling import Networks
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.skill import LINEAR, Backtest, Skill, backtest, score
from echodyn.arrays import Array
from echodyn.forecasting.blend import LONGEST_LIBRARY, Blend, Part, Recall
from echodyn.forecasting.calibration import band_widths, blend_weights
from echodyn.forecasting.driven_baselines import DrivenPart
from echodyn.forecasting.forecaster import Forecaster
from echodyn.forecasting.gaps import present

Parts = Sequence[Part | DrivenPart]
# Forecasts may pass the range of the data by this share of it. With a trend, they may pass it by all of it.
_MARGIN = 0.25


def _unweighted(prepared: Preparation, end: int, parts: Parts, horizon: int) -> Blend:
    """A blend of parts that draw on the data before step `end`."""
    values = present(prepared.span(end))
    low, high = values.min(axis=0), values.max(axis=0)
    margin = (1 if prepared.drifts else _MARGIN) * (high - low)
    floor = np.where((low >= 0) & (not prepared.drifts), np.maximum(low - margin, 0), low - margin)
    return Blend(
        parts=[part.given(prepared.past(end)) for part in parts],
        weights=np.zeros((horizon, 1 + len(parts))),
        widths=np.zeros((horizon, 2, len(low))),
        power=prepared.power,
        limits=np.array([floor, high + margin]),
        glitches=prepared.glitches,
    )


@dataclass(frozen=True, eq=False)
class _Trials:
    """Every kind's forecasts in the two spans. `blend` made those of the test span, and has no weights yet."""

    blend: Blend
    validation: Backtest
    test: Backtest
    deviations: Array

    def _band_errors(self, blend: Blend, trial: Backtest) -> Array:
        return blend.power.encode(trial.truths) - blend.power.encode(blend.combine(trial.candidates))

    def weighed(self, is_allowed: Array) -> Blend:
        """The best blend of some of the kinds, with its band, from the validation span alone."""
        errors = (self.validation.candidates[is_allowed] - self.validation.truths) / self.deviations
        weights = np.zeros_like(self.blend.weights)
        names = list(compress(self.blend.names, is_allowed))
        usual = names.index(LINEAR) if LINEAR in names else 0
        weights[:, is_allowed] = blend_weights(errors, int(np.ptp(self.validation.starts)) + 1, usual)
        blend = replace(self.blend, weights=weights)
        return replace(blend, widths=band_widths(self._band_errors(blend, self.validation)))

    def finished(self, blend: Blend, parts: Parts) -> Blend:
        """The blend with a band from both spans, and with those of the `parts` that have any weight."""
        errors = np.concatenate([self._band_errors(blend, trial) for trial in (self.validation, self.test)])
        is_used = blend.weights.max(axis=0) > 0
        is_used[0] = True  # The networks stay, for their invariants.
        return replace(
            blend,
            parts=[part for part, used in zip(parts, is_used[1:], strict=True) if used],
            weights=np.array(blend.weights[:, is_used], order="C"),
            widths=band_widths(errors),
        )


def blend_and_score(
    prepared: Preparation,
    networks: Networks,
    parts: Sequence[Parts],
    span_starts: tuple[int, int],
    horizon: int,
    networks_only: bool = False,
) -> tuple[Forecaster, Skill]:
    """Give the networks a blend, and score it.

    `span_starts` are the first steps of the two spans, and `parts` were fitted to the data before each. Only the width
    of the final band draws on the test span, after the band without it has been scored there.
    """
    validation_start, test_start = span_starts
    early_parts, late_parts = parts
    early = _unweighted(prepared, validation_start, early_parts, horizon)
    late = _unweighted(prepared, test_start, late_parts, horizon)
    trials = _Trials(
        blend=late,
        validation=backtest(networks.stand_in, early, prepared, validation_start, test_start),
        test=backtest(networks.model, late, prepared, test_start, len(prepared.values)),
        deviations=np.nanstd(prepared.span(test_start), axis=0),
    )
    is_allowed = np.array([True, *(not networks_only for _ in late_parts)])
    scored = trials.weighed(is_allowed)
    skill = score(scored, trials.test, prepared.span(test_start))

    # A model carries none of the data away, so its analogues and cycles come from the history that it is given.
    # For a short history, it has a blend without them.
    blend = trials.finished(scored, late_parts)
    if any(part.needs_past for part in blend.parts):
        least_values = min(len(present(prepared.span(validation_start))), LONGEST_LIBRARY * prepared.stride)
        recall = Recall(blend.parts, blend.weights, blend.widths, least_values)
        stands_alone = np.array([True, *(not part.needs_past for part in late_parts)])
        blend = replace(trials.finished(trials.weighed(stands_alone), late_parts), recall=recall)
    return replace(networks.model, blend=blend), skill
