"""Finds the patches of a grid map, names them and stores them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely

from hotspotdb.db import arrays
from hotspotdb.db.session import query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import silenced, step
from hotspotdb.methods.arrays import Flags, Floats, Integers, Numbers
from hotspotdb.methods.grid.patches import find_patches
from hotspotdb.methods.places.addresses import FEWEST_EVENTS_NAMED
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.study.filters import filters_among
from hotspotdb.workflows.study.place_names import PlaceNamer, addresses_within
from hotspotdb.workflows.study.selection import Selection, select
from hotspotdb.workflows.variables import Variable, target_columns

PATCHES_KEPT = 20
# The busiest patches are sought among those of this many of the highest peaks.
PEAKS_TRIED = 500
# A street's cell is a narrow strip, and its events stand back from it.
KERB_TO_DOOR_M = 25


@dataclass(frozen=True)
class MapAmounts:
    """What decides a map's patches. Each array has a value for every cell.

    Attributes:
        is_hot: The cells that can be in a patch.
        value: What a patch adds up, and is ranked by.
        measure: A word for that value, such as "events" or "expected events".
        events: The number of events, if the map has that. A patch of under five is left out.
        height: What makes a cell a peak. By default, `value`.
        is_new: Says whether a patch's cells are a new cluster. Those patches come first.
        adds_up: If false, as for a distance, a patch has the value of its peak.
    """

    is_hot: Flags
    value: Numbers
    measure: str = "events"
    events: Numbers | None = None
    height: Numbers | None = None
    is_new: Callable[[Integers], bool] | None = None
    adds_up: bool = True


@dataclass(frozen=True)
class NamedPatch:
    """A row of the table `patches`, which the view of that name explains."""

    rank: int
    name: str
    area: str | None
    cells: int
    events: int | None
    measure: str
    value: float
    is_new: bool
    longitude: float
    latitude: float
    peak_cell_id: int
    geom: str  # as hexadecimal EWKB


@dataclass(frozen=True)
class _Candidate:
    peak: int
    centre: tuple[float, float]
    cells: Integers
    events: int | None
    value: float
    is_new: bool


@dataclass(frozen=True)
class _Outline:
    geom: str
    shape: bytes


def store_patches(grid: Grid, run: Item, amounts: MapAmounts, selection: Selection | None) -> None:
    """Store a map's busiest patches, named by the addresses of the selection's events."""
    with step("Naming the patches"):
        patches = named_patches(grid, amounts, selection)
    grid.database.insert_records("patches", patches, run_id=run.id)


def store_variable_patches(
    grid: Grid, run: Item, variable: Variable, values: Floats, is_hot: Flags
) -> None:
    """Store the busiest patches of a map of one variable."""
    if variable.kind != "events":
        adds_up = variable.kind in ("count", "sum")
        store_patches(grid, run, MapAmounts(is_hot, values, variable.name, adds_up=adds_up), None)
        return
    amounts = MapAmounts(is_hot, values, events=values)
    if variable.weights is not None:
        events = target_columns(grid, variable, values)["events"]
        amounts = MapAmounts(is_hot, values, "weight", events)
    store_patches(grid, run, amounts, _selection_of(grid, variable))


def named_patches(grid: Grid, amounts: MapAmounts, selection: Selection | None) -> list[NamedPatch]:
    """A map's busiest patches, in order. The arguments are those of `store_patches`."""
    database = grid.database
    candidates = _candidates(grid, amounts)
    if not candidates:
        return []
    outlines = _outlines(grid, candidates)
    shapes = shapely.from_wkb([outline.shape for outline in outlines])
    if grid.shape == "street":
        shapes = shapely.buffer(shapes, KERB_TO_DOOR_M)

    addresses = None
    if selection is not None:
        events = [candidate.events or 0 for candidate in candidates]
        addresses = addresses_within(selection, grid.srid, shapes, events)
    centres = np.array([candidate.centre for candidate in candidates])
    namer = PlaceNamer(database, grid.srid, shapes, centres, areas=_boundary_layer(grid))
    places = namer.names(range(len(candidates)), addresses)

    patches: list[NamedPatch] = []
    for candidate, place, outline in zip(candidates, places, outlines, strict=True):
        patch = NamedPatch(
            rank=len(patches) + 1,
            name=place.name,
            area=place.area,
            cells=len(candidate.cells),
            events=candidate.events,
            measure=amounts.measure,
            value=candidate.value,
            is_new=candidate.is_new,
            longitude=place.longitude,
            latitude=place.latitude,
            peak_cell_id=grid.first_cell_id + candidate.peak,
            geom=outline.geom,
        )
        patches.append(patch)
    return patches


def _candidates(grid: Grid, amounts: MapAmounts) -> list[_Candidate]:
    """The patches to keep, in order. Only the hot cells are read, since a grid can be vast."""
    hot = np.flatnonzero(amounts.is_hot)
    found = arrays.read(
        grid.database,
        grid.query("centres"),
        ids=arrays.literal(grid.ids(hot)),
        grid_id=grid.item.id,
        cell_shape=grid.shape,
        cell_size=grid.cell_size,
        srid=grid.srid,
    )
    centres = np.column_stack([found["x"], found["y"]])[np.argsort(found["id"])]
    height = amounts.value if amounts.height is None else amounts.height

    candidates = []
    for patch in find_patches(centres, height[hot], PEAKS_TRIED):
        peak = int(hot[patch.peak])
        cells = hot[patch.cells]
        values = amounts.value[cells]
        events = None
        if amounts.events is not None:
            events = round(float(amounts.events[cells].sum()))
        is_new = amounts.is_new is not None and amounts.is_new(cells)
        value = float(values.sum() if amounts.adds_up else amounts.value[peak])
        if events is None or events >= FEWEST_EVENTS_NAMED:
            x, y = centres[patch.peak].tolist()
            candidates.append(_Candidate(peak, (x, y), cells, events, value, is_new))
    candidates.sort(key=lambda each: (not each.is_new, -each.value))
    return candidates[:PATCHES_KEPT]


def _outlines(grid: Grid, candidates: list[_Candidate]) -> list[_Outline]:
    sizes = [len(candidate.cells) for candidate in candidates]
    cells = np.concatenate([candidate.cells for candidate in candidates])
    return grid.database.records(
        _Outline,
        query("patches/outlines"),
        ids=arrays.literal(grid.ids(cells)),
        patches=arrays.literal(np.repeat(np.arange(len(sizes)), sizes)),
        grid_id=grid.item.id,
        srid=grid.srid,
    )


def _boundary_layer(grid: Grid) -> int | None:
    name = grid.database.select_value("boundary", "grids", id=grid.item.id)
    layer = catalog.lookup(grid.database, "layer", name)
    return layer.id if layer else None


def _selection_of(grid: Grid, variable: Variable) -> Selection | None:
    """The events that a variable counted, or None if its dataset no longer has them."""
    filters = filters_among(variable.arguments)
    try:
        with silenced():
            return select(grid.database, variable.arguments["events"], filters, needs_dates=False)
    except HotspotError:
        return None
