"""Each library's way of doing the benchmark's tasks, on the same weights."""
