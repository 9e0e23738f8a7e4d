"""What the runs on a grid share: starting one, storing its map, and asking SQL for neighbours."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotspotdb.db import arrays, blocks
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import step
from hotspotdb.methods.arrays import Flags, Integers, distinct
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.study.runs import start_run


def start_map(
    grid: Grid, kind: str, subject: str, inputs: Iterable[Item], name: str | None, replace: bool
) -> Item:
    """Start a run on a grid. The arguments are those of `start_run`, and the grid is an input."""
    return start_run(
        grid.database,
        kind,
        subject,
        [grid.item, *inputs],
        name=name,
        replace=replace,
        srid=grid.srid,
        grid_id=grid.item.id,
    )


def store_map(grid: Grid, run: Item, columns: Mapping[str, NDArray[Any]]) -> dict[str, int]:
    """Store columns of `map_cells` for every cell, and return the start of the run's summary."""
    cell_ids = grid.ids(np.arange(grid.cells, dtype=np.int32))
    with step("Storing the map"):
        blocks.store(grid.database, "map_cells", run.id, {"cell_id": cell_ids, **columns})
    summary = {"cells": grid.cells, "hot_cells": int(columns["is_hot"].sum())}
    if grid.shape == "street":
        lengths = grid.layout.sizes * grid.cell_size
        summary["length_m"] = round(lengths.sum())
        summary["hot_length_m"] = round(lengths[columns["is_hot"]].sum())
    return summary


class Adjacency:
    """Finds, in SQL, the potential cells that touch given cells.

    Args:
        grid: The grid.
        potential: Whether each cell may be found.
        neighbours: 8, or 4 to leave out the squares that share only a corner.
    """

    def __init__(self, grid: Grid, potential: Flags, neighbours: int = 8) -> None:
        if neighbours not in (4, 8):
            raise HotspotError(
                f"--neighbours must be 8, or 4 to leave out the corners, not {neighbours}."
            )
        if neighbours == 4 and grid.shape != "square":
            raise HotspotError(
                f"--neighbours 4 leaves out the corners of squares, and the {grid.item} has none. "
                "Leave it out."
            )
        self._grid = grid
        self._with_corners = neighbours == 8
        self._potential_count = int(potential.sum())
        self._potential = arrays.literal(grid.ids(np.flatnonzero(potential)))

    def __call__(self, indexes: Integers) -> Integers:
        """The positions of the potential cells that touch the cells at these positions."""
        given = arrays.literal(self._grid.ids(indexes))
        # Touching is mutual, so the search starts from the smaller side.
        if len(indexes) <= self._potential_count:
            found = self._pairs(given, self._potential)["among"]
        else:
            found = self._pairs(self._potential, given)["cells"]
        return distinct(found - self._grid.first_cell_id)

    def _pairs(self, cells: str, among: str) -> dict[str, Integers]:
        return arrays.read(
            self._grid.database,
            self._grid.query("adjacent_cells"),
            cells=cells,
            among=among,
            grid_id=self._grid.item.id,
            cell_shape=self._grid.shape,
            with_corners=self._with_corners,
        )
