"""How the library behaves as a process: its threads, its workers, signals, and the compiler's settings."""

import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from joblib import cpu_count
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

import echodyn as ed
from echodyn import compiled, parallel
from echodyn.reservoirs._engine import runner

# Only a hang takes this long.
PATIENCE = 60


def python(program, **environment):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def esn():
    return ed.train(ed.sparse_reservoir(40, seed=1, radius=0.5), np.sin(0.3 * np.arange(500)))


@pytest.fixture
def threads(monkeypatch):
    """Batches of any size go to three threads, even on one core."""
    monkeypatch.setattr(runner, "thread_limit", lambda: 3)
    monkeypatch.setattr(runner, "_WORTH_THREADS", 0)


def every_kind_of_run(esn):
    rng = np.random.default_rng(3)
    starts = rng.standard_normal((17, 40))
    inputs = rng.standard_normal((17, 50, 1))
    driven = esn.reservoir.driven_by(inputs[0])
    return [
        esn.forecast(starts, 50),
        esn.free_run(starts, 50),
        esn.predict(inputs, starts),
        esn.reservoir.final_state(inputs),
        *driven.push(starts[0], starts.T, 40, time=5),
        ed.lyapunov_spectrum(esn, starts[0], 600, 2).exponents,
        ed.lyapunov_spectrum(driven, starts[0], 40, 9).exponents,
    ]


def test_threads_give_the_bits_of_one_thread(esn, request, monkeypatch):
    expected = every_kind_of_run(esn)
    request.getfixturevalue("threads")
    workers, run_many = set(), runner.run_many
    monkeypatch.setattr(runner, "run_many", lambda *parts: (workers.add(threading.current_thread()), run_many(*parts)))
    for threaded, alone in zip(every_kind_of_run(esn), expected, strict=True):
        assert_array_equal(threaded, alone)
    assert workers
    assert threading.main_thread() not in workers


@pytest.mark.parametrize("products", [1, 13_000])
def test_a_run_in_pieces_gives_the_bits_of_a_whole_one(esn, monkeypatch, products):
    expected = every_kind_of_run(esn)
    monkeypatch.setattr(runner, "_PRODUCTS_PER_CALL", products)
    for pieces, whole in zip(every_kind_of_run(esn), expected, strict=True):
        assert_array_equal(pieces, whole)


@pytest.mark.parametrize("job", ["forecast", "threaded forecast", "drive", "spectrum", "push"])
@pytest.mark.usefixtures("threads")
def test_ctrl_c_stops_a_run_that_would_take_minutes(job):
    network = ed.ESN(ed.Reservoir(np.eye(1000), np.ones(1000)), np.zeros(1000))
    state = np.zeros(1000)
    run = {
        "forecast": lambda steps: network.forecast(state, steps),
        "threaded forecast": lambda steps: network.forecast(np.zeros((11, 1000)), steps),
        "drive": lambda steps: network.reservoir.final_state(np.zeros(steps)),
        "spectrum": lambda steps: ed.lyapunov_spectrum(network, state, steps, 1),
        "push": lambda steps: network.push(state, state[:, None], steps),
    }[job]
    run(20)  # Compile first.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    began = time.monotonic()
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        run(2_000_000)
    signal.signal(signal.SIGINT, handler)
    assert time.monotonic() - began < PATIENCE


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system has no affinity")
def test_threads_obey_the_affinity_and_the_limits_on_blas(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "64")
    allowed = os.sched_getaffinity(0)
    with threadpool_limits(2):
        assert parallel.thread_limit() == min(2, cpu_count())
        try:
            os.sched_setaffinity(0, [min(allowed)])
            assert parallel.thread_limit() == 1
        finally:
            os.sched_setaffinity(0, allowed)
        assert list(parallel.parallel_map(parallel.thread_limit, [()], workers=1)) == [1]
        monkeypatch.setenv("OMP_NUM_THREADS", "1,4")
        assert parallel.thread_limit() == 1


def test_jobs_come_back_in_order_and_an_error_drops_those_that_wait():
    assert list(parallel.parallel_map(pow, [(2, n) for n in range(20)], 3)) == [2**n for n in range(20)]
    begun = []

    def job(number):
        begun.append(number)
        time.sleep(0.01)
        return 1 / number

    with pytest.raises(ZeroDivisionError):
        list(parallel.parallel_map(job, [(n,) for n in range(2000)], 2))
    assert len(begun) < 2000


def test_the_library_gives_the_same_answers_without_the_compiler(capsys):
    program = """
import numpy as np, echodyn as ed
x = np.sin(0.3 * np.arange(60))
for reservoir in (ed.sparse_reservoir(9, seed=1, leak=0.5), ed.dense_reservoir(5, seed=1)):
    esn = ed.train(reservoir, x, washout=10, ridge=1e-3)
    states = reservoir.states_at(x, [40, 50, 60])
    print(*esn.forecast(states, 5).ravel(), *ed.lyapunov_spectrum(esn, states[0], 20, 2).exponents)
"""
    exec(program, {})
    expected = np.array(capsys.readouterr().out.split(), float)
    assert_allclose(np.array(python(program, NUMBA_DISABLE_JIT="1").split(), float), expected, atol=1e-9)


def test_each_kind_of_processor_has_cache_files_of_its_own():
    program = "from echodyn.reservoirs._engine.kernels import run_one; print(run_one.py_func.__qualname__)"
    assert python(program, NUMBA_CPU_NAME="generic").strip() != runner.run_one.py_func.__qualname__


def test_a_kernels_cache_follows_the_helpers_that_it_takes_from_another_folder(monkeypatch):
    from echodyn.invariants import frames

    before = compiled._cache_tag(frames.log_growths)
    digest = compiled._folder_digest
    monkeypatch.setattr(compiled, "_folder_digest", lambda folder: "" if folder.name == "_engine" else digest(folder))
    assert compiled._cache_tag(frames.log_growths) != before


@pytest.mark.slow
@pytest.mark.skipif("+avx512f" not in compiled.CPU_FEATURES, reason="needs a processor with two widths of vector")
def test_a_large_fit_has_the_same_bits_with_narrower_vectors():
    program = """
import numpy as np, echodyn as ed
rows = np.random.default_rng(0).standard_normal((1500, 301))
print(*ed.ridge_regression(rows[:, 1:], rows[:, 0], 1e-24).ravel().tolist())
"""
    assert python(program, NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="+avx,+avx2,+fma") == python(program)
