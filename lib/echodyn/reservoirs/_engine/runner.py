"""Calls the compiled kernels: moves ordinary arrays into lanes and back."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

import numpy as np

from echodyn.arrays import Array, allocate
from echodyn.parallel import thread_limit
from echodyn.reservoirs._engine.kernels import run_many, run_one, run_tangents
from echodyn.reservoirs._engine.layout import (
    LANES,
    PARTIAL_SUMS,
    TANGENT_SPARES,
    Layout,
    Run,
    aligned_zeros,
    whole_blocks,
)

NO_READOUT = np.zeros((0, 0))
# Below this many updates of a neuron, starting threads costs more than they save.
_WORTH_THREADS = 2_000_000
# A batch costs about as much as two single runs.
_WORTH_LANES = 3
# Python sees Ctrl-C only between calls of a kernel, so each gets this many products: about a tenth of a second.
_PRODUCTS_PER_CALL = 100_000_000
_PRODUCTS_PER_TANH = 20
# On the main thread, Ctrl-C needs no flag.
_NEVER_CANCELLED = Event()


class Outcome(NamedTuple):
    """For each run: the final state, the states (if recorded), and the outputs before and after each step."""

    final: Array
    states: Array
    outputs: Array

    def only_run(self) -> "Outcome":
        """The same without the axis of runs, which has length 1."""
        return Outcome(self.final[0], self.states[0], self.outputs[0])


def steps_per_call(net: Layout, readout: Array, batches: int = 1) -> int:
    """How many steps a kernel may take before it returns to Python."""
    products = net.values.size + net.dense.size + net.inputs.size + readout.size + _PRODUCTS_PER_TANH * len(net.bias)
    return max(1, _PRODUCTS_PER_CALL // (products * batches))


def _to_lanes(runs: Array, lanes: int, length: int) -> Array:
    """(runs, values) as a flat array with the run as the inner axis, padded with zeros."""
    flat = aligned_zeros(length * lanes)
    flat.reshape(length, lanes)[: runs.shape[1], : len(runs)] = runs.T
    return flat


def _advance_batch(
    net: Layout, readout: Array, starts: Array, inputs: Array, outcome: Outcome, cancelled: Event
) -> None:
    """Fill the `outcome` of up to `LANES` runs."""
    runs, steps, _ = outcome.states.shape
    neurons = len(net.bias)
    if runs == 1:
        loop, lanes = run_one, 1
        outputs = outcome.outputs
    else:
        loop, lanes = run_many, LANES
        outputs = allocate("the outputs", steps + 1, len(readout), LANES)
    channels = net.inputs.shape[1]
    flat_inputs = inputs.reshape(runs, -1)
    work = aligned_zeros(neurons * lanes + PARTIAL_SUMS * LANES)
    run = Run(
        fed_back=channels - inputs.shape[2],
        state=_to_lanes(starts, lanes, neurons),
        inputs=_to_lanes(flat_inputs, lanes, flat_inputs.shape[1]),
        outputs=outputs.reshape(-1),
        states=outcome.states[0],
        reading=np.empty(channels * lanes),
        field=work[: neurons * lanes],
        scratch=work[neurons * lanes :],
    )
    piece = steps_per_call(net, readout)
    # A run of no steps still has its first output to read.
    for first in range(0, max(steps, 1), piece):
        if cancelled.is_set():
            return
        loop(net, readout, run, first, min(first + piece, steps))
    if runs > 1:
        outcome.outputs[:] = outputs.transpose(2, 0, 1)[:runs]
    outcome.final[:] = run.state.reshape(neurons, lanes)[: net.size, :runs].T


def _on_threads(task: Callable[[int, Event], None], items: range, threads: int) -> None:
    cancelled = Event()
    with ThreadPoolExecutor(threads) as pool:
        try:
            list(pool.map(lambda item: task(item, cancelled), items))
        finally:  # After Ctrl-C or an error, the pool must not wait for the other threads to finish their runs.
            cancelled.set()


def advance(net: Layout, readout: Array, starts: Array, inputs: Array, record: bool) -> Outcome:
    """Run from `starts`, (size,) or (runs, size), on `inputs`, (steps, given) or (runs, steps, given).

    The inputs fill the reservoir's last channels. If any others come before them, the loop is closed: they are
    the readout's outputs. One start, or one series of inputs, serves a whole batch.
    """
    if inputs.ndim == 2 and starts.ndim == 1:
        return _advance_runs(net, readout, starts[None], inputs[None], record).only_run()
    if inputs.ndim == 3 and starts.ndim == 2 and len(inputs) != len(starts):
        raise ValueError(f"there are {len(inputs)} input series but {len(starts)} starts")
    runs = len(inputs) if inputs.ndim == 3 else len(starts)
    each_start = np.broadcast_to(starts, (runs, net.size))
    each_series = np.broadcast_to(inputs, (runs, *inputs.shape[-2:]))
    return _advance_runs(net, readout, each_start, each_series, record)


def _advance_runs(net: Layout, readout: Array, starts: Array, inputs: Array, record: bool) -> Outcome:
    runs, steps, _ = inputs.shape
    outcome = Outcome(
        final=np.empty(starts.shape),
        states=allocate("the states", runs, steps, net.size if record else 0),
        outputs=allocate("the outputs", runs, steps + 1, len(readout)),
    )
    # Recording is bound by memory, which lanes would only scatter.
    lanes = 1 if record or runs < _WORTH_LANES else LANES

    def advance_from(first: int, cancelled: Event) -> None:
        chosen = slice(first, first + lanes)
        part = Outcome(outcome.final[chosen], outcome.states[chosen], outcome.outputs[chosen])
        _advance_batch(net, readout, starts[chosen], inputs[chosen], part, cancelled)

    firsts = range(0, runs, lanes)
    worth_threads = len(firsts) > 1 and runs * steps * net.size > _WORTH_THREADS
    threads = min(len(firsts), thread_limit()) if worth_threads else 1
    if threads > 1:
        _on_threads(advance_from, firsts, threads)
    else:
        for first in firsts:
            advance_from(first, _NEVER_CANCELLED)
    return outcome


class Tangents(NamedTuple):
    """What `run_tangents` needs to carry a given number of vectors, and how far it may go in one call."""

    net: Layout
    readout: Array
    inputs: Array
    work: Array
    steps_per_call: int


def prepare_tangents(net: Layout, readout: Array, inputs: Array, number: int) -> Tangents:
    """Set up for `number` vectors, along `inputs` (steps, given). An open loop has `NO_READOUT`."""
    batches = whole_blocks(1 + number, LANES)
    rows = TANGENT_SPARES + batches
    length = max(len(net.bias), net.inputs.shape[1]) * LANES
    work = aligned_zeros(rows * length).reshape(rows, length)
    # The copy is contiguous and writable, so the kernel meets one type of array.
    return Tangents(net, readout, np.array(inputs, order="C"), work, steps_per_call(net, readout, batches))


def push(net: Layout, readout: Array, state: Array, vectors: Array, inputs: Array, steps: int) -> tuple[Array, Array]:
    """Advance a state and the columns of `vectors`, which are tangent to it."""
    if state.shape != (net.size,) or vectors.ndim != 2 or len(vectors) != net.size:
        raise ValueError(
            f"the state must be ({net.size},) and its vectors ({net.size}, k), not {state.shape}, {vectors.shape}"
        )
    carried = np.empty((1 + vectors.shape[1], net.size))
    carried[0] = state
    carried[1:] = vectors.T
    tangents = prepare_tangents(net, readout, inputs, vectors.shape[1])
    for first in range(0, steps, tangents.steps_per_call):
        last = min(first + tangents.steps_per_call, steps)
        run_tangents(net, readout, tangents.inputs, first, last, carried, tangents.work)
    return carried[0], carried[1:].T
