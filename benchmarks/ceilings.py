"""What one core of this machine can do at best, beside what the kernels reach, and the least start-up."""

import argparse
import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import lapack
from threadpoolctl import threadpool_limits

import echodyn
from echodyn.arrays import Array
from echodyn.compiled import kernel
from echodyn.reservoirs._engine.layout import LANES, aligned_zeros
from echodyn.reservoirs._engine.simd import add, load, multiply_add, store, zeros
from tables import duration, record

SIZE = 300
STEPS = 2000
FIT_ROWS = 20_000
# The shape of the work on which LAPACK's QR is quickest.
LAPACK_ROWS = 1000
LAPACK_PANEL = 32
# Enough independent vectors to hide the latency of an addition.
WIDE = 64
MULTIPLICATIONS = 10**7
GIGA = 1e9
IMPORTS = "import scipy.linalg, scipy.sparse"
ONE_LOOP = IMPORTS + ", echodyn; echodyn.henon().trajectory([0, 0], 2)"


@kernel
def multiply(values: Array, repeats: int) -> None:
    """Fused multiply-adds on registers alone."""
    total = load(values, 0, zeros(WIDE))
    factor = load(values, WIDE, zeros(1))
    for _ in range(repeats):
        total = multiply_add(factor, total, total)
    store(values, 0, total)


@kernel
def stream(values: Array, repeats: int) -> None:
    """Read an array again and again, and do next to nothing with it."""
    total = zeros(WIDE)
    for _ in range(repeats):
        for first in range(0, len(values) - WIDE + 1, WIDE):
            total = add(total, load(values, first, total))
    store(values, 0, total)


def least_seconds(call: Callable[[], Any]) -> float:
    return min(timeit.repeat(call, number=1, repeat=15))


def rate(amount: float, unit: str, call: Callable[[], Any]) -> str:
    return f"{amount / GIGA / least_seconds(call):.0f} G{unit}/s"


def start_up(code: str) -> str:
    return duration(least_seconds(lambda: subprocess.run([sys.executable, "-c", code], check=True)))


def qr_rates() -> dict[str, str]:
    """The QR of a fit, in our loops and in LAPACK's routine for the same job."""
    block = np.random.default_rng(1).standard_normal((LAPACK_ROWS, SIZE))
    blocks = [(block[:, :-1].copy(), block[:, -1])] * (FIT_ROWS // LAPACK_ROWS)

    def by_lapack() -> None:
        triangle = np.zeros((SIZE, SIZE), order="F")
        for _ in blocks:
            triangle = lapack.dtpqrt(0, LAPACK_PANEL, triangle, block, overwrite_a=True)[0]

    operations = 2 * FIT_ROWS * SIZE**2
    with threadpool_limits(1):
        return {
            "The QR of a fit": rate(operations, "FLOP", lambda: echodyn.LeastSquares.from_blocks(blocks)),
            "The same QR by LAPACK": rate(operations, "FLOP", by_lapack),
        }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    esn = echodyn.ESN(echodyn.dense_reservoir(SIZE, seed=1), np.zeros(SIZE))
    state = np.zeros(SIZE)
    batch = np.zeros((LANES, SIZE))
    values = aligned_zeros(SIZE**2)
    bytes_read = values.nbytes * STEPS
    # A multiply-add counts as two operations.
    batch_operations = 2 * SIZE**2 * LANES * STEPS
    register_operations = 2 * WIDE * MULTIPLICATIONS
    results = {
        "A loop that only reads an array the size of A": rate(bytes_read, "B", lambda: stream(values, STEPS)),
        "A dense forecast, reading A": rate(bytes_read, "B", lambda: esn.forecast(state, STEPS)),
        "A loop on registers alone": rate(register_operations, "FLOP", lambda: multiply(values, MULTIPLICATIONS)),
        "A dense batch of forecasts": rate(batch_operations, "FLOP", lambda: esn.forecast(batch, STEPS)),
        **qr_rates(),
        "Importing NumPy and SciPy": start_up(IMPORTS),
        "That, and running one cached numba loop": start_up(ONE_LOOP),
    }
    record("ceilings", [{"On one core": name, "Result": result} for name, result in results.items()])


if __name__ == "__main__":
    main()
