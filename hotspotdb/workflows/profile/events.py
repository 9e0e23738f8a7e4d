"""A profile's events, divided between the place and the rest of the city."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import shapely

from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Flags
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.profile.site import Site
from hotspotdb.workflows.study.as_of import select_up_to_date
from hotspotdb.workflows.study.events import Events, read_events
from hotspotdb.workflows.study.selection import Selection, select
from hotspotdb.workflows.study.sources import sources_of
from hotspotdb.workflows.study.timeline import Calendar


@dataclass(frozen=True)
class Divided:
    """The selected events up to the last day.

    Attributes:
        calendar: Their frames. None if they have no dates.
        events: All of them, with or without a location.
        is_here: Which are the place's.
        is_city: Which it is set against: the other events that have a location in the city.
    """

    selection: Selection
    calendar: Calendar | None
    events: Events
    is_here: Flags
    is_city: Flags


def select_events(
    database: Database,
    dataset: str,
    filters: Mapping[str, Any],
    as_of: str | date | None,
    city: Item | None,
) -> tuple[Selection, Calendar | None]:
    """The events up to the last complete day, and their calendar if they have dates."""
    item = catalog.find(database, "dataset", dataset)
    has_dates = any(source.first_at for source in sources_of(database, item.id))
    if not has_dates and as_of is None:
        return select(database, dataset, filters, needs_dates=False), None
    latest = select_up_to_date(database, dataset, filters, as_of, within=city)
    return latest.selection, latest.calendar


def divide(
    selection: Selection, calendar: Calendar | None, site: Site, city: Item | None
) -> Divided:
    """Read the events. `city` is the layer of areas to keep the rest to, if one was given."""
    ground = site.ground
    events = read_events(selection, ground.srid, ground.bounds._asdict(), with_ends=True)
    is_city = ~np.isnan(events.x)
    if not is_city.any():
        raise HotspotError(
            f"None of the selected events of the {selection.dataset} is at this place or anywhere "
            "near it. Widen the filters, and with --at give the longitude first."
        )
    is_here = _in_outline(events, site.outline)
    if site.addresses:
        statement = query("profile/events_at_addresses")
        addresses = list(site.addresses)
        ids = selection.database.column(statement, addresses=addresses, **selection.sql_parameters)
        is_here = np.isin(events.id, ids) & (is_here | (not site.is_part))
    if city:
        is_city = np.isin(events.id, replace(ground, layer=city).within(events).id)
    return Divided(selection, calendar, events, is_here, is_city & ~is_here)


def _in_outline(events: Events, outline: shapely.Geometry) -> Flags:
    west, south, east, north = outline.bounds
    is_inside = (events.x >= west) & (events.x <= east) & (events.y >= south) & (events.y <= north)
    shapely.prepare(outline)
    is_inside[is_inside] = shapely.intersects_xy(outline, events.x[is_inside], events.y[is_inside])
    return np.asarray(is_inside)
