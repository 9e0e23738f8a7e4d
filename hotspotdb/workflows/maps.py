"""What the runs on a grid share: starting one, storing its map, and asking SQL for neighbours."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from hotspotdb.db import arrays, partitions
from hotspotdb.db.session import query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import step
from hotspotdb.methods.lattice import Flags, Integers
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.runs import start_run

COLUMN_TYPES = {
    "is_hot": "bool",
    "score": "float64",
    "value": "float64",
    "p_value": "float64",
    "corrected_p": "float64",
    "pattern_rank": "int32",
    "round": "int16",
    "confidence": "int16",
    "trend_class": "int16",
    "classes": "S",
}


def start_map(grid: Grid, kind: str, subject: str, inputs: Iterable[Item], name: str | None, replace: bool) -> Item:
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


def store_map(grid: Grid, run: Item, columns: Mapping[str, Any]) -> dict[str, int]:
    """Store a value of each column for every cell, and return the start of the run's summary."""
    database, indexes = grid.database, np.arange(grid.cells, dtype=np.int32)
    ids = {"id": indexes + database.reserve_ids("map_cells", grid.cells), "cell_id": grid.ids(indexes)}
    typed = {name: values.astype(COLUMN_TYPES[name], copy=False) for name, values in columns.items()}
    with (
        step("Storing the map"),
        partitions.new_partition(database, "map_cells", run.id, ["id", "cell_id"], ["(cell_id) WHERE is_hot"]) as table,
    ):
        arrays.write(database, table, [ids | typed])
    return {"cells": grid.cells, "hot_cells": int(columns["is_hot"].sum())}


class Adjacency:
    """Finds, in SQL, the potential cells that touch given cells."""

    def __init__(self, grid: Grid, potential: Flags, neighbours: int = 8) -> None:
        if neighbours not in (4, 8):
            raise HotspotError(f"--neighbours must be 8, or 4 to leave out the corners, not {neighbours}.")
        self._grid = grid
        self._parameters = {
            "grid_id": grid.item.id,
            "potential": _array_literal(grid.ids(np.flatnonzero(potential))),
            "with_corners": neighbours == 8,
        }

    def __call__(self, indexes: Integers) -> Integers:
        cells = _array_literal(self._grid.ids(indexes))
        found = arrays.read(self._grid.database, query("adjacent_cells"), cells=cells, **self._parameters)
        return np.sort(found["id"] - self._grid.first_cell_id)


def _array_literal(ids: Integers) -> str:
    """psycopg adapts a list one element at a time, which is ten times slower."""
    return "{" + str(ids.tolist())[1:-1] + "}"
