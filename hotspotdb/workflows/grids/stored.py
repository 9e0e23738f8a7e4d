"""A grid in the database, and its cells as the methods see them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.grid.cells import Cells, Placement, Shape
from hotspotdb.methods.grid.lattice import LATTICES, Lattice
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item

if TYPE_CHECKING:
    import shapely

Element = TypeVar("Element", bound=np.generic)


class _GridRow(NamedTuple):
    cell_shape: Shape
    cell_size_m: float
    srid: int
    first_cell_id: int
    cells: int


class _Extent(NamedTuple):
    west: float
    south: float
    east: float
    north: float


@dataclass(frozen=True)
class Grid:
    """A stored grid. Cell i of its `layout` has the id `first_cell_id + i`."""

    database: Database
    item: Item
    shape: Shape
    cell_size: float
    srid: int
    first_cell_id: int
    cells: int

    @cached_property
    def layout(self) -> Cells:
        """The cells, for the methods."""
        if self.shape == "street":
            from hotspotdb.workflows.grids.streets import read_segments

            return read_segments(self)
        return self.lattice

    @cached_property
    def lattice(self) -> Lattice:
        """The layout of a grid of squares or hexagons."""
        found = arrays.read(self.database, self.query("positions"), grid_id=self.item.id)
        positions = np.sort(found["position"])  # ids count up row by row
        grid_x = positions.astype(np.int32)
        edge = arrays.read(self.database, self.query("edge_cells"), grid_id=self.item.id)
        inside_share = np.ones(self.cells)
        inside_share[edge["id"] - self.first_cell_id] = edge["inside_share"]
        return LATTICES[self.shape](
            grid_x=grid_x,
            grid_y=((positions - grid_x) >> 32).astype(np.int32),
            inside_share=inside_share,
            cell_size=self.cell_size,
        )

    @cached_property
    def boundary(self) -> "shapely.Geometry":
        """The study area, in the grid's CRS."""
        import shapely

        stored = self.database.value(query("grids/boundary"), grid_id=self.item.id)
        boundary = shapely.from_wkb(stored)
        shapely.prepare(boundary)
        return boundary

    @cached_property
    def extent(self) -> dict[str, float]:
        """The `west`, `south`, `east` and `north` in degrees of a box around the boundary."""
        statement = query("study/extent_in_degrees")
        return self.database.record(_Extent, statement, id=self.item.id)._asdict()

    @property
    def sql_parameters(self) -> dict[str, Any]:
        """What the queries on a grid take: its id, cell size, CRS and extent in degrees."""
        return {
            "grid_id": self.item.id,
            "cell_size": self.cell_size,
            "srid": self.srid,
            **self.extent,
        }

    def query(self, name: str) -> str:
        """The text of a query that depends on the shape of the cells."""
        folder = "streets" if self.shape == "street" else "lattices"
        return query(f"grids/{folder}/{name}")

    def place_on_lattice(self, x: Floats, y: Floats) -> Placement:
        """The cells of the points inside the boundary. Only those in edge cells need that test."""
        import shapely

        placed = self.lattice.place(x, y)
        at_edge = np.flatnonzero(self.lattice.inside_share[placed.cell] < 1)
        points = placed.point[at_edge]
        outside = at_edge[~shapely.intersects_xy(self.boundary, x[points], y[points])]
        return Placement(np.delete(placed.point, outside), np.delete(placed.cell, outside))

    def ids(self, indexes: Integers) -> Integers:
        """The ids of the cells at these positions."""
        return (indexes + self.first_cell_id).astype(np.int32)

    def spread(self, cell_ids: Integers, values: NDArray[Element]) -> NDArray[Element]:
        """The values in the order of the cells, with 0 for the cells that are not named."""
        ordered = np.zeros(self.cells, values.dtype)
        ordered[cell_ids - self.first_cell_id] = values
        return ordered


def find_grid(database: Database, name: str) -> Grid:
    """The grid of this name, or an error that offers the near matches."""
    item = catalog.find(database, "grid", name)
    row = database.select_one(_GridRow, "grids", id=item.id)
    return Grid(database, item, *row)
