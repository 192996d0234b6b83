"""Calls the loops of `triangles`: cuts the rows of a regression into chunks, and shares the strips between threads."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice, pairwise
from typing import NamedTuple

import numpy as np

from echodyn.arrays import Array
from echodyn.parallel import in_stages, thread_limit
from echodyn.reservoirs._engine.layout import aligned_zeros, whole_blocks
from echodyn.reservoirs._engine.triangles import PANEL, STRIP, absorb_rows, add_products

# With so many rows, a strip and a panel fit in a first-level cache of 32 kB.
_CHUNK_ROWS = 192
# With fewer columns for each thread, handing a chunk over costs more than it saves.
_COLUMNS_PER_THREAD = 200
# So many chunks are made ahead, which keeps the threads busy while the next block is.
_WAITING_CHUNKS = 3


class Chunk(NamedTuple):
    """Some rows, padded to whole strips, with room for what the loops make of them. See `triangles`."""

    rows: Array
    vectors: Array
    couplings: Array


class Reflected(NamedTuple):
    """What a QR keeps of a chunk for other targets: its reflectors, and the features that share a strip with those."""

    last_features: Array
    vectors: Array
    couplings: Array


def _padded(width: int) -> int:
    return whole_blocks(width, STRIP) * STRIP


def _new_chunk(rows: Array) -> Chunk:
    return Chunk(rows, np.empty(rows.shape[::-1]), np.empty((rows.shape[1], PANEL)))


def _empty_chunks(width: int) -> Iterator[Chunk]:
    while True:
        yield _new_chunk(np.zeros((_CHUNK_ROWS, _padded(width))))


def _filled(empty: Iterator[Chunk], blocks: Iterable[Sequence[Array]]) -> Iterator[Chunk]:
    """Chunks that are full, but for the last, from blocks of any lengths whose parts are set side by side."""
    chunk = next(empty)
    filled = 0
    for parts in blocks:
        width = sum(part.shape[1] for part in parts)
        taken = 0
        while taken < len(parts[0]):
            number = min(len(parts[0]) - taken, _CHUNK_ROWS - filled)
            pieces = [part[taken : taken + number] for part in parts]
            np.concatenate(pieces, axis=1, out=chunk.rows[filled : filled + number, :width])
            taken += number
            filled += number
            if filled == _CHUNK_ROWS:
                yield chunk
                chunk = next(empty)
                filled = 0
    if filled:
        yield _new_chunk(chunk.rows[:filled])


def _empty_strips(width: int, height: int | None = None) -> Array:
    shape = (_padded(width) // STRIP, _padded(height or width), STRIP)
    return aligned_zeros(math.prod(shape)).reshape(shape)


def _to_strips(triangle: Array) -> Array:
    strips = _empty_strips(len(triangle))
    for index, strip in enumerate(strips):
        end = (index + 1) * STRIP
        part = triangle[:end, index * STRIP : end]
        strip[: len(part), : part.shape[1]] = part
    return strips


def _from_strips(strips: Array, triangle: Array, first: int = 0) -> Array:
    """Fill a matrix on and above its diagonal, from the strip `first` on."""
    for index in range(first, len(strips)):
        start = index * STRIP
        part = triangle[: start + STRIP, start : start + STRIP]
        part[:] = strips[index, : len(part), : part.shape[1]]
        part[start:] = np.triu(part[start:])
    return triangle


def _work_strip() -> Array:
    return aligned_zeros((_CHUNK_ROWS + 1) * STRIP).reshape(-1, STRIP)


def _absorb(strips: Array, work: Array, first: int, last: int, chunk: Chunk) -> None:
    absorb_rows(chunk.rows, chunk.vectors, chunk.couplings, work, strips, first, last)


def _multiply(strips: Array, work: Array, first: int, last: int, chunk: Chunk) -> None:
    add_products(chunk.rows, chunk.vectors, work, strips, first, last)


def _take_in(
    blocks: Iterable[Sequence[Array]],
    strips: Array,
    loop: Callable[..., None],
    keep: Callable[[Chunk], Chunk] | None = None,
) -> None:
    """Run a loop on all the rows. Each thread has strips of its own, so the result does not depend on their number.

    Fresh memory is slow to get, so a few chunks are used again and again, unless each is to pass through `keep`.
    """
    columns = len(strips) * STRIP
    useful_threads = columns // _COLUMNS_PER_THREAD
    allowed_threads = thread_limit() if useful_threads else 1
    threads = max(min(useful_threads, allowed_threads), 1)
    in_use = threads + _WAITING_CHUNKS if allowed_threads > 1 else 1
    empty = _empty_chunks(columns)
    chunks = map(keep, _filled(empty, blocks)) if keep else _filled(cycle(islice(empty, in_use)), blocks)

    # The work up to a strip grows as the square of its number.
    edges = np.rint(len(strips) * np.sqrt(np.linspace(0, 1, threads + 1))).astype(int).tolist()
    stages = [partial(loop, strips, _work_strip(), first, last) for first, last in pairwise(edges)]
    if allowed_threads > 1:
        in_stages(chunks, stages, most_unfinished=in_use)
    else:
        for chunk in chunks:
            stages[0](chunk)


def gram(blocks: Iterable[Sequence[Array]], width: int, height: int) -> Array:
    """The first rows of the upper half of MᵀM, for the matrix M of `width` columns whose rows come in blocks."""
    strips = _empty_strips(width, height)
    _take_in(blocks, strips, _multiply)
    return _from_strips(strips, np.zeros((height, width)))


def factor(blocks: Iterable[Sequence[Array]], width: int, on_top: Array | None = None) -> Array:
    """The factor R of a QR of that matrix, or of a triangle `on_top` of it."""
    strips = _empty_strips(width) if on_top is None else _to_strips(on_top)
    _take_in(blocks, strips, _absorb)
    return _from_strips(strips, np.zeros((width, width)))


def reusable_factor(blocks: Iterable[Sequence[Array]], width: int, features: int) -> tuple[Array, list[Reflected]]:
    """As `factor`, with what `refactor` needs to replace all columns but the first `features`."""
    shared = slice(features // STRIP * STRIP, features)
    kept = []

    def keep(chunk: Chunk) -> Chunk:
        kept.append(Reflected(chunk.rows[:, shared].copy(), chunk.vectors, chunk.couplings))
        return chunk

    strips = _empty_strips(width)
    _take_in(blocks, strips, _absorb, keep)
    return _from_strips(strips, np.zeros((width, width))), kept


def refactor(triangle: Array, kept: Sequence[Reflected], targets: Array) -> Array:
    """The factor R with other last columns, `targets` (rows, outputs). Only the strips that hold those are redone."""
    width = len(triangle)
    features = width - targets.shape[1]
    first = features // STRIP
    strips = _empty_strips(width)
    work = _work_strip()
    rows = np.zeros((_CHUNK_ROWS, _padded(width)))
    for start, old in zip(range(0, len(targets), _CHUNK_ROWS), kept, strict=True):
        # The loop writes the reflectors of the strips that it redoes, and the old ones are not ours to change.
        chunk = Chunk(rows[: len(old.last_features)], old.vectors.copy(), old.couplings.copy())
        chunk.rows[:, first * STRIP : features] = old.last_features
        chunk.rows[:, features:width] = targets[start : start + _CHUNK_ROWS]
        _absorb(strips, work, first, len(strips), chunk)
    return _from_strips(strips, triangle.copy(), first)
