"""Keeps each exclusion's list of the rows that it covers."""

from collections.abc import Sequence

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Integers, distinct
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.exclusions.records import (
    MANY_ADDRESSES,
    PLACE,
    UNKNOWN_ADDRESS,
    VALUE,
    Exclusion,
    exclusions_of,
)
from hotspotdb.workflows.study.conditions import Columns
from hotspotdb.workflows.study.marks import bitmap_parameter
from hotspotdb.workflows.study.rows import Rows, statement_on

# Each finds the rows of all the exclusions of a reason in one pass.
QUERY_OF_REASON = {
    PLACE: "exclusions/rows_near_places",
    UNKNOWN_ADDRESS: "exclusions/rows_with_addresses",
    MANY_ADDRESSES: "exclusions/rows_on_points",
}


def add(database: Database, dataset: Item, reason: str, **rule: object) -> Exclusion:
    """Store an exclusion that covers no row yet. `rule` are its columns."""
    stored = database.insert("exclusions", dataset_id=dataset.id, reason=reason, **rule)._asdict()
    del stored["dataset_id"], stored["event_ids"], stored["created_at"]
    return Exclusion(**stored, events=0)


def cover(database: Database, dataset: Item, exclusions: Sequence[Exclusion], rows: Rows) -> None:
    """Add to each exclusion those of the rows that it applies to."""
    for reason, name in QUERY_OF_REASON.items():
        ids = [each.id for each in exclusions if each.reason == reason]
        if ids:
            _append(database, statement_on(rows, name), exclusion_ids=ids)
    for exclusion in exclusions:
        if exclusion.reason == VALUE and exclusion.condition:
            applies = Columns(database, dataset.id).matching([exclusion.condition])
            matches = statement_on(rows, "exclusions/rows_with_value", condition=applies.text)
            _append(database, matches, exclusion_id=exclusion.id, **applies.parameters)


def follow(database: Database, dataset: Item, came: Rows | None, gone_ids: Integers) -> None:
    """Bring the dataset's exclusions up to date with the rows that came and went."""
    exclusions = exclusions_of(database, dataset.id)
    if exclusions and len(gone_ids):
        gone = bitmap_parameter(gone_ids)
        database.execute(query("exclusions/remove_rows"), dataset_id=dataset.id, gone=gone)
    if came is not None:
        cover(database, dataset, exclusions, came)


def forget_empty(database: Database, dataset: Item) -> None:
    """Delete the automatic exclusions whose rows have all gone, but for those overruled."""
    database.execute(query("exclusions/forget_empty"), dataset_id=dataset.id)


def set_state(database: Database, exclusions: Sequence[Exclusion], state: str) -> None:
    for exclusion in exclusions:
        if exclusion.state != state:
            database.update("exclusions", exclusion.id, state=state)


def covered_ids(database: Database, exclusions: Sequence[Exclusion]) -> Integers:
    """The ids of the rows that any of these exclusions covers."""
    ids = [each.id for each in exclusions]
    return distinct(arrays.read(database, query("exclusions/covered_ids"), ids=ids)["id"])


def _append(database: Database, matches: str, **parameters: object) -> None:
    database.execute(query("exclusions/append_rows").format(matches=matches), **parameters)
