"""Conditions (B) to (D) of Theorem 4.2.1, and a linear reservoir on the Lorenz attractor."""

from typing import Any

import numpy as np
from scripts.ensembles.curves import curve
from scripts.lorenz.system import lorenz_system

from echodyn.arrays import Array
from echodyn.invariants.embedding import (
    embedding_conditions,
    false_neighbours,
    krylov_rank,
    periodic_vectors,
)
from echodyn.replication.job import Job
from echodyn.reservoirs.linear import (
    krylov_vectors,
    linear_reservoir,
    linear_synchronisation,
)
from echodyn.reservoirs.reservoir import Reservoir

TERMS = 600
MARGIN = 0.97


def derivative_terms(reservoir: Reservoir, jacobians: list[Array]) -> Array:
    """The sizes of the terms AᵏC·D(ξ∘φ⁻ᵏ) of eq. 4.1, given the Jacobians of φ backwards along an orbit."""
    inverses: list[Array] = [np.eye(3)]
    for jacobian in jacobians[: TERMS - 1]:
        inverses.append(np.linalg.solve(jacobian, inverses[-1]))
    return np.linalg.norm(krylov_vectors(reservoir, TERMS), axis=1) * [np.linalg.norm(total[0]) for total in inverses]


def growth(terms: Array) -> float:
    """The factor from one term to the next, late in the series."""
    return float(np.exp(np.polyfit(np.arange(TERMS // 2), np.log(terms[TERMS // 2 :]), 1)[0]))


def main(job: Job) -> None:
    settings, lorenz, system = (
        job.config.embeddings,
        job.read("lorenz/trajectory.npz"),
        lorenz_system(job.config.lorenz),
    )
    points, backwards = lorenz.points, [system.jacobian(point) for point in lorenz.points[::-1][:TERMS]]
    equilibria = [(1, system.jacobian(point)) for point in (np.zeros(3), lorenz.equilibrium)]
    moduli = np.abs([np.linalg.eigvals(jacobian) for _, jacobian in equilibria])
    bounds = {"printed": 1 / moduli.max(), "corrected": moduli.min()}

    def measure(rng: np.random.Generator) -> dict[str, Any]:
        unit = linear_reservoir(settings.size, seed=rng, radius=1)

        def scaled(radius: float) -> Reservoir:
            return Reservoir(radius * unit.A, unit.C, activation="identity")

        row: dict[str, Any] = {}
        for name, bound in bounds.items():
            row[f"{name}_bound"] = bound
            row[f"{name}_growth"] = growth(derivative_terms(scaled(MARGIN * bound), [equilibria[0][1]] * TERMS))
        for name, radius in zip(("fast", "slow"), settings.lorenz_radii, strict=True):
            terms = derivative_terms(scaled(radius), backwards)
            row |= curve(name, range(0, TERMS, 20), terms[::20]) | {
                f"{name}_growth": growth(terms),
                f"{name}_radius": radius,
            }
        reservoir = scaled(settings.lorenz_radii[0])
        for name, column in {"xi": 0, "zeta": 2}.items():
            states = reservoir.drive(points[:, column])
            row[f"{name}_false_neighbours"] = false_neighbours(
                points[len(points) // 10 :: 5], states[len(points) // 10 :: 5]
            )

        # At a point of period 2, Df maps an eigenvector of Tφ⁻² with eigenvalue λ to Σ λ^⌊k/2⌋·AᵏC.
        A, C, value, identity = reservoir.A, reservoir.C[:, 0], 0.8, np.eye(settings.size)
        series = linear_synchronisation(reservoir, value ** (np.arange(TERMS) // 2))
        vectors = {
            "printed": np.linalg.solve(identity - value * A @ A, (identity - A) @ C),
            "corrected": periodic_vectors(reservoir, 2, [value])[0],
        }
        row |= {
            f"{name}_vector_error": np.linalg.norm(v - series) / np.linalg.norm(series) for name, v in vectors.items()
        }

        # Eigenvalues that are well apart, so that rounding does not decide the rank.
        orbit = [(2, np.diag([0.8, -1.1, 2.0]))]
        scalar = Reservoir(0.5 * identity, C, activation="identity")
        for name, linear in {"random": reservoir, "scalar": scalar}.items():
            met = embedding_conditions(linear, 3, orbit)
            row[f"{name}_conditions"] = met.periodic_vectors_independent + met.krylov_vectors_independent
        ranks = [
            krylov_rank(linear_reservoir(size, seed=rng, radius=settings.radius)) for size in settings.krylov_sizes
        ]
        return row | curve("rank", settings.krylov_sizes, ranks)

    job.save_members("conditions", measure)
