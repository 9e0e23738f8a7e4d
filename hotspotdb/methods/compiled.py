"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from hotspotdb.feedback import logger, step

Function = TypeVar("Function", bound=Callable[..., Any])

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
