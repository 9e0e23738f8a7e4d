"""Describes a dataset, with the oddities that can make a false hot spot or trend."""

from collections.abc import Iterator

import numpy as np

from hotspotdb.db.session import Database, query
from hotspotdb.methods.frames import Frames
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.describe.parts import Hint, Part, Table, counted, quoted
from hotspotdb.workflows.selection import Selection, select
from hotspotdb.workflows.timeline import Calendar, describe_move

# A point this many times as busy as the fifth busiest is likely to be a default address.
SUSPECT_RATIO = 3
TIMES_GIVEN = {
    "year": "the year only",
    "month": "the month only",
    "day": "the day only",
    "time": "the time of day",
}


def describe_dataset(database: Database, item: Item) -> Iterator[Part]:
    selection = select(database, item.name, {})
    categories = database.rows(query("category_counts"), **selection.sql_parameters)
    events, located = (sum(getattr(row, count) for row in categories) for count in ("events", "located"))
    rejected = sum(source.rejected for source in selection.sources)
    facts = [
        f"Dataset {item.name!r} holds {counted(events, 'event')} from {counted(len(selection.sources), 'file')}: "
        f"{located:,} located and {events - located:,} without location. Rejected rows: {rejected:,}.",
        *_period(database, selection),
    ]
    if located:
        west, east = (
            min(row.west for row in categories if row.located),
            max(row.east for row in categories if row.located),
        )
        south, north = (
            min(row.south for row in categories if row.located),
            max(row.north for row in categories if row.located),
        )
        facts.append(f"Extent: longitude {west:.3f} to {east:.3f}, latitude {south:.3f} to {north:.3f}.")
        facts.append(_busiest_point(database, selection, located))
    yield "\n".join(facts)
    yield Table("", ["category", "events", "located", "first", "last"], [row[:5] for row in categories])
    yield Hint(
        f"SELECT * FROM hotspot.repeat_locations WHERE dataset = {quoted(item.name)} ORDER BY events DESC LIMIT 10;"
    )


def _period(database: Database, selection: Selection) -> Iterator[str]:
    calendar = Calendar(database, selection)
    frames = calendar.frames("year" if selection.precision == "year" else "month")
    given = TIMES_GIVEN[selection.precision]
    if selection.has_hour and selection.precision != "time":
        given = f"the {selection.precision} and the hour"
    yield f"Period: {frames.label(0)} to {frames.label(len(frames) - 1)}. The data gives {given}."
    share = frames.covered_share
    yield f"Missing {frames.kind}s: {_ranges(frames, share == 0) or 'none'}."
    if partial := _ranges(frames, (share > 0) & (share < 1)):
        yield f"Covered only in part: {partial}."
    if undated := sum(source.undated for source in selection.sources):
        yield f"Without a date: {counted(undated, 'event')}."
    yield from map(describe_move, calendar.moves)


def _ranges(frames: Frames, flags: np.typing.NDArray[np.bool_]) -> str:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return ", ".join(" to ".join(dict.fromkeys([frames.label(first), frames.label(end - 1)])) for first, end in edges)


def _busiest_point(database: Database, selection: Selection, located: int) -> str:
    busiest, *rest = database.rows(query("busiest_points"), **selection.sql_parameters)
    text = (
        f"The busiest point, at latitude {busiest.lat:.5f} and longitude {busiest.lon:.5f}, holds "
        f"{counted(busiest.events, 'event')}, {busiest.events / located:.1%} of the located ones."
    )
    if busiest.events >= 20 and busiest.events >= SUSPECT_RATIO * (rest[-1].events if rest else 0):
        text += " Check that it is not a default address, such as a police station: that makes a false hot spot."
    return text
