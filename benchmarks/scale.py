"""Every command and the analysts' queries at three sizes.

python -m benchmarks.scale [shared,distinct] [100k,1M,10M] [commands|calls]

`commands` are whole processes. `calls` run in this one, with its libraries loaded, which is what
the Python API and a line of `hotspotdb run` cost.
"""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import FIRST_RELEASE, MAP_VIEW, SINCE, arguments_of, prepare
from benchmarks.processes import Measured, call_hotspotdb, empty_database, run_hotspotdb
from benchmarks.timing import best_seconds, print_table

HOT_CELL = "SELECT cell_id FROM hotspot.map_cells WHERE run = 'hot' AND is_hot LIMIT 1"
QUERIES = {
    "strength": "SELECT area, frame_start, strength FROM hotspot.strength WHERE run = 'circles'",
    "strength_of": f"SELECT * FROM hotspot.strength_of('circles', {MAP_VIEW})",
    "kappa": "SELECT hotspot.kappa('hot', 'gistar')",
    "why_hot": f"SELECT * FROM hotspot.why_hot('hot', ({HOT_CELL}))",
    "top patterns": (
        "SELECT description FROM hotspot.patterns WHERE run = 'hot' ORDER BY rank LIMIT 20"
    ),
    "cells in a map view": (
        f"SELECT id, score, geom FROM hotspot.map_cells WHERE run = 'gistar' AND geom && {MAP_VIEW}"
    ),
    "events in a map view": (
        f"SELECT id, geom FROM hotspot.events WHERE dataset = 'events' AND geom && {MAP_VIEW}"
    ),
}


def measure(points: str, size: str, way: str) -> dict[str, Measured]:
    """The cost of each command and query, for events on "shared" or "distinct" points."""
    run = {"commands": run_hotspotdb, "calls": call_hotspotdb}[way]
    results = {}
    with TemporaryDirectory() as folder, empty_database() as database:
        values = prepare(Path(folder), size, is_snapped=points == "shared")
        for title, command in (FIRST_RELEASE | SINCE).items():
            results[title] = run(database, *arguments_of(command, values))
            print(points, size, title, results[title], file=sys.stderr)
        for title, statement in QUERIES.items():
            seconds = best_seconds(partial(database.execute, statement), 3)
            results[f"SQL: {title}"] = Measured(seconds)
    return results


def row(title: str, costs: list[Measured]) -> list[str]:
    """The table's row for one command or query, given its cost at each size."""
    is_query = title.startswith("SQL")
    decimals = 3 if is_query else 2
    times = [f"{cost.seconds:.{decimals}f}" for cost in costs]
    largest = costs[-1]
    before = costs[max(len(costs) - 2, 0)]
    step = f"{largest.seconds / before.seconds:.1f}×"
    if not largest.megabytes:
        return [title, *times, step, "", ""]
    cpu_step = f"{largest.cpu_seconds / before.cpu_seconds:.1f}×"
    return [title, *times, step, cpu_step, f"{largest.megabytes:,.0f}"]


def main(
    points: str = "shared,distinct", sizes: str = "100k,1M,10M", way: str = "commands"
) -> None:
    """Print a table for each kind of points. `points` and `sizes` are lists with commas."""
    if way == "calls":
        measure("shared", "100k", way)  # loads the libraries
    columns = [f"{size} (s)" for size in sizes.split(",")]
    for kind in points.split(","):
        results = [measure(kind, size, way) for size in sizes.split(",")]
        titles = [title for title in results[0] if not title.startswith("+")]
        rows = [row(title, [result[title] for result in results]) for title in titles]
        print_table([f"{kind} points", *columns, "last step", "in CPU time", "peak MB"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
