"""Loads the numerical libraries while a study's first commands wait for files and the database."""

import sys
from importlib import import_module
from threading import Thread

# These need neither numba nor SciPy. Two threads must not import one library at once.
LIGHT_COMMANDS = {"ingest", "grid", "variable"}
LIBRARIES = {
    "hotspots": ["scipy.special"],
    "hot": ["scipy.cluster.hierarchy"],
    "backtest": ["scipy.ndimage", "scipy.sparse"],
}
# The default of 5 ms would make every quick query wait that long for the importing thread.
SWITCH_SECONDS = 0.0002


class WarmUp:
    def __init__(self, commands: list[str]) -> None:
        self._libraries = [library for command in commands for library in LIBRARIES.get(command, ())]
        self._thread: Thread | None = None

    def before(self, command: str) -> None:
        if command in LIGHT_COMMANDS and self._libraries and self._thread is None:
            import_module("numpy")
            self._thread = Thread(target=self._load)
            self._thread.start()
        elif command not in LIGHT_COMMANDS and self._thread is not None:
            self._thread.join()

    def _load(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        for library in self._libraries:
            import_module(library)
        import_module("hotspotdb.methods.compiled").load_compiler()
        sys.setswitchinterval(usual)
