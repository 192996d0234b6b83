"""Standard systems, at their usual parameters."""

from echodyn.systems.polynomial import PolynomialSystem


def lorenz(
    sigma: float = 10.0, rho: float = 28.0, beta: float = 8 / 3, dt: float = 0.01, substeps: int = 10
) -> PolynomialSystem:
    """The Lorenz flow (eq. 1.1), in the order (ξ, υ, ζ)."""
    equations = {
        "x": {"y": sigma, "x": -sigma},
        "y": {"x": rho, "xz": -1.0, "y": -1.0},
        "z": {"xy": 1.0, "z": -beta},
    }
    return PolynomialSystem(equations, dt, substeps)


def rossler(a: float = 0.2, b: float = 0.2, c: float = 5.7, dt: float = 0.1, substeps: int = 10) -> PolynomialSystem:
    """The Rössler flow."""
    equations = {"x": {"y": -1.0, "z": -1.0}, "y": {"x": 1.0, "y": a}, "z": {"": b, "xz": 1.0, "z": -c}}
    return PolynomialSystem(equations, dt, substeps)


def sprott_jerk(a: float = 2.017, dt: float = 0.2, substeps: int = 10) -> PolynomialSystem:
    """Sprott's simplest dissipative chaotic flow, x‴ = −a·x″ + x′² − x. It has no symmetry."""
    return PolynomialSystem({"x": {"y": 1.0}, "y": {"z": 1.0}, "z": {"z": -a, "yy": 1.0, "x": -1.0}}, dt, substeps)


def henon(a: float = 1.4, b: float = 0.3) -> PolynomialSystem:
    """The Hénon map."""
    return PolynomialSystem({"x": {"": 1.0, "xx": -a, "y": 1.0}, "y": {"x": b}})


def van_der_pol(mu: float = 1.0, dt: float = 0.1, substeps: int = 10) -> PolynomialSystem:
    """Van der Pol's oscillator: an attracting limit cycle for μ > 0, and a family of circles for μ = 0."""
    return PolynomialSystem({"x": {"y": 1.0}, "y": {"y": mu, "xxy": -mu, "x": -1.0}}, dt, substeps)
