"""Measures each kind of variable on a grid's cells."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError, unknown_name
from hotspotdb.feedback import note
from hotspotdb.methods.arrays import Floats, Integers, Numbers
from hotspotdb.methods.grid.covering import covered_shares, overlaps
from hotspotdb.methods.grid.excess import Weights
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.study.events import read_points
from hotspotdb.workflows.study.grid_events import read_grid_events
from hotspotdb.workflows.study.selection import Selection
from hotspotdb.workflows.variables.stored import read_cell_values

POLYGON_DIMENSION = 2
DEFINITIONS = {
    "count": "number of places of {layer}",
    "sum": "sum of {field} of {layer}",
    "distance": "metres to the nearest of {layer}",
    "cover": "share covered by {layer}",
}


@dataclass(frozen=True)
class Measure:
    """A value for each cell, and what it means.

    If it adds up weights, `weights` lists them, and for events `events` is each cell's number.
    """

    values: Floats
    definition: str
    weights: Weights | None = None
    events: Numbers | None = None


class _Field(NamedTuple):
    name: str
    total: float | None
    not_a_number: str | None


class _Feature(NamedTuple):
    amount: float
    is_shared: bool
    shape: bytes


def count_events(grid: Grid, selection: Selection) -> Measure:
    """The selected events in each cell, or their weight."""
    weights = None
    counts = None
    if selection.is_weighted or grid.shape == "street":
        events = read_grid_events(grid, selection)
        values = events.totals.astype(float)
        if selection.is_weighted:
            weights = events.weights
            counts = events.counts
    else:
        placed = grid.place_on_lattice(*read_points(selection, grid.srid, grid.extent))
        values = np.bincount(placed.cell, minlength=grid.cells).astype(float)
    if not values.any():
        parameters = grid.sql_parameters | selection.coverage_parameters
        if not grid.database.value(query("study/has_events_near"), **parameters):
            raise _nothing_near(grid, selection.dataset)

    amount = "weight of the events" if selection.is_weighted else "events"
    definition = f"{amount} of {selection.dataset.name}: {selection.label}"
    if selection.has_period:
        definition += f", {selection.first} to {selection.last}"
    return Measure(values, definition, weights, counts)


def measure_layer(grid: Grid, kind: str, layer: Item, field: str | None) -> Measure:
    """A layer's count, sum of `field`, distance or cover in each cell, as `kind` says."""
    database = grid.database
    summed = None if field is None else _numeric_field(database, layer, field)
    parameters = grid.sql_parameters | {"layer_id": layer.id, "field": summed and summed.name}
    dimension = dimension_near(grid, layer)

    if kind == "cover":
        if dimension < POLYGON_DIMENSION:
            raise HotspotError(
                f"--cover needs polygons, and the {layer} has none here. Use --count or --distance."
            )
        values = layer_cover(grid, layer)
    elif kind == "distance":
        values = _distances(grid, parameters)
    elif grid.shape == "street":
        values = _sum_on_streets(grid, parameters)
    else:
        values = _sum_on_lattice(grid, parameters)

    weights = None
    if summed is not None:
        if dimension < POLYGON_DIMENSION:
            weights = _as_weights(grid, parameters)
        note(
            f"The cells hold {values.sum():,.6g} of the layer's {summed.total:,.6g} in all; "
            "any rest is off the grid."
        )
    return Measure(values, DEFINITIONS[kind].format(layer=layer.name, field=field), weights)


def dimension_near(grid: Grid, layer: Item) -> int:
    """The highest dimension of a layer's features near the grid, or an error if it has none."""
    statement = query("variables/dimension_near")
    dimension: int | None = grid.database.value(statement, layer_id=layer.id, **grid.extent)
    if dimension is None:
        raise _nothing_near(grid, layer)
    return dimension


def layer_cover(grid: Grid, layer: Item) -> Floats:
    """The share of each cell that a layer's polygons cover. Overlaps count once."""
    import shapely

    parameters = {"grid_id": grid.item.id, "layer_id": layer.id, "srid": grid.srid}
    shape = grid.database.value(query("variables/cover"), **parameters)
    if grid.shape == "street":
        return read_cell_values(grid, grid.query("cover"), shape=shape, **parameters)
    return covered_shares(grid.lattice, shapely.from_wkb([shape]))


def _sum_on_lattice(grid: Grid, parameters: dict[str, Any]) -> Floats:
    """A polygon shares out its amount by overlap. Anything else adds it at one point."""
    import shapely

    features = grid.database.records(_Feature, grid.query("sum"), **parameters)
    amounts = np.array([feature.amount for feature in features])
    is_shared = np.array([feature.is_shared for feature in features], np.bool_)
    shapes = shapely.from_wkb([feature.shape for feature in features])

    owner, cell, share = overlaps(grid.lattice, shapes[is_shared])
    cell_area = grid.cell_size**2 * grid.lattice.STEP[1]
    per_cell = amounts[is_shared] * cell_area / shapely.area(shapes[is_shared])
    points = shapes[~is_shared]
    placed = grid.place_on_lattice(shapely.get_x(points), shapely.get_y(points))
    parts = np.append(per_cell[owner] * share, amounts[~is_shared][placed.point])
    return _added_up(grid, np.append(cell, placed.cell), parts)


def _added_up(grid: Grid, cells: Integers, amounts: Floats) -> Floats:
    """In a fixed order, so that the last digits do not depend on the order of the features."""
    order = np.argsort(amounts)
    return np.bincount(cells[order], amounts[order], grid.cells).astype(float)


def _sum_on_streets(grid: Grid, parameters: dict[str, Any]) -> Floats:
    """A place inside the boundary counts on the nearest segment, however far back it stands."""
    import shapely

    from hotspotdb.workflows.grids.streets import read_segments

    parts = arrays.read(grid.database, grid.query("sum"), **parameters)
    # In a fixed order, as in `_added_up`.
    order = np.argsort(parts["amount"])
    cell_id, amount, x, y = (parts[name][order] for name in ("cell_id", "amount", "x", "y"))
    is_shared = cell_id > 0
    values = np.bincount(cell_id[is_shared] - grid.first_cell_id, amount[is_shared], grid.cells)

    is_point = ~is_shared & shapely.intersects_xy(grid.boundary, x, y)
    segments = replace(read_segments(grid), max_distance_m=None)
    return values + segments.totals(segments.placed(x[is_point], y[is_point], amount[is_point]))


def _as_weights(grid: Grid, parameters: dict[str, Any]) -> Weights | None:
    """A sum over points is a count with weights, unless an amount is below 0."""
    amounts = arrays.read(grid.database, query("variables/amounts"), **parameters)["amount"]
    if not amounts.any() or amounts.min() < 0:
        return None
    return Weights.of(amounts)


def _distances(grid: Grid, parameters: dict[str, Any]) -> Floats:
    database = grid.database
    database.execute("DROP TABLE IF EXISTS pg_temp.distance_pieces")
    database.execute(query("variables/stage_distance_pieces"), **parameters)
    database.execute("CREATE INDEX ON distance_pieces USING gist (shape); ANALYZE distance_pieces")
    return read_cell_values(grid, grid.query("distance"), cell_shape=grid.shape, **parameters)


def _nothing_near(grid: Grid, source: Item) -> HotspotError:
    return HotspotError(
        f"Nothing in the {source} is near the {grid.item}. "
        "Check with `hotspotdb show` that it and the boundary are of one place."
    )


def _numeric_field(database: Database, layer: Item, name: str) -> _Field:
    """The field, in whatever case the layer spells it."""
    fields = database.records(_Field, query("layers/fields"), layer_id=layer.id)
    exact = {field.name: field for field in fields}
    any_case = {field.name.casefold(): field for field in fields}
    found = exact.get(name) or any_case.get(name.casefold())
    if found is None:
        raise unknown_name(f"field of {layer.name!r}", name, exact, "It has no fields.")
    if found.not_a_number is not None or found.total is None:
        seen = f"holds {found.not_a_number!r}" if found.not_a_number else "is empty"
        raise HotspotError(f"--field needs plain numbers, but {found.name} of the {layer} {seen}.")
    return found
