"""Works out which results a change of a dataset makes stale, or fresh again.

Each read of events keeps its drift: the sum of the hashes of the rows that have come into its
scope since, less those that have gone. It is stale while that is not 0. So the same rows loaded
again cancel out, as do a load and its undo, and asking what is stale reads no event.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Flags, Integers
from hotspotdb.wording import fold
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.reads import Scope
from hotspotdb.workflows.study.conditions import Clause, Columns
from hotspotdb.workflows.study.filter_text import parse_condition
from hotspotdb.workflows.study.marks import Exclusions, bitmap_parameter
from hotspotdb.workflows.study.rows import Rows, all_rows, read_columns, rows_with_ids, statement_on

Tallies = Mapping[str, NDArray[Any]]
UNDATED = -(2**31)  # the day that the queries give a row without a date
WEEKDAY_OF_DAY_ZERO = 4  # 1 January 1970 was a Thursday


@dataclass(frozen=True)
class _StoredScope:
    ids: list[int]  # of the reads that have it
    scope: dict[str, Any]


class _Hashing(NamedTuple):
    """What decides whether a row is hashed, and how. Scopes that share it share one query."""

    where: tuple[str, ...]
    weight: str | None
    as_recorded: bool
    by_hour: bool


class Drift:
    """Follows one change of a dataset's rows or exclusions. Make it before the change."""

    def __init__(self, database: Database, dataset: Item) -> None:
        self._database = database
        self._dataset = dataset
        self._stored = database.records(
            _StoredScope, query("staleness/scopes"), dataset_id=dataset.id
        )
        self._drift: Counter[int] = Counter()  # by position in _stored
        self._added_by_day: Counter[int] = Counter()
        self._coverages: dict[int, Scope] = {}
        self._scopes: dict[_Hashing, dict[int, Scope]] = defaultdict(dict)
        for position, stored in enumerate(self._stored):
            scope = Scope(**stored.scope)
            if scope.is_coverage:
                self._coverages[position] = scope
                continue
            by_hour = bool(scope.hours)
            hashing = _Hashing(tuple(scope.where), scope.weight, scope.as_recorded, by_hour)
            self._scopes[hashing][position] = scope
        self._before = Exclusions.read(database, dataset.id)

    def going(self, rows: Rows) -> None:
        """Take in rows that go, while their sources and categories can still be read."""
        self._add(rows, self._before, sign=-1)
        self._count_days(rows, sign=-1)

    def finish(self, came: Rows | None) -> None:
        """Take in the rows that came and any change of the exclusions, and store the drift."""
        if not self._stored:
            return
        after = Exclusions.read(self._database, self._dataset.id)
        if came is not None:
            self._add(came, after, sign=1)
            self._count_days(came, sign=1)
        self._add_newly_excluded(came, after)
        self._add_coverage()
        read_ids: list[int] = []
        drifts: list[int] = []
        for position, drift in self._drift.items():
            if drift:
                read_ids += self._stored[position].ids
                drifts += [drift] * len(self._stored[position].ids)
        self._database.execute(query("staleness/add_drift"), ids=read_ids, drifts=drifts)

    def _add_newly_excluded(self, came: Rows | None, after: Exclusions) -> None:
        """A row that stays, but under other exclusions, goes as it was and comes as it is."""
        changed = self._before.differences(after)
        if len(changed) and came is not None:
            came_ids = read_columns(self._database, came, "staleness/ids")["id"]
            changed = changed[~np.isin(changed, came_ids)]
        if len(changed):
            rows = rows_with_ids(self._dataset.id, changed)
            self._add(rows, self._before, sign=-1)
            self._add(rows, after, sign=1)

    def _add(self, rows: Rows, exclusions: Exclusions, sign: int) -> None:
        if not self._scopes:
            return
        columns = Columns(self._database, self._dataset.id)
        categories = self._database.rows(query("study/categories"), dataset_id=self._dataset.id)
        category_ids = {fold(category.name): category.id for category in categories}
        for hashing, scopes in self._scopes.items():
            tallies = self._tally(rows, hashing, columns, exclusions)
            for position, scope in scopes.items():
                hashes = tallies["hashes"][_in_scope(tallies, scope, category_ids)]
                self._drift[position] += sign * int(hashes.sum())

    def _tally(
        self, rows: Rows, hashing: _Hashing, columns: Columns, exclusions: Exclusions
    ) -> Tallies:
        """The sum of the rows' hashes by category, day and, if it is needed, hour."""
        wanted = columns.matching([parse_condition(text) for text in hashing.where])
        weight = Clause("NULL::text", {})
        if hashing.weight:
            weight = columns.value_of(hashing.weight, "weight")
        return arrays.read(
            self._database,
            statement_on(rows, "staleness/hashes", condition=wanted.text, weight=weight.text),
            unplaced=bitmap_parameter(exclusions.unplaced(hashing.as_recorded)),
            left_out=bitmap_parameter(exclusions.left_out),
            by_hour=hashing.by_hour,
            **wanted.parameters,
            **weight.parameters,
        )

    def _count_days(self, rows: Rows, sign: int) -> None:
        if self._coverages:
            for day, events in self._events_by_day(rows).items():
                self._added_by_day[day] += sign * events

    def _add_coverage(self) -> None:
        if not any(self._added_by_day.values()):
            return
        after = self._events_by_day(all_rows(self._dataset.id))
        before = after.copy()
        before.subtract(self._added_by_day)
        days_after = np.array(sorted(+after), np.int64)
        days_before = np.array(sorted(+before), np.int64)
        for position, scope in self._coverages.items():
            self._drift[position] += _coverage(days_after, scope) - _coverage(days_before, scope)

    def _events_by_day(self, rows: Rows) -> Counter[int]:
        counts = self._database.rows(statement_on(rows, "staleness/events_by_day"))
        return Counter(dict(counts))


def _in_scope(tallies: Tallies, scope: Scope, category_ids: dict[str, int]) -> Flags:
    day = tallies["day"]
    is_undated = day == UNDATED
    chosen: Flags = _in_period(day, scope) & ~is_undated
    if scope.hours:
        chosen &= np.isin(tallies["hour"], scope.hours)
    if scope.weekdays:
        weekday = (day + WEEKDAY_OF_DAY_ZERO - 1) % 7 + 1
        chosen &= np.isin(weekday, scope.weekdays)
    if scope.takes_undated:
        chosen |= is_undated
    if scope.categories is not None:
        ids = [category_ids.get(fold(name), 0) for name in scope.categories]
        chosen &= np.isin(tallies["category_id"], ids)
    return chosen


def _in_period(day: Integers, scope: Scope) -> Flags:
    chosen = np.ones(len(day), np.bool_)
    if scope.first_day is not None:
        chosen &= day >= scope.first_day
    if scope.last_day is not None:
        chosen &= day <= scope.last_day
    return chosen


def _coverage(days: Integers, scope: Scope) -> int:
    """A hash of the first day, the last day and the months that have events in the period."""
    days = days[_in_period(days, scope)]
    months = np.unique(days.astype("datetime64[D]").astype("datetime64[M]")).astype(np.int64)
    return zlib.crc32(np.concatenate([days[:1], days[-1:], months]).astype("<i8").tobytes())
