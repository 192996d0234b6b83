"""Times echodyn beside ReservoirPy, ORC and scikit-fem, on the same weights, in float64, with runs interleaved."""

import argparse
import importlib
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from contenders import ours, processes
from contenders.problem import Problem

PEERS = {"reservoirpy": "contenders.with_reservoirpy", "orc": "contenders.with_orc"}
GROUPS = ("kernels", "start_up", "ensemble", "laplace", "memory")
SECONDS_EACH = 1.5
# Idle BLAS and XLA threads spin for a moment, and would slow whichever library runs next.
PAUSE = 0.15


def race(contenders: dict[str, Callable[[], Any]], rounds: int = 7) -> dict[str, float]:
    """Median seconds of warm contenders. Each runs in turn, and a slow one stops after three rounds."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            if len(times[name]) < 3 or sum(times[name]) < SECONDS_EACH:
                time.sleep(PAUSE)
                began = time.perf_counter()
                run()
                times[name].append(time.perf_counter() - began)
    return {name: float(np.median(each)) for name, each in times.items()}


def rows(task: str, size: int, results: dict[str, float], unit: str = "s", **others: Any) -> Iterator[dict[str, Any]]:
    own = results.pop("echodyn")
    for peer, theirs in results.items():
        row = {
            "task": task,
            "size": size,
            "peer": peer,
            f"ours_{unit}": own,
            f"peer_{unit}": theirs,
            "ratio": theirs / own,
        }
        yield row | {name: values[peer] for name, values in others.items()}


def disagreement(task: str, own: Any, theirs: Any, problem: Problem) -> float:
    """How far a peer's output is from ours; raises if it is too far for the two to be doing the same job."""
    theirs = np.reshape(theirs, own.shape)
    if task == "fit":
        gap, limit = np.abs(problem.states @ (own - theirs)).max(), 1e-3
    elif task == "lyapunov":
        gap, limit = np.abs(own - np.sort(theirs)[::-1])[:3].max(), 0.02
    else:  # Chaos parts any two forecasts in the end.
        gap, limit = np.abs(own - theirs)[..., :100, :].max(), 1e-6
    if not gap < limit:
        raise RuntimeError(f"the outputs of {task} differ by {gap:.1e}")
    return float(gap)


def kernels(sizes: list[int]) -> Iterator[dict[str, Any]]:
    for size, dense in [*((size, False) for size in sizes), (300, True)]:
        problem = ours.make_problem(size, dense)
        peers = {name: importlib.import_module(module).tasks(problem) for name, module in PEERS.items()}
        for task, run in ours.tasks(problem).items():
            rivals, own = {name: tasks[task] for name, tasks in peers.items() if task in tasks}, run()
            gaps = {name: disagreement(task, own, rival(), problem) for name, rival in rivals.items()}
            yield from rows(task + "_dense" * dense, size, race({"echodyn": run} | rivals), disagreement=gaps)


def start_up(_: list[int]) -> Iterator[dict[str, Any]]:
    runs = {name: partial(processes.run_python, ["-c", code]) for name, code in processes.FIRST_FORECAST.items()}
    runs["echodyn"]()
    yield from rows("first_forecast", 100, race(dict(runs)))


def ensemble(_: list[int]) -> Iterator[dict[str, Any]]:
    runs = {
        name: partial(processes.run_python, command, OMP_NUM_THREADS="1")
        for name, command in processes.ENSEMBLE.items()
    }
    yield from rows("chapter_2_ensemble", 300, race(dict(runs), rounds=1))


def laplace(_: list[int]) -> Iterator[dict[str, Any]]:
    from contenders import laplace

    solver = laplace.ours()
    yield from rows("laplace", len(solver().W), race({"echodyn": solver, "scikit-fem": laplace.finite_elements()}))


def memory(_: list[int]) -> Iterator[dict[str, Any]]:
    problem = ours.make_problem(300, dense=False, steps=1_000_000)
    modules = {"echodyn": ours.__name__} | PEERS
    yield from rows(
        "fit_memory", 300, {name: processes.fit_megabytes(module, problem) for name, module in modules.items()}, "mb"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", required=True, type=argparse.FileType("a"), help="the CSV file to write")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 300, 1000, 4000])
    parser.add_argument("--only", choices=GROUPS, nargs="+", default=GROUPS)
    options = parser.parse_args()
    if missing := [name for name in (*PEERS, "skfem") if not importlib.util.find_spec(name)]:
        sys.exit(f"The peers {', '.join(missing)} are missing. Get them with: ./run pip install -e '.[benchmark]'")
    results = []
    for group in options.only:
        for row in globals()[group](options.sizes):
            print(f"{row['task']:22}{row['size']:6}  {row['peer']:12}{row['ratio']:7.1f}×", flush=True)
            results.append(row)
    columns = ["task", "size", "peer", "ours_s", "peer_s", "ratio", "disagreement", "ours_mb", "peer_mb"]
    pd.DataFrame(results, columns=columns).to_csv(options.out.name, index=False, float_format="%.4g")


if __name__ == "__main__":
    main()
