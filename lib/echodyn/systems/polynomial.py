"""Flows and maps whose right-hand sides are polynomials, given as tables of coefficients."""

from collections.abc import Mapping

from echodyn.arrays import count, finite
from echodyn.systems.system import System


class PolynomialSystem(System):
    """A `System` given by the coefficients of its monomials.

    Parameters
    ----------
    equations : mapping of str to mapping of str to float
        For each one-letter variable, its monomials and their coefficients; "" is the constant.
    dt : float
        The time between samples.
    substeps : int
        The least number of Runge–Kutta steps for each sample; 0 makes the equations a map.

    Examples
    --------
    >>> logistic = PolynomialSystem({"x": {"x": 4.0, "xx": -4.0}})
    >>> logistic.trajectory([0.25], 3)[:, 0].tolist()
    [0.25, 0.75, 0.75]
    """

    def __init__(self, equations: Mapping[str, Mapping[str, float]], dt: float = 1.0, substeps: int = 0) -> None:
        texts = {}
        for name, terms in equations.items():
            for monomial in terms:
                if not set(monomial) <= set(equations):
                    raise ValueError(f"the monomial {monomial!r} must be made of the letters {list(equations)}")
            coefficients = finite(list(terms.values()), "the coefficients").tolist()
            products = ["*".join([repr(c), *monomial]) for monomial, c in zip(terms, coefficients, strict=True)]
            texts[name] = " + ".join(products) or "0"
        if count(substeps, "substeps", 0):
            super().__init__(texts, dt=dt, substeps=substeps)
        else:
            super().__init__(texts)
            vars(self)["dt"] = self._parsed.constant(dt, "dt")
