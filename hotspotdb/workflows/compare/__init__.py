"""Agreement between grid maps, and how much of each lies in a land use."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.methods.arrays import Floats
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item, job
from hotspotdb.workflows.grids import Grid, find_grid
from hotspotdb.workflows.study.maps import start_map
from hotspotdb.workflows.study.runs import finish_run
from hotspotdb.workflows.variables.measures import POLYGON_DIMENSION, dimension_near, layer_cover


class _Precision(NamedTuple):
    """A row of `precisions`."""

    map: str
    hot_cells: int
    cells_inside: float | None = None
    cells_outside: float | None = None


@job
def compare_maps(
    database: Database,
    runs: Sequence[str],
    *,
    land_use: str | None = None,
    name: str | None = None,
    replace: bool = False,
) -> Item:
    """Give the shared hot cells and Cohen's kappa of each two maps, and each map's precision.

    Args:
        database: An open database.
        runs: The names of maps on one grid.
        land_use: A layer of polygons, inside and outside which the hot cells are counted.
        name: The run's name. By default it is made from the grid's.
        replace: Replace a run of this name.
    """
    maps = [catalog.find(database, "run", run) for run in dict.fromkeys(runs)]
    if name in runs:
        raise HotspotError(f"--name {name} is one of the maps to compare. Choose another.")
    grid = _shared_grid(database, maps)
    inputs = list(maps)
    layer = catalog.find(database, "layer", land_use) if land_use else None
    if layer:
        if dimension_near(grid, layer) < POLYGON_DIMENSION:
            raise HotspotError(
                f"--land-use needs polygons, and the {layer} has none here. Choose another layer."
            )
        inputs.append(layer)
    run = start_map(grid, "compare", grid.item.name, inputs, name, replace)

    with step("Comparing the maps"):
        map_ids = [each.id for each in maps]
        database.execute(query("compare/store_comparisons"), run_id=run.id, map_ids=map_ids)
        cover = layer_cover(grid, layer) if layer else None
        precisions = [_precision(grid, each, cover) for each in maps]
        database.insert_records("precisions", precisions, run_id=run.id, land_use=land_use)
    if None in database.select_column("kappa", "comparisons", run_id=run.id):
        note(
            "Kappa is undefined between maps that both have no hot cell, "
            "or are both hot everywhere."
        )
    parameters = {
        "grid": grid.item.name,
        "maps": [each.name for each in maps],
        "land_use": land_use,
    }
    return finish_run(database, run, parameters, {})


def _precision(grid: Grid, run: Item, cover: Floats | None) -> _Precision:
    hot = arrays.read(grid.database, query("compare/hot_cells"), run_id=run.id)["cell_id"]
    if cover is None:
        return _Precision(run.name, len(hot))
    inside = math.fsum(cover[hot - grid.first_cell_id])
    return _Precision(run.name, len(hot), inside, len(hot) - inside)


def _shared_grid(database: Database, maps: list[Item]) -> Grid:
    if not maps:
        raise HotspotError("Name the maps to compare. `hotspotdb list` shows them.")
    grid_names = [database.value(query("compare/grid_of_map"), run_id=each.id) for each in maps]
    for each, grid_name in zip(maps, grid_names, strict=True):
        if grid_name is None:
            raise HotspotError(
                f"The {each} is not a map on a grid. "
                "To set circles beside grid maps, use `hotspotdb backtest`."
            )
        if grid_name != grid_names[0]:
            raise HotspotError(
                f"The {maps[0]} is on grid {grid_names[0]!r} and the {each} on {grid_name!r}. "
                "Maps can be compared only on one grid, so make them both on the same."
            )
    return find_grid(database, grid_names[0])
