"""Times echodyn beside ReservoirPy, ORC and scikit-fem, on the same weights, in float64, with runs interleaved."""

import argparse
import importlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from contenders import ours, problem as sizes, processes, require
from contenders.problem import Problem
from tables import duration, record, rounded

PEERS = {"reservoirpy": "contenders.with_reservoirpy", "orc": "contenders.with_orc"}
PEER_NAMES = {"reservoirpy": "ReservoirPy", "orc": "ORC", "scikit-fem": "scikit-fem"}
KERNEL_TASKS = {
    "drive": f"Drive, {sizes.RUN_STEPS:,} steps",
    "forecast": f"Forecast, {sizes.RUN_STEPS:,} steps",
    "forecast_batch": f"{sizes.STARTS} forecasts of {sizes.BATCH_STEPS:,} steps",
    "fit": f"Fit, {sizes.FIT_STEPS:,} steps",
    "lyapunov": f"{sizes.EXPONENTS} exponents, {sizes.LYAPUNOV_STEPS:,} steps",
}
WHOLE_TASKS = {
    "first_forecast": "From import to a first forecast, in a new process",
    "chapter_2_ensemble": "Chapter 2's ensemble",
    "laplace": "Laplace's equation on the disc, to 1e-8",
    "fit_memory": "Peak memory of a fit on a million steps, 300 neurons",
}
# The size of the thesis's networks.
USUAL_SIZE = 300
# A contender gets at least so many rounds, and no more once it has used so many seconds.
LEAST_ROUNDS = 3
SECONDS_EACH = 1.5
# Idle BLAS and XLA threads spin for a moment, and would slow whichever library runs next.
PAUSE = 0.15
# These hold numba, BLAS, NumPy and JAX's compiler to the instructions of a processor without AVX-512.
AVX2_ONLY = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+bmi,+bmi2,+f16c,+lzcnt,+movbe,+popcnt",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
}


@dataclass(frozen=True)
class Race:
    """What one task cost each library, in seconds or megabytes, and how far each peer's output was from ours."""

    task: str
    size: int
    costs: dict[str, float]
    is_dense: bool = False
    unit: str = "s"
    disagreements: dict[str, float] = field(default_factory=dict)

    @property
    def own(self) -> float:
        return self.costs["echodyn"]

    @property
    def ratios(self) -> dict[str, float]:
        return {peer: cost / self.own for peer, cost in self.costs.items() if peer != "echodyn"}


def median_seconds(contenders: Mapping[str, Callable[[], Any]], rounds: int = 7) -> dict[str, float]:
    """Run warm contenders in turn."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            if len(times[name]) < LEAST_ROUNDS or sum(times[name]) < SECONDS_EACH:
                time.sleep(PAUSE)
                began = time.perf_counter()
                run()
                times[name].append(time.perf_counter() - began)
    return {name: float(np.median(each)) for name, each in times.items()}


def disagreement(task: str, own: Any, theirs: Any, problem: Problem) -> float:
    """How far a peer's output is from ours; raises if it is too far for the two to be doing the same job."""
    theirs = np.reshape(theirs, own.shape)
    if task == "fit":  # Weights can differ where the states never go, so compare predictions.
        gap = np.abs(problem.states @ (own - theirs)).max()
        limit = 1e-3
    elif task == "lyapunov":  # Only the leading exponents settle in so few steps.
        gap = np.abs(own - np.sort(theirs)[::-1])[:3].max()
        limit = 0.02
    else:  # Chaos parts any two forecasts in the end, so compare their beginnings.
        gap = np.abs(own - theirs)[..., :100, :].max()
        limit = 1e-6
    if not gap < limit:
        raise RuntimeError(f"the outputs of {task} differ by {gap:.1e}")
    return float(gap)


def kernels(sparse_sizes: list[int]) -> Iterator[Race]:
    problems = [partial(ours.make_problem, size, dense=False) for size in sparse_sizes]
    problems.append(partial(ours.make_problem, USUAL_SIZE, dense=True))
    for make in problems:
        problem = make()
        peers = {name: importlib.import_module(module).tasks(problem) for name, module in PEERS.items()}
        for task, run in ours.tasks(problem).items():
            rivals = {name: tasks[task] for name, tasks in peers.items() if task in tasks}
            # Comparing the outputs also warms everyone up.
            own = run()
            gaps = {name: disagreement(task, own, rival(), problem) for name, rival in rivals.items()}
            seconds = median_seconds({"echodyn": run} | rivals)
            yield Race(task, problem.size, seconds, problem.is_dense, disagreements=gaps)


def start_up() -> Iterator[Race]:
    runs = {name: partial(processes.run_python, ["-c", code]) for name, code in processes.FIRST_FORECAST.items()}
    runs["echodyn"]()  # Fills the cache of compiled loops.
    yield Race("first_forecast", processes.FIRST_SIZE, median_seconds(runs))


def ensemble() -> Iterator[Race]:
    run = partial(processes.run_python, OMP_NUM_THREADS="1")
    runs = {name: partial(run, command) for name, command in processes.ENSEMBLE.items()}
    yield Race("chapter_2_ensemble", USUAL_SIZE, median_seconds(runs, rounds=1))


def laplace() -> Iterator[Race]:
    from contenders.laplace import by_finite_elements, by_random_features

    solver = by_random_features()
    yield Race("laplace", len(solver().W), median_seconds({"echodyn": solver, "scikit-fem": by_finite_elements()}))


def memory() -> Iterator[Race]:
    problem = ours.make_problem(USUAL_SIZE, dense=False, steps=1_000_000)
    modules = {"echodyn": ours.__name__} | PEERS
    megabytes = {name: processes.fit_megabytes(module, problem) for name, module in modules.items()}
    yield Race("fit_memory", USUAL_SIZE, megabytes, unit="mb")


def kernel_table(races: list[Race]) -> list[dict[str, str]]:
    """A row for each task and a column for each network, against the fastest peer."""
    rows = {task: {"Task": label} for task, label in KERNEL_TASKS.items()}
    for race in races:
        network = f"{race.size:,}, dense" if race.is_dense else f"{race.size:,} neurons"
        rows[race.task][network] = f"{rounded(min(race.ratios.values()))}× ({duration(race.own)})"
    return list(rows.values())


def whole_task_table(races: list[Race]) -> list[dict[str, str]]:
    """A row for each task, against the best peer."""
    return [
        {
            "Task": WHOLE_TASKS[race.task],
            "echodyn": duration(race.own) if race.unit == "s" else f"{rounded(race.own)} MB",
            "The best peer over echodyn": f"{rounded(min(race.ratios.values()))}×",
        }
        for race in races
    ]


def write_measurements(races: list[Race], path: Path) -> None:
    rows = [
        {
            "task": f"{race.task}_dense" if race.is_dense else race.task,
            "size": race.size,
            "peer": peer,
            f"ours_{race.unit}": race.own,
            f"peer_{race.unit}": race.costs[peer],
            "ratio": ratio,
            "disagreement": race.disagreements.get(peer),
        }
        for race in races
        for peer, ratio in race.ratios.items()
    ]
    columns = ["task", "size", "peer", "ours_s", "peer_s", "ratio", "disagreement", "ours_mb", "peer_mb"]
    pd.DataFrame(rows, columns=columns).to_csv(path, index=False, float_format="%.4g")


def main() -> None:
    groups: dict[str, Callable[[], Iterator[Race]]] = {
        "kernels": lambda: kernels(options.sizes),
        "start_up": start_up,
        "ensemble": ensemble,
        "laplace": laplace,
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="a CSV file for every peer's own figures")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 300, 1000, 4000], help="of the sparse networks")
    parser.add_argument("--only", choices=groups, nargs="+", default=list(groups))
    parser.add_argument("--avx2", action="store_true", help="time only the kernels, with every library held to AVX2")
    options = parser.parse_args()
    if options.avx2 and not AVX2_ONLY.items() <= os.environ.items():
        # The libraries read these when they are imported, so start again.
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | AVX2_ONLY)
    if options.out and not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")
    require(*PEERS, "skfem")

    races = []
    for group in ["kernels"] if options.avx2 else options.only:
        for race in groups[group]():
            races.append(race)
            for peer, ratio in race.ratios.items():
                print(f"{race.task:22}{race.size:6}  {PEER_NAMES[peer]:12}{ratio:7.1f}×", flush=True)
    if options.out:
        write_measurements(races, options.out)
    kernel_races = [race for race in races if race.task in KERNEL_TASKS]
    if kernel_races:
        record("peer_kernels_avx2" if options.avx2 else "peer_kernels", kernel_table(kernel_races))
    whole_races = [race for race in races if race.task in WHOLE_TASKS]
    if whole_races:
        record("peer_tasks", whole_task_table(whole_races))


if __name__ == "__main__":
    main()
