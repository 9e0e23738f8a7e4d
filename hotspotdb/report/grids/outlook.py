"""The figures of runs made from events: concentration, trend classes, the forecast's blend and the backtest."""

from collections.abc import Iterator

import numpy as np

from hotspotdb.report import palette, vega
from hotspotdb.report.document import Block, Chart, Heading, Spec, Table
from hotspotdb.report.results import MapResults, Row
from hotspotdb.report.wording import MISSING, percent, plural, sentence_case

SMALL_COVERAGE = 0.01
LEAST_WEIGHT = 0.01
TREND_MEANINGS = {
    "new": "in the last frame, and never before",
    "consecutive": "in one unbroken final run of frames",
    "sporadic": "now, and on and off before",
    "oscillating": "now, and the opposite in some earlier frame",
    "intensifying": "nearly always, and growing stronger",
    "diminishing": "nearly always, and growing weaker",
    "persistent": "nearly always, with no trend",
    "historical": "nearly always, but not in the last frame",
}


def concentration(results: MapResults) -> Chart:
    summary = results.run.facts.summary
    half = summary["cells_holding_half"] / summary["cells"]
    curve = [{"cells": row.cell_share, "events": row.event_share} for row in results.concentration]
    x = _stretched("cells", "Share of the cells, the busiest first", [0, 0.01, 0.05, 0.1, 0.25, 0.5, 1])
    place = {"x": x, "y": vega.share("events", "Share of the events")}
    spot = [{"cells": half, "events": 0.5, "label": f"Half of the events are in {percent(half)} of the cells"}]
    label = {"type": "text", "align": "left" if half < 0.2 else "right", "dx": 9 if half < 0.2 else -9, "dy": 5}
    spec = vega.plot(
        vega.layer(curve, {"type": "line", "stroke": palette.HOT}, **place),
        vega.layer(spot, {"type": "circle", "size": 70, "fill": palette.INK, "opacity": 1}, **place),
        vega.layer(spot, label, **place, text={"field": "label"}),
    )
    caption = "The scale stretches small shares. With fewer events than cells, even chance looks concentrated."
    return Chart("How few places hold half the events", caption, spec)


def _stretched(field: str, title: str, ticks: list[float]) -> Spec:
    """An axis of shares with room for the small ones, which matter most."""
    x = vega.share(field, title, scale={"type": "sqrt", "nice": False})
    x["axis"] |= {"values": ticks, "tickCount": len(ticks)}
    return x


def trend_counts(results: MapResults) -> dict[str, int]:
    counts = np.bincount(results.cells.shade.astype(int), minlength=len(results.cells.trend_names))
    return dict(zip(results.cells.trend_names, counts.tolist(), strict=True))


def trend_table(results: MapResults) -> Table:
    rows = [
        [sentence_case(name), _meaning(name), f"{cells:,}"] for name, cells in trend_counts(results).items() if cells
    ]
    caption = "Nearly always means in 90% of the complete frames or more."
    return Table("Cells by trend class", caption, ["Class", "Meaning", "Cells"], rows, words=(0, 1), width="half")


def _meaning(name: str) -> str:
    kind, side = name.split()[:2]
    return f"{side.title()} {TREND_MEANINGS[kind]}" if kind in TREND_MEANINGS else "None of these"


def blend(results: MapResults) -> Chart:
    weights = results.run.facts.summary["weights"]
    records = [{"map": sentence_case(name), "weight": weight} for name, weight in weights.items()]
    bars = vega.layer(
        [record for record in records if record["weight"] >= LEAST_WEIGHT],
        {"type": "bar", "fill": palette.SERIES[0]},
        x=vega.share("weight", "Weight"),
        y={"field": "map", "type": "nominal", "title": None, "sort": "-x"},
    )
    caption = "The forecast blends simple maps, weighted by how well they foretold this dataset's own past."
    return Chart("What the forecast rests on", caption, vega.plot(bars, width=290))


def backtest_blocks(results: MapResults) -> Iterator[Block]:
    top = results.run.facts.parameters["top"]
    yield from (_hit_rate_curves(results), _hit_rate_by_frame(results, top))
    yield from (_score_table(results, coverage) for coverage in sorted({SMALL_COVERAGE, top}))
    yield Heading("The recommended map")


def _method_colours(results: MapResults) -> Spec:
    titles = map(sentence_case, results.method_titles.values())
    return vega.coloured("method", {title: palette.series_colour(position) for position, title in enumerate(titles)})


def _method_lines(results: MapResults, rows: list[Row], field: str, x: Spec, y: Spec) -> Spec:
    best = results.run.facts.summary["recommended"]
    records = [
        {
            "method": sentence_case(results.method_titles[row.method]),
            "is_best": row.method == best,
            "hit_rate": row.hit_rate,
            field: getattr(row, field),
        }
        for row in rows
    ]
    tooltip = vega.tips(("method", "Method", ""), ("hit_rate", "Hit rate", ".1%"))
    shared = {"x": x, "y": y, "color": _method_colours(results), "tooltip": tooltip}
    return vega.plot(
        vega.layer(records, {"type": "line", "strokeWidth": 1.3}, **shared),
        vega.layer(records, {"type": "line", "strokeWidth": 3}, {"filter": "datum.is_best"}, **shared),
        vega.layer(records, {"type": "circle", "size": 24, "opacity": 1}, **shared),
        height=240,
    )


def _hit_rate_curves(results: MapResults) -> Chart:
    x = _stretched("coverage", "Share of the area flagged", [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5])
    y = vega.share("hit_rate", "Events caught")
    caption = "The share of the next frame's events that fell in each map. The thick line is the recommended method."
    return Chart("Hit rate against coverage", caption, _method_lines(results, results.scores, "coverage", x, y))


def _hit_rate_by_frame(results: MapResults, coverage: float) -> Chart:
    x = vega.in_order("label", list(dict.fromkeys(row.label for row in results.frame_scores)))
    y = vega.share("hit_rate", "Events caught", scale={"zero": False})
    caption = f"Flagging {coverage * 100:g}% of the area. The scale does not start at 0."
    return Chart("Hit rate in each frame", caption, _method_lines(results, results.frame_scores, "label", x, y))


def _score_table(results: MapResults, coverage: float) -> Table:
    parameters = results.run.facts.parameters
    rows = [
        [
            sentence_case(results.method_titles[row.method]),
            f"{row.hit_rate:.1%}",
            f"{row.pai:.1f}",
            f"{row.pei:.2f}",
            _lead(row),
        ]
        for row in results.scores
        if row.coverage == coverage
    ]
    caption = (
        f"The mean of {plural(parameters['last'], parameters['frame'])}. PAI is the hit rate over the coverage, and "
        "PEI* over the best possible. The lead is in points over all-history counts, with its 95% interval."
    )
    header = ["Method", "Hit rate", "PAI", "PEI*", "Lead"]
    return Table(f"Flagging {coverage * 100:g}% of the area", caption, header, rows, width="half")


def _lead(row: Row) -> str:
    if row.difference is None:
        return MISSING
    return f"{row.difference * 100:+z.1f} ({row.low * 100:+z.1f} to {row.high * 100:+z.1f})".replace("-", "−")
