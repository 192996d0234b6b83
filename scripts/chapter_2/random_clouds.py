"""Algorithm 2, the nerve lemma and the squeezing lemma on small random clouds in the plane."""

from itertools import combinations_with_replacement

import numpy as np
from scipy import ndimage

from echodyn.arrays import Array
from echodyn.invariants.complexes import cech_filtration, complex_at, rips_filtration
from echodyn.invariants.homology import betti_numbers, persistent_betti
from echodyn.invariants.persistence import persistence_diagrams
from echodyn.replication.job import Job


def union_betti(points: Array, epsilon: float, pixels: int) -> list[int]:
    """The components and holes of the union of discs of diameter ε, counted in a picture of it."""
    axis = np.linspace(-epsilon, 1 + epsilon, pixels)
    inside = np.zeros((pixels, pixels), bool)
    for x, y in points:
        inside |= (axis[:, None] - x) ** 2 + (axis - y) ** 2 <= epsilon**2 / 4
    touching = np.ones((3, 3))
    gaps = ndimage.label(~inside, touching)[0]
    # The tip of a cusp between two discs can break off as a speck of a pixel or two.
    return [ndimage.label(inside, touching)[1], int((np.bincount(gaps.ravel())[1:] > 4).sum()) - 1]


def widest_gaps(values: list[float], number: int) -> list[float]:
    """The middles of the widest gaps between the values: scales at which rounding decides nothing."""
    ordered = np.unique(values)
    return sorted((ordered[:-1] + np.diff(ordered) / 2)[np.argsort(-np.diff(ordered))[:number]])


def main(job: Job) -> None:
    settings, rows = job.config.clouds, []
    for member in range(settings.members):
        points = job.rng("clouds", member).random((settings.points, 2))
        rips, cech, diagrams = rips_filtration(points), cech_filtration(points), persistence_diagrams(points)
        wrong = {"printed_miscounts": 0, "corrected_miscounts": 0}
        scales = widest_gaps([0.0, *(end for bars in diagrams for end in bars.ravel() if end < np.inf)], 5)
        for early, late in combinations_with_replacement(scales, 2):
            for k, bars in enumerate(diagrams):
                rank = ((bars[:, 0] <= early) & (bars[:, 1] > late)).sum()
                wrong["printed_miscounts"] += persistent_betti(rips, k, early, late, as_printed=True) != rank
                wrong["corrected_miscounts"] += persistent_betti(rips, k, early, late) != rank
        nerve_scales = widest_gaps([birth for birth in cech.values() if 0.2 < birth < 0.6] + [0.2, 0.6], 2)
        nerve = sum(
            betti_numbers(complex_at(cech, e), 1) != union_betti(points, e, settings.pixels) for e in nerve_scales
        )
        ratios = [cech[simplex] / rips[simplex] for simplex in rips if len(simplex) > 1]
        rows.append(
            {
                "member": member,
                **wrong,
                "nerve_mismatches": nerve,
                "least_ratio": min(ratios),
                "largest_ratio": max(ratios),
            }
        )
    job.save_table(rows)
