"""The QR step of the Lyapunov spectrum, which runs every few steps and so is kept out of Python."""

import math

import numpy as np
from scipy.linalg import lapack

from echodyn.arrays import Array
from echodyn.compiled import kernel

_MAX_CANCELLATION = math.log(1e6)
_MAX_GROWTH = math.log(1e100)


@kernel
def _measure(packed: Array, size: int, growth: Array) -> float:
    """Fill `growth` and return the strain, from the R in LAPACK's flat, column-major factorisation."""
    strain = 0.0
    for j in range(len(growth)):
        largest = 0.0
        for i in range(j + 1):
            entry = abs(packed[j * size + i])
            if not entry < math.inf:
                return math.nan
            largest = max(largest, entry)
        growth[j] = np.log(abs(packed[j * size + j]))
        cancellation = np.log(largest) - growth[j] if largest > 0 else math.inf
        strain = max(strain, cancellation / _MAX_CANCELLATION, abs(growth[j]) / _MAX_GROWTH)
    return strain


def orthonormalise(vectors: Array) -> tuple[Array, Array, float]:
    """Q, the logarithms of abs(diag R), and the strain: how much of the safe range of precision the vectors used up.

    The strain is NaN if the vectors are not finite.
    """
    packed, reflectors = lapack.dgeqrf(vectors)[:2]
    growth = np.empty(vectors.shape[1])
    strain = _measure(packed.ravel("F"), len(packed), growth)
    return lapack.dorgqr(packed, reflectors, overwrite_a=True)[0], growth, strain
