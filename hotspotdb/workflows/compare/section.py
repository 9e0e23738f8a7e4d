"""The report's section of a `compare` run."""

from collections.abc import Iterator

import numpy as np
import shapely

from hotspotdb.db.session import query
from hotspotdb.methods.grid.cells import Geometries
from hotspotdb.report import vega
from hotspotdb.report.canvas import SIDE, Canvas, ground_layer, legend
from hotspotdb.report.document import (
    Block,
    Chart,
    Finding,
    Heading,
    Priority,
    Section,
    Table,
    Width,
)
from hotspotdb.report.outlines import features, outline_dataset
from hotspotdb.wording import MISSING, joined, percent, plural
from hotspotdb.workflows.compare.describe import (
    Pair,
    Precision,
    agreement_rows,
    precision_rows,
    read_pairs,
    read_precisions,
)
from hotspotdb.workflows.grid_maps.cell_details import cell_details
from hotspotdb.workflows.grid_maps.maps import cell_note, draw_cells, over_cells
from hotspotdb.workflows.grid_maps.raster import cell_layer
from hotspotdb.workflows.grid_maps.results import CellMap, MapGrid, read_grid
from hotspotdb.workflows.grid_maps.shadings import (
    hot_shading,
)
from hotspotdb.workflows.kinds import kind_named
from hotspotdb.workflows.kinds.record import StoredRun
from hotspotdb.workflows.report.context import ReportContext, Run

LAND_USE = "#a6dba0"
SMALL_SIDE = 330
# Landis and Koch (1977), by the lowest kappa of each.
AGREEMENT = {0.8: "almost the same", 0.6: "largely the same", 0.4: "partly the same"}


def comparison_section(report: ReportContext, run: Run) -> Section:
    """The maps side by side, their agreement and their land use."""
    facts = run.facts
    names = facts.parameters["maps"]
    grid = read_grid(report, facts)
    maps = _read_maps(report, facts)
    pairs = read_pairs(report.database, facts)
    precisions = read_precisions(report.database, facts)
    blocks: list[Block] = [*_side_by_side(grid, maps), _kappa_table(facts, pairs)]
    land_use = facts.parameters["land_use"]
    if land_use:
        blocks.append(Heading("Hot cells and land use"))
        shapes = _read_land_use(grid, land_use)
        if maps and len(shapes):
            blocks.append(_land_use_map(maps[0], land_use, shapes))
        blocks.append(_precision_table(precisions, land_use))
    return Section(
        title=f"Maps compared: {joined(names, most=3)}",
        subtitle=f"{plural(len(names), 'map')} · {grid.counted(len(grid.layout))}",
        findings=[*_agreement_findings(pairs), *_land_use_findings(precisions)],
        blocks=blocks,
        datasets=outline_dataset(grid.areas),
    )


def _read_maps(report: ReportContext, run: StoredRun) -> list[CellMap]:
    """A map that was made again since then is not the one compared, so it is not drawn."""
    statement = query("compare/report_compared_maps")
    names = run.parameters["maps"]
    maps = []
    for compared in report.database.records(StoredRun, statement, names=names, run_id=run.id):
        cell_map = kind_named(compared.kind).cell_map
        if cell_map is not None:
            maps.append(cell_map(report, compared))
    return maps


def _read_land_use(grid: MapGrid, layer: str) -> Geometries:
    statement = query("compare/report_land_use")
    shapes = grid.stored.database.column(statement, grid_id=grid.stored.item.id, layer=layer)
    return np.asarray(shapely.from_wkb(np.array(shapes, object)))


def _agreement_findings(pairs: list[Pair]) -> Iterator[Finding]:
    kappas = {
        pair: pair.kappa for pair in pairs if pair.map_a < pair.map_b and pair.kappa is not None
    }
    closest_first = sorted(kappas.items(), key=lambda entry: -entry[1])
    if len(closest_first) > 1:
        yield _agreement(*closest_first[0], "No pair agrees more. ")
        yield _agreement(*closest_first[-1], "No pair agrees less. ")
    elif closest_first:
        yield _agreement(*closest_first[0])
    else:
        detail = "That needs two maps with both hot and other cells."
        yield Finding(MISSING, "Agreement cannot be measured", detail, priority=Priority.BACKGROUND)


def _agreement(pair: Pair, kappa: float, role: str = "") -> Finding:
    degrees = (words for lowest, words in AGREEMENT.items() if kappa >= lowest)
    headline = f"Two maps mark {next(degrees, 'mostly different')} places"
    detail = (
        f"{role}The maps “{pair.map_a}” and “{pair.map_b}” share "
        f"{plural(pair.shared_cells, 'hot cell')}."
    )
    return Finding(f"{pair.shared_cells:,}", headline, detail, priority=Priority.BACKGROUND)


def _land_use_findings(precisions: list[Precision]) -> Iterator[Finding]:
    shares = {row: row.precision for row in precisions if row.precision is not None}
    if not shares:
        return
    least = min(shares, key=shares.__getitem__)
    most = max(shares, key=shares.__getitem__)
    detail = f"That is the most. The least is {percent(shares[least])}, for {least.map}."
    if shares[most] == shares[least]:
        detail = "It is the same for every map."
    headline = f"of the hot ground on the map “{most.map}” is in {most.land_use}"
    yield Finding(percent(shares[most]), headline, detail, priority=Priority.BACKGROUND)


def _side_by_side(grid: MapGrid, maps: list[CellMap]) -> Iterator[Chart]:
    width: Width = "half" if len(maps) in (1, 2, 4) else "third"
    canvas = Canvas.around(grid.boundary, SIDE if width == "half" else SMALL_SIDE)
    for cells in maps:
        hot = plural(cells.is_hot.sum(), "hot cell")
        caption = f"{hot}. {cell_note(grid, canvas)} {cells.shading.note}".strip()
        spec = draw_cells(grid, cells.shading, canvas)
        yield Chart(cells.run.name, caption, spec, width=width, cells=cell_details(cells))


def _kappa_table(run: StoredRun, pairs: list[Pair]) -> Table:
    caption = "The cells that are hot in both maps and, in brackets, Cohen's kappa."
    caption += " Kappa is 1 for equal maps, and 0 for chance."
    header = ["Map", *run.parameters["maps"]]
    return Table("How far the maps agree", caption, header, agreement_rows(run, pairs))


def _land_use_map(cells: CellMap, land_use: str, shapes: Geometries) -> Chart:
    grid = cells.grid
    canvas = Canvas.around(grid.boundary)
    mark = {"type": "geoshape", "fill": LAND_USE, "clip": True, "aria": False}
    cover = vega.layer(features(shapes, decimals=0), mark)
    shading = cells.shaded(hot_shading(cells.is_hot)).shading
    hot = cell_layer(grid, canvas, shading, has_ground=False)
    colours = dict(list(shading.used_colours.items())[1:]) | {land_use: LAND_USE}
    key = legend(colours, cells.run.name)
    spec = canvas.draw([ground_layer(), cover, hot], [*over_cells(grid, shading, canvas), key])
    caption = f"{cell_note(grid)} {shading.note}".strip()
    return Chart(f"Land use: {land_use}", caption, spec)


def _precision_table(precisions: list[Precision], land_use: str) -> Table:
    caption = "Hot area, in cells. A cell on the edge of the land use is split between the two."
    header = ["Map", "Hot cells", f"In {land_use}", "Outside"]
    return Table("Precision", caption, header, precision_rows(precisions), width="half")
