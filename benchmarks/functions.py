"""Times every public function at its usual size and at ten times that, and some on awkward inputs."""

import argparse
import inspect
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import echodyn
from function_cases import cases

LONG_SECONDS = 5


def seconds_of(call: Callable[[], Any]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def warm_seconds(call: Callable[[], Any]) -> float:
    """The shorter of two runs, since the first may compile or import; a long run is not repeated."""
    first = seconds_of(call)
    return first if first > LONG_SECONDS else min(first, seconds_of(call))


def timed(growth: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        return {label: warm_seconds(call) for label, call in cases(growth, Path(folder)).items()}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    usual = timed(1)
    large = timed(10)
    print(f"{'function':40}{'usual, s':>10}{'10×, s':>10}")
    for label in sorted(large, key=large.__getitem__, reverse=True):
        print(f"{label:40}{usual[label]:10.4f}{large[label]:10.3f}")
    public = {name for name, _ in inspect.getmembers(echodyn, inspect.isfunction)}
    untimed = public - set(re.findall(r"\w+", " ".join(usual)))
    if untimed:
        raise SystemExit(f"function_cases.py has no call of {', '.join(sorted(untimed))}")


if __name__ == "__main__":
    main()
