"""Chapter 2's ensemble as a plain ReservoirPy and NumPy script, with the workflow's default sizes."""

import multiprocessing
import os

import numpy as np
from reservoirpy.datasets import lorenz
from reservoirpy.mat_gen import normal
from reservoirpy.nodes import Reservoir, Ridge

from contenders.problem import VALID_ERROR, Array
from contenders.with_reservoirpy import closed_loop

SIZE = 300
MEMBERS = 64
DT = 0.01
STEPS = 33_000
TRAINING = 20_000
FORECASTS = 24
HORIZON = 1200
# The thesis closes the loop at t = 40.
CLOSED_FROM = 4000
FREE_STEPS = 16_000
LYAPUNOV_STEPS = 11_000
EXPONENTS = 7
# The value of ξ at the Lorenz system's fixed point in one wing.
WING = np.sqrt(72)


def valid_steps(reservoir: Reservoir, readout: Ridge, states: Array, xi: Array) -> float:
    lengths = []
    for start in np.linspace(TRAINING + 1000, len(xi) - HORIZON, FORECASTS).astype(int):
        forecast = closed_loop(reservoir, readout, states[start - 1], HORIZON)
        lengths.append(np.argmax(np.abs(forecast - xi[start : start + HORIZON]) > VALID_ERROR * xi.std()))
    return float(np.median(lengths))


def radius_at_fixed_point(feedback: Array, b: Array, x: Array) -> float:
    """Find a fixed point of tanh(feedback·x + b) by Newton's method, and return its Jacobian's spectral radius."""
    for _ in range(30):
        image = np.tanh(feedback @ x + b)
        jacobian = (1 - image**2)[:, None] * feedback
        if np.abs(image - x).max() < 1e-10:
            break
        x = x - np.linalg.solve(jacobian - np.eye(SIZE), image - x)
    return np.abs(np.linalg.eigvals(jacobian)).max()


def exponents(A: Array, C: Array, b: Array, w: Array, x: Array, rng: np.random.Generator) -> Array:
    """The QR method, along the closed loop from x."""
    Q, _ = np.linalg.qr(rng.standard_normal((SIZE, EXPONENTS)))
    growth = np.zeros(EXPONENTS)
    for _ in range(LYAPUNOV_STEPS):
        x = np.tanh(A @ x + C[:, 0] * (w @ x) + b)
        Q, R = np.linalg.qr((1 - x**2)[:, None] * (A @ Q + C * (w @ Q)))
        growth += np.log(np.abs(R.diagonal()))
    return growth / (LYAPUNOV_STEPS * DT)


def member(seed: int, points: Array) -> list[float]:
    rng = np.random.default_rng(seed)
    C = 0.1 * rng.standard_normal((SIZE, 1))
    b = 0.1 * rng.standard_normal(SIZE)
    A = normal(SIZE, SIZE, sr=1.0, connectivity=6 / SIZE, seed=seed)
    reservoir = Reservoir(W=A, Win=C, bias=b)

    # One readout predicts the next ξ, and the other infers ζ.
    xi = points[:, :1]
    states = reservoir.run(xi[:-1])
    targets = np.column_stack([xi[1:], points[:-1, 2]])
    W = Ridge(1e-6, fit_bias=False).fit(states[:TRAINING], targets[:TRAINING], warmup=200).Wout
    w = W[:, 0]
    readout = Ridge(Wout=W[:, :1], bias=np.zeros(1))

    start = states[CLOSED_FROM - 1]
    return [
        *np.std(states[TRAINING:] @ W - targets[TRAINING:], axis=0),
        valid_steps(reservoir, readout, states, xi),
        closed_loop(reservoir, readout, start, FREE_STEPS).std(),
        radius_at_fixed_point(A.toarray() + C * w, b, reservoir.run(np.full((1000, 1), WING))[-1]),
        *exponents(A, C, b, w, start, rng),
    ]


if __name__ == "__main__":
    trajectory = lorenz(STEPS, x0=[0, 1, 1.05], h=DT)
    with multiprocessing.Pool(os.cpu_count()) as pool:
        np.savetxt("ensemble.csv", pool.starmap(member, [(seed, trajectory) for seed in range(MEMBERS)]))
