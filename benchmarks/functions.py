"""Times every public function at its usual size and at ten times that, to show how each scales."""

import argparse
import inspect
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import echodyn
from function_cases import Cases, cases

LONG_SECONDS = 5


def seconds(call: Callable[[], Any]) -> float:
    """The shorter of two runs, since the first may compile or import; a long run is not repeated."""
    times: list[float] = []
    while len(times) < 2 and sum(times) < LONG_SECONDS:
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def timed(calls: Cases) -> dict[str, float]:
    public = {name for name, _ in inspect.getmembers(echodyn, inspect.isfunction)}
    if missing := public - set(re.findall(r"\w+", " ".join(calls))):
        sys.exit(f"function_cases.py has no call of {', '.join(sorted(missing))}")
    return {label: seconds(call) for label, call in calls.items()}


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        usual, large = (timed(cases(k, Path(name))) for k in (1, 10))
    print(f"{'function':40}{'usual, s':>10}{'10×, s':>10}")
    for label in sorted(large, key=lambda label: -large[label]):
        print(f"{label:40}{usual[label]:10.4f}{large[label]:10.3f}")
