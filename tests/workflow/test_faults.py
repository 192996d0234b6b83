"""Deleted, truncated and interrupted work never leaves a plausible wrong result."""

import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from echodyn.replication.locking import lock_folder
from projects import SMALL, data_files, planned, run, snakemake, snakemake_command

pytestmark = pytest.mark.slow


def test_a_deleted_result_is_rebuilt(project):
    snakemake(project, "fig_7_1")
    before = data_files(project)
    (project / "results/chapter_7/exact.npz").unlink()
    (project / "figures/fig_7-1.pdf").unlink()
    snakemake(project, "figures/fig_7-1.png", "figures/fig_7-1.pdf")
    assert data_files(project) == before


def test_a_truncated_table_gives_an_error_and_no_figure(project):
    snakemake(project, "supp_approximation", *SMALL)
    table = project / "results/chapter_5/approximation.csv"
    table.write_text("".join(table.read_text().splitlines(keepends=True)[:-1]))
    done = snakemake(project, "supp_approximation", *SMALL, check=False)
    assert done.returncode != 0
    assert "results/chapter_5/approximation.csv is truncated" in done.stdout
    assert not (project / "figures/supp_approximation.png").exists()


def test_a_failed_write_gives_an_error_and_no_figure(project):
    """A limit on file sizes fails a write halfway, as a full disk does."""
    done = run(["bash", "-c", 'ulimit -f 100; exec "$@"', "-", *snakemake_command("fig_7_1")], project, check=False)
    assert done.returncode != 0
    assert "could not write results/chapter_7/exact.npz" in done.stdout
    assert not [*project.glob("results/**/*.npz"), *project.glob("figures/*")]


def test_a_second_run_in_one_folder_is_refused(project):
    lock = lock_folder(project / ".snakemake/echodyn-records")
    assert "Another run is using this folder" in snakemake(project, "fig_7_1", check=False).stdout
    lock.release()


def test_runs_can_be_kept_side_by_side(project):
    for name in "35":
        snakemake(
            project, "fig_7_1", "--directory", f"runs/{name}", "--config", f"chapter_7={{disc: {{frequency: {name}}}}}"
        )
    assert [np.load(project / f"runs/{name}/results/chapter_7/exact.npz")["frequency"] for name in "35"] == [3, 5]
    assert not (project / "results").exists()


def test_kills_cores_batches_and_a_cold_cache_change_no_data(small_claims, project):
    for cache in project.rglob("__pycache__"):
        shutil.rmtree(cache)
    arguments = ["results/claims.csv", *SMALL, "--config", "batch_size=2"]
    for pause in np.random.default_rng(1).uniform(1, 6, 6):
        process = subprocess.Popen(
            snakemake_command(*arguments, cores=8),
            cwd=project,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        time.sleep(pause)
        assert process.poll() in (None, 0)
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    snakemake(project, *arguments, cores=8)
    assert "claims.csv" in data_files(project)
    assert data_files(project).items() <= data_files(small_claims).items()
    assert planned(project, *arguments) == set()


def test_another_seed_changes_only_the_random_results(small, project):
    snakemake(project, "fig_1_3", "fig_3_1", "fig_7_2", *SMALL, "--config", "seed=7", cores=1)
    before = data_files(small)
    after = data_files(project)
    changed = {name.partition(".")[0] for name in after if after[name] != before[name]}
    assert changed == {"chapter_1/runs", "chapter_1/showcase", "chapter_7/small"}


def test_eight_processes_fill_a_cold_cache_at_once(tmp_path):
    code = "import echodyn as e; n = e.ESN(e.sparse_reservoir(9, seed=1), [1] * 9);"
    code += "print(n.jacobian(n.step([[0.1] * 9] * 4)[0]).sum())"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    processes = [
        subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, text=True)
        for _ in range(8)
    ]
    answers = {process.communicate()[0] for process in processes}
    assert [process.returncode for process in processes] == [0] * 8
    assert answers == {run([sys.executable, "-c", code], tmp_path, NUMBA_CACHE_DIR=str(tmp_path)).stdout}


def test_the_compiled_cache_follows_a_helper_in_another_file(project):
    command = [sys.executable, "-c", "import echodyn; print(echodyn.Reservoir([[0]], [1]).drive([30])[0, 0])"]
    assert float(run(command, project, PYTHONPATH="lib").stdout) == 1
    path = project / "lib/echodyn/reservoirs/_engine/tanh.py"
    path.write_text(path.read_text().replace("_SATURATED = 20.0", "_SATURATED = 1.0"))
    assert float(run(command, project, PYTHONPATH="lib").stdout) == pytest.approx(np.tanh(1))
