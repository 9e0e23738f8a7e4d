"""Reads a dataset's counts by day and source, from which its coverage is judged."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hotspotdb.db.session import query
from hotspotdb.feedback import step
from hotspotdb.methods.arrays import Flags, Integers
from hotspotdb.methods.periods.coverage import Coverage, find_coverage
from hotspotdb.methods.periods.sources import Sources, file_series
from hotspotdb.readers.names import words
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.study.remembered import read_remembered
from hotspotdb.workflows.study.selection import Selection

FORCE_COLUMN = "reported by"  # of data.police.uk
DISTRICT_COLUMN = re.compile(r"district|precinct|division|\bboro|\bagency\b|^area name$")
MOST_DISTRICTS = 200
# A source with less of the selected events cannot make their frames partial.
LEAST_SHARE_OF_SELECTION = 0.01
EVENTS_SAMPLED = 50_000
EVENTS_LABELLED = 100_000


@dataclass(frozen=True)
class SelectedCount:
    """A row of selected_by_source.sql."""

    source_id: int
    label: str
    events: int


class DatasetCoverage:
    """Judges on all of a dataset's rows: a quiet month for one category is still covered.

    A missing source is overlooked only if it holds next to none of the selected events, or of
    those in the layer or grid `within`.
    """

    def __init__(self, selection: Selection, within: Item | None = None) -> None:
        self._selection = selection
        self._within = within
        self._files = {source.id: source for source in selection.sources}
        self._series = {source.id: file_series(source.file) for source in selection.sources}
        events = sum(source.events for source in selection.sources)
        self._label_one_in = events // EVENTS_LABELLED + 1
        self._label_positions: dict[int, int] = {}
        for source in selection.sources:
            position = _label_position(source.attribute_names)
            if position is not None:
                self._label_positions[source.id] = position

    @property
    def days(self) -> Integers:
        """The days that have events, in order and with repeats."""
        return self._divisions[0].day

    def judge(self, kind: str, before: int | None = None) -> Coverage:
        """For frames of this kind. With `before`, as it looked on the eve of that day."""
        is_used = np.ones(len(self.days), np.bool_)
        if before is not None:
            is_used = self.days < before
        coverage = self._find(kind, is_used, before)
        missing = {shortfall.source for shortfall in coverage.shortfalls if shortfall.source}
        if missing and self._label_one_in > 1:
            # A sample shows that something is missing, but not on which very days.
            self._label_one_in = 1
            del self._divisions
            return self.judge(kind, before)
        overlooked = [name for name in missing if not self._matters(name)]
        if not overlooked:
            return coverage
        for division in self._divisions:
            is_used &= ~np.isin(division.names, overlooked)[division.source]
        if not is_used.any():
            return coverage
        return self._find(kind, is_used, before)

    def _find(self, kind: str, is_used: Flags, end: int | None) -> Coverage:
        divisions = [division.where(is_used) for division in self._divisions]
        every = divisions[-1]
        precision = self._selection.precision
        return find_coverage(every.day, every.events, precision, kind, divisions, end)

    @cached_property
    def _divisions(self) -> list[Sources]:
        """The same rows by force or district, and by series of files."""
        with step("Checking the period"):
            rows = read_remembered(
                self._selection.database,
                self._selection.dataset.id,
                query("study/events_by_day"),
                **self._parameters,
                label_one_in=self._label_one_in,
            )
        order = np.argsort(rows["day"], kind="stable")
        source_ids = rows["source_id"][order].tolist()
        labels = rows["label"][order].tolist()
        numbers: dict[tuple[int, str], int] = {}
        pairs = zip(source_ids, labels, strict=True)
        pair_of_row = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs], np.intp)
        by_pair = Sources("", [], pair_of_row, rows["day"][order], rows["events"][order])

        by_files = _named(by_pair, "files", [self._series[file] for file, _ in numbers])
        label_names = [self._label_name(file, label) for file, label in numbers]
        if self._label_one_in > 1:
            is_labelled = np.array(list(map(bool, label_names)))[by_pair.source]
            by_pair = replace(by_pair, events=by_pair.events * is_labelled)
        if all(source.publisher for source in self._files.values()):
            return [_named(by_pair, "force", label_names), by_files]
        if len(set(label_names)) > MOST_DISTRICTS:
            return [by_files]
        return [_named(by_pair, "district", label_names), by_files]

    def _label_name(self, source_id: int, label: str) -> str:
        """A force by its name, and a district after its column, since it may be a number."""
        label = label.strip()
        if not label:
            return ""
        column = self._files[source_id].attribute_names[self._label_positions[source_id] - 1]
        if words(column) == FORCE_COLUMN:
            return label
        return f"{words(column)} {label}"

    def _matters(self, name: str) -> bool:
        held, total = self._selected
        return held[name] > LEAST_SHARE_OF_SELECTION * total

    @cached_property
    def _selected(self) -> tuple[Counter[str], int]:
        """The selected events of each force, district and series of files, and their total."""
        rows = self._selection.database.records(
            SelectedCount,
            query("study/selected_by_source"),
            **self._selection.sql_parameters | self._parameters,
            within=self._within and self._within.id,
            one_in=int(self._divisions[-1].events.sum()) // EVENTS_SAMPLED + 1,
        )
        held: Counter[str] = Counter()
        for row in rows:
            held[self._series[row.source_id]] += row.events
            held[self._label_name(row.source_id, row.label)] += row.events
        return held, sum(row.events for row in rows)

    @property
    def _parameters(self) -> dict[str, object]:
        source_ids = range(min(self._files), max(self._files) + 1)
        return {
            "partitions": self._selection.coverage_parameters["selection"].obj["partitions"],
            "first_source": source_ids.start,
            "label_positions": [self._label_positions.get(each) for each in source_ids],
        }


def _label_position(columns: list[str]) -> int | None:
    """Which of a file's attributes, counted from 1, names the force or the district."""
    for position, column in enumerate(map(words, columns), start=1):
        if column == FORCE_COLUMN or DISTRICT_COLUMN.search(column):
            return position
    return None


def _named(sources: Sources, kind: str, name_of_source: list[str]) -> Sources:
    """The same rows, with the sources that share a name as one."""
    names, merged = np.unique(name_of_source, return_inverse=True)
    return replace(sources, kind=kind, names=names.tolist(), source=merged[sources.source])
