"""The files under ``results/batches/`` that pass trained networks from one rule to the next."""

from dataclasses import dataclass

from echodyn.arrays import Array


@dataclass(frozen=True)
class Readouts:
    """What training gave a batch of realisations. Their reservoirs follow from the seed."""

    W: Array  # (members, neurons, 2): for the next ξ, and for ζ
