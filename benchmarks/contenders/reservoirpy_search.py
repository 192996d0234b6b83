"""A ReservoirPy user's program from a CSV file to a forecasting network, with `reservoirpy.hyper.research`.

Run as a module with a file, the name of a set-up and a seed, it searches until it is ended, and prints a line of JSON
for each trial.
"""

import contextlib
import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from reservoirpy.hyper import research
from reservoirpy.mat_gen import normal
from reservoirpy.nodes import Reservoir, Ridge

from contenders.problem import VALID_ERROR, WASHOUT, Array
from contenders.with_reservoirpy import closed_loop

# The size in ReservoirPy's tutorial on hyperparameters.
NEURONS = 500
# Below this ridge the default solver loses its digits, and the slower QR takes over.
LEAST_PLAIN_RIDGE = 1e-10
TRAINING_SHARE = 0.8
VALIDATION_STARTS = 12
# A validation forecast is run so many steps at a time, and no further once it has failed.
STRETCH = 20


@dataclass(frozen=True)
class SetUp:
    """Hyperopt's method, the ranges that it searches, and the reservoir's other arguments."""

    method: str
    space: dict[str, list[Any]]
    fixed: dict[str, Any]


SET_UPS = {
    # The tutorial's method and ranges, with the default reservoir.
    "tutorial": SetUp(
        "random",
        {"sr": ["loguniform", 1e-2, 10], "lr": ["loguniform", 1e-3, 1], "ridge": ["loguniform", 1e-8, 10]},
        fixed={},
    ),
    # What we know of these networks: they need biases, few connections, moderate radii and leaks, and tiny ridges.
    "informed": SetUp(
        "tpe",
        {
            "sr": ["loguniform", 0.05, 1.5],
            "lr": ["loguniform", 0.1, 1],
            "input_scaling": ["loguniform", 0.05, 3],
            "bias": ["loguniform", 0.05, 3],
            "ridge": ["loguniform", 1e-20, 10],
        },
        fixed={"Win": normal, "input_connectivity": 1.0, "rc_connectivity": 6 / NEURONS},
    ),
}


@dataclass(frozen=True)
class Network:
    """A trained network, and its states along a series: ``states[k]`` has read ``series[k]``."""

    reservoir: Any
    readout: Any
    states: Array

    def forecast(self, start: int, steps: int) -> Array:
        return closed_loop(self.reservoir, self.readout, self.states[start - 1], steps)

    def valid_steps(self, series: Array, start: int) -> int:
        state = self.states[start - 1]
        for first in range(start, len(series), STRETCH):
            truth = series[first : first + STRETCH]
            is_close = abs(closed_loop(self.reservoir, self.readout, state, len(truth)) - truth) <= VALID_ERROR
            if not is_close.all():
                return first - start + int(is_close.argmin())
            state = self.reservoir.state["out"]
        return len(series) - start


def trained(series: Array, training_steps: int, set_up: SetUp, seed: int, settings: dict[str, float]) -> Network:
    """Fit a network to the start of a standardised series (steps, 1).

    The tutorial averages over several seeds. Here a trial has one, which is quicker, and the winner keeps it.
    """
    arguments = set_up.fixed | settings
    ridge = arguments.pop("ridge")
    if "bias" in arguments:
        arguments["bias"] = normal(scale=arguments["bias"])
    reservoir = Reservoir(NEURONS, seed=seed, **arguments)
    states = reservoir.run(series)
    readout = Ridge(ridge, solver="qr" if ridge < LEAST_PLAIN_RIDGE else "normal")
    readout.fit(states[: training_steps - 1], series[1:training_steps], warmup=WASHOUT)
    return Network(reservoir, readout, states)


def search(file: Path, set_up: SetUp, seed: int) -> None:
    values = np.loadtxt(file, delimiter=",", skiprows=1, usecols=[1], ndmin=2)
    training_steps = int(TRAINING_SHARE * len(values))
    # The last start leaves room for a long forecast.
    starts = np.linspace(training_steps, (training_steps + len(values)) // 2, VALIDATION_STARTS).astype(int)
    report = sys.stdout

    def objective(series: Array, config: dict[str, Any], **settings: float) -> dict[str, float]:
        """The loss is the measure by which the contest is judged, not the tutorial's error of one step."""
        network = trained(series, training_steps, set_up, seed, settings)
        score = float(np.mean([network.valid_steps(series, start) for start in starts]))
        trial = {"seconds": time.process_time(), "score": score, "settings": settings}
        print(json.dumps(trial), file=report, flush=True)
        return {"loss": -score}

    config = {"exp": "search", "hp_max_evals": sys.maxsize, "seed": seed}
    config_path = Path("search.json")
    config_path.write_text(json.dumps(config | {"hp_method": set_up.method, "hp_space": set_up.space}))
    # Hyperopt draws its progress bar on the standard output.
    with contextlib.redirect_stdout(sys.stderr):
        research(objective, (values - values.mean()) / values.std(), config_path)


if __name__ == "__main__":
    search(Path(sys.argv[1]), SET_UPS[sys.argv[2]], int(sys.argv[3]))
