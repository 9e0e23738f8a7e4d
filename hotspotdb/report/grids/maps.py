"""A grid run's map, its busiest patches and the variable behind it."""

from collections.abc import Iterator

import numpy as np

from hotspotdb.report import palette, vega
from hotspotdb.report.canvas import Canvas, at_places, legend
from hotspotdb.report.document import Block, Chart, Spec, Table
from hotspotdb.report.grids.raster import Shading, cell_layer, cells_per_pixel
from hotspotdb.report.grids.shadings import shading_of, target_shading
from hotspotdb.report.results import Array, Grid, MapResults, Patch
from hotspotdb.report.wording import plural, rounded

MOST_BARS = 40
PIN_OFFSET = 13


def cell_map(grid: Grid, shading: Shading, over: list[Spec] | None = None) -> Spec:
    canvas = Canvas.around(grid.boundary)
    key = legend(dict(reversed(shading.used_colours.items())), shading.title)
    return canvas.draw([cell_layer(grid, canvas, shading)], [*(over or []), key])


def cell_note(grid: Grid) -> str:
    block = cells_per_pixel(grid, Canvas.around(grid.boundary))
    return f"Cells are {grid.cell_size:g} m wide." + f" Each dot shows the hottest of {block}×{block}." * (block > 1)


def main_map(results: MapResults, title: str) -> Chart:
    shading = shading_of(results.cells)
    spec = cell_map(results.grid, shading, _pins(results.grid, results.patches))
    return Chart(title, cell_note(results.grid) + " The numbers are those of the table." * bool(results.patches), spec)


def counts_events(results: MapResults) -> bool:
    """Whether the map's values are events, as against people, metres or shares."""
    target = results.run.facts.parameters.get("target")
    return target is None or getattr(results.grid.variables.get(target), "kind", None) == "events"


def patch_areas(results: MapResults) -> list[str]:
    """Nothing, when the grid has only one area to name them by."""
    x, y = np.array([(patch.x, patch.y) for patch in results.patches]).reshape(-1, 2).T
    return results.grid.areas.name_places(x, y) if len(results.grid.areas.names) > 1 else []


def patch_table(results: MapResults) -> Table:
    is_events, areas = counts_events(results), patch_areas(results)
    amount = "Expected" if results.run.facts.kind == "forecast" else "Events" if is_events else "Highest value"
    rows = [
        [
            f"{rank}. {areas[rank - 1]}" if areas else f"{rank}.",
            f"{patch.cells:,}",
            rounded(patch.total if is_events else patch.peak),
            f"{patch.latitude:.4f}, {patch.longitude:.4f}",
        ]
        for rank, patch in enumerate(results.patches, start=1)
    ]
    caption = "A patch is a group of hot cells that touch. The position is its peak cell's latitude and longitude."
    return Table("The busiest patches", caption, ["Patch", "Cells", amount, "Position"], rows, width="half")


def target_blocks(results: MapResults) -> Iterator[Block]:
    name, values = results.run.facts.parameters["target"], results.cells.value
    shading = target_shading(values, counts_events(results), name)
    yield Chart(f"The target: {name}", cell_note(results.grid), cell_map(results.grid, shading))
    caption = f"The scale is logarithmic. {plural((values == 0).sum(), 'cell')} of {len(values):,} have the value 0."
    yield Chart("How many cells have each value", caption, _histogram(values, name))


def _histogram(values: Array, name: str) -> Spec:
    """The few highest values share the last bar."""
    low, high = float(values.min()), float(np.quantile(values, 0.998, method="higher"))
    step = (high - low) / MOST_BARS or 1
    step = np.ceil(step) if (values == values.round()).all() else step
    cells = np.bincount(((np.minimum(values, high) - low) // step).astype(int))
    labels = [rounded(low + step * position) for position in range(len(cells))]
    labels[-1] += "+" * bool(values.max() > high)
    records = [{"from": label, "cells": count} for label, count in zip(labels, cells.tolist(), strict=True)]
    y = vega.quantity("cells", "Cells", scale={"type": "symlog"})
    y["axis"]["values"] = [0, *(10**power for power in range(len(str(cells.max()))))]
    bars = {"type": "bar", "fill": palette.SERIES[0]}
    tooltip = vega.tips(("from", "From", ""), ("cells", "Cells", ","))
    x = vega.in_order("from", labels, f"{name} per cell")
    return vega.plot(vega.layer(records, bars, x=x, y=y, tooltip=tooltip), height=300)


def _pins(grid: Grid, patches: list[Patch]) -> list[Spec]:
    """Numbers stand beside their patches, so as not to hide them."""
    offset = PIN_OFFSET / Canvas.around(grid.boundary).pixels_per_metre
    pins = [
        {"rank": rank, "x": patch.x + offset, "y": patch.y + offset, "peak_x": patch.x, "peak_y": patch.y}
        for rank, patch in reversed(list(enumerate(patches, start=1)))
    ]
    ends = {"longitude2": {"field": "peak_x"}, "latitude2": {"field": "peak_y"}}
    return [
        at_places(pins, {"type": "rule", "stroke": palette.INK}, **ends),
        at_places(pins, {"type": "point", "size": 200, "fill": palette.INK, "stroke": "white", "opacity": 1}),
        at_places(pins, {"type": "text", "fill": "white", "fontSize": 9, "fontWeight": 700}, text={"field": "rank"}),
    ]
