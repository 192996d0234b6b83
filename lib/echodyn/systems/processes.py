"""Stationary, ergodic and bounded random processes, for chapter 6."""

import numpy as np

from echodyn.arrays import MAX_ELEMENTS, Array, Seed, count


def moving_average(steps: int, *, seed: Seed, weight: float = 0.5) -> tuple[Array, Array]:
    """Zₖ = eₖ + weight·eₖ₋₁ with e uniform on [−1, 1], which is not Markov; returns Z and e."""
    noise = np.random.default_rng(seed).uniform(-1, 1, count(steps, "steps", 1, MAX_ELEMENTS) + 1)
    return noise[1:] + weight * noise[:-1], noise[1:]


def renewal_process(steps: int, *, seed: Seed, tail: float = 1.5) -> Array:
    """Random signs ±1, each held for a Pareto time with index `tail`.

    Between 1 and 2 the times have a mean but no variance: the process is ergodic, yet forgets too slowly for
    a central limit theorem. It starts at a renewal, so it is stationary only in the long run.
    """
    if not tail > 1:
        raise ValueError(f"tail must exceed 1 for the process to have a stationary law, not {tail}")
    rng = np.random.default_rng(seed)
    ends = np.minimum(np.cumsum(1 + np.floor(rng.pareto(tail, count(steps, "steps", 1, MAX_ELEMENTS)))), steps)
    return np.repeat(rng.choice([-1.0, 1.0], steps), np.diff(ends, prepend=0).astype(int))
