"""Reads all that a patrol plan may know: the events up to its last day, and their frames."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from hotspotdb.db.session import Database
from hotspotdb.errors import UnsupportedError
from hotspotdb.feedback import silenced
from hotspotdb.methods.forecast.period import Period, period_after
from hotspotdb.methods.periods.frames import Frames, as_day, undated_frame
from hotspotdb.workflows import catalog
from hotspotdb.workflows.layers import find_layer
from hotspotdb.workflows.patrol.choosing import Chooser
from hotspotdb.workflows.study.as_of import select_up_to_date
from hotspotdb.workflows.study.events import Events
from hotspotdb.workflows.study.grid_events import GridEvents
from hotspotdb.workflows.study.ground import Ground, find_ground
from hotspotdb.workflows.study.selection import Selection, select
from hotspotdb.workflows.study.sources import sources_of
from hotspotdb.workflows.study.timeline import ENOUGH_FRAMES, Calendar, require_frames

FEWEST_EVENTS = 5
ENOUGH_MONTHS = 3


@dataclass(frozen=True)
class Past:
    """The located events before the period that a plan is for.

    Attributes:
        selection: The events to patrol for.
        ground: Where they are.
        calendar: Their frames. None if they have no dates.
        frames: Those up to the last day.
        period: The days after it.
        events: The selected events.
        others: The dataset's other events: other categories, hours and so on.
    """

    selection: Selection
    ground: Ground
    calendar: Calendar | None
    frames: Frames
    period: Period
    events: Events
    others: Events

    @property
    def target(self) -> GridEvents:
        """The selected events as the forecast takes them, with their weights if they have any."""
        return self._unplaced(self.events, self.selection.is_weighted)

    def chooser(self, frames: Frames, period: Period, radius: float) -> Chooser:
        """What chooses the places for this or an earlier period."""
        return Chooser(self.target, self._unplaced(self.others, False), frames, period, radius)

    def _unplaced(self, events: Events, is_weighted: bool) -> GridEvents:
        zeros = np.zeros(len(events), np.int32)
        return GridEvents(
            cell_count=1,
            cell=zeros,
            day=events.day if self.calendar else zeros,
            category_id=events.category_id,
            x=events.x,
            y=events.y,
            weight=events.weight if is_weighted else None,
        )


def read_past(
    database: Database,
    dataset: str,
    filters: Mapping[str, Any],
    areas: str | None,
    frame: str | None,
    as_of: str | date | None,
) -> Past:
    """The arguments are those of `plan_patrol`. Events without dates are one frame."""
    item = catalog.find(database, "dataset", dataset)
    has_dates = any(source.first_at for source in sources_of(database, item.id))
    calendar = None
    if has_dates or frame or as_of:
        within = find_layer(database, areas).item if areas else None
        latest = select_up_to_date(database, dataset, filters, as_of, within=within)
        selection = latest.selection
        calendar = latest.calendar
        last_day = as_day(selection.last)
        frames = calendar.choose_frames(
            frame, "quarter", ENOUGH_FRAMES, enough_months=ENOUGH_MONTHS, before=last_day + 1
        )
        period = period_after(require_frames(frames, 1), last_day)
    else:
        selection = select(database, dataset, filters, needs_dates=False)
        frames = undated_frame()
        period = Period(1, 2)
    ground = find_ground(selection, areas)
    events = ground.events(selection, with_ends=True)
    if len(events) < FEWEST_EVENTS:
        raise UnsupportedError(
            f"Only {len(events)} of the selected events have a location in the study area, which "
            "is too few to choose places from. Widen the filters."
        )
    return Past(
        selection, ground, calendar, frames, period, events, _others(selection, ground, events)
    )


def _others(selection: Selection, ground: Ground, selected: Events) -> Events:
    wanted = selection.filter
    if not (wanted.categories or wanted.hours or wanted.weekdays or wanted.where):
        return selected.where(np.empty(0, np.intp))
    with silenced():
        everything = select(selection.database, selection.dataset.name, {}, needs_dates=False)
    if selection.has_dates:
        everything = everything.between(selection.first, selection.last)
    events = ground.events(everything)
    return events.where(~np.isin(events.id, selected.id))
