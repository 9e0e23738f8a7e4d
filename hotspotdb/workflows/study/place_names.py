"""Names any list of places, by the addresses of their events, their streets or their area."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Floats, Integers, distinct
from hotspotdb.methods.places.names import Place, distinct_names
from hotspotdb.methods.streets.directions import REACH_M, StreetDirectory
from hotspotdb.wording import position
from hotspotdb.workflows.streets.stored import read_streets_around
from hotspotdb.workflows.study.events import read_texts
from hotspotdb.workflows.study.selection import Selection

Outlines = NDArray[np.object_]
EventsByAddress = Mapping[str, int]

# A place with more events is named from an even sample of them.
MOST_ADDRESSES_EACH = 1000
# Past this many events in all, the samples of the busiest places are smaller still.
MOST_ADDRESSES_READ = 50_000


@dataclass(frozen=True)
class PlaceName:
    """A place's name, the position of its centre, and its area if there are several."""

    name: str
    longitude: float
    latitude: float
    area: str | None


def name_places(
    database: Database,
    srid: int,
    outlines: Outlines,
    selection: Selection | None = None,
    *,
    areas: int | None = None,
    streets: int | None = None,
) -> list[PlaceName]:
    """A different name for each place. None holds an address that under five events share.

    Args:
        database: Where the events, streets and areas are.
        srid: The EPSG code of the outlines' metric CRS.
        outlines: The places as shapely polygons, the most important first.
        selection: The events whose addresses can name them.
        areas: The id of a layer of areas, for the places that nothing else names.
        streets: The id of a layer of streets. By default, the one with most segments there.
    """
    namer = PlaceNamer(database, srid, outlines, areas=areas, streets=streets)
    addresses = None
    if selection is not None:
        addresses = addresses_within(selection, srid, outlines)
    return namer.names(range(len(outlines)), addresses)


class PlaceNamer:
    """Names several lists of places, reading their streets and areas once.

    The arguments are those of `name_places`, with the outlines of all the lists, and `centres`:
    rows of the x and y that stand for the places. By default those are their centroids.
    A place that has a centre may have None for its outline, to save looking up its streets.
    """

    def __init__(
        self,
        database: Database,
        srid: int,
        outlines: Outlines,
        centres: Floats | None = None,
        *,
        areas: int | None = None,
        streets: int | None = None,
    ) -> None:
        self._database = database
        self._srid = srid
        self._outlines = outlines
        self._centres = shapely.centroid(outlines) if centres is None else shapely.points(centres)
        self._areas_layer = areas
        self._streets_layer = streets

    def names(
        self, members: Sequence[int], addresses: Sequence[EventsByAddress] | None = None
    ) -> list[PlaceName]:
        """Name one list.

        Args:
            members: Its places, as positions among the outlines, the most important first.
            addresses: For each of them, its events at each address.
        """
        if len(members) == 0:
            return []
        places = []
        for member, events in zip(members, addresses or [{}] * len(members), strict=True):
            longitude, latitude = self.degrees[member]
            where = position(latitude, longitude)
            area = self._areas[member]
            places.append(Place(self._outlines[member], self._centres[member], where, area, events))
        named = []
        for member, name in zip(members, distinct_names(places, self._streets), strict=True):
            longitude, latitude = self.degrees[member]
            named.append(PlaceName(name, longitude, latitude, self._areas[member]))
        return named

    @cached_property
    def degrees(self) -> list[list[float]]:
        """The longitude and latitude of each place's centre."""
        xy = shapely.get_coordinates(self._centres)
        degrees: list[list[float]] = arrays.to_degrees(self._database, xy, self._srid).tolist()
        return degrees

    @cached_property
    def _areas(self) -> list[str | None]:
        """The area that holds each centre, or else the nearest. A lone area tells nothing."""
        if len(self._database.select_column("id", "areas", layer_id=self._areas_layer)) < 2:
            return [None] * len(self._centres)
        statement = query("study/area_shapes")
        rows = self._database.records(_Area, statement, layer_id=self._areas_layer, srid=self._srid)
        shapes = shapely.from_wkb([row.shape for row in rows])
        holder = np.full(len(self._centres), -1)
        holding, held = shapely.STRtree(self._centres).query(shapes, predicate="intersects")
        holder[held] = holding
        is_outside = holder < 0
        holder[is_outside] = shapely.STRtree(shapes).nearest(self._centres[is_outside])
        return [rows[area].name for area in holder]

    @cached_property
    def _streets(self) -> StreetDirectory | None:
        # Twice the reach takes in the cross streets at the far ends of nearby segments.
        outlines = self._outlines[~shapely.is_missing(self._outlines)]
        bounds = shapely.bounds(outlines) + 2 * REACH_M * np.array([-1, -1, 1, 1])
        found = read_streets_around(self._database, self._streets_layer, self._srid, bounds)
        if found is None:
            return None
        return StreetDirectory(found.lines, found.names, found.start_junction, found.end_junction)


@dataclass(frozen=True)
class _Area:
    name: str
    shape: bytes


@dataclass(frozen=True)
class _AddressCount:
    place: int
    address: str | None
    events: int


def sampling_strides(events: Sequence[int]) -> list[int]:
    """For places with these numbers of events: read every one, or every second, and so on.

    >>> sampling_strides([30, 900, 2500]), sampling_strides([30] + [900] * 100)[:2]
    ([1, 1, 3], [1, 4])
    """
    sizes = np.array(events, np.int64)
    most_each = MOST_ADDRESSES_EACH
    while most_each > 1 and np.minimum(sizes, most_each).sum() > MOST_ADDRESSES_READ:
        most_each //= 2
    return [max(1, math.ceil(size / most_each)) for size in events]


def addresses_within(
    selection: Selection, srid: int, outlines: Outlines, events: Sequence[int] | None = None
) -> list[Counter[str]]:
    """The selected events at each address inside each outline.

    This tries each event on every outline. For hundreds, `addresses_of` is quicker. If each one's
    number of `events` is given, those of the busy ones are sampled.
    """
    rows = selection.database.records(
        _AddressCount,
        query("study/addresses_within"),
        outlines=shapely.to_wkb(outlines).tolist(),
        strides=sampling_strides(events or [0] * len(outlines)),
        srid=srid,
        **selection.sql_parameters,
    )
    addresses: list[Counter[str]] = [Counter() for _ in outlines]
    for row in rows:
        if row.address:
            addresses[row.place][row.address] = row.events
    return addresses


def addresses_of(selection: Selection, event_ids: Sequence[Integers]) -> list[Counter[str]]:
    """For each group of the selected events, given by their ids, the events at each address."""
    strides = sampling_strides([len(ids) for ids in event_ids])
    samples = [ids[::stride] for ids, stride in zip(event_ids, strides, strict=True)]
    wanted = distinct(np.empty(0, np.intp), *samples)
    texts = read_texts(selection, "address", wanted)
    addresses = []
    for sample in samples:
        found = (texts[each] for each in np.searchsorted(wanted, sample).tolist())
        addresses.append(Counter(address for address in found if address))
    return addresses
