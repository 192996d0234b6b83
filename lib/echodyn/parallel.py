"""Running work on several cores, with results that do not depend on how many."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from echodyn.arrays import count

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def thread_limit() -> int:
    """How many threads one call may use.

    It is the least of the processors that this process may run on, of ``OMP_NUM_THREADS``, which Snakemake sets
    for each job, and of the threads that BLAS is allowed just now.
    """
    limits = [library["num_threads"] for library in _blas().info()]
    requested = os.getenv("OMP_NUM_THREADS", "").partition(",")[0].strip()
    if requested.isdecimal() and int(requested) > 0:
        limits.append(int(requested))
    if 1 in limits:  # As in every job of the workflow, which need not wait for the import below.
        return 1
    from joblib import cpu_count

    return min([cpu_count(), *limits])


def _run_after(earlier: Future[None], stage: Callable[[Item], None], item: Item) -> None:
    earlier.result()
    stage(item)


def in_stages(items: Iterable[Item], stages: Sequence[Callable[[Item], None]], most_unfinished: int) -> None:
    """Pass each item through all the stages in turn, as on an assembly line.

    Each stage has a thread of its own and takes the items in order, while the caller's thread makes the next ones.
    With the one being made, no more than `most_unfinished` are in use at a time.
    """
    with ExitStack() as stack:
        pools = [ThreadPoolExecutor(1) for _ in stages]
        for pool in pools:
            # After Ctrl-C or an error, the waiting items are dropped.
            stack.callback(pool.shutdown, cancel_futures=True)
        unfinished: deque[Future[None]] = deque()
        for item in items:
            passage = pools[0].submit(stages[0], item)
            for pool, stage in zip(pools[1:], stages[1:], strict=True):
                passage = pool.submit(_run_after, passage, stage, item)
            unfinished.append(passage)
            if len(unfinished) == most_unfinished:
                unfinished.popleft().result()
        for passage in unfinished:
            passage.result()


def parallel_map(function: Callable[..., Result], jobs: list[tuple[Any, ...]], workers: int) -> Iterator[Result]:
    """``function(*job)`` for each job, in order, on so many threads. Each job keeps to its own thread.

    Threads suffice, since the compiled loops do most of the work and release the GIL.
    """
    with ExitStack() as stack:
        stack.enter_context(_blas().limit(limits=1))
        if count(workers, "workers") == 1:
            yield from (function(*job) for job in jobs)
            return
        pool = ThreadPoolExecutor(workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from pool.map(lambda job: function(*job), jobs)


@contextmanager
def meanwhile(job: Callable[[], Result], workers: int) -> Iterator[Callable[[], Result]]:
    """Start a job on another thread, if there are workers to spare, and give a function that waits for its result."""
    with _blas().limit(limits=1), ThreadPoolExecutor(1) as pool:
        yield job if workers == 1 else pool.submit(job).result
