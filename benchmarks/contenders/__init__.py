"""Each library's way of doing the benchmark's tasks, on the same weights."""

import os

os.environ["JAX_ENABLE_X64"] = "1"
