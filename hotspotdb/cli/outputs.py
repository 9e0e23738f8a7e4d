"""The commands that end in a report: `report`, `briefing` and `analyze`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hotspotdb.cli import common
from hotspotdb.cli.common import option
from hotspotdb.cli.filters import WeightedFilters, with_filters
from hotspotdb.cli.output import harmless, print_parts
from hotspotdb.cli.patrol import Places, Radius, Streets
from hotspotdb.cli.reading import Append, NameField, ReplacePeriod, overlaps, with_event_options
from hotspotdb.cli.space_time import Dataset, Pool
from hotspotdb.readers.options import EventOptions, FeatureOptions
from hotspotdb.wording import plural

if TYPE_CHECKING:
    from hotspotdb.workflows.report.write import Report

app = typer.Typer()
Page = Annotated[Path, option("The file to write.", metavar="FILE.html")]
Title = Annotated[str | None, option("The report's title.", metavar="TEXT")]
Basemap = Annotated[
    bool, option("Add a street map. OpenStreetMap then learns where readers look.", "--basemap")
]
WithEvents = Annotated[
    bool, option("Show where individual events were, and draw grids exactly.", "--with-events")
]
Figures = Annotated[Path | None, option("Also save every figure in this folder.", metavar="DIR")]
FigureFormat = Annotated[Literal["png", "svg"], option("The format of those figures.")]
Only = Annotated[
    list[str] | None,
    option("Only this category. Repeat it for more.", "--only", metavar="CATEGORY"),
]


@app.command()
def report(
    runs: common.RunNames,
    out: Page,
    title: Title = None,
    areas: Annotated[
        str | None,
        option(
            "Name places on grid maps by this layer. Default: the grid's boundary.", metavar="LAYER"
        ),
    ] = None,
    basemap: Basemap = False,
    tiles: Annotated[
        str | None, option("Add a street map from your own tile server.", metavar="URL")
    ] = None,
    with_events: WithEvents = False,
    figures: Figures = None,
    figure_format: FigureFormat = "png",
) -> None:
    """Write runs of any kind as one HTML file that works offline.

    \b
    hotspotdb report demo-hotspots demo-hot --out hot-spots.html
    hotspotdb report demo-backtest --out backtest.html --figures slides
    """
    from hotspotdb.workflows.report.write import write_report

    database = common.shared_database()
    written = write_report(
        database,
        runs,
        out,
        title=title,
        areas=areas,
        basemap=basemap,
        tiles=tiles,
        with_events=with_events,
        figures=figures,
        figure_format=figure_format,
    )
    _print_report(written)


@app.command()
@with_filters()
def briefing(
    dataset: Dataset,
    out: Page,
    areas: Annotated[
        str | None, option("Count in these areas, and draw them.", metavar="LAYER")
    ] = None,
    streets: Streets = None,
    as_of: common.AsOf = None,
    per: common.PerField = None,
    places: Places = 20,
    radius: Radius = 100,
    pool: Pool = False,
    *,
    filters: WeightedFilters,
    title: Title = None,
    with_events: Annotated[
        bool, option("Also show small clusters, and incident numbers.", "--with-events")
    ] = False,
) -> None:
    """Write the week's briefing: what is up, what is new, and where to patrol.

    It runs compstat, alerts, patrol and near-repeats, and keeps the runs.

    \b
    hotspotdb briefing crimes --areas districts --out briefing.html
    hotspotdb briefing crimes --category Burglary --as-of 2024-03-31 --out burglary.html
    """
    from hotspotdb.workflows.briefing import write_briefing

    written = write_briefing(
        common.shared_database(),
        dataset,
        out,
        areas=areas,
        streets=streets,
        as_of=as_of,
        per=per,
        places=places,
        radius=radius,
        pool=pool,
        title=title,
        with_events=with_events,
        **filters,
    )
    _print_opening(written.report)


@app.command()
@with_filters(categories=Only)
@with_event_options
def analyze(
    events: Annotated[
        list[Path], typer.Argument(metavar="EVENTS", help="Files, folders or archives of events.")
    ],
    areas: Annotated[
        list[Path] | None,
        option(
            "A file, folder or archive of areas. Repeat it for more. Default: the events' outline.",
            metavar="PATH",
        ),
    ] = None,
    out: Annotated[
        Path, option("An HTML file, or a folder for report.html.", metavar="PATH")
    ] = Path("hotspotdb-report"),
    title: Title = None,
    frame: Annotated[
        common.FrameKind | None, option("The length of a time frame. Default: from the data.")
    ] = None,
    pool: Annotated[
        bool, option("Analyse the categories together, not each on its own.", "--pool")
    ] = False,
    *,
    filters: WeightedFilters,
    preset: common.Preset = None,
    reading: EventOptions,
    replace_period: ReplacePeriod = False,
    append: Append = False,
    name_field: NameField = None,
    areas_crs: Annotated[
        str | None, option("The CRS of the areas, if they do not say.", metavar="CRS")
    ] = None,
    metric_crs: common.MetricCrs = None,
    basemap: Basemap = False,
    with_events: WithEvents = False,
) -> None:
    """Go from files to a briefing and a report of hot spots, in one step.

    \b
    hotspotdb analyze export.csv
    hotspotdb analyze police-uk-download.zip --areas wards.geojson
    hotspotdb analyze export.csv --areas districts.kml --only Burglary --from 2023
    """
    from hotspotdb.report.page import check_destination
    from hotspotdb.workflows.analyze import analyze as analyze_files
    from hotspotdb.workflows.analyze import report_analysis
    from hotspotdb.workflows.catalog import free_name
    from hotspotdb.workflows.ingest.describe import describe_ingest

    page = out if out.suffix.lower() in (".html", ".htm") else out / "report.html"
    check_destination(page)
    page.parent.mkdir(parents=True, exist_ok=True)  # now, so that a bad --out fails before the work
    database = common.shared_database()
    analysis = analyze_files(
        database,
        events,
        areas or (),
        event_options=reading,
        area_options=FeatureOptions(name_field=name_field, crs=areas_crs),
        overlaps=overlaps(replace_period, append),
        frame=frame,
        pool=pool,
        preset=preset,
        metric_crs=metric_crs,
        **filters,
    )
    print_parts(describe_ingest(analysis.ingest, analysis.dataset))
    print()
    written = report_analysis(
        database, analysis, page, title=title, basemap=basemap, with_events=with_events
    )
    _print_opening(written)
    if analysis.parts.last_day:
        dataset = free_name(database, "dataset", "crimes")
        _print_weekly_commands(events, dataset, analysis.layer if areas else None)


def _print_weekly_commands(events: list[Path], dataset: str, layer: str | None) -> None:
    areas = f" --areas {layer}" if layer else ""
    print("\nFor a briefing every week, load these files and then each new export:")
    files = shlex.join(map(str, events))
    print(harmless(f"  hotspotdb ingest events {files} --dataset {dataset}"))
    print(f"  hotspotdb briefing {dataset}{areas} --out briefing.html")


def _print_opening(written: "Report") -> None:
    findings = "\n".join(f"- {sentence}" for sentence in written.opening)
    print_parts([findings, f"Runs: {', '.join(written.findings)}", _where_it_is(written)])


def _where_it_is(written: "Report") -> str:
    return f"The report is {written.path.resolve()}. Open it in a web browser."


def _print_report(written: "Report") -> None:
    parts = []
    for run, sentences in written.findings.items():
        lines = [f"Run {run!r}"]
        lines += [f"- {sentence}" for sentence in sentences]
        parts.append("\n".join(lines))
    if written.figures:
        folder = written.figures[0].parent
        parts.append(f"Saved {plural(len(written.figures), 'figure')} in {folder}.")
    parts.append(_where_it_is(written))
    print_parts(parts)
