"""Puts stored events and new files side by side, in the form that `methods.reloading` compares."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import polars as pl

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.readers.details.incidents import keys_in
from hotspotdb.readers.events import EventTable
from hotspotdb.readers.names import position_of
from hotspotdb.readers.police_uk import BETWEEN_FORCES, FORCE, ID
from hotspotdb.readers.sources.tables import SEPARATOR
from hotspotdb.wording import fold
from hotspotdb.workflows.ingest.arrivals import Arrival, attribute_of
from hotspotdb.workflows.ingest.sources import Category, StoredFile

# A correction may move an event out of a file's period, even by a mistyped year.
NUMBERS_REACH = timedelta(days=400)
EVENTS_PER_READ = 500_000
PLACES_PER_DEGREE = 10_000
# Arrays from the database hold no NULL, so these stand in for it.
NO_TIME = datetime(1800, 1, 1)
NO_PLACE = 999.0


@dataclass(frozen=True)
class Period:
    """From `since` up to `before`, which is left out."""

    since: datetime
    before: datetime

    def widened(self, reach: timedelta) -> "Period":
        return Period(self.since - reach, self.before + reach)

    def meets(self, file: StoredFile) -> bool:
        if file.first_at is None or file.last_at is None:
            return False
        return file.first_at < self.before and file.last_at >= self.since

    def covers(self, file: StoredFile) -> bool:
        if file.first_at is None or file.last_at is None:
            return True
        return file.first_at >= self.since and file.last_at < self.before


@dataclass(frozen=True)
class Compared:
    """The events that a load may touch.

    Attributes:
        rows: The stored events, and then those of each new file. Besides the compared columns,
            they have `event_id` (null if new), `line` and `force` (null but for data.police.uk).
        categories: The name of each number in the column `category`.
    """

    rows: pl.DataFrame
    categories: list[str]


def compared_events(
    database: Database, stored: list[StoredFile], arrivals: dict[int, Arrival]
) -> Compared:
    """Read the stored events that the new files could repeat or withdraw, and add the new ones.

    Args:
        database: The database, in a transaction.
        stored: The files whose events the dataset holds.
        arrivals: The new files, each under a number that no stored file has.
    """
    parts = list(_stored_rows(database, stored, list(arrivals.values())))
    parts += [_new_rows(source, arrival.table) for source, arrival in arrivals.items()]
    rows = pl.concat(parts, how="diagonal_relaxed")
    spellings = rows["category"].unique(maintain_order=True).to_list()
    names = {fold(spelling): spelling for spelling in reversed(spellings)}
    numbers = {folded: number for number, folded in enumerate(names)}
    categories = {spelling: numbers[fold(spelling)] for spelling in spellings}
    rows = rows.with_columns(
        row=pl.int_range(pl.len()),
        category=pl.col("category").replace_strict(categories, return_dtype=pl.Int32),
    )
    return Compared(rows, list(names.values()))


def period_of(table: EventTable) -> Period:
    """The whole years or months, or the days, in which a file has events."""
    times = table.events["occurred_at"]
    first = times.min()
    last = times.max()
    if not (isinstance(first, datetime) and isinstance(last, datetime)):
        return Period(NO_TIME, NO_TIME)
    since = datetime(first.year, first.month, first.day)
    if table.precision == "year":
        return Period(since.replace(month=1, day=1), datetime(last.year + 1, 1, 1))
    if table.precision == "month":
        in_next_month = datetime(last.year, last.month, 1) + timedelta(days=31)
        return Period(since.replace(day=1), in_next_month.replace(day=1))
    return Period(since, datetime(last.year, last.month, last.day) + timedelta(days=1))


def reach_of(table: EventTable) -> Period:
    """The period in which the file's events may already be held, under any incident number."""
    period = period_of(table)
    if table.publisher:
        return period
    if table.incident_column or table.id_column:
        return period.widened(NUMBERS_REACH)
    return period.widened(timedelta(days=31))  # events by month are stored on its first day


def key_position(file: StoredFile, id_column: str | None) -> int | None:
    """Where a stored file has its ids, or if no --id is in force its incident numbers."""
    if file.publisher:
        return position_of(ID, file.attribute_names)
    position = position_of(id_column, file.attribute_names) if id_column else None
    if position is None and file.id_column and (id_column or not file.incident_position):
        position = position_of(file.id_column, file.attribute_names)
    return position or file.incident_position


def _stored_rows(
    database: Database, stored: list[StoredFile], arrivals: list[Arrival]
) -> Iterator[pl.DataFrame]:
    tables = [arrival.table for arrival in arrivals]
    reaches = [reach_of(table) for table in tables]
    reach = Period(min(each.since for each in reaches), max(each.before for each in reaches))
    id_column = next((table.id_column for table in tables if table.id_column), None)
    has_undated = any(table.events["occurred_at"].has_nulls() for table in tables)
    read_again = {arrival.earlier_reading.id for arrival in arrivals if arrival.earlier_reading}
    held = [file for file in stored if file.events]

    everything = Period(datetime.min, datetime.max)
    whole = [file for file in held if file.id in read_again]
    others = [file for file in held if file.id not in read_again]
    near = [file for file in others if reach.meets(file) or (has_undated and file.undated)]
    statement = query("ingest/compared_events")
    yield from _read(database, statement, whole, id_column, everything)
    yield from _read(database, statement, near, id_column, reach)

    far = [file for file in others if not reach.covers(file) and not file.publisher]
    if id_column and far:
        keys = pl.concat([table.events["key"] for table in tables]).drop_nulls()
        by_id = query("ingest/compared_by_id").format(events=statement)
        yield from _read(
            database,
            by_id,
            far,
            id_column,
            everything,
            near_since=reach.since,
            near_before=reach.before,
            keys=keys.str.join(SEPARATOR).item(),
        )


def _read(
    database: Database,
    statement: str,
    files: list[StoredFile],
    id_column: str | None,
    period: Period,
    **more: Any,
) -> Iterator[pl.DataFrame]:
    if not files:
        return
    parameters = {
        "partitions": list({file.partition_id for file in files}),
        "sources": [file.id for file in files],
        "key_positions": [key_position(file, id_column) for file in files],
        "force_positions": [_force_position(file) for file in files],
        "since": period.since,
        "before": period.before,
        "no_time": NO_TIME,
        "no_place": NO_PLACE,
    }
    categories = {each.id: each.name for each in database.select(Category, "categories")}
    forces = {file.id: _only_force(file.publisher) for file in files}
    mixes_forces = any(map(_force_position, files))
    left_out = [] if mixes_forces else ["force"]
    for first_id, last_id in _id_ranges(files):
        ids = {"first_id": first_id, "last_id": last_id}
        found = arrays.read_some(database, statement, left_out, parameters | ids | more)
        keys = pl.Series(found.pop("key"), dtype=pl.String)
        written_forces = keys.clear(len(keys))
        if mixes_forces:
            written_forces = pl.Series(found.pop("force"), dtype=pl.String)
        only_force = pl.col("source").replace_strict(forces, return_dtype=pl.String)
        rows = pl.DataFrame(found).with_columns(
            category=pl.col("category").replace_strict(categories, return_dtype=pl.String),
            occurred_at=pl.col("occurred_at").replace(NO_TIME, None),
            lon=pl.col("lon").replace(NO_PLACE, None),
            key=keys_in(keys),
            force=pl.coalesce(only_force, keys_in(written_forces)),
        )
        yield _comparable(rows)


def _id_ranges(files: list[StoredFile]) -> Iterator[tuple[int, int]]:
    """Ranges of ids that each hold few enough events for one result."""
    first_id = min(file.first_id for file in files)
    events = 0
    for file in sorted(files, key=lambda file: file.first_id):
        for start in range(file.first_id, file.last_id + 1, EVENTS_PER_READ):
            block = min(file.events, EVENTS_PER_READ)
            if events and events + block > EVENTS_PER_READ:
                yield first_id, start - 1
                first_id = start
                events = 0
            events += block
    yield first_id, max(file.last_id for file in files)


def _new_rows(source: int, table: EventTable) -> pl.DataFrame:
    force: pl.Expr | pl.Series = pl.lit(_only_force(table.publisher), pl.String)
    position = position_of(FORCE, table.attribute_names)
    if table.publisher and position and not _only_force(table.publisher):
        force = pl.select(keys_in(attribute_of(table, position))).to_series()
    rows = table.events.with_columns(
        source=pl.lit(source), event_id=pl.lit(None, pl.Int32), force=force
    )
    return _comparable(rows)


def _comparable(rows: pl.DataFrame) -> pl.DataFrame:
    east = (pl.col("lon") * PLACES_PER_DEGREE).round().cast(pl.Int64)
    north = (pl.col("lat") * PLACES_PER_DEGREE).round().cast(pl.Int64)
    return rows.select(
        "event_id",
        "category",
        source=pl.col("source").cast(pl.Int64),
        line=pl.col("line").cast(pl.Int32),
        at=pl.col("occurred_at").cast(pl.Datetime("us")),
        place=east * 1000 * PLACES_PER_DEGREE + north,
        key=pl.when(pl.col("key").is_not_null()).then(pl.col("key").hash()),
        force=pl.when(pl.col("force").is_not_null()).then(pl.col("force").hash()),
    )


def _only_force(publisher: str | None) -> str | None:
    return publisher if BETWEEN_FORCES not in (publisher or "") else None


def _force_position(file: StoredFile) -> int | None:
    """Only a file that mixes forces needs each row's own."""
    if file.publisher and not _only_force(file.publisher):
        return position_of(FORCE, file.attribute_names)
    return None
