"""Random streams that depend only on the master seed and a name."""

import hashlib

import numpy as np


def stream(seed: int, *names: str | int) -> np.random.Generator:
    """The generator for a name such as ``("chapter_2", 17)``, whatever else runs and in whatever order."""
    digest = hashlib.sha256("/".join(map(str, names)).encode()).digest()
    key = np.frombuffer(digest, "<u4").tolist()
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
