"""Writes the events of new files to the database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl
from psycopg.types.json import Jsonb

from hotspotdb.db import arrays
from hotspotdb.db.session import Database
from hotspotdb.feedback import Advance, step
from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.readers.events import EventTable
from hotspotdb.wording import fold
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.ingest.partitions import EventPartitions
from hotspotdb.workflows.ingest.plan import NewFile
from hotspotdb.workflows.ingest.sources import Category

STRIPS = 32
EVENTS_PER_STRIP = 1000
Batch = dict[str, arrays.Column]


class _RejectedRow(NamedTuple):
    line: int
    reason: str
    content: str | None


def store_files(
    database: Database,
    dataset: Item,
    load_id: int,
    files: Sequence[NewFile],
    categories: dict[str, int],
    room: EventPartitions,
) -> None:
    """Store the files' accounts, their rejected rows and the events that are kept.

    Args:
        database: The database, in a writing transaction.
        dataset: The dataset that they join.
        load_id: The load that brings them.
        files: The files, in order.
        categories: What `category_ids` gives for them.
        room: The dataset's partitions.
    """
    total = sum(int(file.is_kept.sum()) for file in files)
    next_id = database.reserve_ids("events", total)
    with room.room_for(total) as (partition_id, table), step("Storing events", total) as advance:
        batches = []
        for file in files:
            source_id = _store_source(database, dataset, load_id, partition_id, file, next_id)
            batches.append(_batches(file, source_id, next_id, categories, advance))
            next_id += int(file.is_kept.sum())
        arrays.write(database, table, chain.from_iterable(batches), in_background=True)


def category_ids(
    database: Database, dataset: Item, files: Sequence[NewFile], may_rename: bool
) -> dict[str, int]:
    """The id for each spelling in the files. A new category is named by its commonest spelling.

    Args:
        database: The database, in a writing transaction.
        dataset: The dataset that the files join.
        files: The files.
        may_rename: Whether the known categories take the files' spelling too.
    """
    spellings: Counter[str] = Counter()
    for file in files:
        kept = file.table.events["category"].filter(file.is_kept)
        spellings.update(dict(kept.value_counts().rows()))
    names: dict[str, str] = {}
    for spelling in sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling)):
        names.setdefault(fold(spelling), spelling)
    known = database.select(Category, "categories", dataset_id=dataset.id)
    ids = {fold(category.name): category.id for category in known}
    for folded, name in names.items():
        if folded not in ids:
            ids[folded] = database.insert("categories", dataset_id=dataset.id, name=name).id
        elif may_rename:
            database.update("categories", ids[folded], name=name)
    return {spelling: ids[fold(spelling)] for spelling in spellings}


def _store_source(
    database: Database, dataset: Item, load_id: int, partition_id: int, file: NewFile, first_id: int
) -> int:
    table = file.table
    times = table.events["occurred_at"]
    is_located = table.events["lon"].is_not_null().to_numpy()
    kept = int(file.is_kept.sum())
    source = database.insert(
        "sources",
        dataset_id=dataset.id,
        load_id=load_id,
        partition_id=partition_id if kept else None,
        file=table.name,
        digest=table.digest,
        reading=Jsonb(table.reading),
        attribute_names=list(table.attribute_names),
        id_column=table.id_column,
        address_positions=[_position(table, name) for name in table.address_columns],
        incident_position=_position(table, table.incident_column),
        publisher=table.publisher,
        precision=table.precision,
        has_hour=table.has_hour,
        first_id=first_id,
        last_id=first_id + kept - 1,
        first_at=times.min(),
        last_at=times.max(),
        located=int(is_located.sum()),
        without_location=int((~is_located).sum()),
        rejected=table.rejected.height,
        undated=times.filter(file.is_kept).null_count(),
        replaced=table.events.height - kept,
        replaced_located=int((is_located & ~file.is_kept).sum()),
    )
    if kept and table.rejected.height:
        rejected = table.rejected.select("line", "reason", "content").iter_rows()
        database.insert_records(
            "rejected_rows", map(_RejectedRow._make, rejected), source_id=source.id
        )
    return int(source.id)


def _position(table: EventTable, column: str | None) -> int | None:
    return table.attribute_names.index(column) + 1 if column else None


def _batches(
    file: NewFile, source_id: int, next_id: int, categories: dict[str, int], advance: Advance
) -> Iterator[Batch]:
    """The kept rows, a chunk at a time. A column is NULL in all of a batch or in none of it."""
    if not file.is_kept.any():
        return
    done = 0
    for texts in file.table.texts():
        events = file.table.events.slice(done, texts.height)
        is_kept = file.is_kept[done : done + texts.height]
        done += texts.height
        category_ids = events["category"].replace_strict(categories, default=0).to_numpy()
        attributes = texts["attributes"].cast(pl.Binary)
        lines = events["line"].to_numpy()
        lon = events["lon"].to_numpy()
        lat = events["lat"].to_numpy()
        times = {name: events[name].to_numpy() for name in ("occurred_at", "ended_at")}
        gaps = np.isnan(lon) + 2 * np.isnat(times["occurred_at"]) + 4 * np.isnat(times["ended_at"])
        for gap in np.flatnonzero(np.bincount(gaps[is_kept])):
            rows = np.flatnonzero(is_kept & (gaps == gap))
            batch: Batch = {"geom": None}
            if not np.isnan(lon[rows[0]]):
                rows = rows[_by_place(lon[rows], lat[rows])]
                batch["geom"] = arrays.points(lon[rows], lat[rows])
            for name, values in times.items():
                batch[name] = None if np.isnat(values[rows[0]]) else values[rows]
            batch["id"] = np.arange(next_id, next_id + len(rows), dtype=np.int32)
            next_id += len(rows)
            batch["source_id"] = np.full(len(rows), source_id, np.int32)
            batch["line"] = lines[rows].astype(np.int32)
            batch["category_id"] = category_ids[rows]
            batch["attribute_values"] = attributes.gather(rows).to_list()
            yield batch
            advance(len(rows))


def _by_place(lon: Floats, lat: Floats) -> Integers:
    """An order that snakes up and down strips of equally many points, from west to east."""
    strip_count = min(STRIPS, len(lon) // EVENTS_PER_STRIP + 1)
    ordered = []
    for number, strip in enumerate(np.array_split(np.argsort(lon), strip_count)):
        direction = -1 if number % 2 else 1
        ordered.append(strip[np.argsort(direction * lat[strip])])
    return np.concatenate(ordered)
