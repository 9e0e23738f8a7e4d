"""Where an analysis without a grid takes place: its metric CRS, and its areas if it has any."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.errors import UnsupportedError
from hotspotdb.methods.arrays import distinct
from hotspotdb.methods.places.membership import points_in_areas
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.layers import find_study_area, has_crs
from hotspotdb.workflows.study.events import Events, read_events
from hotspotdb.workflows.study.selection import Selection

Shapes = NDArray[np.object_]
EVENTS_SAMPLED = 20_000
# Room for the events beyond the middle 98%, without the strays that no one CRS could hold.
MARGIN_DEGREES = 2.0


class Bounds(NamedTuple):
    """In degrees. All are None if nothing is there."""

    west: float
    south: float
    east: float
    north: float


@dataclass(frozen=True)
class Ground:
    """A metric CRS, the box in which it may be used, and the layer of areas if one was given."""

    database: Database
    srid: int
    bounds: Bounds
    layer: Item | None

    @property
    def inputs(self) -> list[Item]:
        """What a run on this ground is made from, besides its events."""
        return [self.layer] if self.layer else []

    @property
    def layer_id(self) -> int | None:
        return self.layer.id if self.layer else None

    def events(self, selection: Selection, *, with_ends: bool = False) -> Events:
        """The selected events that have a location here, in metres, as `read_events` gives them."""
        extent = self.bounds._asdict()
        return self.within(read_events(selection, self.srid, extent, with_ends=with_ends))

    def within(self, events: Events) -> Events:
        """Those of some events, in this CRS, that have a location here."""
        events = events.placed()
        if self.layer is None:
            return events
        members = points_in_areas(events.x, events.y, self._areas)
        return events.where(distinct(*members))

    def for_storing(self, shapes: Shapes) -> list[str]:
        """Shapes in metres, as the text that a `geom` column takes."""
        in_degrees = shapely.transform(
            shapes, lambda xy: arrays.to_degrees(self.database, xy, self.srid)
        )
        with_srid = shapely.set_srid(in_degrees, 4326)
        return list(shapely.to_wkb(with_srid, hex=True, include_srid=True))

    @cached_property
    def _areas(self) -> list[shapely.Geometry]:
        statement = query("study/area_shapes")
        rows = self.database.rows(statement, layer_id=self.layer_id, srid=self.srid)
        return [shapely.from_wkb(row.shape) for row in rows]


def find_ground(selection: Selection, areas: str | None) -> Ground:
    """The ground of the named layer of areas, or else of the selected events."""
    database = selection.database
    if areas is not None:
        layer, srid = find_study_area(database, areas, None)
        bounds = Bounds(*database.row(query("layers/bounds"), layer_id=layer.id))
        return Ground(database, srid, bounds, layer)
    from hotspotdb.methods.places.metric_crs import choose_crs

    one_in = sum(source.events for source in selection.sources) // EVENTS_SAMPLED + 1
    statement = query("study/middle_of_events")
    middle = database.record(Bounds, statement, one_in=one_in, **selection.sql_parameters)
    if None in middle:
        middle = database.record(Bounds, statement, one_in=1, **selection.sql_parameters)
    if None in middle:
        raise UnsupportedError(
            f"None of the selected events of the {selection.dataset} has a location. "
            "Widen the filters."
        )
    chosen = choose_crs(middle, lambda code: has_crs(database, code))
    if chosen is None:
        raise UnsupportedError(
            "The events lie too far apart for one map. Choose a region with --areas."
        )
    margins = MARGIN_DEGREES * np.array([-1, -1, 1, 1])
    return Ground(database, chosen, Bounds(*(middle + margins).tolist()), None)
