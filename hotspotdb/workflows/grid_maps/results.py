"""Reads a map on a grid for a report."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import shapely
from psycopg import sql

from hotspotdb.db import arrays
from hotspotdb.db.session import query
from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Flags, Floats
from hotspotdb.methods.grid.cells import Cells
from hotspotdb.report.results import Areas
from hotspotdb.wording import plural
from hotspotdb.workflows.grid_maps.coarsening import coarsened
from hotspotdb.workflows.grid_maps.describe import is_on_streets, is_weighted
from hotspotdb.workflows.grid_maps.shadings import NOT_HOT, Shading, graded_shading, hot_shading
from hotspotdb.workflows.grids import Grid, find_grid
from hotspotdb.workflows.kinds.record import StoredRun
from hotspotdb.workflows.report.areas import read_areas
from hotspotdb.workflows.report.context import ReportContext
from hotspotdb.workflows.report.streets import street_finder


class VariableFacts(NamedTuple):
    """A grid's variable. Distances and shares have no total.

    `source` is the dataset that it counts or the layer that it adds up, or else "".
    """

    name: str
    kind: str
    definition: str
    source: str
    total: float | None

    @property
    def meaning(self) -> str:
        """Its definition, without the names of datasets and columns."""
        if self.kind == "sum":
            return f"{self.name} in each cell, from the map of {self.source}"
        if self.kind == "events":
            return self.definition.replace(f"events of {self.source}:", "recorded events:", 1)
        return self.definition


@dataclass(frozen=True)
class MapGrid:
    """A grid, with the areas that name places on it and its variables by name."""

    stored: Grid
    areas: Areas
    variables: dict[str, VariableFacts]

    @property
    def layout(self) -> Cells:
        """The cells. Every array of a map has a value for each, in this order."""
        return self.stored.layout

    @property
    def boundary(self) -> shapely.Geometry:
        """The study area, in metres."""
        return self.stored.boundary

    def counted(self, cells: int) -> str:
        """Such as "120 cells of 100 m"."""
        if self.layout.shape == "street":
            return plural(cells, "street segment")
        return f"{plural(cells, 'cell')} of {self.layout.cell_size:g} m"

    def to_degrees(self, xy: Floats) -> Floats:
        """Rows of longitude and latitude, from rows of x and y."""
        return arrays.to_degrees(self.stored.database, xy, self.stored.srid)


@dataclass(frozen=True)
class CellMap:
    """One run's cells.

    Attributes:
        run: The run.
        grid: Its grid.
        is_hot: Whether it marks each cell.
        value: The target variable, or the events that the map was made from.
        measure: The column of map_cells that the kind colours its map by.
        events: The number of events in each cell, if the values rest on events.
        shading: How the map is drawn. Only `shaded` sets it.
        is_exact: Whether it may show where single events were.
    """

    run: StoredRun
    grid: MapGrid
    is_hot: Flags
    value: Floats
    measure: Floats
    events: Floats | None
    shading: Shading
    is_exact: bool

    @cached_property
    def target(self) -> VariableFacts | None:
        """The variable that was mapped, if one was and the grid still has it."""
        return self.grid.variables.get(self.run.parameters.get("target", ""))

    @property
    def counts_events(self) -> bool:
        """Whether the values are events, as against weights, people, metres or shares."""
        return self.events is self.value

    def graded(self, adjective: str) -> Shading:
        """The hot cells by their measure, which is the smoothed or the expected events."""
        amount = "weight" if is_weighted(self.run) else "events"
        values = self.measure
        title = f"Hot cells, by {adjective} {amount} per cell"
        if self.run.parameters.get("per"):
            title = f"Hot cells, by {adjective} {amount} per 1,000 {self.run.parameters['per']}"
        elif is_on_streets(self.run):
            layout = self.grid.layout
            values = layout.intensity(values) * 100 / layout.cell_size
            title = f"Hot segments, by {adjective} {amount} per 100 m"
        return graded_shading(values, self.is_hot, title)

    def shaded(self, shading: Shading, support: Floats | None = None) -> Self:
        """The same map in this shading, drawn coarser where a shade rests on too few events.

        Args:
            shading: Each cell's own shade.
            support: The number of events that each shade rests on, if it is not the cell's own.
        """
        if self.events is not None and not self.is_exact:
            support = self.events if support is None else support
            shading = coarsened(shading, self.grid.layout, self.is_hot, self.events, support)
        return replace(self, shading=shading)

    def drawn_hot(self) -> Flags:
        """The cells that a map of hot or not may show as hot."""
        shading = self.shaded(hot_shading(self.is_hot)).shading
        return np.asarray(shading.classes == len(shading.colours) - 1)

    def events_within(self, distance_m: float | None) -> Floats | None:
        """The events in each cell's neighbourhood, which by default is the cells that touch it."""
        if self.events is None:
            return None
        return self.grid.layout.neighbourhoods(distance_m).sum(self.events)


def read_map(report: ReportContext, run: StoredRun, measure: str = "score") -> CellMap:
    """A run's cells, as yet unshaded. `measure` is a column of map_cells."""
    grid = read_grid(report, run)
    statement = sql.SQL(query("report/cells")).format(measure=sql.Identifier(measure))
    columns = arrays.read(report.database, statement.as_string(), run_id=run.id)
    ids = columns.pop("cell_id")
    ordered = {name: grid.stored.spread(ids, values) for name, values in columns.items()}
    return CellMap(
        run=run,
        grid=grid,
        is_hot=ordered["is_hot"],
        value=ordered["value"],
        measure=ordered["measure"],
        events=_events(grid, run, ordered["value"], ordered["events"]),
        shading=Shading(np.zeros(len(ids), int), NOT_HOT),
        is_exact=report.with_events,
    )


def _events(grid: MapGrid, run: StoredRun, values: Floats, events: Floats) -> Floats | None:
    """A map of a weighted target stores the number of events too, since one can outweigh many."""
    if not np.array_equal(values, events):
        return events
    target = grid.variables.get(run.parameters.get("target", ""))
    if target is None or target.kind == "events":
        return values
    return None


def read_grid(report: ReportContext, run: StoredRun) -> MapGrid:
    """The run's grid, which is read once however many of the report's runs are on it."""
    name = run.grid
    assert name is not None
    return report.once(("grid", name), lambda: _read_grid(report, name))


def _read_grid(report: ReportContext, name: str) -> MapGrid:
    database = report.database
    grid = find_grid(database, name)
    variables = database.records(VariableFacts, query("report/variables"), grid_id=grid.item.id)
    by_name = {variable.name: variable for variable in variables}
    return MapGrid(grid, _named_areas(report, grid), by_name)


def _named_areas(report: ReportContext, grid: Grid) -> Areas:
    """Those of --areas, or else of the first layer at hand that divides the grid."""
    if report.areas:
        areas = _areas_over(report, grid, report.areas)
        if not areas.are_several:
            raise HotspotError(
                f"--areas {report.areas} needs two or more areas over the {grid.item}, "
                "to tell apart."
            )
        return areas
    boundary = report.database.select_value("boundary", "grids", id=grid.item.id)
    of_other_runs = [run.parameters.get("areas") for run in report.runs]
    for layer in filter(None, [boundary, *of_other_runs]):
        areas = _areas_over(report, grid, layer)
        if areas.are_several:
            return areas
    return Areas([boundary], np.array([grid.boundary]), street_finder(report, grid.srid))


def _areas_over(report: ReportContext, grid: Grid, layer: str) -> Areas:
    statement = query("report/grid_areas")
    return read_areas(report, grid.srid, statement, grid_id=grid.item.id, layer=layer)
