"""Keeps what is known of a dataset's rows up to date as they come and go.

That is which rows are one incident, which are excluded, and which results are stale. The work
grows with the rows that changed, and not with the results that are stored.
"""

from collections.abc import Sequence

from hotspotdb.db.session import Database
from hotspotdb.feedback import step
from hotspotdb.readers.event_table import EventTable
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.exclusions import marking
from hotspotdb.workflows.screening import default_points, incidents
from hotspotdb.workflows.screening.changes import Changes
from hotspotdb.workflows.staleness import Drift
from hotspotdb.workflows.study import remembered
from hotspotdb.workflows.study.rows import Rows, all_rows


class Screening:
    """Follows one load, undo or unload, inside its transaction.

    Make it before anything changes, call `going` while the rows that go and their categories can
    still be read, and call `finish` when the dataset is in its new state.
    """

    def __init__(self, database: Database, dataset: Item, events_before: int) -> None:
        if events_before:
            ensure_screened(database, dataset)
        remembered.forget(database, dataset.id)
        self._database = database
        self._dataset = dataset
        self._changes = Changes(database, dataset, events_before)
        self._drift = Drift(database, dataset)

    def going(self, rows: Rows) -> None:
        self._changes.add_gone(rows)
        self._drift.going(rows)

    def finish(self, came: Rows | None, tables: Sequence[EventTable] = ()) -> None:
        """`tables` are the files that the rows came from, if at hand. They only save time."""
        if came is None and len(self._changes.gone_ids) == 0:
            return
        with step("Checking incidents and addresses"):
            self._changes.add_new(came, tables)
            incidents.update(self._changes)
            marking.follow(self._database, self._dataset, came, self._changes.gone_ids)
            default_points.update(self._changes)
            self._drift.finish(came)


def ensure_screened(database: Database, dataset: Item) -> None:
    """Screen a dataset that was stored before there were screenings."""
    if database.select_value("dataset_id", "screenings", dataset_id=dataset.id):
        return
    changes = Changes(database, dataset, events_before=0)
    with step("Checking incidents and addresses"):
        changes.add_new(all_rows(dataset.id), ())
        incidents.update(changes)
        default_points.update(changes)
