"""Calls the compiled kernels: moves ordinary arrays into lanes and back."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from echodyn.arrays import Array, allocate
from echodyn.reservoirs.kernels import run_many, run_one, run_tangents
from echodyn.reservoirs.layout import LANES, PARTIAL_SUMS, TANGENT_SPARES, Layout, Run, aligned_zeros

NO_READOUT = np.zeros((0, 0))
_WORTH_THREADS = 2_000_000


class Outcome(NamedTuple):
    """For each run: the final state, the states (if recorded), and the outputs before and after each step."""

    final: Array
    states: Array
    outputs: Array


def _thread_limit() -> int:
    """The same limit as BLAS obeys, which Snakemake sets for each job."""
    return int(os.getenv("OMP_NUM_THREADS", "").partition(",")[0] or 0) or os.cpu_count() or 1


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

    def advance_batch(first: int) -> None:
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

    firsts = range(0, runs, lanes)
    threads = min(len(firsts), _thread_limit()) if runs * steps * net.size > _WORTH_THREADS else 1
    if threads == 1:
        for first in firsts:
            advance_batch(first)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(advance_batch, firsts))
    return outcome


def push(
    net: Layout, readout: Array, state: Array, vectors: Array, inputs: Array | None, steps: int
) -> tuple[Array, Array]:
    """Advance a state and the columns of `vectors`, which are tangent to it."""
    if state.shape != (net.size,) or vectors.ndim != 2 or len(vectors) != net.size:
        raise ValueError(
            f"the state must be ({net.size},) and its vectors ({net.size}, k), not {state.shape}, {vectors.shape}"
        )
    carried = np.empty((1 + vectors.shape[1], net.size))
    carried[0], carried[1:] = state, vectors.T
    rows, length = TANGENT_SPARES + -(-len(carried) // LANES), max(len(net.bias), net.inputs.shape[1]) * LANES
    read = np.empty((0, 0)) if inputs is None else np.array(inputs, order="C")
    run_tangents(net, readout, read, int(steps), carried, aligned_zeros(rows * length).reshape(rows, length))
    return carried[0], carried[1:].T
