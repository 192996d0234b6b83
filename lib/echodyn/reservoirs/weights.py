"""Random reservoirs."""

from typing import Any, Literal

import numpy as np

from echodyn.arrays import Array, Seed, count
from echodyn.reservoirs.reservoir import Reservoir

MAX_DENSE_SIZE = 20_000
MAX_CONNECTIONS = 50_000_000
_DIRECT_EIGENVALUES_UP_TO = 128
_POWER = 16


def spectral_radius(A: Any) -> float:
    """The largest modulus among the eigenvalues of a dense or sparse matrix."""
    if isinstance(A, np.ndarray):
        return float(np.abs(np.linalg.eigvals(A)).max())
    if A.shape[0] <= _DIRECT_EIGENVALUES_UP_TO:
        return spectral_radius(A.toarray())

    from scipy.sparse.csgraph import connected_components
    from scipy.sparse.linalg import LinearOperator, eigs

    # Only neurons on a cycle carry non-zero eigenvalues, and Arnoldi's method stalls when they are few.
    labels = connected_components(A, connection="strong")[1]
    cyclic = (np.bincount(labels)[labels] > 1) | (A.diagonal() != 0)
    if cyclic.sum() <= _DIRECT_EIGENVALUES_UP_TO:
        return spectral_radius(A[cyclic][:, cyclic].toarray()) if cyclic.any() else 0.0
    scale = np.sqrt((A.data**2).sum() / A.shape[0])
    unit = A / scale

    def power(vector: Array) -> Array:
        for _ in range(_POWER):
            vector = unit @ vector
        return vector

    # A random matrix's eigenvalues crowd the rim of a disc, where Arnoldi's method can settle on the
    # wrong one. A power of the matrix spreads them out.
    operator, start = LinearOperator(A.shape, power, dtype=float), np.cos(np.arange(A.shape[0]))
    values = eigs(operator, k=4, ncv=32, v0=start, tol=1e-13, return_eigenvectors=False)
    return float(scale * np.abs(values).max() ** (1 / _POWER))


def _check_scales(**scales: float) -> None:
    for name, value in scales.items():
        if not 0 <= value < np.inf:
            raise ValueError(f"{name} must be a finite number of at least 0, not {value}")


def sparse_reservoir(
    size: int,
    channels: int = 1,
    *,
    seed: Seed,
    radius: float = 0.9,
    degree: float = 6,
    input_scale: float = 0.1,
    bias_scale: float = 0.1,
    leak: float = 1.0,
) -> Reservoir:
    """An Erdős–Rényi reservoir with Gaussian weights, as in chapter 2.

    Parameters
    ----------
    size, channels : the numbers of neurons and inputs
    seed : an integer, a `SeedSequence` or a `Generator`
    radius : the spectral radius of A
    degree : the mean number of connections into a neuron
    input_scale, bias_scale : the standard deviations of the entries of C and b
    leak : the leak rate
    """
    from scipy.sparse import csr_array

    _check_scales(radius=radius, degree=degree, input_scale=input_scale, bias_scale=bias_scale)
    count(round(count(size, "size") * max(degree, 1)), "size × degree", 1, MAX_CONNECTIONS)
    rng = np.random.default_rng(seed)
    places = rng.choice(size * size, rng.binomial(size * size, min(degree / size, 1)), replace=False)
    A = csr_array((rng.standard_normal(len(places)), np.divmod(places, size)), shape=(size, size))
    drawn_radius = spectral_radius(A)
    if drawn_radius == 0:
        raise ValueError(f"the graph drawn with degree {degree} has no cycle, so no radius to scale: raise degree")
    C = input_scale * rng.standard_normal((size, count(channels, "channels")))
    return Reservoir(A * (radius / drawn_radius), C, bias_scale * rng.standard_normal(size), leak)


def dense_reservoir(
    size: int,
    channels: int = 1,
    *,
    seed: Seed,
    norm: float = 1.0,
    entries: Literal["signed", "positive"] | str = "signed",
    input_scale: float = 0.05,
    bias_scale: float = 0.05,
    leak: float = 1.0,
) -> Reservoir:
    """A dense reservoir with uniform weights, as in chapter 1.

    Parameters
    ----------
    size, channels, seed, leak : as in `sparse_reservoir`
    norm : the 2-norm of A
    entries : A is drawn from U[−1, 1] ("signed") or U[0, 1] ("positive") before it is scaled
    input_scale, bias_scale : C and b are drawn from U[−scale, scale]
    """
    _check_scales(norm=norm, input_scale=input_scale, bias_scale=bias_scale)
    count(size, "the size of a dense reservoir", 1, MAX_DENSE_SIZE)
    if entries not in ("signed", "positive"):
        raise ValueError(f"entries must be 'signed' or 'positive', not {entries!r}")
    rng = np.random.default_rng(seed)
    A = rng.uniform(-1 if entries == "signed" else 0, 1, (size, size))
    drawn_norm = np.sqrt(np.linalg.eigvalsh(A.T @ A)[-1])
    C = input_scale * rng.uniform(-1, 1, (size, count(channels, "channels")))
    return Reservoir(A * (norm / drawn_norm), C, bias_scale * rng.uniform(-1, 1, size), leak)
