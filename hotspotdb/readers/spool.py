"""Hold frames for later: in memory while that is cheap, and then in temporary files."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

MEMORY_BYTES = 200 * 2**20


@dataclass
class Spool:
    folder: Path
    held_bytes: int = 0
    files: int = 0

    def keep(self, frame: pl.LazyFrame, size: int) -> pl.LazyFrame:
        """The same frame, where `size` is the memory that holding it would take."""
        if self.held_bytes + size <= MEMORY_BYTES:
            self.held_bytes += size
            return frame
        self.files += 1
        path = self.folder / f"{self.files}.arrow"
        frame.collect(engine="streaming").write_ipc(path, compression="lz4")
        return pl.scan_ipc(path, glob=False)
