"""The compiled update x ← (1 − a)x + a·σ(Ax + Cz + b), its loop over time, and its linearisation.

`lanes` and `rows` are empty packs whose widths fix, at compile time, how many runs advance together and
how many rows of a dense product are accumulated at once. See `layout` for the arrays.
"""

from typing import Any

from numba import uint64

from echodyn.arrays import Array
from echodyn.compiled import helper, kernel
from echodyn.reservoirs.layout import BLOCK, GROUP, LANES, PARTIAL_SUMS, Layout, Run
from echodyn.reservoirs.simd import add, fused, load, multiply_add, outer_zeros, store, width, zeros
from echodyn.reservoirs.tanh import tanh

_TANH, _RELU = 0, 1


@helper
def _add_dense(panels: Array, source: Array, start: int, field: Array, rows: Any, lanes: Any) -> None:
    blocks, inner = panels.shape[0], panels.shape[1]
    for block in range(blocks):
        for row in range(0, BLOCK, width(rows)):
            target = (block * BLOCK + row) * width(lanes)
            total = load(field, target, outer_zeros(rows, lanes))
            for j in range(inner):
                weights = load(panels, (block * inner + j) * BLOCK + row, rows)
                total = multiply_add(weights, load(source, start + j * width(lanes), lanes), total)
            store(field, target, total)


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
    net: Layout, state: Array, inputs: Array, start: int, biased: float, field: Array, rows: Any, lanes: Any
) -> None:
    """field = Ax + Cz + biased·b, where z starts at the flat offset `start` of `inputs`."""
    for i in range(len(net.bias)):
        for lane in range(width(lanes)):
            field[uint64(i * width(lanes) + lane)] = biased * net.bias[i]
    _add_dense(net.inputs, inputs, start, field, rows, lanes)
    _add_dense(net.dense, state, 0, field, rows, lanes)
    _add_sparse(net, state, field, lanes)


@helper
def _activate(activation: int, field: Array, size: int) -> None:
    if activation == _TANH:
        for i in range(size):
            field[i] = tanh(field[i])
    elif activation == _RELU:
        for i in range(size):
            field[i] = 0.0 if field[i] < 0.0 else field[i]


@helper
def _relax(leak: float, state: Array, field: Array, size: int) -> None:
    for i in range(size):
        state[i] = fused(leak, field[i], (1.0 - leak) * state[i])


@helper
def _update(net: Layout, state: Array, inputs: Array, start: int, field: Array, rows: Any, lanes: Any) -> None:
    """One step of the reservoir, which leaves σ(Ax + Cz + b) in `field`."""
    _local_field(net, state, inputs, start, 1.0, field, rows, lanes)
    size = -(-net.size * width(lanes) // LANES) * LANES
    _activate(net.activation, field, size)
    _relax(net.leak, state, field, size)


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
            _update(net, run.state, source, step * inputs_size, run.field, rows, lanes)
            for i in range(recorded):
                run.states[step, i] = run.state[i]


@kernel
def run_one(net: Layout, readout: Array, run: Run) -> None:
    _run(net, readout, run, zeros(BLOCK), zeros(1))


@kernel
def run_many(net: Layout, readout: Array, run: Run) -> None:
    _run(net, readout, run, zeros(LANES), zeros(LANES))


@helper
def _slope(activation: int, value: float) -> float:
    """σ′, from the value of σ."""
    if activation == _TANH:
        return (1.0 - value) * (1.0 + value)
    return 0.0 if activation == _RELU and value <= 0.0 else 1.0


@kernel
def run_tangents(net: Layout, readout: Array, run: Run, tangents: Array, field: Array, feedback: Array) -> None:
    """Advance one run and, with it, each batch of tangent vectors: v ← (1 − a)v + a·σ′·(Av + C·Wᵀv).

    An open loop has an empty readout, so that `feedback`, which holds Wᵀv, stays zero.
    """
    one, lanes = zeros(1), zeros(LANES)
    source = run.outputs if run.closed else run.inputs
    run.scratch[0] = 1.0 - net.leak
    retained = load(run.scratch, 0, one)
    for step in range(run.steps):
        start = step * net.inputs.shape[1]
        _read(readout, run.state, run.outputs, start, run.scratch, one)
        _update(net, run.state, source, start, run.field, zeros(BLOCK), one)
        for i in range(net.size):
            run.field[i] = net.leak * _slope(net.activation, run.field[i])
        for batch in range(len(tangents)):
            vectors = tangents[batch]
            _read(readout, vectors, feedback, 0, run.scratch, lanes)
            _local_field(net, vectors, feedback, 0, 0.0, field, lanes, lanes)
            for i in range(net.size):
                kept = multiply_add(retained, load(vectors, i * LANES, lanes), lanes)
                store(vectors, i * LANES, multiply_add(load(run.field, i, one), load(field, i * LANES, lanes), kept))
