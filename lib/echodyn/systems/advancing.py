"""Running a system's program from one sample to the next, for a state with any number of tangent vectors."""

import math

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, finite
from echodyn.systems import kernels
from echodyn.systems.fates import NoAttractorError
from echodyn.systems.program import Program

# A long run returns to Python this often, so that Ctrl-C can stop it.
_SAMPLES_PER_CALL = 4096


def pack(state: ArrayLike, vectors: ArrayLike, dimension: int) -> Array:
    """The state and then each vector, as the one flat array that the kernels advance."""
    state = finite(state, "the state")
    vectors = finite(vectors, "the vectors")
    if state.shape != (dimension,):
        raise ValueError(f"the state must have shape ({dimension},), not {state.shape}")
    if vectors.ndim != 2 or len(vectors) != dimension:
        raise ValueError(f"the vectors must have shape ({dimension}, k), not {vectors.shape}")
    return np.concatenate([state, vectors.T.ravel()])


def unpack(packed: Array, dimension: int) -> tuple[Array, Array]:
    rows = packed.reshape(-1, dimension)
    return rows[0], rows[1:].T


def advance_map(program: Program, packed: Array, time: int, orbit: Array) -> None:
    """Advance in place by one sample for each row of `orbit`, and record as many variables as it has columns."""
    registers = program.registers.copy()
    for first in range(0, len(orbit), _SAMPLES_PER_CALL):
        kernels.iterate(program, registers, packed, time + first, orbit[first : first + _SAMPLES_PER_CALL])


def advance_flow(
    program: Program, packed: Array, time: int, orbit: Array, stepping: kernels.Stepping, dimension: int
) -> None:
    """As `advance_map`. Once the state is not finite, the rest of the orbit is NaN."""
    registers = program.registers.copy()
    work = np.empty((kernels.WORK_ROWS, len(packed)))
    for first in range(0, len(orbit), _SAMPLES_PER_CALL):
        part = orbit[first : first + _SAMPLES_PER_CALL]
        done = kernels.integrate(program, registers, packed, time + first, part, stepping, dimension, work)
        if done == len(part):
            continue
        if math.isnan(packed[0]):
            orbit[first + done :] = np.nan
            return
        raise NoAttractorError(
            f"at t = {(time + first + done) * stepping.dt:.6g}, where the variables reach "
            f"{np.abs(packed[:dimension]).max():.3g}, one sample needs over {kernels.MAX_STEPS_PER_SAMPLE:,} "
            "steps: the orbit diverges, the equations are too stiff, or dt is far too long"
        )
