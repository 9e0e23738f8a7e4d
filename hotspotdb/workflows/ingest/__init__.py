"""Loads files of events into a dataset, so that no row is lost or counted twice."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.readers.events import EventTable, read_events
from hotspotdb.readers.options import EventOptions
from hotspotdb.readers.sources.files import some_of
from hotspotdb.workflows import catalog
from hotspotdb.workflows.ingest import history
from hotspotdb.workflows.ingest.arrivals import Overlaps, sort_arrivals
from hotspotdb.workflows.ingest.elsewhere import note_if_elsewhere
from hotspotdb.workflows.ingest.plan import Departures, Plan, plan_load
from hotspotdb.workflows.ingest.sources import StoredFile, stored_files

REJECTIONS_KEPT = 3


@dataclass(frozen=True)
class FileReading:
    """How one file, sheet or layer was read. Every row is in one of the three counts."""

    file: str
    reading: dict[str, str]
    located: int
    without_location: int
    rejected: int
    first_rejections: list[tuple[int, str]]


@dataclass(frozen=True)
class Ingest:
    """The accounts of a load.

    Attributes:
        files: How each file was read.
        added: The events in the files that were not skipped.
        replaced: The events that gave way to a successor, or to `replace`.
        removed: The events that went without a successor, by category.
        total: The events that the dataset holds afterwards.
        is_dry_run: Whether nothing was written.
    """

    files: list[FileReading]
    added: int
    replaced: int
    removed: dict[str, int]
    total: int
    is_dry_run: bool


def ingest_events(
    database: Database,
    paths: Sequence[Path],
    dataset: str,
    options: EventOptions | None = None,
    *,
    overlaps: Overlaps = "stop",
    replace: bool = False,
    allow_loss: bool = False,
    dry_run: bool = False,
) -> Ingest:
    """Load events in one transaction, which `undo.undo_load` can take back.

    Args:
        database: An open database.
        paths: Files, folders and archives.
        dataset: The name of the dataset to make or add to.
        options: How to read the files, where they cannot tell.
        overlaps: What to do where a file repeats earlier events: "stop", "replace-period" or
            "append". With `options.id`, rows replace those with the same id.
        replace: Whether the files take the place of all that the dataset holds.
        allow_loss: Whether a revision may withdraw more than a few events.
        dry_run: Whether to work out the accounts and write nothing.
    """
    options = options or EventOptions()
    catalog.check_name(dataset)
    _check_flags(options, overlaps)
    stored = stored_files(database, catalog.lookup(database, "dataset", dataset))
    earlier_readings = [] if replace else [file.reading for file in stored if file.events]
    transaction = database.reading if dry_run else database.writing
    with read_events(paths, options, earlier_readings) as tables, transaction():
        # Another command may have changed the dataset while the files were read.
        item = catalog.lookup(database, "dataset", dataset)
        stored = stored_files(database, item)
        with step("Checking for repeated events"):
            plan = _plan(database, tables, stored, overlaps, replace, allow_loss)
        _note_losses(plan, dry_run)
        if plan.new_files and not dry_run:
            if item and plan.departures.events < sum(file.events for file in stored):
                note_if_elsewhere(database, item, [file.table for file in plan.new_files])
            item = item or catalog.create(database, "dataset", dataset)
            names = some_of([file.table.name for file in plan.new_files])
            history.carry_out(database, item, plan, f"loading {names}")
            catalog.note_stale(database, item)
    held = sum(file.events for file in stored)
    total = held + plan.added - plan.replaced - sum(plan.removed.values())
    files = [_summarise(table) for table in tables]
    return Ingest(files, plan.added, plan.replaced, plan.removed, total, dry_run)


def _check_flags(options: EventOptions, overlaps: str) -> None:
    if overlaps not in ("stop", "replace-period", "append"):
        raise HotspotError(f"overlaps must be stop, replace-period or append, not {overlaps!r}.")
    if options.id and overlaps == "append":
        raise HotspotError("--id and --append are two answers to one question. Give only one.")


def _plan(
    database: Database,
    tables: list[EventTable],
    stored: list[StoredFile],
    overlaps: Overlaps,
    replace: bool,
    allow_loss: bool,
) -> Plan:
    tables = [table for table in tables if table.events.height]
    starts_afresh = replace and not _holds_exactly(stored, tables)
    kept = [] if starts_afresh else stored
    arrivals = sort_arrivals(tables, kept, overlaps)
    given = {table.digest for table in tables}
    plan = plan_load(database, kept, arrivals, given, overlaps, allow_loss)
    if not starts_afresh:
        return plan
    everything = Departures(files=[file for file in stored if file.events], forgotten=stored)
    replaced = plan.replaced + everything.events
    return dataclasses.replace(plan, departures=everything, replaced=replaced)


def _holds_exactly(stored: list[StoredFile], tables: list[EventTable]) -> bool:
    held = {file.digest: (file.reading, file.id_column) for file in stored}
    given = {table.digest: (table.reading, table.id_column) for table in tables}
    return held == given and not any(file.replaced for file in stored)


def _note_losses(plan: Plan, dry_run: bool) -> None:
    if plan.lost_by_file:
        losses = some_of([f"{events:,} of {file}" for file, events in plan.lost_by_file])
        note(f"Rows that {'would give' if dry_run else 'give'} way: {losses}.")


def _summarise(table: EventTable) -> FileReading:
    without_location = table.events["lon"].null_count()
    return FileReading(
        file=table.name,
        reading=table.reading,
        located=table.events.height - without_location,
        without_location=without_location,
        rejected=table.rejected.height,
        first_rejections=table.rejected.select("line", "reason").head(REJECTIONS_KEPT).rows(),
    )
