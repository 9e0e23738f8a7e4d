"""What came and went in one change of a dataset, which limits what must be screened again."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from hotspotdb.db.session import Database
from hotspotdb.readers.event_table import EventTable
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.study.marks import NO_IDS
from hotspotdb.workflows.study.rows import Rows, read_columns, rows_of_sources
from hotspotdb.workflows.study.sources import Source, sources_of


class Changes:
    """The rows that a load, an undo or an unload brought and took away.

    Attributes:
        came: The rows that came, if any did.
        tables: The files that they came from, if those are at hand.
        gone_ids: The ids of the rows that went.
    """

    def __init__(self, database: Database, dataset: Item, events_before: int) -> None:
        self.database = database
        self.dataset = dataset
        self.came: Rows | None = None
        self.tables: Sequence[EventTable] = ()
        self.gone_ids = NO_IDS
        self._events_before = events_before
        self._gone: list[pl.DataFrame] = []

    def add_gone(self, rows: Rows) -> None:
        ids = read_columns(self.database, rows, "staleness/ids")["id"]
        self.gone_ids = np.append(self.gone_ids, ids)
        if not self.is_whole:
            self._gone.append(self._read(rows))

    def add_new(self, rows: Rows | None, tables: Sequence[EventTable]) -> None:
        self.came = rows
        self.tables = tables

    @property
    def is_whole(self) -> bool:
        """Whether none of the dataset's earlier rows is left."""
        return len(self.gone_ids) == self._events_before

    @cached_property
    def sources(self) -> list[Source]:
        return sources_of(self.database, self.dataset.id)

    def not_at_hand(self, sources: Sequence[Source] | None = None) -> Rows:
        """The rows of the dataset's files, or of these, that are not among `tables`."""
        digests = {table.digest for table in self.tables}
        chosen = self.sources if sources is None else sources
        return rows_of_sources([source for source in chosen if source.digest not in digests])

    @cached_property
    def changed(self) -> pl.DataFrame:
        """`x`, `y` and `occurred_at` of the rows that came or went. Gaps are null or NaN.

        It is only for a change that is not whole, and may hold a file's rows that were not kept.
        """
        if self.came is None:
            return pl.concat(self._gone)
        came = [_points_and_times(table) for table in self.tables] or [self._read(self.came)]
        return pl.concat([*self._gone, *came])

    def _read(self, rows: Rows) -> pl.DataFrame:
        columns = pl.DataFrame(dict(read_columns(self.database, rows, "screening/changed_rows")))
        occurred_at = pl.when("is_dated").then("occurred_at")
        return columns.select("x", "y", occurred_at=occurred_at)


def _points_and_times(table: EventTable) -> pl.DataFrame:
    return table.events.select(
        x=pl.col("lon").fill_null(np.nan),
        y=pl.col("lat").fill_null(np.nan),
        occurred_at=pl.col("occurred_at").cast(pl.Datetime("us")),
    )
