"""Spreads work over the cores. It does without numba, which is slow to import."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")
Result = TypeVar("Result")
Element = TypeVar("Element", bound=np.generic)


def thread_count() -> int:
    """Every usable core, unless NUMBA_NUM_THREADS says otherwise."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(os.environ.get("NUMBA_NUM_THREADS") or usable or 1)


def map_on_cores(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map` on a thread per core. An interrupt drops the items that have not started."""
    pool = ThreadPoolExecutor(thread_count())
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def pieces(array: NDArray[Element], rows: int) -> list[NDArray[Element]]:
    """Views of so many rows each, for `SharedCores.map`."""
    return [array[first : first + rows] for first in range(0, len(array), rows)]


class SharedCores:
    """Threads among which running jobs share out their pieces, so that a huge job uses them all.

    Once closed it refuses work, which ends the jobs that an interrupt would leave running.
    """

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(thread_count())
        self._closed = False

    def map(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """`map` on the shared threads."""
        self.stop_if_closed()
        if len(items) == 1:
            return [function(items[0])]
        return list(self._pool.map(function, items))

    def stop_if_closed(self) -> None:
        """A long job calls this now and then."""
        if self._closed:
            raise CancelledError

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
