"""Each library's way of doing the benchmark's tasks, on the same weights."""

import importlib.util
import os
import sys

os.environ["JAX_ENABLE_X64"] = "1"


def require(*peers: str) -> None:
    """Exit, and say how to install them, if any of these modules is missing."""
    missing = [name for name in peers if not importlib.util.find_spec(name)]
    if missing:
        sys.exit(f"The peers {', '.join(missing)} are missing. Get them with: ./run pip install -e '.[benchmark]'")
