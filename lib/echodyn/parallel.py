"""Running independent jobs on several cores, with results that do not depend on how many."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from echodyn.arrays import count

Result = TypeVar("Result")


def parallel_map(function: Callable[..., Result], jobs: list[tuple[Any, ...]], workers: int) -> Iterator[Result]:
    """``function(*job)`` for each job, in order, each with one BLAS thread.

    It uses processes, because SciPy's LAPACK holds the GIL.
    """
    if count(workers, "workers") == 1:
        with threadpool_limits(1):
            yield from (function(*job) for job in jobs)
        return
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", inner_max_num_threads=1):
        yield from Parallel(workers, return_as="generator", batch_size=1)(delayed(function)(*job) for job in jobs)
