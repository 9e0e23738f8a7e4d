"""What happens when a file repeats events that a dataset already holds. docs/loading.md gives the rules."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, Literal

import numpy as np

from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.methods.frames import as_date, as_day, covered_days
from hotspotdb.readers.events import EventTable
from hotspotdb.workflows.catalog import Item

Overlaps = Literal["stop", "replace-period", "append"]


class Reloader:
    """Compares each new source with the earlier ones, once its rows are stored beside theirs."""

    def __init__(self, database: Database, dataset: Item, overlaps: Overlaps) -> None:
        self.database = database
        self.dataset = dataset
        self.overlaps = overlaps
        self.replaced = 0

    def without_repeats(self, tables: Sequence[EventTable]) -> list[EventTable]:
        """The tables that are new. A known file that is now read another way replaces its old rows."""
        known = {source.digest: source for source in self._sources()}
        fresh: dict[str, EventTable] = {}
        for table in tables:
            source = known.get(table.digest)
            if source and (source.reading != table.reading or self._is_partly_reverted(source)):
                note(f"{table.name} was loaded before as {source.file}. This reading replaces that one.")
                self._delete("delete_source_rows", older=source)
                self._forget_emptied()
                del known[table.digest]
            if table.digest not in known and len(table.events):
                fresh.setdefault(table.digest, table)
        if repeats := [table.name for table in tables if len(table.events) and fresh.get(table.digest) is not table]:
            more = f" and {len(repeats) - 1} more files" if len(repeats) > 1 else ""
            note(f"Already loaded, so skipped: {repeats[0]}{more}.")
        return list(fresh.values())

    def replace_older_rows(self, new_ids: list[int]) -> None:
        sources = self._sources()
        with step("Checking for repeated events"):
            for position, newer in enumerate(sources):
                if newer.id in new_ids:
                    self._settle(newer, sources[:position], new_ids)
        self._forget_emptied()

    def _is_partly_reverted(self, source: Any) -> bool:
        """Loading a file again over the rows that replaced some of its own is a deliberate step back."""
        return source.replaced > 0 and (self.overlaps == "replace-period" or source.publisher is not None)

    def _settle(self, newer: Any, earlier: list[Any], new_ids: list[int]) -> None:
        by_id = [older for older in earlier if newer.id_column in older.attribute_names]
        self._replace_ids(newer, by_id, newer.id_column)
        for older in earlier:
            first, last = _shared_days(older, newer)
            if first > last or newer.id_column in older.attribute_names:
                continue
            if newer.publisher and older.publisher:
                if newer.publisher == older.publisher:
                    self._delete("delete_same_months", older, newer)
            elif self.overlaps != "append" and self._repeats(older, newer, is_same_load=older.id in new_ids):
                self._resolve_overlap(older, newer)

    def _repeats(self, older: Any, newer: Any, is_same_load: bool) -> bool:
        """Files given together may well split one period by district, so only twins count against them."""
        first, last = _shared_days(older, newer)
        spans = _span("older", older) | _span("newer", newer)
        found = self.database.row(query("overlap_evidence"), **spans, since=first, before=last + timedelta(1))
        has_twins = found.twins > 0 or found.same_place_and_time > found.fewest / 2
        return bool(has_twins or (found.is_same_subject and not is_same_load))

    def _resolve_overlap(self, older: Any, newer: Any) -> None:
        if self.overlaps == "replace-period":
            since, before = self._covered_period(newer)
            self._delete("delete_period", older, newer, since=since, before=before)
        elif newer.id_column is None and older.id_column in newer.attribute_names:
            note(f"Matching {newer.file} on {older.id_column}, the --id that {older.file} was loaded with.")
            self._replace_ids(newer, [older], older.id_column)
            self.database.execute(
                "UPDATE hotspot_store.sources SET id_column = %(name)s WHERE id = %(id)s",
                name=older.id_column,
                id=newer.id,
            )
        else:
            first, last = _shared_days(older, newer)
            lacks_id = f"{older.file} has no column {newer.id_column}. " if newer.id_column else ""
            raise HotspotError(
                f"{newer.file} overlaps {older.file} from {first} to {last}, so events could count twice. "
                f"{lacks_id}Nothing was loaded. Add one of these:\n"
                "  --id COLUMN       rows replace the earlier rows that have the same id\n"
                "  --replace-period  the file replaces the earlier rows of its period\n"
                "  --append          the files hold different events, so keep them all"
            )

    def _replace_ids(self, newer: Any, earlier: list[Any], column: str) -> None:
        if not earlier:
            return
        newer_position = newer.attribute_names.index(column) + 1
        self.database.execute(query("collect_ids"), **_span("newer", newer), position=newer_position)
        self.database.execute("ANALYZE new_ids")
        has_blanks = self.database.value("SELECT count(*) FROM new_ids WHERE value = ''")
        for older in earlier:
            position = older.attribute_names.index(column) + 1
            self._delete("delete_same_ids", older, position=position)
            if has_blanks:
                self._delete("delete_without_id", older, newer, position=position, newer_position=newer_position)
        self.database.execute("DROP TABLE new_ids")

    def _covered_period(self, source: Any) -> tuple[date, date]:
        """A few late reports of old events must not make a file replace the years in between."""
        days, events = np.array(self.database.rows(query("source_days"), **_span("newer", source))).T
        calendar = np.arange(days.min(), as_day(source.last_day) + 1)
        covered = calendar[covered_days(calendar, days, events, source.precision)]
        return as_date(covered[0]), as_date(covered[-1] + 1)

    def _delete(self, name: str, older: Any, newer: Any = None, **parameters: Any) -> None:
        spans = _span("older", older) | (_span("newer", newer) if newer else {})
        gone = self.database.row(query(name), **spans, **parameters)
        self.replaced += gone.events
        self.database.execute(query("count_replaced"), id=older.id, events=gone.events, located=gone.located)

    def _forget_emptied(self) -> None:
        if self.replaced:
            for name in ("forget_empty_sources", "forget_empty_segments", "forget_empty_categories"):
                self.database.execute(query(name), dataset_id=self.dataset.id)

    def _sources(self) -> list[Any]:
        return self.database.rows(query("dataset_sources"), dataset_id=self.dataset.id)


def _shared_days(older: Any, newer: Any) -> tuple[date, date]:
    return max(older.first_at, newer.first_at).date(), min(older.last_day, newer.last_day)


def _span(role: str, source: Any) -> dict[str, int]:
    return {
        f"{role}_segment": source.segment_id,
        f"{role}_first": source.first_id,
        f"{role}_last": source.last_id,
    }
