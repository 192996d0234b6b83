"""How loops are compiled and cached.

The loops allocate nothing, so they run without numba's reference counting, and they release the GIL.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}


@cache
def _folder_digest(folder: Path) -> str:
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a loop that Python calls, and cache it on disk.

    Call it with one combination of argument types: processes that fill a cold cache with different
    combinations at once can overwrite each other's entries.
    """
    # Numba watches only the kernel's own file. Naming the cache after the whole folder keeps it from
    # going stale when a helper in a neighbouring file changes.
    function.__qualname__ += "_" + _folder_digest(Path(function.__code__.co_filename).parent)
    dispatcher = njit(**_OPTIONS)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # Neither the install nor the home folder is writable: compile in each process.
        return njit(**_OPTIONS)(function)
    return dispatcher


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels of the same folder call."""
    return njit(**_HELPER_OPTIONS)(function)


def summing_helper(function: Callable[..., Any]) -> Any:
    """A `helper` whose sums may be reordered, so that they vectorise. Its last bits depend on the processor."""
    return njit(fastmath={"reassoc"}, **_HELPER_OPTIONS)(function)
