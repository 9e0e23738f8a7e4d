"""The layers of a risk model, and each cell's distance from them."""

from collections.abc import Sequence

import numpy as np

from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.methods.arrays import Floats
from hotspotdb.wording import joined
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.kinds.record import StoredRun
from hotspotdb.workflows.variables import grid_variables, read_values
from hotspotdb.workflows.variables.measures import measure_layer
from hotspotdb.workflows.variables.stored import Variable

MOST_LAYERS = 40


def find_layers(grid: Grid, names: Sequence[str] | None) -> list[Item]:
    """The named layers, or else those of the grid's distance variables, in order of name."""
    if not names:
        names = list(distance_variables(grid))
        if not names:
            raise HotspotError(
                "Name the kinds of place to try, as in --near bars --near stations. "
                "Load them with `hotspotdb ingest places`."
            )
        note(f"Trying the layers of the grid's distance variables: {joined(names)}.")
    if len(set(names)) > MOST_LAYERS:
        raise HotspotError(f"--near takes up to {MOST_LAYERS} layers, not {len(set(names))}.")
    return [catalog.find(grid.database, "layer", name) for name in sorted(set(names))]


def layers_of_risk_runs(grid: Grid) -> list[Item]:
    """All the layers that the `risk` runs on the grid were given."""
    runs = grid.database.select(StoredRun, "hotspot.runs", kind="risk", grid=grid.item.name)
    names = sorted({layer for run in runs for layer in run.parameters["near"]})
    return [catalog.find(grid.database, "layer", name) for name in names]


def distances_to(grid: Grid, layers: Sequence[Item]) -> Floats:
    """By [layer, cell], the metres from the cell's middle to the layer's nearest feature."""
    if not layers:
        return np.empty((0, grid.cells))
    measured = distance_variables(grid)
    rows = []
    with step("Measuring distances", len(layers)) as advance:
        for layer in layers:
            variable = measured.get(layer.name)
            if variable and not catalog.is_stale(grid.database, variable.item):
                rows.append(read_values(grid, variable))
            else:
                rows.append(measure_layer(grid, "distance", layer, None).values)
            advance(1)
    return np.array(rows)


def distance_variables(grid: Grid) -> dict[str, Variable]:
    """The grid's variables of distance, by the name of their layer."""
    variables = [each for each in grid_variables(grid) if each.kind == "distance"]
    return {variable.arguments["distance"]: variable for variable in variables}
