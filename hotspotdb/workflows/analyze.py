"""From files to a report in one step: a briefing's front page, and the hot spots."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.readers.options import EventOptions, FeatureOptions
from hotspotdb.workflows import catalog
from hotspotdb.workflows.briefing.front_page import front_page
from hotspotdb.workflows.briefing.parts import TITLES, Parts, Request, make_parts
from hotspotdb.workflows.hotspots import find_hotspots
from hotspotdb.workflows.ingest import Ingest, ingest_events
from hotspotdb.workflows.ingest.arrivals import Overlaps
from hotspotdb.workflows.layers import find_layer, ingest_areas, store_areas
from hotspotdb.workflows.recipes import checked_arguments
from hotspotdb.workflows.report.write import Report, write_report
from hotspotdb.workflows.study.filters import WeightedFilters
from hotspotdb.workflows.study.outline import outline_of

LONGEST_STEM = 40


@dataclass(frozen=True)
class Analysis:
    """What `analyze` stored.

    Attributes:
        dataset: The dataset's name.
        layer: That of the areas, or of the events' outline.
        ingest: The accounts of the load.
        hotspots: The name of the `hotspots` run.
        parts: The runs of the briefing.
    """

    dataset: str
    layer: str
    ingest: Ingest
    hotspots: str
    parts: Parts


def analyze(
    database: Database,
    events: Sequence[Path],
    areas: Sequence[Path] = (),
    *,
    event_options: EventOptions | None = None,
    area_options: FeatureOptions | None = None,
    overlaps: Overlaps = "stop",
    frame: str | None = None,
    pool: bool = False,
    preset: str | None = None,
    metric_crs: str | None = None,
    **filters: Unpack[WeightedFilters],
) -> Analysis:
    """Load the files afresh, and make their briefing and hot spots.

    It replaces only what it made from the same paths before.
    """
    dataset = name_for(events)
    layer = name_for(areas) if areas else f"{dataset}-outline"
    name = f"{dataset}-by-{layer}" if areas else f"{dataset}-hotspots"
    stem = name if areas else dataset
    checked = checked_arguments(analyze, filters)
    with database.writing():
        # Dropped first, so that the user is not told to refresh what is about to be made again.
        own_runs = [name, *(f"{stem}-{kind}" for kind in TITLES)]
        earlier = [catalog.lookup(database, "run", run) for run in own_runs]
        catalog.delete(database, filter(None, earlier))
        if areas:
            ingest_areas(database, areas, layer, area_options, metric_crs=metric_crs, replace=True)
        ingest = ingest_events(
            database, events, dataset, event_options, overlaps=overlaps, replace=True
        )
        if not areas:
            _store_outline(database, dataset, layer, metric_crs)
        find_hotspots(
            database, dataset, layer, frame=frame, pool=pool, preset=preset, name=name, **filters
        )
        request = Request(dataset, checked, areas=layer if areas else None, pool=pool)
        # The options have passed by now, and no part's refusal should cost the hot spots.
        parts = make_parts(database, request, stem, leaves_out=HotspotError)
        parts.note_reasons()
    return Analysis(dataset, layer, ingest, name, parts)


def report_analysis(
    database: Database,
    analysis: Analysis,
    out: Path,
    *,
    title: str | None = None,
    basemap: bool = False,
    with_events: bool = False,
) -> Report:
    """Write the front page, then the hot spots, and then the briefing's parts in full."""
    return write_report(
        database,
        [analysis.hotspots, *analysis.parts.runs.values()],
        out,
        title=title,
        areas=analysis.layer,
        basemap=basemap,
        with_events=with_events,
        front=partial(front_page, analysis.parts),
    )


def _store_outline(database: Database, dataset: str, layer: str, metric_crs: str | None) -> None:
    store_areas(database, outline_of(database, dataset), layer, metric_crs, replace=True)
    if find_layer(database, layer).srid is None:
        raise HotspotError(
            "The events lie too far apart for one map. Choose a region with --areas."
        )


def name_for(paths: Sequence[Path]) -> str:
    """The first file's name and a digest of all the paths, unlike any name that a person gives."""
    resolved = sorted({path.resolve() for path in paths})
    digest = hashlib.sha256(b"\0".join(map(os.fsencode, resolved))).hexdigest()[:6]
    stem = re.sub(r"\W+", "-", resolved[0].name.partition(".")[0].lower())[:LONGEST_STEM].strip("-")
    return f"{stem or 'files'}-{digest}"
