"""Grids without a database."""

from collections.abc import Callable

import numpy as np

from hotspotdb.methods.lattice import Lattice


def square_lattice(side: int) -> Lattice:
    """Whole cells of 100 m, row by row from the origin."""
    grid_y, grid_x = np.divmod(np.arange(side**2), side)
    return Lattice(grid_x, grid_y, np.ones(side**2), 100.0)


def neighbours_in(grid: Lattice) -> Callable[[np.ndarray], np.ndarray]:
    """What HOT asks the database for: a function from cell indexes to the cells around them."""
    numbers = np.pad(grid.to_raster(np.arange(1, len(grid) + 1)), 1)
    rows, columns = grid.grid_y - grid.origin[1], grid.grid_x - grid.origin[0]

    def neighbours_of(cells: np.ndarray) -> np.ndarray:
        is_near = np.zeros(len(grid) + 1, bool)
        for up, right in np.ndindex(3, 3):
            is_near[numbers[rows[cells] + up, columns[cells] + right]] = True
        return np.flatnonzero(is_near[1:])

    return neighbours_of
