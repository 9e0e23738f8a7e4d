"""The weekly briefing: what is up, what is new, what may follow, and where to go."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Unpack

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.report.page import check_destination
from hotspotdb.workflows.briefing.front_page import front_page
from hotspotdb.workflows.briefing.parts import Parts, Request, make_parts
from hotspotdb.workflows.recipes import checked_arguments
from hotspotdb.workflows.report.write import Report, write_report
from hotspotdb.workflows.study.filters import WeightedFilters


@dataclass(frozen=True)
class Briefing:
    """The runs that were made or left out, and the report of them."""

    parts: Parts
    report: Report


def write_briefing(
    database: Database,
    dataset: str,
    out: Path,
    *,
    areas: str | None = None,
    streets: str | None = None,
    as_of: str | date | None = None,
    per: str | None = None,
    places: int = 20,
    radius: float = 100.0,
    pool: bool = False,
    title: str | None = None,
    with_events: bool = False,
    **filters: Unpack[WeightedFilters],
) -> Briefing:
    """Run `compstat`, `alerts`, `patrol` and `near-repeats` for one day, and write one report.

    The runs are named after the dataset and that day, so each week's are kept. A part that the
    data cannot support is left out, and the report says why.

    Args:
        database: An open database.
        dataset: The dataset's name.
        out: The HTML file to write. Only an earlier report is overwritten.
        areas: A layer of areas to count in and to draw.
        streets: A layer of streets to name the patrol places by. By default, any that is there.
        as_of: The last day. By default it is the last that the data covers in full.
        per: A field of the areas, such as their population, to give rates for.
        places: The most places to patrol.
        radius: Their radius, in metres.
        pool: Look for alerts and near repeats in the categories together.
        title: The report's title.
        with_events: Also show small clusters, and incident numbers.
        filters: Which events to take. Weights bear on the counts and the patrol list.
    """
    check_destination(out)
    checked = checked_arguments(write_briefing, filters)
    request = Request(dataset, checked, areas, streets, as_of, per, places, radius, pool)
    with database.writing():
        parts = make_parts(database, request)
        if not parts.runs:
            raise _nothing_to_brief(parts, areas)
        parts.note_reasons()
        report = write_report(
            database,
            list(parts.runs.values()),
            out,
            title=title or f"Briefing: {dataset}",
            with_events=with_events,
            front=partial(front_page, parts),
        )
    return Briefing(parts, report)


def _nothing_to_brief(parts: Parts, areas: str | None) -> HotspotError:
    lines = ["There is nothing to brief on.", *parts.reasons]
    if areas:
        lines.append(
            "Check that the events and the areas are of one place: `hotspotdb show` gives the "
            "extent of each."
        )
    return HotspotError("\n".join(lines))
