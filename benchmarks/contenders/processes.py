"""The tasks that need a process of their own: start-up, a whole ensemble, and peak memory."""

import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

from contenders.problem import Problem

_SERIES = "import numpy as np; z = np.sin(0.1 * np.arange(2000))[:, None]\n"
FIRST_FORECAST = {
    "echodyn": _SERIES + "import echodyn as ed; r = ed.sparse_reservoir(100, seed=1)\n"
    "ed.train(r, z).forecast(r.final_state(z), 100)",
    "reservoirpy": _SERIES + "from reservoirpy.nodes import Reservoir, Ridge\n"
    "m = (Reservoir(100, sr=0.9, rc_connectivity=0.06, seed=1) >> Ridge(1e-6))\n"
    "m.fit(z[:-1], z[1:], warmup=200); y = z[-1]\n"
    "for _ in range(100): y = m(y)",
    "orc": _SERIES + "import jax; jax.config.update('jax_enable_x64', True)\n"
    "from orc.forecaster import ESNForecaster, train_ESNForecaster as train\n"
    "m, x = train(ESNForecaster(1, 100, Wr_density=0.06), jax.numpy.asarray(z), spinup=200, beta=1e-6)\n"
    "m.forecast(100, x[-1]).block_until_ready()",
}
ENSEMBLE = {
    "echodyn": ["-c", "from echodyn.cli import main; main()", "replicate", "results/chapter_2/ensemble.csv"],
    "reservoirpy": ["-m", "contenders.plain_ensemble"],
}
# The kernel's high-water mark starts afresh in the new program, unlike the one in getrusage.
_FIT = """import importlib, pickle, sys
importlib.import_module(sys.argv[1]).tasks(pickle.load(sys.stdin.buffer))["fit"]()
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


def run_python(arguments: list[str], stdin: bytes = b"", **variables: str) -> bytes:
    """Run Python in an empty folder, and return what it prints."""
    path = os.pathsep.join([str(Path(__file__).parents[1]), *filter(None, [os.getenv("PYTHONPATH")])])
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPATH": path} | variables
        done = subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, input=stdin, capture_output=True
        )
    if done.returncode:
        raise RuntimeError(done.stderr.decode()[-2000:])
    return done.stdout


def fit_megabytes(module: str, problem: Problem) -> float:
    """The peak memory of a process that fits the problem (Linux only)."""
    return int(run_python(["-c", _FIT, module], pickle.dumps(problem))) / 1024
