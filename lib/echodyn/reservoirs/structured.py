"""The reservoirs that the approximation theorems are proved for: a small memory under many random features."""

import numpy as np

from echodyn.arrays import Seed, count
from echodyn.reservoirs.reservoir import Reservoir
from echodyn.reservoirs.weights import MAX_CONNECTIONS, MAX_DENSE_SIZE


def truncated_reservoir(
    size: int, core: int, *, seed: Seed, norm: float = 0.5, input_scale: float = 0.5, bias_scale: float = 0.5
) -> Reservoir:
    """The reservoir σ([A, 0]x + Cz + b) of Theorems 5.3.4 and 5.8.8, with Gaussian weights.

    Only the first `core` of its `size` neurons feed back, through a block of 2-norm `norm`.
    """
    from scipy.sparse import csr_array

    count(count(size, "size") * count(core, "core", 1, size), "size × core", 1, MAX_CONNECTIONS)
    rng = np.random.default_rng(seed)
    columns = rng.standard_normal((size, core)) / np.sqrt(core)
    columns[:core] *= norm / np.linalg.norm(columns[:core], 2)
    A = csr_array(columns)
    A.resize((size, size))
    return Reservoir(A, input_scale * rng.standard_normal(size), bias_scale * rng.standard_normal(size))


def delay_feature_reservoir(
    features: int,
    memory: int,
    channels: int = 1,
    *,
    seed: Seed,
    radius: float = 1.0,
    input_bound: float = 1.0,
    activation: str = "relu",
) -> Reservoir:
    """The reservoir of Procedure 6.3.2, of size 2(d(T₀ + 1) + n).

    With ReLU, the first half of its state minus the second is the last T₀ + 1 inputs, followed by n random
    affine functions of them.

    Parameters
    ----------
    features, memory, channels : n, T₀ and d
    radius : R, the radius of the ball that the features' weights are drawn from
    input_bound : M, a bound on the norm of T₀ + 1 consecutive inputs
    """
    from scipy.sparse import block_array, csr_array

    delays = count(channels, "channels") * (count(memory, "memory", 0) + 1)
    count(2 * (delays + count(features, "features")), "the reservoir's size", 1, MAX_DENSE_SIZE)
    rng = np.random.default_rng(seed)
    weights = rng.standard_normal((features, delays))
    weights *= radius * rng.random((features, 1)) ** (1 / delays) / np.linalg.norm(weights, axis=1, keepdims=True)
    reach = max(input_bound * radius, 1)
    lift = np.vstack([np.eye(delays), weights])
    A = csr_array(lift @ np.eye(delays, k=-channels))
    A.resize((len(lift), len(lift)))
    C, b = lift[:, :channels], np.append(np.zeros(delays), rng.uniform(-reach, reach, features))
    return Reservoir(block_array([[A, -A], [-A, A]]), np.vstack([C, -C]), np.append(b, -b), activation=activation)
