"""Writes what Python found in a `hotspots` run. SQL then adds strength and transitions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

import numpy as np

from hotspotdb.db.session import Database, query
from hotspotdb.feedback import step
from hotspotdb.methods.arrays import Flags
from hotspotdb.methods.efcm.circles import Circles
from hotspotdb.methods.efcm.density_check import DensityCheck
from hotspotdb.methods.periods.frames import DAYS_PER_YEAR
from hotspotdb.workflows.hotspots.circle_rows import store_circles
from hotspotdb.workflows.hotspots.events import Fit, StudyEvents
from hotspotdb.workflows.study.changes import RunChanges

ROWS_PER_BATCH = 100_000
MEASURES = ("store_strength", "store_study_strength", "store_transitions")


@dataclass(frozen=True)
class Findings:
    """What a run found.

    Attributes:
        circles: Those of each map, or None if it has too few events.
        points_moved: For each frame, whether points were redrawn in it or in the one before.
        is_local: Whether the fit was local. If not, strength depends on the number of circles.
    """

    events: StudyEvents
    circles: Mapping[Fit, Circles | None]
    changes: RunChanges
    points_moved: Flags
    is_local: bool


@dataclass
class FitRow:
    """A row of `fits`, but for what SQL measures."""

    id: int
    category: str
    frame_start: date
    events: int
    events_outside: int
    events_without_location: int
    baseline_start: date | None
    baseline_events: int | None
    change: str | None
    change_p_value: float | None
    circles: int | None = None
    hot_circles: int | None = None
    iterations: int | None = None
    converged: bool | None = None
    previous_id: int | None = None
    is_comparable: bool | None = None


class AreaRow(NamedTuple):
    """A row of `strengths`, but for what SQL measures."""

    fit_id: int
    area_id: int
    events: int
    previous_events: int | None
    change: str | None
    change_p_value: float | None
    baseline_events: int | None
    d200: float
    d300: float
    d400: float


class TimeRow(NamedTuple):
    """A row of `event_times`."""

    category: str
    weekday: int | None
    hour: int | None
    events: int


def store_results(database: Database, run_id: int, findings: Findings) -> None:
    """Store a run's maps, circles and counts, and have SQL measure strength and transitions."""
    events = findings.events
    first_id = database.reserve_ids("fits", len(events.fits))
    fit_ids = {fit: first_id + position for position, fit in enumerate(events.fits)}
    with step("Storing circles"):
        fit_rows = [_fit_row(findings, fit, fit_ids) for fit in events.fits]
        database.insert_records("fits", fit_rows, run_id=run_id)
        database.execute(query("hotspots/stage_hotspot_results"))
        store_circles(database, events, findings.circles, fit_ids, findings.points_moved)
        database.insert_records("event_times", _time_rows(events), run_id=run_id)

    with step("Checking density and counts"):
        density = DensityCheck(np.array(events.study.areas))
        area_rows = (
            row for fit in events.fits for row in _area_rows(findings, fit, fit_ids[fit], density)
        )
        for _ in range(0, len(events.fits) * len(events.study.areas), ROWS_PER_BATCH):
            database.insert_records("pg_temp.new_strengths", islice(area_rows, ROWS_PER_BATCH))

    with step("Measuring strength", len(MEASURES)) as advance:
        for name in MEASURES:
            database.execute(query(f"hotspots/{name}"), run_id=run_id, srid=events.study.srid)
            advance(1)


def _fit_row(findings: Findings, fit: Fit, fit_ids: Mapping[Fit, int]) -> FitRow:
    events = findings.events
    verdict = findings.changes.overall(fit.category, fit.frame)
    row = FitRow(
        id=fit_ids[fit],
        category=events.categories[fit.category],
        frame_start=events.frames.start(fit.frame),
        events=int(events.inside[fit]),
        events_outside=int(events.outside[fit]),
        events_without_location=int(events.unlocated[fit]),
        baseline_start=findings.changes.baseline_start(fit.frame),
        baseline_events=verdict.baseline_events,
        change=verdict.change,
        change_p_value=verdict.change_p_value,
    )
    circles = findings.circles[fit]
    if circles is None:
        return row
    row.circles = len(circles.x)
    row.hot_circles = int(circles.is_hot.sum())
    row.iterations = circles.iterations
    row.converged = circles.converged

    before = Fit(fit.category, fit.frame - 1)
    earlier = findings.circles.get(before)
    if earlier is not None:
        are_complete = events.frames.is_complete[[before.frame, fit.frame]].all()
        has_like_detail = findings.is_local or 0.5 <= len(circles.x) / len(earlier.x) <= 2
        has_moved = findings.points_moved[fit.frame]
        row.previous_id = fit_ids[before]
        row.is_comparable = bool(are_complete and has_like_detail and not has_moved)
    return row


def _area_rows(
    findings: Findings, fit: Fit, fit_id: int, density: DensityCheck
) -> Iterator[AreaRow]:
    events = findings.events
    sample = events.sample(fit)
    dense_shares = density.shares(sample.x, sample.y, sample.days / DAYS_PER_YEAR).tolist()
    counts = events.in_areas[fit].tolist()
    previous_counts = [None] * len(counts)
    if fit.frame > 0 and events.frames.covered_days[fit.frame - 1] > 0:
        previous_counts = events.in_areas[fit.category, fit.frame - 1].tolist()
    verdicts = findings.changes.by_area(fit.category, fit.frame)
    for area, area_id in enumerate(events.study.area_ids):
        verdict = verdicts[area]
        yield AreaRow(
            fit_id,
            area_id,
            counts[area],
            previous_counts[area],
            verdict.change,
            verdict.change_p_value,
            verdict.baseline_events,
            *dense_shares[area],
        )


def _time_rows(events: StudyEvents) -> Iterator[TimeRow]:
    _, weekday_count, hour_count = events.times.shape
    weekdays: list[int | None] = [None]
    hours: list[int | None] = [None]
    if weekday_count == hour_count == 1:
        return
    if weekday_count > 1:
        weekdays = list(range(1, 8))
    if hour_count > 1:
        hours = list(range(24))
    for category, weekday, hour in np.argwhere(events.times).tolist():
        count = int(events.times[category, weekday, hour])
        yield TimeRow(events.categories[category], weekdays[weekday], hours[hour], count)
