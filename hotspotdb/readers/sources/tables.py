"""The one shape that every format is brought to: named columns of text, in chunks."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from hotspotdb.errors import HotspotError, unknown_name
from hotspotdb.readers.names import MISSING, tidy
from hotspotdb.readers.options import NO_COLUMN
from hotspotdb.readers.sources import limits
from hotspotdb.readers.sources.files import WrongKindError

LINE = "\x1fline"  # no column of a file can have this name
REASON = "\x1freason"
SEPARATOR = "\x1f"
CHUNK_ROWS = 250_000
SAMPLE_VALUES = 200
COLUMNS_LISTED = 60
BLANKS = frozenset(MISSING)
UNCLOSED_QUOTE = "a quote is opened and never closed"
REJECTED = pl.Schema({"line": pl.UInt32(), "reason": pl.String(), "content": pl.String()})
NO_REJECTED = REJECTED.to_frame()


@dataclass(frozen=True)
class Chunk:
    rows: pl.DataFrame  # LINE, then the table's columns as text
    share: float  # of the whole table, for progress
    rejected: pl.DataFrame = field(default_factory=lambda: NO_REJECTED)


@dataclass(frozen=True)
class Geometry:
    """The two columns made from a layer's points, and the CRS that the file states."""

    x: str
    y: str
    crs: str | None


@dataclass
class RawTable:
    """A file, sheet or layer. Its first chunk is kept, since its values choose the columns."""

    name: str
    columns: list[str]
    first: Chunk
    rest: Callable[[], Iterator[Chunk]] | None
    part: str = ""  # the sheet or layer
    delimiter: str = ","
    geometry: Geometry | None = None
    has_header: bool = True
    first_points: dict[tuple[str, str, bool], pl.DataFrame] = field(default_factory=dict)
    _samples: dict[str, list[str]] = field(default_factory=dict)

    def chunks(self) -> Iterator[Chunk]:
        """Each chunk is parsed in the background while the caller works on the one before."""
        if self.rest is None:
            yield self.first
            return
        rest = self.rest()
        chunk: Chunk | None = self.first
        with ThreadPoolExecutor(1) as background:
            while chunk is not None:
                coming = background.submit(next, rest, None)
                yield chunk
                chunk = coming.result()

    def release(self) -> None:
        """Let go of the rows once they are read, since a load may hold thousands of tables."""
        self.first = Chunk(self.first.rows.clear(), 0)
        self.rest = None
        self.first_points.clear()
        self._samples.clear()
        self._drawn.clear()

    @property
    def made_columns(self) -> list[str]:
        """The columns that are not in the file."""
        return [self.geometry.x, self.geometry.y] if self.geometry else []

    def sample(self, column: str) -> list[str]:
        """Some filled values, from all over the first chunk."""
        if column not in self._samples:
            texts = list(map(str.strip, self._drawn[column]))
            if not BLANKS.isdisjoint(map(str.lower, texts)):
                texts = [text for text in texts if text.lower() not in BLANKS]
            self._samples[column] = texts
        return self._samples[column]

    @cached_property
    def _drawn(self) -> dict[str, list[str]]:
        """Each column's values in the same random rows, or in others if it is mostly null there."""
        rows = self.first.rows
        drawn = {}
        for column in rows.sample(min(rows.height, SAMPLE_VALUES), seed=0):
            if (
                len(column) / 2 < column.null_count()
                and rows[column.name].null_count() < rows.height
            ):
                filled = rows[column.name].drop_nulls()
                column = filled.sample(min(len(filled), SAMPLE_VALUES), seed=0)
            drawn[column.name] = [text for text in column.to_list() if text is not None]
        return drawn

    def is_filled(self, column: str) -> bool:
        """Whether most rows of the first chunk have a value."""
        rows = self.first.rows
        not_null = rows.height - rows[column].null_count()
        not_blank_share = len(self.sample(column)) / max(len(self._drawn[column]), 1)
        return not_null * not_blank_share > rows.height / 2

    def column(self, wanted: str, flag: str) -> str:
        """The column that a flag names, whatever its case."""
        if wanted in self.columns:
            return wanted
        for column in self.columns:
            if column.casefold() == tidy(wanted).casefold():
                return column
        raise HotspotError(f"{self.name}, {flag}: {unknown_name('column', wanted, self.columns)}")

    def says_none(self, names: Sequence[str]) -> bool:
        """Whether a flag's value says that the file has no such column."""
        return len(names) == 1 and names[0].lower() == NO_COLUMN and names[0] not in self.columns

    def listing(self) -> str:
        names = ", ".join(map(repr, self.columns[:COLUMNS_LISTED]))
        if self.has_header:
            return f"Its columns are {names}."
        return f"It has no header, so its columns are called {names}."

    def require_rows(self) -> None:
        if not self.first.rows.height:
            self.rejected_rows([self.first.rejected], accepted=0)
            raise WrongKindError(self.name, "has no rows", harmless=True)

    def reject(self, rows: pl.DataFrame, reasons: pl.Series) -> pl.DataFrame:
        """line, reason and content (as CSV) of the rows that have a reason and are not blank."""
        cells = pl.exclude(LINE, REASON).fill_null("")
        quoted = '"' + cells.str.replace_all('"', '""', literal=True) + '"'
        needs_quotes = cells.str.contains_any([self.delimiter, '"', "\n"])
        written = pl.when(needs_quotes).then(quoted).otherwise(cells)
        content = pl.concat_str(written, separator=self.delimiter)
        failed = rows.with_columns(reasons.alias(REASON)).filter(reasons.is_not_null())
        filled = failed.filter(pl.any_horizontal(cells.str.strip_chars() != ""))
        return filled.select(line=LINE, reason=REASON, content=content)

    def rejected_rows(self, pieces: list[pl.DataFrame], accepted: int) -> pl.DataFrame:
        """All the rejected rows, in order. If they are most of the table, it is refused."""
        if not any(piece.height for piece in pieces):
            return NO_REJECTED
        rejected = pl.concat(pieces).sort("line")
        if rejected.height <= accepted:
            return rejected
        line, reason, _ = rejected.row(rejected.height // 2)
        advice = "Repair the file, or name other columns with --x, --y or --time."
        if rejected["reason"][0] == UNCLOSED_QUOTE:
            line, reason, _ = rejected.row(0)
            advice = f"The limit for one row is {limits.MAX_LINES_IN_ROW} lines. Repair the file."
        raise HotspotError(
            f"{self.name}: {rejected.height:,} of {rejected.height + accepted:,} rows cannot be "
            f"read, so nothing is loaded. For example, line {line}: {reason}. {advice}"
        )


def has_no_digit(text: pl.Expr) -> pl.Expr:
    """Whether a value is blank, or a word that says in some language that it is unknown."""
    return ~text.str.contains(r"\d").fill_null(False)


def is_missing(text: pl.Expr) -> pl.Expr:
    return text.str.strip_chars().str.to_lowercase().is_in(MISSING).fill_null(True)


def table_in_memory(
    name: str, part: str, rows: pl.DataFrame, geometry: Geometry | None = None
) -> RawTable:
    """A table from LINE and columns of text."""

    def chunk(start: int) -> Chunk:
        piece = rows.slice(start, CHUNK_ROWS)
        return Chunk(storable(name, piece), piece.height / max(rows.height, 1))

    def rest() -> Iterator[Chunk]:
        return map(chunk, range(CHUNK_ROWS, rows.height, CHUNK_ROWS))

    return RawTable(name, rows.columns[1:], chunk(0), rest, part, geometry=geometry)


def storable(name: str, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows without NUL, which PostgreSQL cannot store, or the SEPARATOR of attributes."""
    texts = pl.col(pl.String)
    if rows.height and rows.width > 1:
        lengths = rows.select(pl.sum_horizontal(texts.str.len_bytes()).max())
        limits.check_length(name, lengths.item() or 0)
    return rows.with_columns(texts.str.replace_many(["\0", SEPARATOR], ["", " "]))


def reason_if(failed: pl.Series, text: pl.Series, problem: str) -> pl.Expr:
    """Why the failed rows are rejected, with the column and the value. Null for the others."""
    reason = pl.concat_str(pl.lit(f"{text.name} '"), text.str.head(80), pl.lit(f"' {problem}"))
    return pl.when(failed).then(reason)
