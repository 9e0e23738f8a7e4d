"""A grid run's map, whole and close up."""

from collections.abc import Iterator

import numpy as np
import shapely

from hotspotdb.report import palette, vega
from hotspotdb.report.canvas import Canvas, area_datasets, legend
from hotspotdb.report.document import Chart, Datasets, Records, Spec
from hotspotdb.report.grids.patches import Patch
from hotspotdb.report.grids.pins import pin_layers
from hotspotdb.report.grids.raster import Shading, cell_layer, cells_per_pixel
from hotspotdb.report.grids.shadings import shading_of
from hotspotdb.report.results import Array, Grid, MapResults

# A map whose cells are narrower than this many pixels also gets a close-up.
LEAST_CELL_PIXELS = 4
NAME_CLEARANCE = 14  # pixels
CLOSE_UP_SHARE = 0.3
MOST_CLOSE_UP_CELLS = 140


def cell_map(grid: Grid, shading: Shading, canvas: Canvas | None = None, over: list[Spec] | None = None) -> Spec:
    canvas = canvas or Canvas.around(grid.boundary)
    key = legend(dict(reversed(shading.used_colours.items())), shading.title)
    return canvas.draw([cell_layer(grid, canvas, shading)], [*(over or []), key])


def cell_note(grid: Grid, canvas: Canvas | None = None) -> str:
    block = cells_per_pixel(grid, canvas or Canvas.around(grid.boundary))
    pooling = f" Each dot shows the highest class among {block}×{block} of them." if block > 1 else ""
    return f"Cells are {grid.cell_size:g} m wide.{pooling}"


def main_maps(results: MapResults, patches: list[Patch], title: str, names: Records) -> Iterator[Chart]:
    """Each patch is numbered once: on the close-up if it is in it."""
    grid, shading, whole = results.grid, shading_of(results.cells), Canvas.around(results.grid.boundary)
    hot = grid.centres(results.cells.is_hot)
    close = _close_up(grid, whole, patches)
    near = [patch for patch in patches if close and close.holds(patch.x, patch.y)]
    far = [patch for patch in patches if patch not in near]
    over = [*([_frame(whole, close)] if close else []), *pin_layers(whole, far, hot, names)]
    caption = cell_note(grid) + " The numbers are the busiest patches." * bool(far)
    yield Chart(title, caption, cell_map(grid, shading, whole, over))
    if close:
        caption = "The square on the whole map. The numbers are the busiest patches."
        yield Chart(
            "The busiest part, close up", caption, cell_map(grid, shading, close, pin_layers(close, near, hot, names))
        )


def map_datasets(grid: Grid, is_hot: Array) -> Datasets:
    """The outlines, and names that hide few hot cells."""
    block = NAME_CLEARANCE / Canvas.around(grid.boundary).pixels_per_metre
    west, south = np.unique(grid.centres(is_hot) // block, axis=1) * block
    return area_datasets(grid.areas, shapely.union_all(shapely.box(west, south, west + block, south + block)))


def _close_up(grid: Grid, whole: Canvas, patches: list[Patch]) -> Canvas | None:
    """A square around the busiest patch and those near it."""
    if not patches or grid.cell_size * whole.pixels_per_metre >= LEAST_CELL_PIXELS:
        return None
    side = min(CLOSE_UP_SHARE * whole.side / whole.pixels_per_metre, MOST_CLOSE_UP_CELLS * grid.cell_size)
    low = high = np.array([patches[0].x, patches[0].y])
    for patch in patches[1:]:
        wider = np.minimum(low, [patch.x, patch.y]), np.maximum(high, [patch.x, patch.y])
        low, high = wider if (wider[1] - wider[0]).max() < 0.7 * side else (low, high)
    x, y = ((low + high) / 2).tolist()
    return Canvas(x - side / 2, y - side / 2, x + side / 2, y + side / 2, is_cropped=True)


def _frame(whole: Canvas, close: Canvas) -> Spec:
    corners = (*whole.pixel(close.west, close.north), *whole.pixel(close.east, close.south))
    return vega.fixed(
        {"type": "rect", "filled": False, "stroke": palette.INK, "strokeWidth": 1, "clip": True}, *corners
    )
