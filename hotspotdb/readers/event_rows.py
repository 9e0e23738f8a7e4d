"""Type one table's rows, chunk by chunk, keeping count of every one."""

import polars as pl

from hotspotdb import feedback
from hotspotdb.errors import HotspotError
from hotspotdb.readers.categories import CategoryReader
from hotspotdb.readers.details.columns import KnownDetails, choose_details
from hotspotdb.readers.details.incidents import keys_in
from hotspotdb.readers.event_table import EventTable
from hotspotdb.readers.locations.columns import find_location
from hotspotdb.readers.locations.strays import FAR_KM, find_strays
from hotspotdb.readers.names import tidy
from hotspotdb.readers.options import EventOptions
from hotspotdb.readers.police_uk import BETWEEN_FORCES, force_column
from hotspotdb.readers.sources.files import some_of
from hotspotdb.readers.sources.tables import LINE, SEPARATOR, RawTable
from hotspotdb.readers.spool import Spool
from hotspotdb.readers.times.ends import after_start
from hotspotdb.readers.times.finder import find_time
from hotspotdb.readers.times.local_time import LocalTimes, WrittenTimes
from hotspotdb.readers.times.reader import TimeReader
from hotspotdb.wording import plural

BYTES_PER_CELL = 16
NO_DATES = "none, so only analyses that need no time can use these events (see --time)"


class TableReader:
    """Chooses a table's columns, reads its rows with `read`, and gives them with `finish`.

    Between the two, the times of all the tables of a load are made local together.
    """

    def __init__(
        self, table: RawTable, options: EventOptions, spool: Spool, known: KnownDetails
    ) -> None:
        self.name = table.name
        self._table = table
        self._spool = spool
        self._encoding = options.encoding
        self._force = force_column(table, options)
        self._location = find_location(table, options)
        table.require_rows()
        if not table.has_header:
            feedback.note(f"{table.name} has no header, so its first row is read as an event.")
        self._time = TimeReader(table, find_time(table, options), options.date_order)
        taken = [self._location.x, self._location.y, *self._time.columns.names]
        self._category = CategoryReader(table, options, taken)
        self._id = table.column(options.id, "--id") if options.id else None

        self._first_events = self._locate_and_date(table.first.rows)
        used = {*taken, self._category.column, *table.made_columns}
        unused = [name for name in table.columns if name not in used]
        first_events = self._first_events["lon", "lat", "written"]
        first_events.columns = ["lon", "lat", "occurred_at"]
        self._details = choose_details(
            table, options, known, unused, first_events, self._time.order
        )
        spare = [name for name in unused if name not in self._details.names]
        self._category.note_unused(table, spare)
        kept = {*unused, self._id, self._force, *self._details.names}
        self._attributes = [name for name in table.columns if name in kept]

        self._forces: set[str] = set()
        self._texts: list[pl.LazyFrame] = []
        self._rejected: list[pl.DataFrame] = []
        self._events = pl.DataFrame()

    @property
    def has_dates(self) -> bool:
        return bool(self._time.columns.date)

    def read(self, advance: feedback.Advance) -> WrittenTimes:
        """Read every row, calling `advance` with each share of the table that is done."""
        pieces = []
        for chunk in self._table.chunks():
            self._rejected.append(chunk.rejected)
            pieces.append(self._accept(chunk.rows))
            advance(chunk.share)
        events = pl.concat(pieces)
        strays = find_strays(events)
        if strays is not None:
            self._reject_strays(events.filter(strays))
            events = events.filter(~strays)
        self._rejected = [self._table.rejected_rows(self._rejected, events.height)]
        self._events = events
        self._first_events = self._first_events.clear()
        self._table.release()
        self._category.note_near_duplicates(self.name)
        if self.has_dates:
            self._account_for_undated(events["written"])
        return WrittenTimes(self.name, self._time.columns.describe(), self._time.has_clock, events)

    def finish(self, times: LocalTimes, digest: str) -> EventTable:
        """The table that `read` read, with its times made local."""
        ended_at = times.starts.clear(len(times.starts))
        if times.ends is not None:
            ended_at = pl.select(after_start(pl.lit(times.ends), pl.lit(times.starts))).to_series()
        events = pl.DataFrame(
            {
                "line": self._events["line"],
                "lon": self._events["lon"],
                "lat": self._events["lat"],
                "occurred_at": times.starts,
                "category": self._events["category"],
                "ended_at": ended_at,
                "key": self._events["key"],
                "address": self._events["address"],
            }
        )
        expect_months = bool(self._force)
        precision, has_hour = self._time.precision(times.starts.drop_nulls(), expect_months)
        return EventTable(
            name=self.name,
            digest=digest,
            reading=self._reading(times),
            precision=precision,
            has_hour=has_hour and times.is_settled,
            publisher=BETWEEN_FORCES.join(sorted(self._forces)) or None,
            events=events,
            attribute_names=tuple(self._attributes),
            id_column=self._id,
            address_columns=self._details.address,
            incident_column=self._details.incident,
            rejected=self._rejected[0],
            text_chunks=tuple(self._texts),
        )

    def _reading(self, times: LocalTimes) -> dict[str, str]:
        time = ", ".join(filter(None, [*self._time.describe(), times.description]))
        reading = {
            "location": self._location.describe(),
            "time": time if self.has_dates else NO_DATES,
            **times.entries,
            "category": self._category.describe(),
            **self._details.describe(),
        }
        if self._encoding:
            reading["encoding"] = self._encoding
        return reading

    def _account_for_undated(self, times: pl.Series) -> None:
        undated = f"{self.name}: {times.null_count():,} of {len(times):,} events have no date"
        if times.null_count() > len(times) / 2:
            raise HotspotError(
                f"{undated} in {self._time.columns.describe()}, so nothing is loaded. "
                "Name another column with --time, or give --time none to load them without dates."
            )
        if times.has_nulls():
            feedback.note(f"{undated}. They are kept, but no analysis by time can use them.")
        if self._time.without_clock:
            rows = plural(self._time.without_clock, "row")
            feedback.note(f"{self.name}: {rows} with no time of day, stored at 00:00.")

    def _locate_and_date(self, rows: pl.DataFrame) -> pl.DataFrame:
        """line, lon, lat, written, offset, and the reason to reject a row."""
        lon, lat, place_reason = self._location.read(self._table, rows)
        written, offset, time_reason = self._time.read(rows)
        events = pl.DataFrame([rows[LINE].alias("line"), lon, lat, written, offset])
        if not (place_reason.count() or time_reason.count() or written.has_nulls()):
            return events.with_columns(reason=pl.lit(None, pl.String))
        is_empty = lon.is_null() & written.is_null()
        empty_reason = pl.when(is_empty).then(pl.lit("has no date and no location"))
        return events.with_columns(reason=pl.coalesce(place_reason, time_reason, empty_reason))

    def _accept(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The events among a chunk's rows. Their attributes and the other rows are put aside."""
        is_first = rows is self._table.first.rows
        events = self._first_events if is_first else self._locate_and_date(rows)
        reasons = events["reason"]
        events = events.drop("reason")
        if reasons.count():
            self._rejected.append(self._table.reject(rows, reasons))
            events = events.filter(reasons.is_null())
            rows = rows.filter(reasons.is_null())
        if self._force:
            forces = rows[self._force].drop_nulls().unique()
            self._forces.update(tidy(force) for force in forces if force)
        self._texts.append(self._text_of(rows))

        key_column = self._id or self._details.incident
        keys = keys_in(rows[key_column]) if key_column else pl.lit(None, pl.String)
        events = events.with_columns(self._category.read(rows), key=keys)
        events = events.with_columns(address=self._address_of(rows))
        if self._details.end:
            ends = self._details.end.read(rows, events["written"])
            events = events.with_columns(end_written=ends["written"], end_offset=ends["offset"])
        return events

    def _address_of(self, rows: pl.DataFrame) -> pl.Series | pl.Expr:
        if not self._details.address:
            return pl.lit(None, pl.Categorical)
        address = pl.concat_str(self._details.address, separator=" ", ignore_nulls=True)
        return rows.select(address.cast(pl.Categorical)).to_series()

    def _text_of(self, rows: pl.DataFrame) -> pl.LazyFrame:
        """Joined only when asked for, which is while the database stores the chunk before."""
        kept = pl.DataFrame([rows[name] for name in (LINE, *self._attributes)])
        cells = pl.exclude(LINE).fill_null("") if self._attributes else pl.lit("")
        texts = kept.lazy().select(line=LINE, attributes=pl.concat_str(cells, separator=SEPARATOR))
        size = int(kept.estimated_size()) + BYTES_PER_CELL * kept.height * kept.width
        return self._spool.keep(texts, size)

    def _reject_strays(self, strays: pl.DataFrame) -> None:
        """Strays show only once the whole table is read, so their rows are fetched again."""
        template = f"({{}}, {{}}) is over {FAR_KM:,} km from the other events"
        reasons = dict(strays.select("line", pl.format(template, "lon", "lat")).iter_rows())
        for chunk in self._table.chunks():
            lines = chunk.rows[LINE]
            chunk_reasons = lines.replace_strict(reasons, default=None)
            self._rejected.append(self._table.reject(chunk.rows, chunk_reasons))
            if (lines >= max(reasons)).any():
                break
        is_stray = pl.col("line").is_in(list(reasons))
        self._texts = [texts.filter(~is_stray) for texts in self._texts]
        listed = some_of([f"line {line}, where {reason}" for line, reason in reasons.items()])
        feedback.note(f"{self.name}: not placed, and kept with the rejected rows: {listed}.")
