"""Times the way from a CSV file to a forecast: `echodyn analyse`, and ReservoirPy with its own search.

Each side is a process of one thread, timed in processor seconds from its start. Both get the same file, and their
models forecast from the same places in a continuation of it that neither has seen.
"""

import argparse
import json
import math
import os
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.linalg import LinAlgWarning

import echodyn
from contenders import require
from contenders.problem import VALID_ERROR, Array
from contenders.processes import ECHODYN, python_process, run_python
from tables import duration, record, rounded

# The peer may search for so many times as long as `analyse` took.
BUDGET = 11
# The peer has caught up once its forecasts last this share as long as ours.
AS_GOOD = 0.95
SET_UPS = {"tutorial": "ReservoirPy, as in its tutorial", "informed": "ReservoirPy, with our ranges"}
FLOW_VALUES = 10_000
NOISE = 0.05
STARTS = 40
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Case:
    """A series whose first `known` values go into the file. No forecast of it lasts for `horizon` steps."""

    name: str
    values: Array
    known: int
    horizon: int

    @property
    def starts(self) -> Array:
        return np.linspace(self.known, len(self.values) - self.horizon, STARTS).astype(int)

    def score(self, forecasts: Array) -> float:
        """The mean number of steps for which forecasts (starts, horizon) stay close to the series."""
        truths = echodyn.continuations(self.values, self.starts, self.horizon)
        return float(echodyn.valid_steps(forecasts, truths, self.values[: self.known].std(), VALID_ERROR).mean())


@dataclass(frozen=True)
class Result:
    """A model's score, and the processor seconds after which it was there."""

    seconds: float
    score: float


def first_variable(system: echodyn.System, step: float, rng: np.random.Generator) -> Array:
    """Twice as many values as go into a file, a time `step` apart, from a random start after its transient."""
    stride = round(step / system.dt)
    return system.trajectory(rng.random(3), 3 * FLOW_VALUES * stride)[::stride, 0][-2 * FLOW_VALUES :]


def cases(seed: int) -> list[Case]:
    from reservoirpy.datasets import santafe_laser

    rng = np.random.default_rng(seed)
    lorenz = first_variable(echodyn.lorenz(), 0.04, rng)
    rossler = first_variable(echodyn.rossler(), 0.3, rng)
    noisy = rossler + NOISE * rossler.std() * rng.standard_normal(len(rossler))
    return [
        Case("Lorenz, clean", lorenz, FLOW_VALUES, horizon=1000),
        Case(f"Rössler, {NOISE:.0%} noise", noisy, FLOW_VALUES, horizon=800),
        Case("Santa Fe laser", santafe_laser()[:, 0].astype(float), known=8000, horizon=600),
    ]


def write_file(case: Case, file: Path) -> None:
    rows = np.column_stack([np.arange(case.known), case.values[: case.known]])
    np.savetxt(file, rows, "%.17g", ",", header="time,value", comments="")


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def analysed(case: Case, file: Path, seed: int) -> Result:
    out = file.with_suffix("")
    before = children_seconds()
    run_python([*ECHODYN, "analyse", str(file), "--out", str(out), "--workers=1", f"--seed={seed}"], b"", **ONE_THREAD)
    seconds = children_seconds() - before
    model = echodyn.load_model(out / "model.npz")
    assert isinstance(model, echodyn.Forecaster)
    forecasts = np.array([model.forecast(case.values[:start], case.horizon) for start in case.starts])
    return Result(seconds, case.score(forecasts))


def peer_score(case: Case, set_up: str, seed: int, settings: dict[str, float]) -> float:
    """The score of a trial's network once it is fitted to the whole file, in time that is not counted."""
    from contenders import reservoirpy_search as peer

    known = case.values[: case.known]
    series = (case.values[:, None] - known.mean()) / known.std()
    with warnings.catch_warnings(action="ignore", category=LinAlgWarning):
        network = peer.trained(series, case.known, peer.SET_UPS[set_up], seed, settings)
    forecasts = np.array([network.forecast(start, case.horizon)[:, 0] for start in case.starts])
    return case.score(forecasts * known.std() + known.mean())


def chase(case: Case, file: Path, set_up: str, seed: int, own: Result) -> Result:
    """Follow the peer's search until its leader is as good as ours or its time is up, and give its best score."""
    lead = -math.inf
    best = 0.0
    with python_process(["-m", "contenders.reservoirpy_search", str(file), set_up, str(seed)], **ONE_THREAD) as search:
        assert search.stdout is not None
        for trial in map(json.loads, search.stdout):
            if trial["score"] > lead:
                lead = trial["score"]
                best = max(best, peer_score(case, set_up, seed, trial["settings"]))
            if best >= AS_GOOD * own.score or trial["seconds"] > BUDGET * own.seconds:
                return Result(trial["seconds"], best)
        search.wait()
    raise RuntimeError("the peer's search ended by itself")


def outcome(peer: Result, own: Result) -> str:
    ratio = f"{rounded(peer.seconds / own.seconds)}×"
    if peer.score >= AS_GOOD * own.score:
        return f"As good after {ratio}"
    return f"{rounded(peer.score)} steps after {ratio}"


def race(case: Case, file: Path, seed: int) -> dict[str, str]:
    write_file(case, file)
    own = analysed(case, file, seed)
    peers = {label: outcome(chase(case, file, set_up, seed, own), own) for set_up, label in SET_UPS.items()}
    return {"Series": case.name, "`analyse`": f"{rounded(own.score)} steps after {duration(own.seconds)}"} | peers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the flows, the analysis and the peer's search")
    seed = parser.parse_args().seed
    require("reservoirpy", "hyperopt")
    series = cases(seed)
    with tempfile.TemporaryDirectory() as folder:
        # The first analysis fills the cache of compiled loops.
        write_file(series[0], Path(folder, "first.csv"))
        analysed(series[0], Path(folder, "first.csv"), seed)
        rows = []
        for number, case in enumerate(series):
            rows.append(race(case, Path(folder, f"{number}.csv"), seed))
            print(*rows[-1].values(), sep="; ", flush=True)
    record("from_file", rows)


if __name__ == "__main__":
    main()
