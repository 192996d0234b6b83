"""Conditions (B) to (D) of Theorem 4.2.1, and a linear reservoir on the Lorenz attractor."""

import math
from dataclasses import dataclass

import numpy as np

from echodyn.arrays import Array
from echodyn.invariants.embedding import embedding_conditions, false_neighbours, krylov_rank, periodic_vectors
from echodyn.replication.archives.lorenz import Reference, Trajectory
from echodyn.replication.curves import curve
from echodyn.replication.experiments.lorenz import lorenz_system
from echodyn.replication.job import Job
from echodyn.replication.results import Row
from echodyn.replication.settings.theory import Embeddings
from echodyn.reservoirs.linear import krylov_vectors, linear_reservoir, linear_synchronisation
from echodyn.reservoirs.reservoir import Reservoir

# Terms of each series, of which the table keeps one in `TERM_STRIDE`.
TERMS = 600
TERM_STRIDE = 20
# Condition (B) is tried at this share of the spectral radius that it allows.
JUST_INSIDE = 0.97
# Unless the config gives their radii, the fast and the slow reservoir forget at these multiples of the rate λ₃.
FAST_RATE = 2.5
SLOW_RATE = 0.7
# Samples this far apart, so that a state's nearest neighbour is seldom just the next one in time.
NEIGHBOUR_STRIDE = 5
# Condition (C) is tried at a made-up point of period 2. At period 1 its two forms are the same.
PERIOD = 2
EIGENVALUE = 0.8
# Its Jacobian has eigenvalues that are well apart, so that rounding does not decide a rank.
PERIODIC_JACOBIAN = np.diag([0.8, -1.1, 2.0])


@dataclass(frozen=True)
class Jacobians:
    """Tφ for the Lorenz system."""

    origin: Array
    wing: Array  # At the fixed point in a wing.
    backwards: list[Array]  # Along the trajectory, from its end.


def with_radius(unit: Reservoir, radius: float) -> Reservoir:
    """A reservoir of spectral radius 1, scaled to another."""
    return Reservoir(radius * unit.A, unit.C, activation="identity")


def derivative_terms(unit: Reservoir, radius: float, jacobians: list[Array]) -> Array:
    """The sizes of the terms AᵏC·D(ξ∘φ⁻ᵏ) of eq. 4.1, given the Jacobians of φ backwards along an orbit."""
    # Apart, the powers of the radius would underflow and the inverses overflow, so they are multiplied as they go.
    inverses: list[Array] = [np.eye(3)]
    for jacobian in jacobians[: TERMS - 1]:
        inverses.append(radius * np.linalg.solve(jacobian, inverses[-1]))
    gradient_sizes = [math.hypot(*inverse[0]) for inverse in inverses]
    return np.linalg.norm(krylov_vectors(unit, TERMS), axis=1) * gradient_sizes


def growth(terms: Array) -> float:
    """The factor from one term to the next, late in the series, which converges if it is below 1."""
    late = terms[TERMS // 2 :]
    slope, _ = np.polyfit(np.arange(len(late)), np.log(late), 1)
    return float(np.exp(slope))


def condition_b(unit: Reservoir, jacobians: Jacobians) -> Row:
    """Whether its bound on ρ(A) makes the series converge at the origin: as printed with Tφ, and with Tφ⁻¹."""
    moduli = np.abs([np.linalg.eigvals(jacobians.origin), np.linalg.eigvals(jacobians.wing)])
    row: Row = {}
    for name, bound in {"printed": 1 / moduli.max(), "corrected": moduli.min()}.items():
        terms = derivative_terms(unit, JUST_INSIDE * bound, [jacobians.origin] * TERMS)
        row[f"{name}_bound"] = bound
        row[f"{name}_growth"] = growth(terms)
    return row


def series_on_attractor(name: str, unit: Reservoir, radius: float, jacobians: Jacobians) -> Row:
    """Lemma 4.4.1: the series converges if A contracts faster than φ⁻¹ expands."""
    terms = derivative_terms(unit, radius, jacobians.backwards)
    return {
        **curve(name, range(0, TERMS, TERM_STRIDE), terms[::TERM_STRIDE]),
        f"{name}_growth": growth(terms),
        f"{name}_radius": radius,
    }


def false_neighbour_share(reservoir: Reservoir, points: Array, observations: Array) -> float:
    """How often the nearest state comes from a distant point of the attractor. The first tenth is a washout."""
    kept = slice(len(points) // 10, None, NEIGHBOUR_STRIDE)
    return false_neighbours(points[kept], reservoir.drive(observations)[kept])


def condition_c(reservoir: Reservoir) -> Row:
    """At period 2, Df maps an eigenvector of Tφ⁻² with eigenvalue λ to Σ λ^⌊k/2⌋·AᵏC. Is that the vector in (C)?"""
    A = reservoir.A
    C = reservoir.C[:, 0]
    identity = np.eye(reservoir.size)
    series = linear_synchronisation(reservoir, EIGENVALUE ** (np.arange(TERMS) // PERIOD))
    # The printed (I − A)⁻¹(I − A)² is I − A.
    printed = np.linalg.solve(identity - EIGENVALUE * A @ A, (identity - A) @ C)
    corrected = periodic_vectors(reservoir, PERIOD, [EIGENVALUE])[0]
    return {
        "printed_vector_error": np.linalg.norm(printed - series) / np.linalg.norm(series),
        "corrected_vector_error": np.linalg.norm(corrected - series) / np.linalg.norm(series),
    }


def conditions_met(reservoir: Reservoir) -> int:
    """How many of (C) and (D) hold. Theorem 4.2.4 says both, for almost every A and C."""
    met = embedding_conditions(reservoir, len(PERIODIC_JACOBIAN), [(PERIOD, PERIODIC_JACOBIAN)])
    return [met.periodic_vectors_independent, met.krylov_vectors_independent].count(True)


def condition_d(settings: Embeddings, rng: np.random.Generator) -> Row:
    """The rank of C, AC, A²C, … in floating point, which falls short of N in a large reservoir."""
    reservoirs = [linear_reservoir(size, seed=rng, radius=settings.radius) for size in settings.krylov_sizes]
    return curve("rank", settings.krylov_sizes, [krylov_rank(reservoir) for reservoir in reservoirs])


def radii_around_bound(reference: Reference, dt: float) -> tuple[float, float]:
    """A spectral radius on each side of exp(τλ₃), below which the series of Lemma 4.4.1 converges."""
    bound = np.exp(dt * reference.exponents[-1])
    return bound**FAST_RATE, bound**SLOW_RATE


def measure(
    settings: Embeddings, radii: tuple[float, float], points: Array, jacobians: Jacobians, rng: np.random.Generator
) -> Row:
    fast_radius, slow_radius = radii
    unit = linear_reservoir(settings.size, seed=rng, radius=1)
    reservoir = with_radius(unit, fast_radius)
    scalar = Reservoir(0.5 * np.eye(settings.size), unit.C, activation="identity")
    return {
        **condition_b(unit, jacobians),
        **series_on_attractor("fast", unit, fast_radius, jacobians),
        **series_on_attractor("slow", unit, slow_radius, jacobians),
        "xi_false_neighbours": false_neighbour_share(reservoir, points, points[:, 0]),
        # A control: ζ cannot tell the two wings apart.
        "zeta_false_neighbours": false_neighbour_share(reservoir, points, points[:, 2]),
        **condition_c(reservoir),
        "random_conditions": conditions_met(reservoir),
        "scalar_conditions": conditions_met(scalar),
        **condition_d(settings, rng),
    }


def main(job: Job) -> None:
    settings = job.config.theory.embeddings
    system = lorenz_system(job.config.lorenz)
    lorenz = job.read_archive("trajectory", Trajectory)
    jacobians = Jacobians(
        origin=system.jacobian(np.zeros(3)),
        wing=system.jacobian(lorenz.equilibrium),
        backwards=[system.jacobian(point) for point in lorenz.points[::-1][:TERMS]],
    )
    radii = settings.lorenz_radii or radii_around_bound(job.read_archive("reference", Reference), lorenz.dt)
    job.write_members("table", "conditions", lambda rng: measure(settings, radii, lorenz.points, jacobians, rng))
