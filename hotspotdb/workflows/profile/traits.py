"""A place's categories, and the values of other columns that set it apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hotspotdb.db.session import query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note
from hotspotdb.methods.profile.columns import (
    LONGEST_LABEL,
    describes_events,
    is_personal,
    labels_among,
)
from hotspotdb.methods.profile.traits import Tally, find_traits
from hotspotdb.readers.names import words
from hotspotdb.wording import fold
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.profile.events import Divided
from hotspotdb.workflows.study.conditions import Columns
from hotspotdb.workflows.study.marks import bitmap_parameter
from hotspotdb.workflows.study.selection import Selection

# The city's shares come from an even sample of at most so many of its events.
MOST_CITY_EVENTS = 100_000


class _Count(NamedTuple):
    attribute: str
    value: str
    events: int
    city_events: int


def attributes_to_read(selection: Selection, asked: Sequence[str]) -> list[str]:
    """The columns whose names say that they describe events, and those that the user adds."""
    columns = Columns(selection.database, selection.dataset.id)
    for column in asked:
        columns.require(column)
        if is_personal(words(column)) or not columns.positions(column):
            raise HotspotError(
                f"The column {column!r} seems to hold names, ids, addresses, free text or facts "
                "about people, and a profile shows none of those. Leave this --attribute out."
            )
    chosen = {column.strip().casefold(): column for column in asked}
    for source in selection.sources:
        for column in source.attribute_names:
            if describes_events(words(column)):
                chosen[column.strip().casefold()] = column
    return sorted(chosen.values())


def store_traits(
    divided: Divided, run: Item, attributes: Sequence[str], asked: Sequence[str]
) -> list[str]:
    """Store every category, and the values that stand out. Return the columns that were tested."""
    tallies = [*_category_tallies(divided), *_attribute_tallies(divided, attributes)]
    traits = find_traits(tallies)
    kept = [trait for trait in traits if trait.attribute is None or trait.stands_out]
    divided.selection.database.insert_records("profile_traits", kept, run_id=run.id)
    tested = sorted({tally.attribute for tally in tallies if tally.attribute})
    for column in asked:
        if fold(column) not in map(fold, tested):
            note(f"{column} is left out: it holds codes, free text or facts about people.")
    return tested


def _category_tallies(divided: Divided) -> Iterator[Tally]:
    categories = divided.selection.categories
    size = max(categories) + 1
    here = np.bincount(divided.events.category_id[divided.is_here], minlength=size)
    city = np.bincount(divided.events.category_id[divided.is_city], minlength=size)
    total = int(here.sum())
    city_total = int(city.sum())
    for key, name in categories.items():
        yield Tally(None, name, int(here[key]), total, int(city[key]), city_total)


def _attribute_tallies(divided: Divided, attributes: Sequence[str]) -> Iterator[Tally]:
    here: dict[str, Counter[str]] = defaultdict(Counter)
    city: dict[str, Counter[str]] = defaultdict(Counter)
    # Files differ in case and spaces. The first spelling stands for the rest.
    spellings: dict[tuple[str, str], str] = {}
    for count in _read_counts(divided, attributes):
        key = count.attribute, fold(count.value)
        value = spellings.setdefault(key, " ".join(count.value.split()))
        here[count.attribute][value] += count.events
        city[count.attribute][value] += count.city_events
    categories = set(map(fold, divided.selection.categories.values()))
    for attribute, own in here.items():
        others = city[attribute]
        total = own.total()
        city_total = others.total()
        for value in labels_among(own + others):
            if fold(value) not in categories:
                yield Tally(attribute, value, own[value], total, others[value], city_total)


def _read_counts(divided: Divided, attributes: Sequence[str]) -> list[_Count]:
    selection = divided.selection
    if not attributes:
        return []
    columns = Columns(selection.database, selection.dataset.id)
    sources = []
    names = []
    positions = []
    for attribute in attributes:
        for source_id, position in columns.positions(attribute).items():
            sources.append(source_id)
            names.append(attribute)
            positions.append(position)
    city = divided.events.id[divided.is_city]
    return selection.database.records(
        _Count,
        query("profile/attribute_counts"),
        here=bitmap_parameter(divided.events.id[divided.is_here]),
        city=bitmap_parameter(city[:: len(city) // MOST_CITY_EVENTS + 1]),
        partitions=sorted({source.partition_id for source in selection.sources}),
        sources=sources,
        attributes=names,
        positions=positions,
        longest=LONGEST_LABEL + 1,
    )
