"""The work that each job would repeat at its start, for the server to do once."""

import importlib
import io
import sys
from contextlib import suppress
from functools import cache

from echodyn.replication import runner


@cache
def _warm_matplotlib() -> None:
    """The first figure that is saved loads the backends and the font tools, and builds the parser of formulas."""
    from echodyn.style import house_style, panels

    with house_style():
        figure, _ = panels(["$warm^{up}$"], size=(2, 1))
        for kind in ("png", "pdf"):
            figure.savefig(io.BytesIO(), format=kind)


@cache
def _warm_numba() -> None:
    """The first function that is compiled, or read from the cache, loads numba's tables of types and functions."""
    import numba

    numba.njit(lambda: None)()


def warm_up(arguments: list[str]) -> None:
    """Load what the job with these arguments needs, and no more, so that a single figure does not wait for numba."""
    # The job meets any error again, and reports it.
    with suppress(Exception):
        runner.prepare(runner.parse(arguments))
        importlib.import_module("pandas")  # Most jobs read or write a table.
        if "matplotlib.figure" in sys.modules:
            _warm_matplotlib()
        if "numba" in sys.modules:
            _warm_numba()
        if "echodyn.topology.persistence" in sys.modules:
            importlib.import_module("ripser")  # That module imports it on first use.
