"""Notices a load of another city into a dataset."""

from collections.abc import Sequence

import polars as pl
from psycopg.types.json import Jsonb

from hotspotdb.db.session import Database, query
from hotspotdb.feedback import note
from hotspotdb.readers.event_table import EventTable
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.study.sources import sources_of

# Over 100 km, up to 60° from the equator.
NEAR_DEGREES = 2


def note_if_elsewhere(database: Database, dataset: Item, tables: Sequence[EventTable]) -> None:
    """Say so if none of the dataset's events is near the middle of those that are to join it."""
    points = pl.concat([table.events["lon", "lat"] for table in tables])
    longitude, latitude = points.median().row(0)
    sources = sources_of(database, dataset.id)
    if longitude is None or all(source.located == source.replaced_located for source in sources):
        return
    is_near = database.value(
        query("study/has_events_near"),
        selection=Jsonb({"partitions": list({source.partition_id for source in sources})}),
        west=longitude - NEAR_DEGREES,
        south=latitude - NEAR_DEGREES,
        east=longitude + NEAR_DEGREES,
        north=latitude + NEAR_DEGREES,
    )
    if not is_near:
        note(
            f"These events are far from all the earlier ones of the {dataset}. If they are "
            "another city's, run `hotspotdb undo`, and load them with a --dataset of their own."
        )
