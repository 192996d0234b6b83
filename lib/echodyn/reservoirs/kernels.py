"""The compiled update x ← (1 − a)x + a·σ(Ax + Cz + b), its loop over time, and its linearisation.

`lanes` and `rows` are empty packs whose widths fix, at compile time, how many runs advance together and
how many rows of a dense product are accumulated at once. See `layout` for the arrays.
"""

from typing import Any

from numba import uint64

from echodyn.arrays import Array
from echodyn.compiled import helper, kernel
from echodyn.reservoirs.layout import BLOCK, GROUP, LANES, PARTIAL_SUMS, TANGENT_SPARES, Layout, Run
from echodyn.reservoirs.simd import (
    ACCUMULATORS,
    add,
    filled,
    fused,
    load,
    multiply_add,
    outer_zeros,
    store,
    width,
    zeros,
)
from echodyn.reservoirs.tanh import tanh

_TANH, _RELU = 0, 1
_BATCH_ROWS = ACCUMULATORS // LANES


@helper
def _add_panel(panels: Array, neuron: int, source: Array, start: int, total: Any, rows: Any, lanes: Any) -> Any:
    """Add the product of a dense matrix's rows, from `neuron` on, with the vectors at `start` of `source`."""
    inner = panels.shape[1]
    first = neuron // BLOCK * BLOCK * inner + neuron % BLOCK
    for j in range(inner):
        total = multiply_add(
            load(panels, first + j * BLOCK, rows), load(source, start + j * width(lanes), lanes), total
        )
    return total


@helper
def _add_entry(net: Layout, entry: int, state: Array, total: Any) -> Any:
    column = net.columns[uint64(entry)] * width(total)
    return multiply_add(load(net.values, entry, zeros(1)), load(state, column, total), total)


@helper
def _add_sparse(net: Layout, state: Array, field: Array, lanes: Any) -> None:
    entry = 0
    for group in range(len(net.group_ends)):
        i, j = net.rows[GROUP * group] * width(lanes), net.rows[GROUP * group + 1] * width(lanes)
        k, m = net.rows[GROUP * group + 2] * width(lanes), net.rows[GROUP * group + 3] * width(lanes)
        first, second = load(field, i, lanes), load(field, j, lanes)
        third, fourth = load(field, k, lanes), load(field, m, lanes)
        end = net.group_ends[group]
        while entry < end:
            first = _add_entry(net, entry, state, first)
            second = _add_entry(net, entry + 1, state, second)
            third = _add_entry(net, entry + 2, state, third)
            fourth = _add_entry(net, entry + 3, state, fourth)
            entry += GROUP
        store(field, i, first)
        store(field, j, second)
        store(field, k, third)
        store(field, m, fourth)


@helper
def _local_field(
    net: Layout, state: Array, inputs: Array, start: int, biased: Any, backwards: bool, field: Array, rows: Any
) -> None:
    """field = Ax + Cz + biased·b in each lane, where z starts at the flat offset `start` of `inputs`.

    Taking the rows `backwards` in every other step starts on the part of a dense A that is still in the cache.
    """
    strips = -(-net.size // width(rows))
    for strip in range(strips):
        neuron = (strips - 1 - strip if backwards else strip) * width(rows)
        total = multiply_add(load(net.bias, neuron, rows), biased, outer_zeros(rows, biased))
        total = _add_panel(net.inputs, neuron, inputs, start, total, rows, biased)
        total = _add_panel(net.dense, neuron, state, 0, total, rows, biased)
        store(field, neuron * width(biased), total)
    _add_sparse(net, state, field, biased)


@helper
def _activate(activation: int, field: Array, size: int) -> None:
    if activation == _TANH:
        for i in range(size):
            field[i] = tanh(field[i])
    elif activation == _RELU:
        for i in range(size):
            field[i] = 0.0 if field[i] < 0.0 else field[i]


@helper
def _respond(net: Layout, state: Array, field: Array, lanes: Any) -> None:
    """Finish a step: replace the field by σ of it, and move the state towards that."""
    size, leak = -(-net.size * width(lanes) // LANES) * LANES, net.leak
    _activate(net.activation, field, size)
    for i in range(size):
        state[i] = fused(leak, field[i], (1.0 - leak) * state[i])


@helper
def _read(readout: Array, state: Array, outputs: Array, start: int, scratch: Array, lanes: Any) -> None:
    """Write Wᵀx at the flat offset `start` of `outputs`."""
    neurons = zeros(PARTIAL_SUMS)
    for channel in range(readout.shape[0]):
        total = outer_zeros(neurons, lanes)
        for i in range(0, readout.shape[1], PARTIAL_SUMS):
            weights = load(readout, channel * readout.shape[1] + i, neurons)
            total = multiply_add(weights, load(state, i * width(lanes), total), total)
        store(scratch, 0, total)
        output = load(scratch, 0, lanes)
        for part in range(1, PARTIAL_SUMS):
            output = add(output, load(scratch, part * width(lanes), lanes))
        store(outputs, start + channel * width(lanes), output)


@helper
def _run(net: Layout, readout: Array, run: Run, rows: Any, lanes: Any) -> None:
    inputs_size, outputs_size = net.inputs.shape[1] * width(lanes), len(readout) * width(lanes)
    source = run.outputs if run.closed else run.inputs
    recorded = run.states.shape[1]
    for step in range(run.steps + 1):
        _read(readout, run.state, run.outputs, step * outputs_size, run.scratch, lanes)
        if step < run.steps:
            _local_field(net, run.state, source, step * inputs_size, filled(1.0, lanes), step % 2 == 1, run.field, rows)
            _respond(net, run.state, run.field, lanes)
            for i in range(recorded):
                run.states[step, i] = run.state[i]


@kernel
def run_one(net: Layout, readout: Array, run: Run) -> None:
    _run(net, readout, run, zeros(BLOCK), zeros(1))


@kernel
def run_many(net: Layout, readout: Array, run: Run) -> None:
    _run(net, readout, run, zeros(_BATCH_ROWS), zeros(LANES))


@helper
def _slope(activation: int, value: float) -> float:
    """σ′, from the value of σ."""
    if activation == _TANH:
        return (1.0 - value) * (1.0 + value)
    return 0.0 if activation == _RELU and value <= 0.0 else 1.0


@kernel
def run_tangents(net: Layout, readout: Array, inputs: Array, steps: int, carried: Array, work: Array) -> None:
    """Advance the state in row 0 of `carried`, and the tangent vectors below it: v ← (1 − a)v + a·σ′·(Av + C·Wᵀv).

    The state rides in the first lane of the first batch, so that one pass over A serves it and seven vectors.
    An open loop has `inputs` and an empty readout, so that Wᵀv stays zero. `work` is zeros: see `TANGENT_SPARES`.
    """
    one, rows, lanes, neurons = zeros(1), zeros(_BATCH_ROWS), zeros(LANES), len(net.bias)
    field, feedback, batches = work[0], work[1], work[TANGENT_SPARES:]
    state, slopes, scratch = work[2, :neurons], work[2, neurons : 2 * neurons], work[2, 2 * neurons :]
    retained = filled(1.0 - net.leak, one)
    scratch[0] = 1.0
    first_lane = load(scratch, 0, lanes)
    for row in range(len(carried)):
        for i in range(net.size):
            batches[row // LANES, i * LANES + row % LANES] = carried[row, i]
    for i in range(net.size):
        state[i] = carried[0, i]
    for step in range(steps):
        for batch in range(len(batches)):
            vectors, has_state = batches[batch], batch == 0
            _read(readout, vectors, feedback, 0, scratch, lanes)
            for channel in range(inputs.shape[1]):
                feedback[channel * LANES] = inputs[step, channel] if has_state else 0.0
            backwards = (step * len(batches) + batch) % 2 == 1
            _local_field(net, vectors, feedback, 0, first_lane if has_state else lanes, backwards, field, rows)
            if has_state:
                for i in range(net.size):
                    slopes[i] = field[uint64(i * LANES)]
                _respond(net, state, slopes, one)
                for i in range(net.size):
                    slopes[i] = net.leak * _slope(net.activation, slopes[i])
            for i in range(net.size):
                kept = multiply_add(retained, load(vectors, i * LANES, lanes), lanes)
                store(vectors, i * LANES, multiply_add(load(slopes, i, one), load(field, i * LANES, lanes), kept))
                if has_state:
                    vectors[uint64(i * LANES)] = state[i]
    for row in range(len(carried)):
        for i in range(net.size):
            carried[row, i] = batches[row // LANES, i * LANES + row % LANES]
