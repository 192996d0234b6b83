"""A system's equations once they are parsed: what can be read from them, and their programs for the kernels."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeAlias

from echodyn.arrays import count
from echodyn.systems.calculus import drifts_and_periods, jumps
from echodyn.systems.graph import Graph
from echodyn.systems.parsing import names_in, parse
from echodyn.systems.program import Program, assemble, assemble_variational

Expression: TypeAlias = str | float

MAX_VARIABLES = 1000


def _declarations(given: Any, what: str) -> dict[str, Expression]:
    """A copy of a mapping from names to expressions, with its names checked."""
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must map each name to its expression, as in {{'x': '1 - x'}}, not {given!r}")
    for name in given:
        if isinstance(name, bool):
            raise ValueError(f"a name in the {what} was read as {name}; in YAML, put quotes around on, off, yes and no")
        if not isinstance(name, str) or not name.isidentifier():
            raise ValueError(f"{name!r} in the {what} must be a plain name, such as x or speed_2")
    return dict(given)


def _in_order_of_use(parameters: Mapping[str, Expression]) -> list[str]:
    """The parameters' names, each after those that it uses."""
    uses = {name: sorted(names_in(text) & parameters.keys()) for name, text in parameters.items()}
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        raise ValueError(f"the parameters are defined in a circle: {' → '.join(error.args[1])}") from None


class ParsedEquations:
    """The right-hand sides, as nodes of one graph in the variables and the time."""

    def __init__(self, equations: Mapping[str, Expression], parameters: Mapping[str, Expression]) -> None:
        self.equations = _declarations(equations, "equations")
        self.parameters = _declarations(parameters, "parameters")
        count(len(self.equations), "the number of equations", 1, MAX_VARIABLES)
        if both := sorted(self.equations.keys() & self.parameters.keys()):
            raise ValueError(f"{both[0]} is both a variable and a parameter")

        self._graph = Graph()
        self._clock = self._graph.symbol()
        self._names = {name: self._graph.symbol() for name in self.equations}
        self._symbols = list(self._names.values())
        if "t" not in self.parameters:
            self._names.setdefault("t", self._clock)
        for name in _in_order_of_use(self.parameters):
            self._names[name] = parse(self.parameters[name], self._graph, self._names, f"the parameter {name}")
        self._right_sides = [
            parse(text, self._graph, self._names, f"the equation of {name}") for name, text in self.equations.items()
        ]
        self._programs: dict[int, Program] = {}

    def constant(self, text: Expression, what: str) -> float:
        """The value of an expression in the parameters alone."""
        graph = Graph(self._graph.nodes)
        index = parse(text, graph, self._names, what)
        if not graph.is_number(index):
            raise ValueError(f"{what} must be a constant, not {text!r}")
        return graph.nodes[index].value

    def use_time(self) -> bool:
        return self._clock in self._graph.parts(self._right_sides)

    def periods_in_time(self) -> tuple[float, ...]:
        drifts, periods = drifts_and_periods(self._graph, self._right_sides, self._clock)
        return () if any(drifts) else tuple(periods)

    def angles(self, is_flow: bool) -> dict[str, float]:
        """The variables in which the equations are periodic, each with its period."""
        angles = {}
        for i, name in enumerate(self.equations):
            drifts, periods = drifts_and_periods(self._graph, self._right_sides, self._names[name])
            if not is_flow and drifts[i].is_integer():  # As in x ↦ x + ω, whole turns go to whole turns.
                drifts[i] = 0.0
            if len(periods) == 1 and not any(drifts):
                angles[name] = periods[0]
        return angles

    @cached_property
    def have_jumps(self) -> bool:
        return jumps(self._graph, self._right_sides, self._symbols)

    def program(self, vectors: int) -> Program:
        """The program of the right-hand sides, and of their derivatives along so many tangent vectors."""
        if vectors not in self._programs:
            parts = (self._graph, self._right_sides, self._symbols, self._clock)
            self._programs[vectors] = assemble_variational(*parts, vectors) if vectors else assemble(*parts)
        return self._programs[vectors]

    def observation_program(self, texts: Sequence[Expression]) -> Program:
        """The program of other expressions in the same names."""
        graph = Graph(self._graph.nodes)
        expressions = [parse(text, graph, self._names, "the observation") for text in texts]
        return assemble(graph, expressions, self._symbols, self._clock)
