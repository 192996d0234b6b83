"""The command behind every rule. It takes the arguments of `echodyn.replication.runner`.

It is run as a plain file, and imports only the standard library, so that it starts in milliseconds.
"""

import json
import os
import socket
import sys

# The environment variable that holds the path of the server's socket.
ADDRESS_VARIABLE = "ECHODYN_JOB_SERVER"


def _connect() -> socket.socket | None:
    """A connection to the server, if there is one that can run this job."""
    address = os.environ.pop(ADDRESS_VARIABLE, None)
    # BLAS reads its number of threads when it is loaded, and the server has loaded it for one.
    if address is None or os.getenv("OMP_NUM_THREADS") != "1":
        return None
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(address)
    except OSError:
        connection.close()
        return None
    return connection


def main() -> None:
    arguments = sys.argv[1:]
    connection = _connect()
    if connection is None:
        os.execv(sys.executable, [sys.executable, "-P", "-m", "echodyn.replication.runner", *arguments])
    request = {"arguments": arguments, "environment": dict(os.environ)}
    try:
        connection.sendall(json.dumps(request).encode() + b"\n")
        status = connection.recv(1)
    except ConnectionError:
        status = b""
    except KeyboardInterrupt:
        sys.exit(1)
    if not status:
        sys.exit(f"\nError in {arguments[0]}: its process crashed or was killed, perhaps for lack of memory.\n")
    sys.exit(status[0])


if __name__ == "__main__":
    main()
