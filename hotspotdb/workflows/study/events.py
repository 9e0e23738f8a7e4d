"""A selection's events as arrays, with their addresses and incident numbers on demand."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Flags, Floats, Integers
from hotspotdb.methods.places.repeat_points import distinct_points
from hotspotdb.workflows.study.marks import bitmap_parameter
from hotspotdb.workflows.study.selection import Selection, read_arrays

Extent = Mapping[str, float]

DEGREES = 4326
WHOLE_WORLD = {"west": -180.0, "south": -90.0, "east": 180.0, "north": 90.0}
# What the query gives for a missing time, since an array cannot carry NULL.
NO_TIME = np.datetime64("0001-01-01", "us")


@dataclass(frozen=True)
class Events:
    """One entry for each counted event, in order of id."""

    id: Integers  # of hotspot.events
    category_id: Integers
    occurred_at: NDArray[np.datetime64]  # NaT without a date
    ended_at: NDArray[np.datetime64]  # NaT without an end, or unless ends were asked for
    is_located: Flags
    x: Floats  # NaN without a location, or outside the extent that was asked for
    y: Floats
    weight: Floats  # 1 unless the selection is weighted

    def __len__(self) -> int:
        return len(self.id)

    @cached_property
    def day(self) -> Integers:
        """Days since 1970. An event without a date has the lowest integer."""
        return self.occurred_at.astype("datetime64[D]").view(np.int64)

    def where(self, chosen: Flags | Integers) -> Self:
        """The events that a mask or an array of positions picks."""
        columns = [getattr(self, column.name) for column in fields(self)]
        return type(self)(*(column[chosen] for column in columns))

    def placed(self) -> Self:
        """The events that have coordinates."""
        return self.where(~np.isnan(self.x))


def read_events(
    selection: Selection,
    srid: int = DEGREES,
    extent: Extent = WHOLE_WORLD,
    *,
    with_ends: bool = False,
) -> Events:
    """Read all the selected events, with or without a location.

    Args:
        selection: The events.
        srid: The EPSG code of the coordinates to give.
        extent: `west`, `south`, `east` and `north` in degrees. Events outside get no coordinates.
            Give it with a metric CRS, since reprojecting a point far outside its zone may fail.
        with_ends: Whether to read `ended_at`. Otherwise no event has one.
    """
    is_wanted = {"weight": selection.is_weighted, "ended_at": with_ends}
    left_out = [name for name in is_wanted if not is_wanted[name]]
    found = read_arrays(selection, query("study/events"), left_out)
    order = np.argsort(found["id_and_category"], kind="stable")
    columns = {name: found.pop(name)[order] for name in list(found)}
    x, y = _in_crs(selection.database, columns["x"], columns["y"], srid, extent)
    ended_at = columns.get("ended_at", np.full(len(order), NO_TIME))
    return Events(
        id=(columns["id_and_category"] >> 32).astype(np.int32),
        category_id=columns["id_and_category"].astype(np.int32),
        occurred_at=_with_gaps(columns["occurred_at"]),
        ended_at=_with_gaps(ended_at),
        is_located=~np.isnan(columns["x"]),
        x=x,
        y=y,
        weight=columns.get("weight", np.ones(len(order))),
    )


def read_points(
    selection: Selection, srid: int = DEGREES, extent: Extent = WHOLE_WORLD
) -> tuple[Floats, Floats]:
    """Only the x and y, of the events that `read_events` gives coordinates. It is quicker."""
    found = read_arrays(selection, query("study/event_points"))
    x, y = _in_crs(selection.database, found["x"], found["y"], srid, extent)
    is_placed = ~np.isnan(x)
    return x[is_placed], y[is_placed]


def _with_gaps(times: NDArray[np.datetime64]) -> NDArray[np.datetime64]:
    times[times == NO_TIME] = np.datetime64("NaT")
    return times


def _in_crs(
    database: Database, longitude: Floats, latitude: Floats, srid: int, extent: Extent
) -> tuple[Floats, Floats]:
    """Points in degrees as x and y, or as NaN outside the extent. Each is reprojected only once."""
    is_inside = (longitude >= extent["west"]) & (longitude <= extent["east"])
    is_inside &= (latitude >= extent["south"]) & (latitude <= extent["north"])
    if srid == DEGREES:
        return np.where(is_inside, longitude, np.nan), np.where(is_inside, latitude, np.nan)
    points, point_of_event = distinct_points(longitude[is_inside], latitude[is_inside])
    moved = arrays.reprojected(database, points, DEGREES, srid)
    x, y = np.full((2, len(longitude)), np.nan)
    x[is_inside] = moved[:, 0][point_of_event]
    y[is_inside] = moved[:, 1][point_of_event]
    return x, y


def read_texts(
    selection: Selection, column: Literal["address", "incident"], ids: Integers
) -> list[str | None]:
    """The address or incident number of each of these selected events. None where it has none."""
    wanted = ids.tolist()
    rows = selection.database.rows(
        query("study/event_texts"),
        wanted=bitmap_parameter(ids),
        column=column,
        **selection.sql_parameters,
    )
    texts = dict(rows)
    return [texts.get(event_id) for event_id in wanted]


def events_by_category(selection: Selection, events: Events, pool: bool) -> dict[str, Events]:
    """The events of each category that has any, by name. With `pool`, all as one."""
    if pool:
        return {selection.label: events}
    order = np.argsort(events.category_id, kind="stable")
    category_ids, starts = np.unique(events.category_id[order], return_index=True)
    members = dict(zip(category_ids.tolist(), np.split(order, starts[1:]), strict=False))
    return {
        name: events.where(members[category_id])
        for category_id, name in selection.categories.items()
        if category_id in members
    }
