"""Chapter 2's ensemble as a plain ReservoirPy and NumPy script, with the workflow's default sizes."""

import multiprocessing
import os

import numpy as np
from reservoirpy.datasets import lorenz
from reservoirpy.mat_gen import normal
from reservoirpy.nodes import Reservoir, Ridge

from contenders.problem import Array
from contenders.with_reservoirpy import closed_loop

SIZE, MEMBERS, TRAINING = 300, 64, 20_000


def member(seed: int, points: Array) -> list[float]:
    xi, rng = points[:, :1], np.random.default_rng(seed)
    C, b = 0.1 * rng.standard_normal((SIZE, 1)), 0.1 * rng.standard_normal(SIZE)
    A = normal(SIZE, SIZE, sr=1.0, connectivity=6 / SIZE, seed=seed)
    reservoir = Reservoir(W=A, Win=C, bias=b)
    states, targets = reservoir.run(xi[:-1]), np.column_stack([xi[1:], points[:-1, 2]])
    W = Ridge(1e-6, fit_bias=False).fit(states[:TRAINING], targets[:TRAINING], warmup=200).Wout
    w, readout = W[:, 0], Ridge(Wout=W[:, :1], bias=np.zeros(1))
    scores = [*np.std(states[TRAINING:] @ W - targets[TRAINING:], axis=0)]

    starts = np.linspace(TRAINING + 1000, len(xi) - 1200, 24).astype(int)
    errors = [np.abs(closed_loop(reservoir, readout, states[k - 1], 1200) - xi[k : k + 1200]) for k in starts]
    scores += [np.median([np.argmax(error > 0.4 * xi.std()) for error in errors])]
    scores += [closed_loop(reservoir, readout, states[3999], 16_000).std()]

    x, feedback = reservoir.run(np.full((1000, 1), np.sqrt(72)))[-1], A.toarray() + C * w
    for _ in range(30):
        image = np.tanh(feedback @ x + b)
        jacobian = (1 - image**2)[:, None] * feedback
        if np.abs(image - x).max() < 1e-10:
            break
        x = x - np.linalg.solve(jacobian - np.eye(SIZE), image - x)
    scores += [np.abs(np.linalg.eigvals(jacobian)).max()]

    x, Q, logs = states[3999], np.linalg.qr(rng.standard_normal((SIZE, 7)))[0], np.zeros(7)
    for _ in range(11_000):
        x = np.tanh(A @ x + C[:, 0] * (w @ x) + b)
        Q, R = np.linalg.qr((1 - x**2)[:, None] * (A @ Q + C * (w @ Q)))
        logs += np.log(np.abs(R.diagonal()))
    return [*scores, *logs / 110]


if __name__ == "__main__":
    trajectory = lorenz(33_000, x0=[0, 1, 1.05], h=0.01)
    with multiprocessing.Pool(os.cpu_count()) as pool:
        np.savetxt("ensemble.csv", pool.starmap(member, [(seed, trajectory) for seed in range(MEMBERS)]))
