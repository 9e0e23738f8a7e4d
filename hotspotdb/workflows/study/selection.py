"""A dataset's events as the filters select them. Every analysis reads its events through this.

In SQL they are `hotspot_store.selected_events(%(selection)s)`, given `Selection.sql_parameters`.
`study.events` reads them as arrays.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from psycopg.types.json import Jsonb

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.errors import unknown_name
from hotspotdb.feedback import note, step
from hotspotdb.methods.arrays import Integers
from hotspotdb.wording import fold
from hotspotdb.workflows import catalog
from hotspotdb.workflows.reads import Scope, current_reads
from hotspotdb.workflows.study import weights
from hotspotdb.workflows.study.counting import counting_notes
from hotspotdb.workflows.study.filter_text import WEEKDAYS
from hotspotdb.workflows.study.filters import EventFilter, filters_among
from hotspotdb.workflows.study.marks import NO_IDS, Marks, bitmap, bitmap_parameter
from hotspotdb.workflows.study.period import NO_DATES, day_number, resolve_period
from hotspotdb.workflows.study.sources import Source, sources_of

# Small reads reuse their memory, but each has a fixed cost.
FEWEST_IDS_PER_READ = 130_000
READS = 20


@dataclass(frozen=True)
class Selection:
    """Some events of a dataset. `select` makes one, and its methods make others from it."""

    database: Database
    dataset: catalog.Item
    sources: list[Source]  # all of the dataset's
    filter: EventFilter  # as the user gave it, so its period may be open
    categories: dict[int, str]  # by id, in order of name
    is_every_category: bool
    first: date
    last: date
    precision: str  # year, month, day or time: the coarsest of the period's files; or NO_DATES
    has_hour: bool
    by_category: bool  # whether an incident counts once in each category, and not once in all
    takes_undated: bool
    as_recorded: bool  # whether automatic exclusions are ignored, and rows counted by default
    marks: Marks

    @property
    def hours(self) -> list[int] | None:
        return self.filter.hours

    @property
    def weekdays(self) -> list[int] | None:
        return self.filter.weekdays

    @property
    def has_period(self) -> bool:
        """Whether --from or --to was given."""
        return bool(self.filter.first or self.filter.last)

    @property
    def has_dates(self) -> bool:
        return self.precision != NO_DATES

    @property
    def last_day_of_data(self) -> date:
        """The last day of the period on which the dataset has events of any kind."""
        last_days = [source.last_day for source in self.sources if source.last_day]
        return min(self.last, max(last_days, default=self.last))

    @property
    def counts_incidents(self) -> bool:
        if self.filter.count is None:
            return not self.as_recorded
        return self.filter.count == "incidents"

    @property
    def is_weighted(self) -> bool:
        return bool(self.filter.weight or self.filter.weights)

    @property
    def label(self) -> str:
        """The selected categories as one."""
        if self.is_every_category and len(self.categories) > 1:
            return "All"
        return " + ".join(self.categories.values())

    def between(self, first: date, last: date) -> Self:
        """The same kind of events in another period, such as a baseline. It may hold none."""
        in_period = replace(self.filter, first=first, last=last)
        return replace(self, filter=in_period, first=first, last=last, takes_undated=False)

    def of_categories(self, categories: Mapping[int, str]) -> Self:
        """The same filters on these categories, given by id."""
        return replace(self, categories=dict(categories), is_every_category=False)

    def other_categories(self) -> Self:
        """The dataset's categories that are not selected, each counted on its own, unweighted."""
        every = _categories(self.database, self.dataset, ())
        others = {key: name for key, name in every.items() if key not in self.categories}
        # With no category in the filter, one that is loaded later counts as read.
        unweighted = replace(self.filter, categories=(), weight=None, weights=None)
        return replace(self.of_categories(others), filter=unweighted, by_category=True)

    @property
    def sql_parameters(self) -> dict[str, Any]:
        """The parameter of `hotspot_store.selected_events(%(selection)s)`.

        Asking for it counts as reading the events: the job's result is stale once they change.
        """
        self._record(self._scope)
        return {"selection": Jsonb(self._counted)}

    @property
    def coverage_parameters(self) -> dict[str, Any]:
        """As `sql_parameters`, for every row of the dataset: to judge what period it covers."""
        scope = self._scope
        self._record(Scope(first_day=scope.first_day, last_day=scope.last_day, is_coverage=True))
        return {"selection": Jsonb({"partitions": self._partitions})}

    @cached_property
    def resolved(self) -> dict[str, Any]:
        """What a run records about its events. `counting_notes` puts the last part in words."""
        weekdays = [WEEKDAYS[day - 1].title() for day in self.weekdays or ()]
        always = {
            "dataset": self.dataset.name,
            "categories": list(self.categories.values()),
            "from": str(self.first) if self.has_dates else None,
            "to": str(self.last) if self.has_dates else None,
            "hours": self.hours,
            "weekdays": weekdays or None,
            "count": "incidents" if self.counts_incidents else "rows",
        }
        exclusions = self.marks.exclusions
        if_any = {
            "where": [str(condition) for condition in self.filter.where],
            "weight": self.filter.weight,
            "weights": self.filter.weights,
            "repeated_rows": len(self.surplus),
            "events_set_aside": self._count(self._counted, exclusions.unplaced(self.as_recorded)),
            "rows_excluded": self._count(self._filtered, exclusions.left_out),
        }
        return always | {name: value for name, value in if_any.items() if value}

    @property
    def _partitions(self) -> list[int]:
        return sorted({source.partition_id for source in self.sources})

    @cached_property
    def _filtered(self) -> dict[str, Any]:
        """The argument of `selected_events` for the rows that pass the filters."""
        argument: dict[str, Any] = {"partitions": self._partitions}
        if not self.is_every_category:
            argument["categories"] = list(self.categories)
        if not self.takes_undated:
            argument["first_day"] = day_number(self.first)
            argument["last_day"] = day_number(self.last)
        if self.hours:
            argument["hours"] = self.hours
        if self.weekdays:
            argument["weekdays"] = self.weekdays
        return _with_marks(argument, skipped=self.marks.unwanted)

    @cached_property
    def _rows(self) -> dict[str, Any]:
        """The same with the exclusions and the weights."""
        argument = _with_marks(
            self._filtered,
            skipped=self.marks.skipped,
            unplaced=self.marks.exclusions.unplaced(self.as_recorded),
        )
        if self.filter.weights:
            table = self.filter.weights
            return weights.weighed_by_category(self.database, argument, self.categories, table)
        if self.filter.weight:
            column = self.filter.weight
            return weights.weighed_by_column(self.database, argument, self.dataset.id, column)
        return argument

    @cached_property
    def surplus(self) -> Integers:
        """The ids of the rows that another row of their incident stands for."""
        if not self.counts_incidents:
            return NO_IDS
        return self.marks.surplus(self._rows, self.by_category)

    @cached_property
    def _counted(self) -> dict[str, Any]:
        """The same with one row for each incident."""
        return _with_marks(self._rows, skipped=np.append(self.marks.skipped, self.surplus))

    @property
    def _scope(self) -> Scope:
        wanted = self.filter
        return Scope(
            categories=list(self.categories.values()) if wanted.categories else None,
            first_day=day_number(self.first) if wanted.first else None,
            last_day=day_number(max(self.last, wanted.last)) if wanted.last else None,
            hours=self.hours,
            weekdays=self.weekdays,
            where=[str(condition) for condition in wanted.where],
            weight=wanted.weight,
            takes_undated=self.takes_undated,
            as_recorded=self.as_recorded,
        )

    def _record(self, scope: Scope) -> None:
        reads = current_reads()
        if reads is not None:
            reads.add(self.dataset.id, scope)

    def _count(self, argument: Mapping[str, Any], ids: Integers) -> int:
        """How many of these rows the argument selects."""
        if len(ids) == 0:
            return 0
        marked = bitmap_parameter(ids)
        statement = query("study/count_marked")
        return int(self.database.value(statement, selection=Jsonb(argument), marked=marked))


def select(
    database: Database,
    dataset: str,
    filters: Mapping[str, Any],
    *,
    by_category: bool = False,
    needs_dates: bool | Literal["if any"] = True,
    as_recorded: bool = False,
) -> Selection:
    """Choose events of a dataset.

    Args:
        database: An open database.
        dataset: The dataset's name.
        filters: The keyword arguments that `WeightedFilters` describes.
        by_category: Whether the analysis takes each category on its own. An incident then counts
            once in each of its categories, and otherwise once in all.
        needs_dates: If false, a dataset without dates is accepted, and events without a date are
            selected unless a filter is on time. With "if any", they are selected only where no
            event has a date.
        as_recorded: Count rows by default, and set no point aside automatically, as the papers do.
    """
    wanted = EventFilter.of(filters)
    item = catalog.find(database, "dataset", dataset)
    sources = sources_of(database, item.id)
    period = resolve_period(item, sources, wanted, needs_dates is True)
    is_on_time = bool(wanted.first or wanted.last or wanted.hours or wanted.weekdays)
    selection = Selection(
        database=database,
        dataset=item,
        sources=sources,
        filter=wanted,
        categories=_categories(database, item, wanted.categories),
        is_every_category=not wanted.categories,
        first=period.first,
        last=period.last,
        precision=period.precision,
        has_hour=period.has_hour,
        by_category=by_category,
        takes_undated=period.precision == NO_DATES or not (needs_dates or is_on_time),
        as_recorded=as_recorded,
        marks=Marks(database, item.id, wanted.where),
    )
    if current_reads() is not None:
        _prepare_for_job(selection)
    return selection


def select_again(database: Database, run_id: int, *, by_category: bool = False) -> Selection:
    """The events that a stored run's filters select now, unweighted."""
    arguments = database.select_value("recipe", "items", id=run_id)["arguments"]
    parameters = database.select_value("parameters", "runs", id=run_id)
    filters = filters_among(arguments) | {
        "start": parameters["from"],
        "end": parameters["to"],
        "count": parameters.get("count", "rows"),
        "weight": None,
        "weights": None,
    }
    return select(
        database,
        parameters["dataset"],
        filters,
        by_category=by_category,
        needs_dates=False,
        as_recorded=parameters.get("preset") == "paper" or "count" not in parameters,
    )


def read_arrays(
    selection: Selection, statement: str, left_out: Collection[str] = ()
) -> dict[str, NDArray[Any]]:
    """The columns of a query that gives a row for each of `selected_events(%(selection)s)`.

    It runs on a block of ids at a time, to bound the server's memory. No column may hold NULL.
    """
    events = sum(source.events for source in selection.sources)
    size = max(FEWEST_IDS_PER_READ, events // READS)
    blocks: set[int] = set()
    for source in selection.sources:
        blocks.update(range(source.first_id // size, source.last_id // size + 1))
    parameters = selection.sql_parameters
    argument = parameters["selection"].obj
    parts = []
    with step("Reading events", len(blocks)) as advance:
        for block in sorted(blocks):
            ids = {"first_id": block * size, "last_id": (block + 1) * size - 1}
            parameters["selection"] = Jsonb(argument | ids)
            parts.append(arrays.read_some(selection.database, statement, left_out, parameters))
            advance(1)
    columns = {}
    for name in list(parts[0]):
        columns[name] = np.concatenate([part.pop(name) for part in parts])
    return columns


def _prepare_for_job(selection: Selection) -> None:
    """Check the conditions, and say how the events are counted."""
    database = selection.database
    if not database.select_value("dataset_id", "screenings", dataset_id=selection.dataset.id):
        from hotspotdb.workflows.screening import ensure_screened

        ensure_screened(database, selection.dataset)
    selection.marks.check_conditions()
    reads = current_reads()
    if reads is not None and selection.dataset.id not in reads.announced:
        reads.announced.add(selection.dataset.id)
        for sentence in counting_notes(selection.resolved, with_advice=True):
            note(sentence)


def _with_marks(argument: Mapping[str, Any], **marks: Integers) -> dict[str, Any]:
    bitmaps = {name: bitmap(ids) for name, ids in marks.items() if len(ids)}
    return {**argument, **bitmaps}


def _categories(database: Database, item: catalog.Item, wanted: Iterable[str]) -> dict[int, str]:
    rows = database.rows(query("study/categories"), dataset_id=item.id)
    known = {fold(row.name): row for row in rows}
    for name in wanted:
        if fold(name) not in known:
            raise unknown_name(f"category of {item.name!r}", name, (row.name for row in rows))
    chosen = set(map(fold, wanted)) or known
    return dict(known[key] for key in sorted(chosen))
