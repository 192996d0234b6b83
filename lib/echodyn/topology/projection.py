"""Principal components, for looking at states and for shortening them."""

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, columns, count


def principal_axes(states: ArrayLike, number: int = 3) -> Array:
    """Find the directions in which states are largest (section 1.3.1 of the thesis).

    Parameters
    ----------
    states : (steps, dimension) array
        The states. As in the thesis, their mean is not removed.
    number : int
        How many axes to return; at most `dimension` exist.

    Returns
    -------
    (dimension, number) array
        The leading right singular vectors, each with its largest entry positive. ``states @ axes`` projects on them.

    Examples
    --------
    >>> principal_axes([[3, 4], [-6, -8]], 1).round(12).tolist()
    [[0.6], [0.8]]
    """
    cloud = columns(states, "states")
    if cloud.size == 0:
        raise ValueError("states must not be empty")
    number = count(number, "number")
    steps, dimension = cloud.shape
    if number <= steps < dimension:  # The square matrix below would be larger than the cloud.
        axes = np.linalg.svd(cloud, full_matrices=False).Vh[:number].T
    else:
        _, ascending = np.linalg.eigh(cloud.T @ cloud)
        axes = ascending[:, ::-1][:, :number]
    # LAPACK may return either sign, and a figure should not flip with it.
    largest_entries = axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]
    return axes * np.sign(largest_entries)
