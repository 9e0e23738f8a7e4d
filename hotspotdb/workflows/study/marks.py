"""The rows that a selection skips or takes the location from, as sets of ids that SQL can test.

A set crosses to SQL as a bitmap, which costs a few nanoseconds a row and no join. So conditions,
exclusions and incidents are worked out once, however many queries then read the selection.
"""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from psycopg.types.json import Jsonb

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.feedback import note
from hotspotdb.methods.arrays import Integers, distinct
from hotspotdb.methods.places.incidents import surplus_rows
from hotspotdb.workflows.study.conditions import Columns
from hotspotdb.workflows.study.filter_text import Condition

NO_IDS: Integers = np.zeros(0, np.int32)


def bitmap(ids: Integers) -> dict[str, Any]:
    """A set of ids, in the form that `hotspot_store.is_marked` takes."""
    if len(ids) == 0:
        return {"first": 1, "last": 0, "bits": ""}
    first = int(ids.min())
    last = int(ids.max())
    flags = np.zeros(last - first + 1, np.bool_)
    flags[ids - first] = True
    bits = base64.b64encode(np.packbits(flags, bitorder="little").tobytes())
    return {"first": first, "last": last, "bits": bits.decode()}


def bitmap_parameter(ids: Integers) -> Jsonb:
    return Jsonb(bitmap(ids))


@dataclass(frozen=True)
class Exclusions:
    """The ids, in order, of the rows under a dataset's active exclusions."""

    at_places: Integers  # that the analyst named
    at_default_points: Integers
    left_out: Integers  # by a value

    @classmethod
    def read(cls, database: Database, dataset_id: int) -> Self:
        rows = arrays.read(database, query("exclusions/excluded_rows"), dataset_id=dataset_id)
        ids = rows["id"]
        return cls(
            at_places=distinct(ids[~rows["is_automatic"] & ~rows["is_left_out"]]),
            at_default_points=distinct(ids[rows["is_automatic"]]),
            left_out=distinct(ids[rows["is_left_out"]]),
        )

    def unplaced(self, as_recorded: bool) -> Integers:
        """The rows that count as without a location."""
        if as_recorded:
            return self.at_places
        return distinct(self.at_places, self.at_default_points)

    def differences(self, other: Self) -> Integers:
        """The rows that the other exclusions treat in another way."""
        differing = [
            np.setxor1d(self.at_places, other.at_places, assume_unique=True),
            np.setxor1d(self.at_default_points, other.at_default_points, assume_unique=True),
            np.setxor1d(self.left_out, other.left_out, assume_unique=True),
        ]
        return distinct(*differing)


class Marks:
    """What holds of a dataset's rows whatever their category and period."""

    def __init__(self, database: Database, dataset_id: int, where: Sequence[Condition]) -> None:
        self._database = database
        self._dataset_id = dataset_id
        self._where = where

    @cached_property
    def columns(self) -> Columns:
        return Columns(self._database, self._dataset_id)

    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions.read(self._database, self._dataset_id)

    @property
    def skipped(self) -> Integers:
        """The rows that fail --where, or that the analyst left out."""
        return np.append(self.unwanted, self.exclusions.left_out)

    def check_conditions(self) -> None:
        """Refuse to look for a value that no row has. Ruling one out is harmless, but odd."""
        for condition in self._where:
            error = self.columns.misspelling(condition)
            if error and not condition.is_negated:
                raise error
            if error:
                note(f"--where {condition} leaves out nothing. {error}")

    @cached_property
    def unwanted(self) -> Integers:
        """The rows that fail --where."""
        if not self._where:
            return NO_IDS
        wanted = self.columns.matching(self._where)
        statement = query("study/unwanted_rows").format(condition=wanted.text)
        parameters = wanted.parameters | {"dataset_id": self._dataset_id}
        return arrays.read(self._database, statement, **parameters)["id"]

    def surplus(self, selection: Mapping[str, Any], by_category: bool) -> Integers:
        """The selected rows whose incident another selected row stands for.

        Args:
            selection: The argument of `selected_events` that selects every row.
            by_category: Whether an incident has a row in each of its categories.
        """
        ids, incidents = self.repeated
        if len(ids) == 0:
            return NO_IDS
        rows = arrays.read(
            self._database,
            query("study/repeated_rows"),
            selection=Jsonb(selection),
            repeated=bitmap_parameter(ids),
        )
        order = np.argsort(rows["id"])
        rows = {name: column[order] for name, column in rows.items()}
        incident = incidents[np.searchsorted(ids, rows["id"])].astype(np.int64)
        if by_category:
            incident = incident << 32 | rows["category_id"]
        return rows["id"][surplus_rows(incident, rows["is_located"], rows["weight"])]

    @cached_property
    def repeated(self) -> tuple[Integers, Integers]:
        return read_incidents(self._database, self._dataset_id)


def read_incidents(database: Database, dataset_id: int) -> tuple[Integers, Integers]:
    """The ids, in order, of the rows that share an incident with another, and its id for each."""
    rows = arrays.read(database, query("screening/incident_rows"), dataset_id=dataset_id)
    order = np.argsort(rows["id"])
    return rows["id"][order], rows["incident_id"][order]
