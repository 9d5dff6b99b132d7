"""Spreads a long job over the processor's cores, in order and in bounded memory."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context
from typing import TypeVar

Part = TypeVar("Part")
Done = TypeVar("Done")

_PARTS_ALONE = 8  # A job no longer than this ends before other processes could start.
_MOST_WORKERS = 4  # Reading and writing keep up with no more, and each holds a copy of the model.


def in_parallel(work: Callable[[Part], Done], parts: Iterator[Part]) -> Iterator[Done]:
    """`map`, for a `work` that can be pickled."""
    opening = list(islice(parts, _PARTS_ALONE + 1))
    count = min(os.cpu_count() or 1, _MOST_WORKERS)
    if len(opening) <= _PARTS_ALONE or count == 1:
        yield from map(work, chain(opening, parts))
        return
    # Forking would copy the locks of the progress bar's thread.
    with ProcessPoolExecutor(count, get_context("spawn"), _start_worker) as pool:
        waiting: deque[Future[Done]] = deque()
        for part in chain(opening, parts):
            waiting.append(pool.submit(work, part))
            if len(waiting) > 2 * count:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _start_worker() -> None:
    # Each worker has one core, and numpy, which is not yet loaded, would claim them all.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process to handle.
    gc.set_threshold(100_000)  # Notes are many small objects, with no cycles among them.
    # Once it has freed one large block, glibc keeps spare memory and stops fetching it anew for each part.
    bytes(16 << 20)
