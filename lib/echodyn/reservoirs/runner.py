"""Calls the compiled kernels: moves ordinary arrays into lanes and back."""

from typing import NamedTuple

import numpy as np

from echodyn.arrays import Array, allocate
from echodyn.reservoirs.kernels import run_many, run_one, run_tangents
from echodyn.reservoirs.layout import LANES, PARTIAL_SUMS, Layout, Run, aligned_zeros

NO_READOUT = np.zeros((0, 0))


class Outcome(NamedTuple):
    """For each run: the final state, the states (if recorded), and the outputs before and after each step."""

    final: Array
    states: Array
    outputs: Array


def _to_lanes(runs: Array, lanes: int, length: int) -> Array:
    """(runs, values) as a flat array with the run as the inner axis, padded with zeros."""
    flat = aligned_zeros(length * lanes)
    flat.reshape(length, lanes)[: runs.shape[1], : len(runs)] = runs.T
    return flat


def _prepare(net: Layout, starts: Array, inputs: Array | None, steps: int, outputs: Array, states: Array) -> Run:
    lanes, neurons = 1 if len(starts) == 1 else LANES, len(net.bias)
    flat = np.zeros((0, 0)) if inputs is None else inputs.reshape(len(starts), -1)
    return Run(
        int(steps),
        inputs is None,
        _to_lanes(starts, lanes, neurons),
        _to_lanes(flat, lanes, flat.shape[1]),
        outputs.reshape(-1),
        states,
        aligned_zeros(neurons * lanes),
        aligned_zeros(PARTIAL_SUMS * LANES),
    )


def advance(net: Layout, readout: Array, starts: Array, inputs: Array | None, steps: int, record: bool) -> Outcome:
    """Run from each row of `starts`, on `inputs` (runs, steps, channels) or, without them, in closed loop."""
    runs, channels = len(starts), len(readout)
    outcome = Outcome(
        np.empty_like(starts),
        allocate("the states", runs, steps, net.size * record),
        allocate("the outputs", runs, steps + 1, channels),
    )
    # A batch costs about two single runs. Recording is bound by memory, which lanes would only scatter.
    lanes = 1 if record or runs < 3 else LANES
    for first in range(0, runs, lanes):
        chosen = slice(first, first + lanes)
        batch, batch_inputs = starts[chosen], None if inputs is None else inputs[chosen]
        if len(batch) == 1:
            run = _prepare(net, batch, batch_inputs, steps, outcome.outputs[first], outcome.states[first])
            run_one(net, readout, run)
        else:
            outputs = allocate("the outputs", steps + 1, channels, LANES)
            run = _prepare(net, batch, batch_inputs, steps, outputs, outcome.states[first])
            run_many(net, readout, run)
            outcome.outputs[chosen] = outputs.transpose(2, 0, 1)[: len(batch)]
        outcome.final[chosen] = run.state.reshape(len(net.bias), -1)[: net.size, : len(batch)].T
    return outcome


def push(
    net: Layout, readout: Array, state: Array, vectors: Array, inputs: Array | None, steps: int
) -> tuple[Array, Array]:
    """Advance a state and the columns of `vectors`, which are tangent to it."""
    neurons, count = len(net.bias), vectors.shape[1]
    batches = -(-count // LANES)
    tangents = aligned_zeros(batches * neurons * LANES).reshape(batches, neurons, LANES)
    for batch in range(batches):
        chosen = vectors[:, batch * LANES : (batch + 1) * LANES]
        tangents[batch, : net.size, : chosen.shape[1]] = chosen
    run = _prepare(net, state[None], inputs, steps, np.empty(steps * len(readout)), np.zeros((0, 0)))
    feedback = np.zeros(net.inputs.shape[1] * LANES)
    run_tangents(net, readout, run, tangents.reshape(batches, -1), aligned_zeros(neurons * LANES), feedback)
    return run.state[: net.size], np.hstack(list(tangents))[: net.size, :count]
