"""Scores every method's map on frames that it did not see, and recommends one."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.methods.backtest.recommendation import BASELINE, Wording, recommend
from hotspotdb.methods.backtest.scoring import score_map
from hotspotdb.methods.periods.frames import Frames
from hotspotdb.workflows.backtest.methods import all_rankings, method_titles
from hotspotdb.workflows.backtest.rankings import Past, Study
from hotspotdb.workflows.backtest.store import Scores, store_scores
from hotspotdb.workflows.catalog import Item, job
from hotspotdb.workflows.forecast import coming_period
from hotspotdb.workflows.grids import find_grid
from hotspotdb.workflows.risk.nearness import distances_to, layers_of_risk_runs
from hotspotdb.workflows.study.filters import WeightedFilters
from hotspotdb.workflows.study.grid_events import read_target_and_others
from hotspotdb.workflows.study.maps import start_map
from hotspotdb.workflows.study.ranked_maps import DEFAULT_TOP, check_top, store_ranking
from hotspotdb.workflows.study.runs import finish_run
from hotspotdb.workflows.study.selection import select
from hotspotdb.workflows.study.timeline import ENOUGH_FRAMES, Calendar, require_frames
from hotspotdb.workflows.variables import grid_variables
from hotspotdb.workflows.variables.dated import DatedVariables

CURVE_COVERAGES = (0.0025, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2)
DEFAULT_LAST = 4


@job
def backtest_maps(
    database: Database,
    grid: str,
    events: str,
    *,
    frame: str | None = None,
    last: int | None = None,
    variables: Sequence[str] | None = None,
    related: Sequence[str] | None = None,
    top: float = DEFAULT_TOP,
    name: str | None = None,
    replace: bool = False,
    **filters: Unpack[WeightedFilters],
) -> Item:
    """Score each method on the last frames. The run's map is the best one's, for the days to come.

    Args:
        database: An open database.
        grid: The grid's name.
        events: The dataset's name.
        frame: "year", "quarter", "month" or "week". By default it is chosen from the data.
        last: How many complete frames to score, by default up to 4.
        variables: The grid's variables that the forecast may use. By default it uses none.
        related: Those that HOT may use. By default it uses all.
        top: The share of the grid at which the methods are judged, and that is marked hot.
        name: The run's name. By default it is made from the dataset's.
        replace: Replace a run of this name.
        filters: Which events to take, and their weights.
    """
    check_top(top)
    study, frames = prepare_study(database, grid, events, frame, variables, related, filters)
    selection = study.calendar.selection
    inputs = [selection.dataset, *study.covariates.items, *study.related.items, *study.layers]
    run = start_map(study.grid, "backtest", events, inputs, name, replace)
    study.calendar.store(run.id, frames)

    coverages = sorted({*CURVE_COVERAGES, top})
    scored_frames = _without_moves(study.calendar, frames, _last_frames(frames, last))
    scores = _score(study, frames, scored_frames, coverages)
    store_scores(database, run, frames, scores, coverages)
    summary = _store_recommended_map(study, run, frames, scores, top)
    parameters = {
        "grid": grid,
        **selection.resolved,
        "frame": frames.kind,
        "last": len(scores[BASELINE]),
        "top": top,
        "variables": study.covariates.names,
        "related": study.related.names,
        "seed": 0,
    }
    return finish_run(database, run, parameters, summary)


def prepare_study(
    database: Database,
    grid: str,
    events: str,
    frame: str | None,
    variables: Sequence[str] | None,
    related: Sequence[str] | None,
    filters: WeightedFilters,
) -> tuple[Study, Frames]:
    """Read all that a backtest needs, and its frames. The arguments are `backtest_maps`'s."""
    cells = find_grid(database, grid)
    selection = select(database, events, filters)
    calendar = Calendar(database, selection, cells.item)
    frames = require_frames(calendar.choose_frames(frame, "quarter", ENOUGH_FRAMES), 2)
    target, others = read_target_and_others(cells, selection)
    covariates = DatedVariables(cells, grid_variables(cells, variables or ()), selection)
    for_hot = DatedVariables(cells, grid_variables(cells, related or None), selection)
    if not for_hot.names and len(others) == 0:
        note(
            "HOT has no variable or other category to find patterns in, "
            "so it is scored as its threshold map."
        )
    layers = layers_of_risk_runs(cells)
    distances = distances_to(cells, layers)
    study = Study(
        cells, calendar, frames.kind, target, others, covariates, for_hot, layers, distances
    )
    return study, frames


def _last_frames(frames: Frames, last: int | None) -> list[int]:
    available = len(frames.complete) - 1
    if last is None:
        last = min(DEFAULT_LAST, available)
    if not 1 <= last <= available:
        raise HotspotError(
            f"--last must be from 1 to {available}, not {last}: the events cover {available + 1} "
            f"complete {frames.kind}s, and the first is needed as history. "
            "A shorter --frame gives more."
        )
    chosen: list[int] = frames.complete[-last:].tolist()
    return chosen


def _without_moves(calendar: Calendar, frames: Frames, chosen: list[int]) -> list[int]:
    """No map can foresee that a publisher will redraw its points."""
    # A move counts if it is after the first day given, and one on a frame's own first day must.
    has_move = calendar.moved_within(frames.edges[:-1] - 1, frames.edges[1:])
    steady = [frame for frame in chosen if not has_move[frame]]
    if len(steady) in (0, len(chosen)):
        return chosen
    labels = ", ".join(frames.label(frame) for frame in chosen if has_move[frame])
    note(f"Not scored, since the points were redrawn then: {labels}.")
    return steady


def _score(study: Study, frames: Frames, scored: list[int], coverages: list[float]) -> Scores:
    methods = all_rankings(with_layers=bool(study.layers))
    scores: Scores = {method: {} for method in methods}
    with step("Backtesting", len(scored) * len(methods)) as advance:
        for frame in scored:
            actual = study.target.in_frames(frames, np.array([frame]))
            past = Past(study, int(frames.edges[frame]), int(frames.edges[frame + 1]))
            for method in methods:
                ranking = past.ranking(method)
                score = score_map(past.cells, ranking, actual.counts, coverages, actual.totals)
                if score is not None:
                    scores[method][frame] = score
                advance(1)

    empty = ", ".join(frames.label(frame) for frame in scored if frame not in scores[BASELINE])
    if not scores[BASELINE]:
        raise HotspotError(
            f"There is no event to score the maps on in {empty}. "
            "Raise --last, or use a longer --frame."
        )
    if empty:
        note(f"Not scored, for want of events: {empty}.")
    return scores


def _store_recommended_map(
    study: Study, run: Item, frames: Frames, scores: Scores, top: float
) -> dict[str, Any]:
    selection = study.calendar.selection
    wording = Wording(
        titles=method_titles(),
        frame=frames.kind,
        ground="street length" if study.grid.shape == "street" else "area",
        amount="weight of the events" if selection.is_weighted else "events",
    )
    by_method = {method: list(by_frame.values()) for method, by_frame in scores.items()}
    advice = recommend(by_method, top, wording)
    period = coming_period(selection, frames)
    with step("Making the recommended map"):
        past = Past(study, period.start, period.end)
        score = past.ranking(advice.method)
        summary = store_ranking(study.grid, run, score, past.target, top, selection=selection)
    return {
        **summary,
        **period.summary,
        "recommended": advice.method,
        "recommendation": advice.text,
    }
