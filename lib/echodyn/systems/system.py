"""A flow or a map, from its equations as text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field as attribute
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, allocate, count, finite, floats, frozen
from echodyn.systems import kernels
from echodyn.systems.advancing import advance_flow, advance_map, pack, unpack
from echodyn.systems.equations import Expression, ParsedEquations
from echodyn.systems.fates import NoAttractorError, check_fate

TRANSIENT = 2000
_DEFAULT_SUBSTEPS = 4
_DEFAULT_TOLERANCE = 1e-8
# Below this, rounding would swamp the estimate of the error.
_TIGHTEST_TOLERANCE = 1e-14
# `attractor` judges at least this many samples, however few are asked for.
_JUDGED_SAMPLES = 10_000


@dataclass(frozen=True, eq=False, init=False)
class System:
    """A flow sampled every `dt`, or a map, given by its equations as text.

    The Jacobian is derived from the equations. The text is parsed and never run: anything but arithmetic,
    known functions and declared names is refused.

    Parameters
    ----------
    equations : mapping of str to str
        For each variable, its rate of change (a flow) or its next value (a map). `t` is the time, which for a
        map is the number of the step.
    parameters : mapping of str to float or str, optional
        Named numbers, or expressions in the variables and the other parameters.
    start : sequence or mapping, optional
        The state at t = 0, in the order of the equations or by name. `attractor` and `reference` need it.
    dt : float, optional
        The time between samples. Without it, the equations are a map.
    substeps : int, optional
        The least number of Runge–Kutta steps for each sample. Any step whose error is above `tolerance` is split.
    tolerance : float, optional
        The estimated relative error allowed in a step: 1e-8 by default, or 1e-4, the most, if `substeps` is given.
        With `substeps` it may also be ``math.inf``, for equal steps whatever their error.

    Attributes
    ----------
    is_flow : bool
        Whether `dt` was given. A map's `dt` is 1.

    Examples
    --------
    >>> logistic = System({"x": "r*x*(1 - x)"}, {"r": 4})
    >>> logistic.trajectory([0.25], 3)[:, 0].tolist()
    [0.25, 0.75, 0.75]
    >>> pendulum = System(
    ...     {"angle": "speed", "speed": "-0.5*speed - sin(angle) + force*cos(2*t/3)"},
    ...     parameters={"force": 1.2}, start=[0.1, 0], dt=0.2,
    ... )
    >>> pendulum.attractor(1000).shape
    (1000, 2)
    """

    equations: Mapping[str, Expression]
    parameters: Mapping[str, Expression]
    start: Array | None
    dt: float
    substeps: int | None
    tolerance: float | None
    is_flow: bool
    _parsed: ParsedEquations = attribute(repr=False)

    def __init__(
        self,
        equations: Mapping[str, Expression],
        parameters: Mapping[str, Expression] | None = None,
        start: Any = None,
        dt: Expression | None = None,
        substeps: int | None = None,
        tolerance: float | None = None,
    ) -> None:
        parsed = ParsedEquations(equations, {} if parameters is None else parameters)
        vars(self).update(
            _parsed=parsed, equations=parsed.equations, parameters=parsed.parameters, is_flow=dt is not None
        )

        if dt is None and (substeps is not None or tolerance is not None):
            raise ValueError("substeps and tolerance are for a flow; give dt too, or leave them out for a map")
        vars(self).update(
            start=None if start is None else self._read_start(start),
            dt=1.0 if dt is None else self._parsed.constant(dt, "dt"),
            substeps=None if substeps is None else count(substeps, "substeps", 1, kernels.MAX_STEPS_PER_SAMPLE),
            tolerance=self._read_tolerance(tolerance, substeps),
        )
        if self.dt <= 0:
            raise ValueError(f"dt must be positive, not {self.dt}")

    def _read_tolerance(self, tolerance: float | None, substeps: int | None) -> float | None:
        if tolerance is None or (tolerance == math.inf and substeps is not None):
            return tolerance
        value = tolerance if tolerance == math.inf else self._parsed.constant(tolerance, "tolerance")
        if not _TIGHTEST_TOLERANCE <= value <= kernels.LOOSEST_TOLERANCE:
            raise ValueError(
                f"tolerance must lie between {_TIGHTEST_TOLERANCE} and {kernels.LOOSEST_TOLERANCE}, "
                f"or with substeps be infinite, not {tolerance}"
            )
        return value

    def _read_start(self, start: Any) -> Array:
        if isinstance(start, Mapping):
            values = [start[name] for name in self.variables] if set(start) == set(self.variables) else []
        else:
            values = list(start) if np.ndim(start) else [start]
        if len(values) != self.dimension:
            raise ValueError(f"start must have one value for each of {', '.join(self.variables)}, not {start!r}")
        return frozen(np.array([self._parsed.constant(value, "start") for value in values]))

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the variables, in the order of a state's entries."""
        return tuple(self.equations)

    @property
    def dimension(self) -> int:
        """The number of variables."""
        return len(self.equations)

    @cached_property
    def is_forced(self) -> bool:
        """Whether the equations depend on the time."""
        return self._parsed.use_time()

    @cached_property
    def forcing_periods(self) -> tuple[float, ...]:
        """The period of the forcing; several if it is quasiperiodic; none if there is none or it never repeats."""
        return self._parsed.periods_in_time()

    @cached_property
    def angles(self) -> Mapping[str, float]:
        """The variables in which the equations are periodic, each with its period. Orbits do not wrap them."""
        return self._parsed.angles(self.is_flow)

    def replace(self, **changes: Any) -> "System":
        """A copy with other settings.

        Parameters
        ----------
        **changes
            Any of the arguments of `System`. `parameters` need hold only those that change. With a new `dt`, any
            `substeps` follow it, so that the steps get no longer.

        Returns
        -------
        System
        """
        parameters = changes.pop("parameters", {})
        if "equations" not in changes and (unknown := [name for name in parameters if name not in self.parameters]):
            raise ValueError(f"there is no parameter {unknown[0]!r}; there are: {', '.join(self.parameters) or 'none'}")
        settings: dict[str, Any] = {
            "equations": self.equations,
            "parameters": {**self.parameters, **parameters},
            "start": self.start,
            "dt": self.dt if self.is_flow else None,
            "substeps": self.substeps,
            "tolerance": self.tolerance,
        }
        if self.substeps and changes.get("dt") is not None:
            steps = self.substeps * self._parsed.constant(changes["dt"], "dt") / self.dt
            settings["substeps"] = max(1, math.ceil(round(steps, 9)))
        return System(**(settings | changes))

    def difference(self, states: ArrayLike, others: ArrayLike) -> Array:
        """`states` less `others`, with each angle taken the short way round.

        Parameters
        ----------
        states, others : (..., dimension) array
            The two sets of states, which broadcast.

        Returns
        -------
        (..., dimension) array
        """
        gaps = floats(states, "states") - floats(others, "others")
        for name, period in self.angles.items():
            column = self.variables.index(name)
            gaps[..., column] -= period * np.round(gaps[..., column] / period)
        return gaps

    def trajectory(self, start: ArrayLike, steps: int, time: int = 0) -> Array:
        """The orbit of any state. One that does not stay finite raises `NoAttractorError`.

        Parameters
        ----------
        start : (dimension,) array
            The first state, in the order of `variables`.
        steps : int
            The number of samples, of which the first is `start`.
        time : int
            The number of the first sample, so that the forcing starts at t = time·dt.

        Returns
        -------
        (steps, dimension) array
        """
        orbit = allocate("the trajectory", count(steps, "steps"), self.dimension)
        state = pack(start, np.zeros((self.dimension, 0)), self.dimension)
        orbit[0] = state
        self._advance(state, time, orbit[1:])
        if not np.isfinite(orbit).all():
            last = int(np.argmin(np.isfinite(orbit).all(axis=1))) - 1
            largest = int(np.abs(orbit[last]).argmax())
            advice = "" if self.is_flow else "; a flow needs dt"
            raise NoAttractorError(
                f"the orbit diverges: it runs off to infinity, or leaves a function's domain, after t = "
                f"{(time + last) * self.dt:.6g}, when {self.variables[largest]} = {orbit[last, largest]:.3g}{advice}"
            )
        return orbit

    def attractor(self, steps: int, transient: int = TRANSIENT) -> Array:
        """The orbit of the system's own `start`, after its transient.

        Parameters
        ----------
        steps : int
            The number of samples.
        transient : int
            The number of samples dropped first, and so the `time` of the first one kept.

        Returns
        -------
        (steps, dimension) array

        Raises
        ------
        NoAttractorError
            If the orbit diverges, or settles on a fixed point or on a cycle of a map.
        """
        if self.start is None:
            raise ValueError(f"the system needs a start: one value for each of {', '.join(self.variables)}")
        judged = max(count(steps, "steps"), _JUDGED_SAMPLES)
        orbit = self.trajectory(self.start, count(transient, "transient", 0) + judged)
        check_fate(orbit, transient, self.variables, self.angles, is_map=not self.is_flow)
        return orbit[transient : transient + steps]

    def observe(self, observation: Expression | Sequence[Expression], orbit: ArrayLike, time: int = 0) -> Array:
        """The values of expressions along an orbit.

        Parameters
        ----------
        observation : str or sequence of str
            Expressions in the variables, the parameters and `t`.
        orbit : (steps, dimension) array
            Consecutive samples.
        time : int
            The number of the orbit's first sample, which matters if an expression holds `t`.

        Returns
        -------
        (steps,) array for one expression, or (steps, expressions) for a list

        Examples
        --------
        >>> System({"x": "y", "y": "-x"}, dt=0.1).observe(["x^2 + y^2", "y"], [[3, 4]]).tolist()
        [[25.0, 4.0]]
        """
        several = isinstance(observation, list | tuple)
        texts: Any = observation if several else [observation]
        count(len(texts), "the number of observations")
        program = self._parsed.observation_program(texts)
        points = np.array(finite(orbit, "the orbit"), order="C")
        if points.ndim != 2 or points.shape[1] != self.dimension:
            raise ValueError(f"the orbit must have shape (steps, {self.dimension}), not {points.shape}")
        values = allocate("the observations", len(points), len(texts))
        times = (count(time, "time", 0) + np.arange(len(points))) * self.dt
        kernels.evaluate(program, program.registers, points, times, values)
        if not np.isfinite(values).all():
            row, column = np.argwhere(~np.isfinite(values))[0]
            raise ValueError(f"the observation {texts[column]!r} is undefined or infinite at the state {points[row]}")
        return values if several else values[:, 0]

    def push(self, state: ArrayLike, vectors: ArrayLike, steps: int, time: int = 0) -> tuple[Array, Array]:
        """Advance a state, and tangent vectors by the Jacobians along its orbit.

        Parameters
        ----------
        state : (dimension,) array
            The values of the `variables`.
        vectors : (dimension, k) array
            Tangent vectors, as columns.
        steps : int
            The number of samples to advance by.
        time : int
            The number of the sample that `state` is.

        Returns
        -------
        state : (dimension,) array
            Not finite if the orbit diverges.
        vectors : (dimension, k) array
        """
        packed = pack(state, vectors, self.dimension)
        if len(packed) > self.dimension and self.is_flow and self._parsed.have_jumps:
            raise ValueError(
                "the flow jumps where a variable crosses a threshold, so it has no Jacobian there; "
                "smooth the jump, with tanh(500*x) for sign(x), or write sign(x)*x^2 as abs(x)*x"
            )
        self._advance(packed, time, np.empty((count(steps, "steps", 0), 0)))
        return unpack(packed, self.dimension)

    def step(self, state: ArrayLike, time: int = 0) -> Array:
        """The next sample, φ(state).

        Parameters
        ----------
        state : (dimension,) array
            The values of the `variables`.
        time : int
            The number of the sample that `state` is.

        Returns
        -------
        (dimension,) array
        """
        return self.push(state, np.zeros((self.dimension, 0)), 1, time)[0]

    def jacobian(self, state: ArrayLike, time: int = 0) -> Array:
        """The Jacobian of φ, the map from one sample to the next.

        Parameters
        ----------
        state : (dimension,) array
            The values of the `variables`.
        time : int
            The number of the sample that `state` is.

        Returns
        -------
        (dimension, dimension) array
        """
        return self.push(state, np.eye(self.dimension), 1, time)[1]

    def field(self, state: ArrayLike, time: int = 0) -> tuple[Array, Array]:
        """The right-hand side of the equations, and its Jacobian.

        Parameters
        ----------
        state : (dimension,) array
            The values of the `variables`.
        time : int
            The number of the sample that `state` is.

        Returns
        -------
        values : (dimension,) array
        jacobian : (dimension, dimension) array
        """
        program = self._parsed.program(self.dimension)
        points = pack(state, np.eye(self.dimension), self.dimension)[None]
        values = np.empty_like(points)
        kernels.evaluate(program, program.registers.copy(), points, np.array([time * self.dt]), values)
        return unpack(values[0], self.dimension)

    @cached_property
    def stepping(self) -> kernels.Stepping:
        """A flow's ``dt``, ``substeps`` and ``tolerance``, with the defaults filled in."""
        if self.substeps is None:
            return kernels.Stepping(self.dt, _DEFAULT_SUBSTEPS, self.tolerance or _DEFAULT_TOLERANCE)
        return kernels.Stepping(self.dt, self.substeps, self.tolerance or kernels.LOOSEST_TOLERANCE)

    def _advance(self, packed: Array, time: int, orbit: Array) -> None:
        program = self._parsed.program(vectors=len(packed) // self.dimension - 1)
        time = count(time, "time", 0)
        if self.is_flow:
            advance_flow(program, packed, time, orbit, self.stepping, self.dimension)
        else:
            advance_map(program, packed, time, orbit)
