"""Describes a run's results, and says how to query them."""

from collections.abc import Iterator
from typing import Any

from hotspotdb.db.session import Database, query
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.describe.parts import Hint, Part, Table, counted, figure, quoted
from hotspotdb.workflows.describe.strength import describe_strength

PATTERNS_SHOWN = 5


def describe_run(database: Database, item: Item) -> Iterator[Part]:
    run = database.row("SELECT * FROM hotspot.runs WHERE id = %(id)s", id=item.id)
    if run.kind == "hotspots":
        yield from describe_strength(database, run)
    elif run.kind == "compare":
        yield from _comparison(database, run)
    else:
        hot, cells = run.summary["hot_cells"], run.summary["cells"]
        yield f"Run {run.name!r} ({run.kind}) marks {hot:,} of {cells:,} cells hot ({hot / cells:.1%})."
        yield from DETAILS[run.kind](database, run)


def _map_hint(run: Any) -> Hint:
    return Hint(f"SELECT * FROM hotspot.map_cells WHERE run = {quoted(run.name)} AND is_hot;")


def _threshold(_: Database, run: Any) -> Iterator[Part]:
    yield _map_hint(run)


def _gistar(database: Database, run: Any) -> Iterator[Part]:
    rows = [
        (
            f"{'hot' if row.confidence > 0 else 'cold'}, {abs(row.confidence)}%" if row.confidence else "neither",
            row.cells,
        )
        for row in database.rows(query("cells_by_confidence"), run_id=run.id)
    ]
    yield Table("Hot means 95% confidence or more.", ["confidence", "cells"], rows)
    yield _map_hint(run)


def _hot(database: Database, run: Any) -> Iterator[Part]:
    found, side = run.summary, "normal" if run.parameters["normal"] else "hot"
    accepted = found["accepted_share"]
    yield (
        f"It started from {found['starting_cells']:,} {side} cells and added {found['added_cells']:,} "
        f"in {counted(len(found['rounds']), 'round')}."
        + (
            f" It accepted {accepted:.0%} of the potential cells beside the starting ones."
            if accepted is not None
            else ""
        )
    )
    rows = [
        (
            f"{row.support_hot:.1%}",
            f"{row.support_normal:.2%}",
            f"{row.growth_ratio:.0f}",
            row.cluster,
            row.description,
        )
        for row in database.rows(query("top_patterns"), run_id=run.id, shown=PATTERNS_SHOWN)
    ]
    if rows:
        title = f"The strongest of {counted(found['patterns'], 'pattern')} of {side} cells"
        yield Table(title, ["of hot", "of normal", "growth", "cluster", "pattern"], rows)
        clusters = database.rows(query("cluster_summaries"), run_id=run.id, run=run.name)
        yield Table(
            "Clusters of patterns",
            ["cluster", "patterns", "cells", "most unlike the whole grid in"],
            clusters,
        )
    yield Hint(f"SELECT * FROM hotspot.patterns WHERE run = {quoted(run.name)} ORDER BY rank LIMIT 20;")


def _concentration(run: Any) -> Iterator[str]:
    if half := run.summary.get("cells_holding_half"):
        share = half / run.summary["cells"]
        yield f"Half of the {run.summary['events']:,} events fell in {counted(half, 'cell')}, {share:.1%} of the grid."


def _kde(_: Database, run: Any) -> Iterator[Part]:
    yield " ".join([f"The bandwidth is {run.parameters['bandwidth_m']:g} m.", *_concentration(run)])
    yield _map_hint(run)


def _trends(database: Database, run: Any) -> Iterator[Part]:
    title = f"Classes over {run.summary['frames']} complete {run.parameters['frame']}s. Hot means hot in the last."
    yield Table(title, ["class", "cells"], database.rows(query("cells_by_trend"), run_id=run.id))
    yield from _moved_points(database, run)
    yield Hint(f"SELECT * FROM hotspot.trend_frames WHERE run = {quoted(run.name)} LIMIT 20;")


def _forecast(database: Database, run: Any) -> Iterator[Part]:
    found = run.summary
    yield (
        f"It expects {found['expected_events']:,.0f} recorded events from {found['frame_start']} to {found['frame_end']}, "
        f"going by {found['history_frames']} complete {run.parameters['frame']}s."
    )
    weights = sorted(found["weights"].items(), key=lambda each: -each[1])
    yield Table(
        "The blend that it tuned",
        ["map", "weight"],
        [(name, f"{weight:.0%}") for name, weight in weights if weight >= 0.01],
    )
    yield from _moved_points(database, run)
    yield _map_hint(run)


def _backtest(database: Database, run: Any) -> Iterator[Part]:
    scores = database.rows(query("backtest_means"), run_id=run.id)
    for coverage in sorted({0.01, run.parameters["top"]}):
        rows = [
            (row.method, f"{row.hit_rate:.1%}", f"{row.pai:.1f}", f"{row.pei:.2f}", _gap(row))
            for row in scores
            if row.coverage == coverage
        ]
        title = f"Flagging {coverage * 100:g}% of the area, mean of {counted(run.parameters['last'], run.parameters['frame'])}"
        yield Table(title, ["method", "hit rate", "PAI", "PEI*", "points over history (95% interval)"], rows)
    yield Hint(f"SELECT * FROM hotspot.backtest WHERE run = {quoted(run.name)};")
    yield from _moved_points(database, run)
    found = run.summary
    yield f"{found['recommendation']} The run's own map is that one, for {found['frame_start']} to {found['frame_end']}."


def _gap(row: Any) -> str:
    return (
        ""
        if row.difference is None
        else f"{row.difference * 100:+z.1f} ({row.low * 100:+z.1f} to {row.high * 100:+z.1f})"
    )


def _moved_points(database: Database, run: Any) -> Iterator[str]:
    moved = "SELECT label FROM hotspot.frames WHERE run = %(run)s AND points_moved ORDER BY frame_start"
    if labels := database.column(moved, run=run.name):
        yield f"Most events moved to new points around {labels[0]}. Earlier frames say less about later ones; --from leaves them out."


def _comparison(database: Database, run: Any) -> Iterator[Part]:
    maps = run.parameters["maps"]
    pairs = {
        row[1:3]: row for row in database.rows("SELECT * FROM hotspot.comparisons WHERE run = %(run)s", run=run.name)
    }
    rows = [
        [
            one,
            *(
                f"{pairs[one, other].shared_cells:,} ({figure(pairs[one, other].kappa)})" if column <= row else ""
                for column, other in enumerate(maps)
            ),
        ]
        for row, one in enumerate(maps)
    ]
    yield Table(f"Run {run.name!r}: cells hot in both maps (Cohen's kappa)", ["", *maps], rows)
    sizes = {
        row.map: row for row in database.rows("SELECT * FROM hotspot.precisions WHERE run = %(run)s", run=run.name)
    }
    if land_use := run.parameters["land_use"]:
        header = ["map", "hot cells", f"in {land_use}", "outside"]
        yield Table("Hot area by land use, in cells", header, [_precision_row(sizes[name]) for name in maps])
    yield Hint(f"SELECT * FROM hotspot.comparisons WHERE run = {quoted(run.name)};")


def _precision_row(row: Any) -> list[Any]:
    shares = (
        f"{cells:,.0f} ({cells / row.hot_cells:.1%})" if row.hot_cells else "–"
        for cells in (row.cells_inside, row.cells_outside)
    )
    return [row.map, row.hot_cells, *shares]


DETAILS = {
    "threshold": _threshold,
    "gistar": _gistar,
    "hot": _hot,
    "kde": _kde,
    "trends": _trends,
    "forecast": _forecast,
    "backtest": _backtest,
}
