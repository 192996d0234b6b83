"""The echo state networks of an analysis: the choice of their settings, and their training."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from echodyn.analysis.preparation import Preparation
from echodyn.arrays import Array
from echodyn.forecasting.forecaster import WASHOUT, Forecaster
from echodyn.forecasting.gaps import is_present, last_share_start, stretches
from echodyn.forecasting.search import fit_steadily, quick_search
from echodyn.parallel import parallel_map

MEMBERS = 5
_STAND_INS = 3
# The sizes and numbers of the search's trials, and the size of the networks that are then trained.
_STAGES = ((150, 26), (400, 5))
_SHORT_STAGES = ((120, 6),)
_SHORT = 400
_SIZE = 500
_SMALLEST_SIZE = 20
_STEPS_PER_NEURON = 6
JOBS = sum(trials for _, trials in _STAGES) + MEMBERS + _STAND_INS

_LONGEST_TRAINING = 40_000
_LONGEST_SEARCH = 10_000
_SEARCH_SHARE = 0.25
_SHORTEST_WASHOUT = 2


@dataclass(frozen=True, eq=False)
class Networks:
    """`model` is trained up to the test span, and `stand_in` only up to the validation span, to be judged there."""

    model: Forecaster
    stand_in: Forecaster


def choose_washout(training: Array) -> int:
    """As long as the usual one, if a typical unbroken stretch can spare it."""
    lengths = np.array([run.stop - run.start for run in stretches(training)])
    typical = (lengths**2).sum() / lengths.sum()
    if typical < 4 * _SHORTEST_WASHOUT:
        raise ValueError(f"gaps cut the series into stretches of about {typical:.0f} samples, too short to learn from")
    return int(np.clip(min(typical / 5, lengths.sum() / 12), _SHORTEST_WASHOUT, WASHOUT))


def network_series(prepared: Preparation, end: int) -> Array:
    """What the networks model, up to a step: block means, or their increments if the series drifts."""
    blocks = prepared.in_blocks(prepared.span(end), end, prepared.network_stride)
    return (np.diff(blocks, axis=0) if prepared.drifts else blocks)[-_LONGEST_TRAINING:]


def _affordable(size: int, series: Array) -> int:
    return int(np.clip(is_present(series).sum() // _STEPS_PER_NEURON, _SMALLEST_SIZE, size))


def train_networks(
    prepared: Preparation,
    validation_start: int,
    test_start: int,
    rng: np.random.Generator,
    workers: int,
    progress: Callable[[], object],
) -> Networks:
    """Choose a recipe on the end of the training span, and train several networks with it."""
    training = network_series(prepared, test_start)
    washout = choose_washout(training)
    searched = training[-_LONGEST_SEARCH:]
    split = last_share_start(searched, _SEARCH_SHARE)
    stages = [(_affordable(size, searched), trials) for size, trials in (_STAGES if split > _SHORT else _SHORT_STAGES)]
    found = quick_search(
        searched[:split], searched[split:], rng, stages, washout, workers, progress, prepared.has_trials
    )
    found = replace(found, size=_affordable(_SIZE, training), root=found.root and bool(np.nanmin(training) >= 0))

    def trained(series: Array, number: int) -> Forecaster:
        # λ weighs against a sum, so it grows with the number of samples.
        recipe = replace(found, ridge=float(f"{found.ridge * len(series) / split:.2g}"))
        seeds = rng.integers(2**63, size=number).tolist()
        jobs = [(recipe, series, seed, washout, prepared.has_trials) for seed in seeds]
        members = []
        for member in parallel_map(fit_steadily, jobs, workers):
            members.append(member)
            progress()
        return replace(
            members[0],
            networks=tuple(member.esn for member in members),
            differenced=prepared.drifts,
            whole_history=False,
            stride=prepared.network_stride,
        )

    return Networks(trained(training, MEMBERS), trained(network_series(prepared, validation_start), _STAND_INS))
