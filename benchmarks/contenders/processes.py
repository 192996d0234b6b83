"""The tasks that need a process of their own: start-up, a whole ensemble, and peak memory."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from contenders.problem import Problem

FIRST_SIZE = 100
_SERIES = """
import numpy as np
series = np.sin(0.1 * np.arange(2000))[:, None]
"""
_ECHODYN = f"""
import echodyn
reservoir = echodyn.sparse_reservoir({FIRST_SIZE}, seed=1)
echodyn.train(reservoir, series).forecast(reservoir.final_state(series), 100)
"""
_RESERVOIRPY = f"""
from reservoirpy.nodes import Reservoir, Ridge
model = Reservoir({FIRST_SIZE}, sr=0.9, rc_connectivity=0.06, seed=1) >> Ridge(1e-6)
model.fit(series[:-1], series[1:], warmup=200)
value = series[-1]
for _ in range(100):
    value = model(value)
"""
_ORC = f"""
import jax
jax.config.update("jax_enable_x64", True)
from orc.forecaster import ESNForecaster, train_ESNForecaster
model = ESNForecaster(1, {FIRST_SIZE}, Wr_density=0.06)
model, states = train_ESNForecaster(model, jax.numpy.asarray(series), spinup=200, beta=1e-6)
model.forecast(100, states[-1]).block_until_ready()
"""
FIRST_FORECAST = {"echodyn": _SERIES + _ECHODYN, "reservoirpy": _SERIES + _RESERVOIRPY, "orc": _SERIES + _ORC}
ECHODYN = ["-c", "from echodyn.cli import main; main()"]
ENSEMBLE = {
    "echodyn": [*ECHODYN, "replicate", "results/chapter_2/ensemble.csv"],
    "reservoirpy": ["-m", "contenders.plain_ensemble"],
}
# The kernel's high-water mark starts afresh in the new program, unlike the one in getrusage.
_FIT = """import importlib, pickle, sys
importlib.import_module(sys.argv[1]).tasks(pickle.load(sys.stdin.buffer))["fit"]()
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


@contextmanager
def python_process(arguments: list[str], **variables: str) -> Iterator[subprocess.Popen[bytes]]:
    """Python in an empty folder, with pipes to and from it. It is ended on leaving; a failure of its own is raised."""
    path = os.pathsep.join([str(Path(__file__).parents[1]), *filter(None, [os.getenv("PYTHONPATH")])])
    environment = os.environ | {"PYTHONPATH": path} | variables
    command = [sys.executable, *arguments]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=errors) as process:
            try:
                yield process
                has_failed = bool(process.poll())
            finally:
                process.kill()
        if has_failed:
            errors.seek(0)
            raise RuntimeError(errors.read().decode()[-2000:])


def run_python(arguments: list[str], stdin: bytes = b"", **variables: str) -> bytes:
    """Run Python in an empty folder, and return what it prints."""
    with python_process(arguments, **variables) as process:
        return process.communicate(stdin)[0]


def fit_megabytes(module: str, problem: Problem) -> float:
    """The peak memory of a process that fits the problem (Linux only)."""
    return int(run_python(["-c", _FIT, module], pickle.dumps(problem))) / 1024
