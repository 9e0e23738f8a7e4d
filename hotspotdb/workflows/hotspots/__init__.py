"""Fuzzy hot spots for each category and frame, with their strength in each area."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Unpack

from hotspotdb.db.session import Database
from hotspotdb.feedback import note
from hotspotdb.methods.efcm.circles import Circles, find_circles
from hotspotdb.methods.efcm.settings import PAPER, EfcmSettings
from hotspotdb.workflows.catalog import Item, job
from hotspotdb.workflows.hotspots.events import StudyEvents
from hotspotdb.workflows.hotspots.names import store_circle_names
from hotspotdb.workflows.hotspots.rates import population_of, store_rates
from hotspotdb.workflows.hotspots.store import Findings, store_results
from hotspotdb.workflows.hotspots.study_area import copy_study_area
from hotspotdb.workflows.layers import find_study_area
from hotspotdb.workflows.study.changes import RunChanges
from hotspotdb.workflows.study.filters import WeightedFilters
from hotspotdb.workflows.study.runs import finish_run, is_paper, start_run, with_overrides
from hotspotdb.workflows.study.selection import select
from hotspotdb.workflows.study.timeline import Calendar


@job
def find_hotspots(
    database: Database,
    dataset: str,
    areas: str,
    *,
    frame: str | None = "year",
    pool: bool = False,
    per: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, Any] | None = None,
    metric_crs: str | None = None,
    name: str | None = None,
    replace: bool = False,
    **filters: Unpack[WeightedFilters],
) -> Item:
    """Fit circles by EFCM, and measure their strength and transitions in SQL.

    docs/efcm.md and docs/strength.md give the methods and their sources.

    Args:
        database: An open connection.
        dataset: The name of the events.
        areas: The layer whose areas make up the study area.
        frame: year, quarter, month or week. With None, it is the longest of which the data holds
            two complete ones.
        pool: Whether to analyse the categories together, and not each on its own.
        per: A field of the areas, such as their population, to give rates per 1,000 of.
        preset: "paper" for the settings of the paper.
        settings: Values for fields of `EfcmSettings`, in place of the preset's.
        metric_crs: The CRS in which to measure, in place of the layer's.
        name: The run's name. By default it is made from the dataset's.
        replace: Whether to replace a run of that name.
        filters: Which events to use, and what each weighs.

    Returns:
        The new run.
    """
    efcm = with_overrides(PAPER if is_paper(preset) else EfcmSettings(), settings)
    selection = select(
        database,
        dataset,
        filters,
        by_category=not pool,
        needs_dates="if any",
        as_recorded=is_paper(preset),
    )
    layer, srid = find_study_area(database, areas, metric_crs)
    calendar = Calendar(database, selection, layer)
    frames = calendar.choose_frames(frame, longest="year", enough=2, enough_months=1)
    run = start_run(
        database,
        "hotspots",
        dataset,
        [selection.dataset, layer],
        name=name,
        replace=replace,
        srid=srid,
    )
    calendar.store(run.id, frames)
    study = copy_study_area(database, run, layer, srid)
    population = None if per is None else population_of(database, run.id, study, per)
    events = StudyEvents(selection, study, frames, pool)
    changes = RunChanges(calendar, frames, events.dated, len(events.categories))
    circles = find_circles([events.sample(fit) for fit in events.fits], study.shape, efcm)
    findings = Findings(
        events=events,
        circles=dict(zip(events.fits, circles, strict=True)),
        changes=changes,
        points_moved=calendar.points_moved(frames),
        is_local=efcm.is_local,
    )
    store_results(database, run.id, findings)
    store_circle_names(database, run, events)
    if population is not None:
        store_rates(database, events, population)
    _note_smoothing(circles, efcm)
    _note_shortfalls(circles, efcm)
    parameters = {
        **selection.resolved,
        "areas": areas,
        "frame": frames.kind,
        "pool": pool,
        "per": per,
        "preset": preset,
    }
    return finish_run(database, run, parameters | asdict(efcm), events.summary)


def _note_smoothing(circles: list[Circles | None], settings: EfcmSettings) -> None:
    chosen = {round(found.smoothing_m) for found in circles if found and found.smoothing_m}
    if not chosen or settings.smoothing_m:
        return
    amount = f"{min(chosen)} m"
    if len(chosen) > 1:
        amount = f"{min(chosen)} to {max(chosen)} m, by category"
    note(f"Events are smoothed by {amount}. A larger --smoothing gives fewer, larger hot spots.")


def _note_shortfalls(circles: list[Circles | None], settings: EfcmSettings) -> None:
    fitted = [found for found in circles if found]
    too_few = len(circles) - len(fitted)
    if too_few:
        note(
            f"There is no strength for {too_few:,} of the {len(circles):,} maps, for too few "
            f"events (under {settings.min_events}). "
            "A longer --frame or --pool gives each map more."
        )
    unsettled = sum(not found.converged for found in fitted)
    if unsettled:
        note(
            f"{unsettled:,} maps did not settle within --max-iterations. "
            "See converged in hotspot.fits."
        )
