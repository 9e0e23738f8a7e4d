"""Finds and stores which of a dataset's rows are one incident."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import query
from hotspotdb.methods.arrays import Integers
from hotspotdb.methods.places.incidents import group_incidents
from hotspotdb.readers.details.incidents import keys_in
from hotspotdb.workflows.screening.changes import Changes
from hotspotdb.workflows.study.marks import NO_IDS, read_incidents
from hotspotdb.workflows.study.rows import (
    Rows,
    read_columns,
    rows_in_partitions,
    statement_on,
    with_ids,
)
from hotspotdb.workflows.study.sources import Source

# Rows this near in time to a change may join or leave an incident, whose rows reach as far again.
REACH = timedelta(days=2)


def update(changes: Changes) -> None:
    """Group the rows near the change in time afresh, and keep the other incidents as they are."""
    if not any(map(_is_numbered, changes.sources)):
        _store(changes, NO_IDS, NO_IDS, is_addition=False)
        return
    if _only_adds_lone_rows(changes):
        _store(changes, NO_IDS, NO_IDS, is_addition=not changes.is_whole)
        return
    regrouped, ids, incident_ids = _regroup(changes)
    old_ids, old_incident_ids = read_incidents(changes.database, changes.dataset.id)
    is_due = np.isin(old_ids, np.append(regrouped, changes.gone_ids))
    old_pairs = _pairs(old_ids[is_due], old_incident_ids[is_due])
    is_known = np.isin(_pairs(ids, incident_ids), old_pairs)
    if is_known.sum() == len(old_pairs):
        _store(changes, ids[~is_known], incident_ids[~is_known], is_addition=True)
        return
    ids = np.append(ids, old_ids[~is_due])
    incident_ids = np.append(incident_ids, old_incident_ids[~is_due])
    _store(changes, ids, incident_ids, is_addition=False)


def _pairs(ids: Integers, incident_ids: Integers) -> Integers:
    return ids.astype(np.int64) << 32 | incident_ids


def _store(changes: Changes, ids: Integers, incident_ids: Integers, is_addition: bool) -> None:
    if not is_addition:
        changes.database.delete("screenings", dataset_id=changes.dataset.id)
    changes.database.execute(
        query("screening/add_incidents"),
        dataset_id=changes.dataset.id,
        event_ids=arrays.literal(ids),
        incident_ids=arrays.literal(incident_ids),
    )


def _is_numbered(source: Source) -> bool:
    """data.police.uk repeats some ids, but each of its rows is a crime."""
    return bool(source.incident_position) and not source.publisher


def _only_adds_lone_rows(changes: Changes) -> bool:
    """Whether the files at hand show that no incident gains or loses a row."""
    numbered = [table for table in changes.tables if table.incident_column]
    if not numbered or (len(changes.gone_ids) and not changes.is_whole):
        return False
    if any(table.id_column not in (None, table.incident_column) for table in numbered):
        return False  # the key is then not the incident number
    numbers = pl.concat([table.events["key"] for table in numbered]).drop_nulls().hash()
    if len(_repeated(numbers.to_numpy())):
        return False
    if changes.is_whole:
        return True
    first, last = _changed_period(changes)
    earlier = changes.not_at_hand(_sources_near(changes, first, last))
    found = _numbers_near(changes, earlier, first, last, left_out=["id", "number", "is_near"])
    known = keys_in(pl.Series(found["incident"], dtype=pl.String)).drop_nulls().hash()
    return not numbers.is_in(known.implode()).any()


def _sources_near(changes: Changes, first: datetime | None, last: datetime | None) -> list[Source]:
    if not (first and last):
        return changes.sources
    days = (first - 2 * REACH).date(), (last + 2 * REACH).date()
    return [source for source in changes.sources if source.overlaps(*days)]


def _numbers_near(
    changes: Changes, rows: Rows, first: datetime | None, last: datetime | None, left_out: list[str]
) -> Mapping[str, NDArray[Any]]:
    statement = statement_on(rows, "screening/incident_numbers")
    period = {"first": first, "last": last, "reach": REACH}
    return arrays.read_some(changes.database, statement, left_out, period)


def _regroup(changes: Changes) -> tuple[Integers, Integers, Integers]:
    """The ids of the rows looked at, of those that share an incident, and of their incidents."""
    database = changes.database
    first, last = _changed_period(changes)
    sources = _sources_near(changes, first, last)
    stored = rows_in_partitions({source.partition_id for source in sources})
    near = _numbers_near(changes, stored, first, last, left_out=["incident"])
    regrouped = near["id"][near["is_near"]]
    repeated = near["id"][_repeated(near["number"])]
    if len(repeated) == 0:
        return regrouped, NO_IDS, NO_IDS
    rows = read_columns(database, with_ids(stored, repeated), "screening/numbered_rows")
    occurred_at = np.where(rows["is_dated"], rows["occurred_at"], np.datetime64("NaT"))
    incident = group_incidents(rows["number"], occurred_at, rows["x"], rows["y"])
    lowest_id = rows["id"].copy()
    np.minimum.at(lowest_id, incident, rows["id"])
    is_shared = np.bincount(incident)[incident] > 1
    kept = is_shared & np.isin(rows["id"], regrouped)
    return regrouped, rows["id"][kept], lowest_id[incident][kept]


def _changed_period(changes: Changes) -> tuple[datetime | None, datetime | None]:
    """The first and last time that changed. None for both is all times."""
    if changes.is_whole:
        return None, None
    times = changes.changed["occurred_at"]
    first = times.min()
    last = times.max()
    if isinstance(first, datetime) and isinstance(last, datetime) and not times.has_nulls():
        return first, last
    return None, None


def _repeated(numbers: Integers) -> Integers:
    """The positions of the numbers that occur more than once."""
    in_order = np.sort(numbers)
    repeats = in_order[1:][in_order[1:] == in_order[:-1]]
    if len(repeats) == 0:
        return NO_IDS
    return pl.Series(numbers).is_in(pl.Series(repeats).implode()).arg_true().to_numpy()
