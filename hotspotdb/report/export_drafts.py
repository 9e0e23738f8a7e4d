"""Lets several files be written under other names, and puts them in place only once all are whole."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hotspotdb.errors import HotspotError


@contextmanager
def drafts(paths: Sequence[Path], replace: bool) -> Iterator[list[Path]]:
    """Yield a draft to write for each path. The paths share a folder; other files left by the drafts go."""
    for path in paths:
        _check_free(path, replace)
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=paths[0].parent, prefix=".hotspotdb-") as folder:
        draft_of = {path: Path(folder, f"{number}{path.suffix}").absolute() for number, path in enumerate(paths)}
        yield [draft_of[path] for path in paths]
        for path, draft in draft_of.items():
            draft.replace(path)


def _check_free(path: Path, replace: bool) -> None:
    if path.exists() and not path.is_file():
        raise HotspotError(f"{path} is not a file. Choose another --out.")
    if path.exists() and not replace:
        raise HotspotError(f"{path} already exists. Choose another --out, or add --replace to replace the whole file.")
    # SQLite would apply the old file's log to the new one.
    if (log := Path(f"{path}-wal")).exists():
        raise HotspotError(f"{path} is open in another program, or {log.name} was left behind. Close or remove it.")
