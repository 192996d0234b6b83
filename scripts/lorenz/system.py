"""The Lorenz system as the config describes it."""

import numpy as np

from echodyn.arrays import Array
from echodyn.replication.job import Settings
from echodyn.systems.classic import lorenz
from echodyn.systems.polynomial import PolynomialSystem


def lorenz_system(settings: Settings) -> PolynomialSystem:
    return lorenz(settings.sigma, settings.rho, settings.beta, settings.dt, settings.substeps)


def wing_equilibrium(settings: Settings) -> Array:
    """m*, which is (6√2, 6√2, 27) at the usual parameters."""
    side = np.sqrt(settings.beta * (settings.rho - 1))
    return np.array([side, side, settings.rho - 1])


def wing_multipliers(settings: Settings) -> Array:
    """The eigenvalues of exp(Jτ) at m*, the real one first."""
    jacobian = lorenz_system(settings).field(wing_equilibrium(settings))[1]
    return np.sort_complex(np.exp(settings.dt * np.linalg.eigvals(jacobian)))
