"""Groups a map's hot cells into the patches that a report names."""

import numpy as np

from hotspotdb.db import arrays
from hotspotdb.methods.lattice import Integers
from hotspotdb.report.results import FEWEST_EVENTS_SHOWN, CellMap, Patch
from hotspotdb.workflows.grids import Grid

PATCHES_SHOWN = 10


def busiest_patches(grid: Grid, cells: CellMap) -> list[Patch]:
    """By their total of the target, or for a forecast of the expected events."""
    hot = np.flatnonzero(cells.is_hot)
    if len(hot) == 0:
        return []
    grid_x, grid_y = grid.lattice.grid_x[hot], grid.lattice.grid_y[hot]
    patch, amounts = (
        touching_groups(grid_x, grid_y),
        (cells.shade if cells.run.kind == "forecast" else cells.value)[hot],
    )
    totals, sizes = np.bincount(patch, amounts), np.bincount(patch)
    large = np.flatnonzero(np.bincount(patch, cells.value[hot]) >= FEWEST_EVENTS_SHOWN)
    patches = []
    for number in large[np.argsort(-totals[large], kind="stable")][:PATCHES_SHOWN]:
        peak = np.where(patch == number, amounts, -np.inf).argmax()
        corner = np.array([grid_x[peak], grid_y[peak]])
        # PostGIS gets these as a line, which needs two points.
        centre = np.tile((corner + 0.5) * grid.cell_size, (2, 1))
        position = (*centre[0].tolist(), *arrays.to_degrees(grid.database, centre, grid.srid)[0].tolist())
        patches.append(Patch(int(sizes[number]), float(totals[number]), float(amounts[peak]), *position))
    return patches


def touching_groups(grid_x: Integers, grid_y: Integers) -> Integers:
    """A number for each cell, shared by those that touch at a side or a corner. Cells come row by row.

    >>> touching_groups(np.array([0, 4, 1]), np.array([0, 0, 1])).tolist()
    [0, 1, 0]
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    row_length = int(np.ptp(grid_x)) + 2
    keys = grid_y.astype(np.int64) * row_length + grid_x
    wanted = keys + np.array([[1], [row_length - 1], [row_length], [row_length + 1]])
    found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    exists = keys[found] == wanted
    links = coo_array((np.ones(exists.sum()), (np.nonzero(exists)[1], found[exists])), shape=(len(keys),) * 2)
    groups: Integers = connected_components(links, directed=False)[1]
    return groups
