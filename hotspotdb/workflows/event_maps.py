"""Maps made straight from events: kernel density, trend classes and the forecast."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from hotspotdb.db import arrays, partitions
from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.methods.frames import Frames, as_date, frame_edges
from hotspotdb.methods.lattice import Floats, Integers
from hotspotdb.methods.rankings import top_share
from hotspotdb.methods.scoring import concentration
from hotspotdb.workflows.catalog import Item, job
from hotspotdb.workflows.filters import Filters
from hotspotdb.workflows.grid_events import (
    DatedVariables,
    GridEvents,
    read_grid_events,
    read_target_and_others,
    require_events,
)
from hotspotdb.workflows.grids import Grid, find_grid
from hotspotdb.workflows.maps import start_map, store_map
from hotspotdb.workflows.runs import finish_run
from hotspotdb.workflows.selection import select
from hotspotdb.workflows.timeline import Calendar
from hotspotdb.workflows.variables import grid_variables

if TYPE_CHECKING:
    from hotspotdb.methods.forecast import Forecast

DEFAULT_TOP = 0.05
ENOUGH_FRAMES = 8
MOST_CELL_FRAMES = 100_000_000


@job
def kde_map(
    database: Database,
    grid: str,
    events: str,
    *,
    frame: str | None = None,
    bandwidth: float | None = None,
    top: float = DEFAULT_TOP,
    name: str | None = None,
    replace: bool = False,
    **filters: Unpack[Filters],
) -> Item:
    """Gaussian kernel density of the selected events or, with `frame`, of their last complete frame."""
    from hotspotdb.methods.kde import kde

    check_top(top)
    cells, selection = find_grid(database, grid), select(database, events, filters)
    run = start_map(cells, "kde", events, [selection.dataset], name, replace)
    points = read_grid_events(cells, selection)
    parameters = {"grid": grid, **selection.resolved, "frame": frame, "top": top}
    if frame is not None:
        frames = require_frames(Calendar(database, selection).frames(frame), 1)
        last = frames.complete[-1]
        note(f"Mapping {frames.label(last)}, the last complete {frame}. Leave out --frame to map all the events.")
        points = points.in_frames(frames, frames.complete[-1:])
        parameters |= {"from": str(frames.start(last)), "to": str(as_date(frames.edges[last + 1] - 1))}
    require_events(cells, points)
    with step("Smoothing"):
        density = kde(cells.lattice, points.x, points.y, bandwidth_m=bandwidth)
    summary = store_ranking(cells, run, density.expected, points.counts, top)
    return finish_run(database, run, parameters | {"bandwidth_m": density.bandwidth_m}, summary)


@job
def trend_map(
    database: Database,
    grid: str,
    events: str,
    *,
    frame: str | None = None,
    distance: float | None = None,
    name: str | None = None,
    replace: bool = False,
    **filters: Unpack[Filters],
) -> Item:
    """Gi* in every complete frame, and from those one of 17 classes for each cell."""
    from hotspotdb.methods.gistar import HOT_CONFIDENCE
    from hotspotdb.methods.trends import CLASS_NAMES, FEWEST_FRAMES, classify_trends

    cells, selection = find_grid(database, grid), select(database, events, filters)
    calendar = Calendar(database, selection)
    frames = require_frames(calendar.choose_frames(frame, "year", ENOUGH_FRAMES), FEWEST_FRAMES)
    if len(frames.complete) * cells.cells > MOST_CELL_FRAMES:
        raise HotspotError(
            f"That is {len(frames.complete):,} frames of {cells.cells:,} cells, and the limit is "
            f"{MOST_CELL_FRAMES:,} in all. Use a longer --frame, or a shorter period with --from."
        )
    run = start_map(cells, "trends", events, [selection.dataset], name, replace)
    calendar.store(run.id, frames)
    counts = require_events(cells, read_grid_events(cells, selection)).by_complete_frame(frames)
    found, totals = classify_trends(cells.lattice, counts.toarray(), distance), counts.sum(axis=0)
    latest = {"is_hot": found.confidence[-1] >= HOT_CONFIDENCE, "confidence": found.confidence[-1]}
    trend = {"score": found.trend_z, "p_value": found.trend_p, "trend_class": found.trend_class}
    summary = store_map(cells, run, {"value": totals, **latest, **trend}) | store_concentration(cells, run, totals)
    database.insert_rows(
        "trend_classes", "run_id, trend_class, name", ((run.id, *each) for each in enumerate(CLASS_NAMES))
    )
    _store_histories(cells, run, found.z, found.confidence)
    parameters = {"grid": grid, **selection.resolved, "frame": frames.kind, "distance_m": distance}
    return finish_run(database, run, parameters, summary | {"frames": len(frames.complete)})


@job
def forecast_map(
    database: Database,
    grid: str,
    events: str,
    *,
    frame: str | None = None,
    variables: Sequence[str] | None = None,
    top: float = DEFAULT_TOP,
    name: str | None = None,
    replace: bool = False,
    **filters: Unpack[Filters],
) -> Item:
    """Each cell's expected events in the frame after the last complete one. Uses only the named `variables`."""
    check_top(top)
    cells, selection = find_grid(database, grid), select(database, events, filters)
    calendar = Calendar(database, selection)
    frames = require_frames(calendar.choose_frames(frame, "quarter", ENOUGH_FRAMES), 1)
    covariates = DatedVariables(cells, grid_variables(cells, variables or ()), selection)
    run = start_map(cells, "forecast", events, [selection.dataset, *covariates.items], name, replace)
    calendar.store(run.id, frames)
    target, others = read_target_and_others(cells, selection)
    start, end = next_frame(frames)
    with step("Forecasting"):
        found = forecast_frame(cells, target, others, frames, covariates, (start, end))
    summary = store_ranking(cells, run, found.expected, target.in_frames(frames, frames.complete).counts, top)
    summary |= {"frame_start": str(as_date(start)), "frame_end": str(as_date(end - 1)), **found.tuned}
    parameters = {
        "grid": grid,
        **selection.resolved,
        "frame": frames.kind,
        "variables": covariates.names,
        "top": top,
    }
    return finish_run(database, run, parameters, summary)


def next_frame(frames: Frames) -> tuple[int, int]:
    """The edges of the frame after the last complete one."""
    start = int(frames.edges[frames.complete[-1] + 1])
    return start, int(frame_edges(frames.kind, start, start)[1])


def forecast_frame(
    grid: Grid,
    target: GridEvents,
    others: GridEvents,
    history: Frames,
    covariates: DatedVariables,
    edges: tuple[int, int],
) -> "Forecast":
    """Forecast the frame with these edges from the complete frames of `history`."""
    from hotspotdb.methods.forecast import forecast
    from hotspotdb.methods.forecast_history import Timeline

    start, end = edges
    timeline = Timeline(
        np.append(history.edges[history.complete], start),
        np.append(history.days[history.complete], end - start),
    )
    related, columns = others.by_complete_frame(history), covariates.before(start)
    return forecast(
        grid.lattice,
        target.by_complete_frame(history),
        timeline,
        related if related.nnz else None,
        np.column_stack(columns) if columns else None,
    )


def require_frames(frames: Frames, fewest: int) -> Frames:
    if len(frames.complete) < fewest:
        raise HotspotError(
            f"This needs {fewest} or more complete frames, and the events cover {len(frames.complete)} "
            f"of one {frames.kind}. Use a shorter --frame, or a wider --from and --to."
        )
    return frames


def check_top(top: float) -> None:
    if not 0 < top < 1:
        raise HotspotError(f"--top is a share of the area between 0 and 1, such as 0.05, not {top:g}.")


def store_ranking(grid: Grid, run: Item, score: Floats, counts: Integers, top: float) -> dict[str, Any]:
    """Store a map that marks its top share as hot."""
    columns = {"is_hot": top_share(grid.lattice, score, top), "score": score, "value": counts}
    return store_map(grid, run, columns) | store_concentration(grid, run, counts)


def store_concentration(grid: Grid, run: Item, counts: Integers) -> dict[str, Any]:
    curve = concentration(counts)
    if curve is None:
        return {"events": 0}
    rows = ((run.id, *point) for point in zip(curve.cell_share.tolist(), curve.event_share.tolist(), strict=True))
    grid.database.insert_rows("concentration", "run_id, cell_share, event_share", rows)
    return {"events": int(counts.sum()), "cells_holding_half": curve.cells_holding_half}


def _store_histories(grid: Grid, run: Item, z: Floats, confidence: Integers) -> None:
    columns = {
        "cell_id": grid.ids(np.arange(grid.cells)),
        "z": z.T,
        "confidence": confidence.T.astype(np.int16),
    }
    with (
        step("Storing each frame"),
        partitions.new_partition(grid.database, "cell_histories", run.id, ["cell_id"]) as table,
    ):
        arrays.write(grid.database, table, [columns])
