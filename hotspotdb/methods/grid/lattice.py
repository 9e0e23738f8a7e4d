"""Equal cells in rows and columns, which are smoothed and summed as a raster."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.grid import gaussian
from hotspotdb.methods.grid.cells import Cells, Geometries, HeldOut, PlacedPoints, Placement
from hotspotdb.methods.grid.windows import Window

# Lets a distance such as 0.3 reach three cells of 0.1, whatever the rounding.
END_TOLERANCE = 1e-9
# In cell sizes: past a square's diagonal neighbours, and short of a hexagon's second ring.
TOUCHING_DISTANCE = 1.5

Element = TypeVar("Element", bound=np.generic)


@dataclass(frozen=True)
class Lattice(Cells):
    """Cells whose centres are at `(grid_x + CENTRE, grid_y + CENTRE) * STEP * cell_size`.

    Attributes:
        grid_x: Each cell's column.
        grid_y: Its row.
        inside_share: The share of it that lies inside the boundary.
        cell_size: The distance in metres between a cell's opposite sides.
    """

    grid_x: Integers
    grid_y: Integers
    inside_share: Floats
    cell_size: float

    # Each pair is x and y, and lengths are in cell sizes.
    STEP: ClassVar[tuple[float, float]]
    CENTRE: ClassVar[float]
    # Corners lie on a finer lattice, so that neighbours get exactly the same ones.
    CORNERS_PER_STEP: ClassVar[tuple[int, int]]
    RING: ClassVar[Integers]

    @abstractmethod
    def column_and_row(self, x: Floats, y: Floats) -> tuple[Integers, Integers]:
        """The grid_x and grid_y at each point, whether or not the grid has that cell."""

    @property
    def sizes(self) -> Floats:
        return self.inside_share

    @cached_property
    def centres(self) -> Floats:
        x = (self.grid_x + self.CENTRE) * self.STEP[0]
        y = (self.grid_y + self.CENTRE) * self.STEP[1]
        return np.asarray(np.array([x, y]) * self.cell_size)

    @property
    def corner_spacing_m(self) -> Floats:
        """The x and y of one step on the lattice of corners."""
        return np.divide(self.STEP, self.CORNERS_PER_STEP) * float(self.cell_size)

    def corners(self, cells: Integers | slice) -> tuple[Integers, Integers]:
        """The columns and rows, by cell and vertex, of closed rings on the lattice of corners."""
        columns = self.grid_x[cells, None] * self.CORNERS_PER_STEP[0] + self.RING[:, 0]
        rows = self.grid_y[cells, None] * self.CORNERS_PER_STEP[1] + self.RING[:, 1]
        return columns, rows

    def outlines(self, cells: Integers) -> Geometries:
        import shapely

        rings = np.stack(self.corners(cells), axis=-1) * self.corner_spacing_m
        return np.asarray(shapely.polygons(rings))

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The grid_x and grid_y of the raster's first column and row."""
        return int(self.grid_x.min()), int(self.grid_y.min())

    @cached_property
    def raster_shape(self) -> tuple[int, int]:
        """The rows and columns of the smallest raster that holds every cell."""
        rows = int(np.ptp(self.grid_y)) + 1
        columns = int(np.ptp(self.grid_x)) + 1
        return rows, columns

    def to_raster(self, values: NDArray[Element]) -> NDArray[Element]:
        """Lay per-cell values out in rows and columns, with 0 where the grid has no cell."""
        raster = np.zeros(self.raster_shape, dtype=values.dtype)
        raster.reshape(-1)[self._raster_positions] = values
        return raster

    def from_raster(self, raster: NDArray[Element]) -> NDArray[Element]:
        """The per-cell values of a raster."""
        return raster.reshape(-1)[self._raster_positions]

    def locate(self, x: Floats, y: Floats) -> Integers:
        """The index of the cell that holds each point, or -1."""
        return self.cells_at(*self.column_and_row(x, y))

    def place(self, x: Floats, y: Floats) -> Placement:
        cells = self.locate(x, y)
        inside = np.flatnonzero(cells >= 0)
        return Placement(inside, cells[inside])

    def neighbourhoods(
        self, distance_m: float | None = None, *, inverse_distance: bool = False
    ) -> Window:
        reach = TOUCHING_DISTANCE
        if distance_m is not None:
            reach = distance_m / self.cell_size * (1 + END_TOLERANCE)
        if not 1 <= reach < np.inf:
            raise HotspotError(
                f"--distance is {distance_m:g} m, but it must be finite and at least the grid's "
                f"cell size of {self.cell_size:g} m, or no cell has a neighbour."
            )
        distances = self._distances_within(reach)
        if inverse_distance:
            return Window(self, 1 / np.maximum(distances, 1))
        return Window(self, np.isfinite(distances).astype(np.float64))

    def smooth(self, values: Floats, width: float) -> Floats:
        from scipy.ndimage import gaussian_filter

        widths = (width / self.STEP[1], width / self.STEP[0])
        blurred: Floats = gaussian_filter(self.to_raster(values), widths, mode="constant")
        return self.from_raster(blurred) * self.inside_share

    def density(self, points: PlacedPoints, width: float) -> Floats:
        x_axis, y_axis = self._axes
        raster = gaussian.spread(
            rows=points.y / self.cell_size - y_axis.start,
            columns=points.x / self.cell_size - x_axis.start,
            amounts=points.amount,
            area=self.to_raster(self.inside_share),
            axes=(y_axis, x_axis),
            width=width,
        )
        return self.from_raster(raster)

    def cross_validation(self, points: PlacedPoints) -> Callable[[float], HeldOut]:
        amounts = self.to_raster(self.totals(points))
        area = self.to_raster(self.inside_share)
        x_axis, y_axis = self._axes
        return lambda width: gaussian.leave_cells_out(amounts, area, (y_axis, x_axis), width)

    def _is_cell(self, columns: Integers, rows: Integers) -> NDArray[np.bool_]:
        """Whether a cell can stand so many columns and rows from another."""
        return np.ones(np.broadcast_shapes(columns.shape, rows.shape), np.bool_)

    @cached_property
    def _axes(self) -> tuple[gaussian.Axis, gaussian.Axis]:
        """The raster's x and y axes, in cell sizes."""
        axes = []
        for axis, count in enumerate(reversed(self.raster_shape)):
            step = self.STEP[axis]
            margin = np.ptp(self.RING[:, axis]) / self.CORNERS_PER_STEP[axis] * step / 2
            start = (self.origin[axis] + self.CENTRE) * step - margin
            centres = margin + step * np.arange(count)
            axes.append(gaussian.Axis(start, centres[-1] + margin, centres))
        return axes[0], axes[1]

    @cached_property
    def _raster_positions(self) -> Integers:
        rows = self.grid_y.astype(np.intp) - self.origin[1]
        columns = self.grid_x - self.origin[0]
        return rows * self.raster_shape[1] + columns

    def cells_at(self, grid_x: Integers, grid_y: Integers) -> Integers:
        """The index of the cell in each column and row, or -1."""
        columns = grid_x - self.origin[0]
        rows = grid_y - self.origin[1]
        height, width = self.raster_shape
        within = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        numbers = self.to_raster(np.arange(1, len(self) + 1, dtype=np.int32))
        cells = np.full(columns.shape, -1, np.int32)
        cells[within] = numbers[rows[within], columns[within]] - 1
        return cells

    def _distances_within(self, reach: float) -> Floats:
        """A window of distances from its middle cell, in cell sizes. Beyond `reach` is infinite."""
        height, width = self.raster_shape
        most_columns = int(min(reach / self.STEP[0], width - 1))
        most_rows = int(min(reach / self.STEP[1], height - 1))
        columns = np.arange(-most_columns, most_columns + 1)
        rows = np.arange(-most_rows, most_rows + 1)[:, None]
        distances = np.hypot(rows * self.STEP[1], columns * self.STEP[0])
        is_near = (distances <= reach) & self._is_cell(columns, rows)
        return np.where(is_near, distances, np.inf)


class Squares(Lattice):
    """Cell i covers x from `grid_x[i] * cell_size` to one `cell_size` further, and y alike.

    >>> cells = Squares(np.array([7, 8, 8]), np.array([3, 3, 4]), np.ones(3), 100.0)
    >>> cells.to_raster(np.array([1, 2, 3])).tolist()
    [[1, 2], [0, 3]]
    >>> cells.locate(np.array([850.0, 750.0]), np.array([450.0, 450.0])).tolist()
    [2, -1]
    """

    shape = "square"
    STEP = (1.0, 1.0)
    CENTRE = 0.5
    CORNERS_PER_STEP = (1, 1)
    RING = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])

    def column_and_row(self, x: Floats, y: Floats) -> tuple[Integers, Integers]:
        columns = np.floor(x / self.cell_size).astype(np.intp)
        rows = np.floor(y / self.cell_size).astype(np.intp)
        return columns, rows


class Hexagons(Lattice):
    """Hexagons with a corner to the north. Columns are half a cell apart, and a row uses every
    other one: `grid_x + grid_y` is even.

    >>> cells = Hexagons(np.array([0, 2, 1]), np.array([0, 0, 1]), np.ones(3), 100.0)
    >>> cells.centres.round().tolist()
    [[0.0, 100.0, 50.0], [0.0, 0.0, 87.0]]
    >>> cells.locate(np.array([49.0, 51.0, 50.0]), np.array([0.0, 0.0, 40.0])).tolist()
    [0, 1, 2]
    """

    shape = "hexagon"
    STEP = (0.5, 3**0.5 / 2)
    CENTRE = 0.0
    CORNERS_PER_STEP = (1, 3)
    RING = np.array([[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1], [0, -2]])

    def column_and_row(self, x: Floats, y: Floats) -> tuple[Integers, Integers]:
        """The nearer of the nearest centre in an even row and the nearest in an odd one."""
        # The even rows' centres stand at the whole numbers of these, and the others halfway.
        across = x / self.cell_size
        up = y / (self.cell_size * np.sqrt(3))
        is_in_even_row = np.abs(across - np.rint(across)) + 3 * np.abs(up - np.rint(up)) <= 1
        columns = np.where(is_in_even_row, 2 * np.rint(across), 2 * np.floor(across) + 1)
        rows = np.where(is_in_even_row, 2 * np.rint(up), 2 * np.floor(up) + 1)
        return columns.astype(np.intp), rows.astype(np.intp)

    def _is_cell(self, columns: Integers, rows: Integers) -> NDArray[np.bool_]:
        return np.asarray((columns + rows) % 2 == 0)


LATTICES: dict[str, type[Squares | Hexagons]] = {"square": Squares, "hexagon": Hexagons}
