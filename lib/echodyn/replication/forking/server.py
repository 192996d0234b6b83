"""The process that forks jobs. It computes nothing itself, so no job can leave anything behind for another."""

import atexit
import gc
import json
import multiprocessing
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from echodyn.replication import runner
from echodyn.replication.forking.client import ADDRESS_VARIABLE
from echodyn.replication.forking.warming import warm_up


def start_server(python_path: str) -> None:
    """Serve the jobs that this process starts, for as long as it lives."""
    # The system libraries of macOS do not survive a fork, and a debugger needs the terminal.
    if sys.platform != "linux" or os.getenv(runner.DEBUG_VARIABLE):
        return
    folder = Path(tempfile.mkdtemp(prefix="echodyn-"))  # Only this user can enter it.
    address = str(folder / "socket")
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(address)
        except OSError:  # The path is too long for a socket, or its file system has none.
            folder.rmdir()
            return
        listener.listen(socket.SOMAXCONN)
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | {"PYTHONPATH": python_path},
        )
    # This closes the server's input and waits for it, so that `time` counts the jobs as ours.
    atexit.register(server.communicate)
    os.environ[ADDRESS_VARIABLE] = address


def _end_with_client(connection: socket.socket) -> None:
    """Snakemake knows only the client, so a job must not outlive it."""
    with suppress(ConnectionError):
        connection.recv(1)
    os._exit(1)


def _run_job(arguments: list[str], connection: socket.socket, listener: socket.socket) -> None:
    listener.close()
    threading.Thread(target=_end_with_client, args=[connection], daemon=True).start()
    with suppress(KeyboardInterrupt):
        status = runner.run(arguments)
        sys.stdout.flush()
        connection.sendall(bytes([status]))


def _fork_job(connection: socket.socket, listener: socket.socket) -> None:
    with connection.makefile("rb") as stream:
        line = stream.readline()
    if not line.endswith(b"\n"):  # The client was killed.
        return
    request = json.loads(line)
    os.environ.clear()
    os.environ.update(request["environment"])
    arguments = request["arguments"]
    warm_up(arguments)
    gc.freeze()  # A collection in the job would copy every page that it looks at.
    multiprocessing.get_context("fork").Process(target=_run_job, args=[arguments, connection, listener]).start()


def _serve(listener: socket.socket) -> None:
    """Fork a job for each client, until our input closes. That happens when Snakemake ends, even if it is killed."""
    while True:
        ready, _, _ = select.select([listener, sys.stdin], [], [])
        if sys.stdin in ready:
            return
        connection, _ = listener.accept()
        with connection:
            _fork_job(connection, listener)


def main() -> None:
    with socket.socket(fileno=int(sys.argv[1])) as listener:
        with suppress(KeyboardInterrupt):
            _serve(listener)
        shutil.rmtree(Path(listener.getsockname()).parent, ignore_errors=True)


if __name__ == "__main__":
    main()
