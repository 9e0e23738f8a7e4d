"""Lays squares or hexagons over a grid's boundary, and stores them."""

import math
from collections.abc import Iterator

import numpy as np

from hotspotdb.db import arrays, blocks
from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import step
from hotspotdb.methods.arrays import Floats
from hotspotdb.methods.grid.covering import lattice_over
from hotspotdb.methods.grid.lattice import Lattice
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids.stored import Grid

MOST_CELLS = 20_000_000
CELLS_PER_BATCH = 100_000


def check_size(
    database: Database, boundary: Item, srid: int, lattice: type[Lattice], cell_size: float
) -> None:
    """Refuse a cell size that is out of range, or that gives too many cells over the boundary."""
    if not 1 <= cell_size <= 100_000:
        raise HotspotError(f"--cell-size must be from 1 to 100,000 metres, not {cell_size:g}.")
    width, height = database.row(query("layers/size"), layer_id=boundary.id, srid=srid)
    height /= lattice.STEP[1]
    spanned = math.ceil(width / cell_size) * math.ceil(height / cell_size)
    if spanned > MOST_CELLS:
        enough = math.ceil(1.01 * math.sqrt(width * height / MOST_CELLS))
        raise HotspotError(
            f"The {boundary} spans {spanned:,} cells of {cell_size:g} m, and the limit is "
            f"{MOST_CELLS:,}. Use a --cell-size of at least {enough}."
        )


def store_cells(grid: Grid) -> None:
    """Give a new grid its cells, row by row from the south-west."""
    with step("Laying out the cells"):
        lattice = _lay_out(grid)
    batches = _batches(grid, lattice)
    first_id = blocks.store_batches(grid.database, "cells", grid.item.id, len(lattice), batches)
    grid.database.update("grids", grid.item.id, first_cell_id=first_id, cells=len(lattice))


def _lay_out(grid: Grid) -> Lattice:
    lattice = lattice_over(np.array([grid.boundary]), grid.shape, grid.cell_size)
    if len(lattice) == 0:
        raise HotspotError("The boundary is far smaller than one cell. Use a smaller --cell-size.")
    return lattice


def _batches(grid: Grid, lattice: Lattice) -> Iterator[blocks.Batch]:
    with step("Storing the cells", len(lattice)) as advance:
        for start in range(0, len(lattice), CELLS_PER_BATCH):
            cells = slice(start, start + CELLS_PER_BATCH)
            rings = _rings(grid, lattice, cells)
            yield {
                "grid_x": lattice.grid_x[cells],
                "grid_y": lattice.grid_y[cells],
                "inside_share": lattice.inside_share[cells],
                "geom": arrays.polygons(rings),
            }
            advance(len(rings))


def _rings(grid: Grid, lattice: Lattice, cells: slice) -> Floats:
    """Outlines in degrees. Each corner is reprojected once, so neighbours share it exactly."""
    columns, rows = lattice.corners(cells)
    origin = np.array([columns.min(), rows.min()])
    columns = columns - origin[0]
    rows = rows - origin[1]
    is_corner = np.zeros((rows.max() + 1, columns.max() + 1), np.bool_)
    is_corner[rows, columns] = True
    corners = np.argwhere(is_corner)[:, ::-1] + origin
    in_degrees = arrays.to_degrees(grid.database, corners * lattice.corner_spacing_m, grid.srid)
    numbers = np.cumsum(is_corner, dtype=np.int32).reshape(is_corner.shape) - 1
    return np.asarray(in_degrees[numbers[rows, columns]])
