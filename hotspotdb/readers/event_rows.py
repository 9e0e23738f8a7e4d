"""Type one table's rows, chunk by chunk, keeping count of every one."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future

import polars as pl

from hotspotdb import feedback
from hotspotdb.readers.categories import CategoryReader
from hotspotdb.readers.event_table import EventTable
from hotspotdb.readers.locations.columns import find_location
from hotspotdb.readers.locations.strays import FAR_KM, find_strays
from hotspotdb.readers.names import tidy
from hotspotdb.readers.options import EventOptions
from hotspotdb.readers.police_uk import force_column
from hotspotdb.readers.sources.tables import LINE, SEPARATOR, Chunk, RawTable, is_missing
from hotspotdb.readers.spool import Spool
from hotspotdb.readers.times.reader import TimeReader

BYTES_PER_CELL = 16


class TableReader:
    def __init__(self, table: RawTable, options: EventOptions, spool: Spool) -> None:
        self._table = table
        self._spool = spool
        self._force = force_column(table, options)
        self._location = find_location(table, options)
        table.require_rows()
        self._time = TimeReader(table, options)
        used = [self._location.x, self._location.y, *self._time.columns.names]
        self._category = CategoryReader(table, options, used)
        self._id = table.column(options.id, "--id") if options.id else None
        used += filter(
            None, [self._category.column, *((table.geometry.x, table.geometry.y) if table.geometry else ())]
        )
        self._attributes = [name for name in table.columns if name not in used or name == self._id]
        self._forces: set[str] = set()
        self._events: list[pl.DataFrame] = []
        self._texts: list[pl.LazyFrame] = []
        self._rejected: list[pl.DataFrame] = []

    def read(self, advance: feedback.Advance, digest: Future[str], background: Executor) -> EventTable:
        for chunk in _read_ahead(self._table.chunks(), background):
            self._rejected.append(chunk.rejected)
            self._add(chunk.rows)
            advance(chunk.share)
        events = pl.concat(self._events)
        if (strays := find_strays(events)) is not None:
            events = self._reject_strays(events, strays)
        rejected = self._table.rejected_rows(self._rejected, events.height)
        precision, has_hour = self._time.precision(events["occurred_at"], expect_months=bool(self._force))
        if blank := self._time.without_clock:
            feedback.note(f"{self._table.name}: {blank:,} rows have no time of day, and are stored at 00:00.")
        return EventTable(
            name=self._table.name,
            digest=digest.result(),
            reading={
                "location": self._location.describe(),
                "time": self._time.describe(),
                "category": self._category.describe(),
            },
            precision=precision,
            has_hour=has_hour,
            publisher=next(iter(self._forces)) if len(self._forces) == 1 else None,
            events=events,
            attribute_names=tuple(self._attributes),
            rejected=rejected,
            text_chunks=tuple(self._texts),
        )

    def _add(self, rows: pl.DataFrame) -> None:
        points, times = self._location.read(rows), self._time.read(rows)
        events = pl.DataFrame(
            [
                rows[LINE].alias("line"),
                points["lon"],
                points["lat"],
                times["occurred_at"],
                self._category.read(rows),
            ]
        )
        if points["reason"].count() or times["reason"].count():
            reasons = points["reason"].fill_null(times["reason"])
            self._rejected.append(self._table.reject(rows, reasons))
            events, rows = events.filter(reasons.is_null()), rows.filter(reasons.is_null())
        if self._force:
            self._forces.update(filter(None, map(tidy, rows[self._force].drop_nulls().unique())))
        self._events.append(events)
        self._texts.append(self._text_of(rows))

    def _text_of(self, rows: pl.DataFrame) -> pl.LazyFrame:
        """Joined only when they are asked for, which is while the database is busy with the chunk before."""
        kept = pl.DataFrame([rows[name] for name in (LINE, *self._attributes)])
        cells = pl.exclude(LINE).fill_null("")
        key = (
            pl.when(~is_missing(pl.col(self._id))).then(pl.col(self._id).str.strip_chars())
            if self._id
            else pl.lit(None, pl.String)
        )
        attributes = (
            pl.concat_str(cells, separator=SEPARATOR) if self._attributes else pl.repeat("", pl.len())
        )
        texts = kept.lazy().select(key=key, attributes=attributes)
        return self._spool.keep(texts, int(kept.estimated_size()) + BYTES_PER_CELL * kept.height * kept.width)

    def _reject_strays(self, events: pl.DataFrame, strays: pl.Series) -> pl.DataFrame:
        """Strays show only once the whole table is read, so their rows are fetched again."""
        far = events.filter(strays)
        reason = pl.format(f"({{}}, {{}}) is over {FAR_KM:,} km from the other events", "lon", "lat")
        reasons = dict(far.select("line", reason).iter_rows())
        for chunk in self._table.chunks():
            self._rejected.append(
                self._table.reject(chunk.rows, chunk.rows[LINE].replace_strict(reasons, default=None))
            )
            if (chunk.rows[LINE] >= max(reasons)).any():
                break
        start = 0
        for index, piece in enumerate(self._events):
            self._texts[index] = self._texts[index].filter(~strays.slice(start, piece.height))
            start += piece.height
        line = min(reasons)
        feedback.note(
            f"{self._table.name}, line {line}: {reasons[line]}, so it is not placed."
            + (f" Nor are {len(reasons) - 1:,} more such rows." if len(reasons) > 1 else "")
        )
        return events.filter(~strays)


def _read_ahead(chunks: Iterator[Chunk], background: Executor) -> Iterator[Chunk]:
    """Parse the next chunk while this one is typed."""
    chunk = next(chunks, None)
    while chunk is not None:
        coming = background.submit(next, chunks, None)
        yield chunk
        chunk = coming.result()
