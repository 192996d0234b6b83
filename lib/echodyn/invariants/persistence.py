"""Persistence diagrams of large clouds, by ripser on farthest-point landmarks (section 2.3.3)."""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count

MAX_LANDMARKS = {0: 5_000, 1: 5_000, 2: 500}
_CHUNK = 512


def _distances(cloud: Array, chosen: Array, point: Array) -> Array:
    squares = np.empty(len(chosen))
    for first in range(0, len(chosen), _CHUNK):
        gaps = cloud[chosen[first : first + _CHUNK]] - point
        squares[first : first + _CHUNK] = np.einsum("ij,ij->i", gaps, gaps)
    return np.sqrt(squares)


def _landmarks(cloud: Array, number: int) -> tuple[Array, Array]:
    """Farthest-point landmarks from the first point on, and the distances between them."""
    chosen, between = np.zeros(number, int), np.zeros((number, number))
    owner, nearest = np.zeros(len(cloud), int), _distances(cloud, np.arange(len(cloud)), cloud[0])
    for i in range(1, number):
        chosen[i] = nearest.argmax()
        between[i, :i] = between[:i, i] = _distances(cloud, chosen[:i], cloud[chosen[i]])
        # By the triangle inequality, no other point can be nearer to the new landmark than to its own.
        candidates = np.flatnonzero(between[i][owner] < 2 * nearest)
        distances = _distances(cloud, candidates, cloud[chosen[i]])
        closer = distances < nearest[candidates]
        owner[candidates[closer]], nearest[candidates[closer]] = i, distances[closer]
    return chosen, between


def persistence_diagrams(points: ArrayLike, landmarks: int = 500, dimension: int = 1, window: int = 1) -> list[Array]:
    """The Rips diagrams H₀, …, H_dimension of a cloud, each as (bars, 2) rows of birth and death.

    Parameters
    ----------
    points : (points, coordinates), or a flat series
    landmarks : how many well-spread points stand for the cloud
    window : measure distances between runs of this many consecutive points. Along a trajectory that is
        another embedding of the same attractor, in which thin holes are wider.
    """
    from ripser import ripser

    cloud = columns(points, "points")
    width = count(window, "window", 1, max(len(cloud), 1)) * cloud.shape[1]
    count(len(cloud), "the number of points")
    cloud = np.lib.stride_tricks.sliding_window_view(cloud.reshape(-1), width)[:: cloud.shape[1]]
    limit = MAX_LANDMARKS[count(dimension, "dimension", 0, max(MAX_LANDMARKS))]
    between = _landmarks(cloud, count(min(landmarks, len(cloud)), "landmarks", 1, limit))[1]
    # Ripser works in single precision, whose range is narrow; a power of two rescales exactly.
    scale = 2.0 ** np.frexp(between.max())[1]
    return [bars * scale for bars in ripser(between / scale, maxdim=dimension, distance_matrix=True)["dgms"]]


def bar_gap(diagram: Array, bars: int = 2) -> float:
    """How far the longest `bars` bars stand out: the shortest of them over the next longest."""
    lengths = np.append(np.sort(diagram[:, 1] - diagram[:, 0])[::-1], np.zeros(bars + 1))
    if lengths[bars] == 0:
        return float("inf") if lengths[bars - 1] > 0 else 0.0
    return float(lengths[bars - 1] / lengths[bars])
