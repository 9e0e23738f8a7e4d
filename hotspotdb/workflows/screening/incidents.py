"""Finds and stores which of a dataset's rows are one incident."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl

from hotspotdb.db import arrays
from hotspotdb.db.session import query
from hotspotdb.methods.arrays import Integers
from hotspotdb.methods.places.incidents import group_incidents
from hotspotdb.workflows.screening.changes import Changes
from hotspotdb.workflows.study.marks import NO_IDS, read_incidents
from hotspotdb.workflows.study.rows import read_columns, rows_in_partitions, with_ids

# Rows this near in time to a change may join or leave an incident, whose rows reach as far again.
REACH = timedelta(days=2)


def update(changes: Changes) -> None:
    """Group the rows near the change in time afresh, and keep the other incidents as they are."""
    if not _may_repeat(changes):
        _store(changes, NO_IDS, NO_IDS, is_addition=False)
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


def _may_repeat(changes: Changes) -> bool:
    """data.police.uk repeats some ids, but each of its rows is a crime."""
    if not any(source.incident_position and not source.publisher for source in changes.sources):
        return False
    if not (changes.is_whole and changes.tables):
        return True
    numbered = [table for table in changes.tables if table.incident_column]
    if any(table.id_column not in (None, table.incident_column) for table in numbered):
        return True  # the key is then not the incident number
    numbers = pl.concat([table.events["key"] for table in numbered]).drop_nulls()
    return len(_repeated(numbers.hash().to_numpy())) > 0


def _regroup(changes: Changes) -> tuple[Integers, Integers, Integers]:
    """The ids of the rows looked at, of those that share an incident, and of their incidents."""
    database = changes.database
    first, last = _changed_period(changes)
    sources = changes.sources
    if first and last:
        days = (first - 2 * REACH).date(), (last + 2 * REACH).date()
        sources = [source for source in sources if source.overlaps(*days)]
    stored = rows_in_partitions({source.partition_id for source in sources})
    near = read_columns(
        database, stored, "screening/incident_numbers", first=first, last=last, reach=REACH
    )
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
