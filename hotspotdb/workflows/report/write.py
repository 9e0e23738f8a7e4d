"""Writes the report of any runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.report.page import check_destination, write_page
from hotspotdb.report.pictures import PictureFormat, save_figures
from hotspotdb.report.results import Results, Run
from hotspotdb.report.sections import section_of
from hotspotdb.report.tiles import OPENSTREETMAP, Tiles
from hotspotdb.workflows import catalog
from hotspotdb.workflows.report.circles import read_circles
from hotspotdb.workflows.report.grids import GridReader

DEFAULT_TITLE = "Hot spot report"


@dataclass(frozen=True)
class Report:
    path: Path
    findings: dict[str, list[str]]  # by run
    figures: list[Path]


def write_report(
    database: Database,
    runs: Sequence[str],
    out: Path,
    *,
    title: str | None = None,
    areas: str | None = None,
    basemap: bool = False,
    tiles: str | None = None,
    with_events: bool = False,
    figures: Path | None = None,
    figure_format: PictureFormat = "png",
) -> Report:
    """One HTML file, with a section for each run.

    `areas` is the layer that names places on grid maps. `tiles` is the URL of a base map other than OpenStreetMap.
    """
    check_destination(out)
    if figures and figures.exists() and not figures.is_dir():
        raise HotspotError(f"--figures must name a folder, and {figures} is a file.")
    server = Tiles.at(tiles or OPENSTREETMAP) if basemap or tiles else None
    names = list(dict.fromkeys(runs))
    with database.reading(), step("Reading the runs", len(names)) as advance:
        found, sections = [_read_run(database, name) for name in names], []
        if with_events and all(run.facts.kind != "hotspots" for run in found):
            raise HotspotError("--with-events is for the map of a `hotspots` run, and none is here. Leave it out.")
        grids = GridReader(database, areas, [run.facts for run in found])
        for run in found:
            is_circles = run.facts.kind == "hotspots"
            results: Results = read_circles(database, run, with_events) if is_circles else grids.read(run)
            sections.append(section_of(results, has_basemap=server is not None))
            advance(1)
    with step("Writing the report"):
        write_page(out, sections, title or DEFAULT_TITLE, server, with_events)
    findings = {section.run: [finding.sentence for finding in section.findings] for section in sections}
    return Report(out, findings, save_figures(sections, figures, figure_format) if figures else [])


def _read_run(database: Database, name: str) -> Run:
    item = catalog.find(database, "run", name)
    facts = database.row("SELECT * FROM hotspot.runs WHERE id = %(id)s", id=item.id)
    if facts.is_stale:
        note(f"The {item} is stale, and the report says so. Run `hotspotdb refresh` to bring it up to date.")
    frames = database.rows("SELECT * FROM hotspot.frames WHERE run = %(run)s ORDER BY frame_start", run=name)
    return Run(facts, frames, database.row(query("report_source"), dataset=facts.parameters.get("dataset")))
