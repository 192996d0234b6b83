"""A forked job behaves like one that runs by itself, and ends with whatever started it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from projects import ROOT, data_files, snakemake

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked only on Linux")

CLIENT = ROOT / "lib/echodyn/replication/forking/client.py"
# It stands in for Snakemake: it starts the server, gives the address, and lives until its input closes.
OWNER = """
import os, sys
from echodyn.replication.forking.server import start_server
start_server(sys.argv[1])
print(os.environ["ECHODYN_JOB_SERVER"], flush=True)
sys.stdin.read()
"""
SCRIPT = """
import os, signal, sys, time
def main(job):
    job.write_text("process", str(os.getpid()))
    {}
"""


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Workflow:
    def __init__(self, folder):
        self.folder = folder
        self.owner = subprocess.Popen(
            [sys.executable, "-c", OWNER, ROOT / "lib"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.address = self.owner.stdout.readline().decode().strip()
        (self.server,) = psutil.Process(self.owner.pid).children()

    def start(self, statement, threads="1", **variables):
        """Start the client of a job that notes its process and then runs the statement."""
        script = self.folder / "script.py"
        script.write_text(SCRIPT.format(statement))
        (self.folder / "pid").unlink(missing_ok=True)
        options = ["--log", "job.log", "--settings", "{}", "--inputs", "records=.", "--outputs", "process=pid"]
        variables |= {"ECHODYN_JOB_SERVER": self.address, "OMP_NUM_THREADS": threads, "PYTHONPATH": str(ROOT / "lib")}
        command = [sys.executable, "-P", "-S", CLIENT, script, *options]
        return subprocess.Popen(command, cwd=self.folder, env=os.environ | variables, stderr=subprocess.PIPE, text=True)

    def run(self, statement, **options):
        client = self.start(statement, **options)
        self.errors = client.communicate()[1]
        self.was_forked = self.job_pid() != client.pid
        return client.returncode

    def job_pid(self):
        eventually((self.folder / "pid").exists)
        return int((self.folder / "pid").read_text())


@pytest.fixture
def workflow(tmp_path):
    workflow = Workflow(tmp_path)
    yield workflow
    workflow.owner.communicate()
    assert has_ended(workflow.server)
    assert not Path(workflow.address).parent.exists()


def test_a_job_is_forked_and_leaves_nothing_for_the_next(workflow):
    assert workflow.run("sys.left = os.environ['GIVEN']", GIVEN="yes") == 0
    assert workflow.was_forked
    assert workflow.run("assert not hasattr(sys, 'left') and 'GIVEN' not in os.environ") == 0


def test_a_job_that_fails_or_is_killed_is_an_error_and_spares_the_next(workflow):
    assert workflow.run("raise ValueError('no good')") == 1
    assert "ValueError: no good" in (workflow.folder / "job.log").read_text()
    assert workflow.run("os.kill(os.getpid(), signal.SIGKILL)") == 1
    assert "crashed or was killed" in workflow.errors
    assert workflow.run("pass") == 0
    assert workflow.was_forked


def test_a_job_ends_with_its_client(workflow):
    client = workflow.start("time.sleep(100)")
    job = psutil.Process(workflow.job_pid())
    client.kill()
    client.communicate()
    eventually(lambda: has_ended(job))


def test_a_job_with_several_threads_runs_by_itself(workflow):
    assert workflow.run("pass", threads="2") == 0
    assert not workflow.was_forked


def test_the_server_ends_with_a_killed_snakemake_and_jobs_do_without_it(workflow):
    workflow.owner.send_signal(signal.SIGKILL)
    eventually(lambda: has_ended(workflow.server))
    assert workflow.run("pass") == 0
    assert not workflow.was_forked


@pytest.mark.slow
def test_forking_changes_no_result_and_no_figure(project, tmp_path):
    def results():
        return data_files(project), {path.name: path.read_bytes() for path in project.glob("figures/[!.]*")}

    targets = ["fig_1_1", "fig_7_2", "table_2_1", "--forceall"]
    snakemake(project, *targets)
    forked = results()
    # No socket can have so long a path, so there is no server.
    deep = tmp_path / ("deep" * 30)
    deep.mkdir()
    snakemake(project, *targets, TMPDIR=str(deep))
    assert results() == forked
