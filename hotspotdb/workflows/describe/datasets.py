"""Describes a dataset, with the oddities that can make a false hot spot or trend."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np

from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Flags, Floats, distinct
from hotspotdb.methods.periods.frames import Frames
from hotspotdb.methods.places.repeat_points import busiest_point
from hotspotdb.wording import plural
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.describe.parts import Hint, Part, Table, extent, quoted
from hotspotdb.workflows.exclusions.describe import listing
from hotspotdb.workflows.exclusions.records import exclusions_of
from hotspotdb.workflows.study.events import read_points
from hotspotdb.workflows.study.selection import Selection, select
from hotspotdb.workflows.study.timeline import Calendar, describe_move

TIMES_GIVEN = {
    "year": "the year only",
    "month": "the month only",
    "day": "the day only",
    "time": "the time of day",
}
CATEGORIES_LISTED = 100


class CategoryCount(NamedTuple):
    name: str
    events: int
    located: int
    first_day: date | None
    last_day: date | None


def describe_dataset(database: Database, item: Item) -> Iterator[Part]:
    """Its size, period, extent, busiest point, categories and exclusions."""
    selection = select(database, item.name, {"count": "rows"}, needs_dates=False)
    categories = database.records(
        CategoryCount, query("study/category_counts"), **selection.coverage_parameters
    )
    facts = [*_size(selection, categories), *_period(selection), *_places(selection)]
    yield "\n".join(facts)
    header = ["category", "events", "located", "first", "last"]
    yield Table("", header, categories[:CATEGORIES_LISTED])
    if len(categories) > CATEGORIES_LISTED:
        rest = plural(len(categories) - CATEGORIES_LISTED, "smaller category", "smaller categories")
        yield f"Not listed: {rest}. If they are not kinds of event, load again with --category."
    yield from listing(exclusions_of(database, item.id))
    yield Hint(
        f"SELECT * FROM hotspot.repeat_locations WHERE dataset = {quoted(item.name)} "
        "ORDER BY events DESC LIMIT 10;"
    )


def _size(selection: Selection, categories: list[CategoryCount]) -> Iterator[str]:
    events = sum(category.events for category in categories)
    located = sum(category.located for category in categories)
    rejected = sum(source.rejected for source in selection.sources)
    files = plural(len(selection.sources), "file")
    yield (
        f"Dataset {selection.dataset.name!r} holds {plural(events, 'event')} from {files}: "
        f"{located:,} located and {events - located:,} without location. "
        f"Rejected rows: {rejected:,}."
    )
    repeated, incidents = selection.marks.repeated
    if len(repeated):
        shared = len(distinct(incidents))
        yield (
            f"Some rows share an incident number, so they are "
            f"{plural(events - len(repeated) + shared, 'incident')}. Analyses count each once."
        )


def _period(selection: Selection) -> Iterator[str]:
    if not selection.has_dates:
        yield "It has no dates, so only analyses that need no time can use it."
        return
    calendar = Calendar(selection.database, selection)
    frames = calendar.frames("year" if selection.precision == "year" else "month")
    given = TIMES_GIVEN[selection.precision]
    if selection.has_hour and selection.precision != "time":
        given = f"the {selection.precision} and the hour"
    yield f"Period: {frames.label(0)} to {frames.label(len(frames) - 1)}. The data gives {given}."
    share = frames.covered_share
    yield f"Missing {frames.kind}s: {_ranges(frames, share == 0) or 'none'}."
    partial = _ranges(frames, (share > 0) & (share < 1))
    if partial:
        yield f"Covered only in part: {partial}."
    yield from calendar.describe_shortfalls(frames)
    undated = sum(source.undated for source in selection.sources)
    if undated:
        yield f"Without a date: {plural(undated, 'event')}."
    yield from map(describe_move, calendar.moves)


def _ranges(frames: Frames, is_chosen: Flags) -> str:
    """Runs of chosen frames, such as "2023-03 to 2023-04, 2023-08"."""
    edges = np.flatnonzero(np.diff(is_chosen, prepend=False, append=False))
    ranges = []
    for first, end in edges.reshape(-1, 2):
        text = frames.label(first)
        if end - first > 1:
            text += f" to {frames.label(end - 1)}"
        ranges.append(text)
    return ", ".join(ranges)


def _places(selection: Selection) -> Iterator[str]:
    x, y = read_points(selection)
    if len(x):
        yield extent(x.min(), y.min(), x.max(), y.max())
        yield _busiest_point(selection, x, y)


def _busiest_point(selection: Selection, x: Floats, y: Floats) -> str:
    longitude, latitude, events = busiest_point(x, y)
    address = selection.database.value(
        query("study/address_of_point"),
        longitude=longitude,
        latitude=latitude,
        **selection.sql_parameters,
    )
    named = f" ({' '.join(address.split())})" if address else ""
    return (
        f"The busiest point, at latitude {latitude:.5f} and longitude {longitude:.5f}{named}, "
        f"holds {plural(events, 'event')}, {events / len(x):.1%} of the located ones."
    )
