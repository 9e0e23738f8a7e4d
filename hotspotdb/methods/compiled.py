"""How kernels are compiled, and how work is spread over the cores."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numpy.typing import NDArray

from hotspotdb.feedback import logger, step

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")
Element = TypeVar("Element", bound=np.generic)

METHODS_FOLDER = Path(__file__).parent
# Short, since it goes in file names, and Windows limits a path to 260 characters.
DIGEST_LENGTH = 10


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached on disk and free of the GIL so that threads can run it side by side.

    A kernel holds copies of the kernels and constants that it uses, but numba notices only edits
    to its own file. So its name, and with that its cache's, holds a digest of all the methods.
    """
    compiler = partial(numba.njit, nogil=True, error_model="numpy", **options)

    def compile_lazily(function: Function) -> Function:
        function.__qualname__ += f"_{_source_digest()}"
        try:
            dispatcher = compiler()(function)
            dispatcher._cache = _QuickCache(function)
            return cast(Function, dispatcher)
        except RuntimeError:  # neither the install nor the user's cache can be written
            _notice.can_cache = False
            return cast(Function, compiler()(function))

    return compile_lazily


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache first loads the whole compiler, which takes a quarter of a second."""

    def load_overload(self, signature: object, context: object) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _source_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(METHODS_FOLDER.rglob("*.py")):
        digest.update(path.relative_to(METHODS_FOLDER).as_posix().encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:DIGEST_LENGTH]


def _remove_outdated_caches() -> None:
    for path in METHODS_FOLDER.rglob("*.nb[ic]"):
        if _source_digest() not in path.name:
            with suppress(OSError):
                path.unlink()


def thread_count() -> int:
    """Every usable core, unless NUMBA_NUM_THREADS says otherwise."""
    return int(os.environ.get("NUMBA_NUM_THREADS") or numba.config.NUMBA_DEFAULT_NUM_THREADS)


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


class _CompilationNotice(event.Listener):  # type: ignore[misc]
    """Explains the pause. Numba raises this event only when its disk cache has no answer."""

    def __init__(self) -> None:
        self.depth = 0
        self.announced = False
        self.can_cache = True
        self.progress = ExitStack()

    def on_start(self, _: object) -> None:
        if not self.announced:
            # Not a note, so that it is never silenced.
            logger.info(f"Compiling the numerical kernels. {self._how_often()}")
            _remove_outdated_caches()
            self.announced = True
        if self.depth == 0:
            self.progress.enter_context(step("Compiling"))
        self.depth += 1

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.progress.close()

    def _how_often(self) -> str:
        if self.can_cache:
            return "This happens once per install."
        return "To do that only once, set NUMBA_CACHE_DIR to a folder that you can write."


_notice = _CompilationNotice()
event.register("numba:compile", _notice)
