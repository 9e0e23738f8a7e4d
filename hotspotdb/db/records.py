"""Rows as typed records: frozen dataclasses or NamedTuples whose fields are named after columns."""

import dataclasses
from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import psycopg

Record = TypeVar("Record")


def fields_of(record_type: type) -> tuple[str, ...]:
    """The names of the fields of a dataclass or a NamedTuple, in order."""
    if dataclasses.is_dataclass(record_type):
        return tuple(field.name for field in dataclasses.fields(record_type) if field.init)
    return tuple(record_type._fields)  # type: ignore[attr-defined]


def columns_of(record_type: type) -> tuple[str, ...]:
    """The column behind each field. A field `class_` stands for the column `class`."""
    return tuple(name.removesuffix("_") for name in fields_of(record_type))


def fetch(record_type: type[Record], cursor: psycopg.Cursor[Any]) -> list[Record]:
    """The cursor's rows as records. Columns that have no field are left out."""
    positions = {name: position for position, name in enumerate(_column_names(cursor))}
    field_positions = {}
    for field, column in zip(fields_of(record_type), columns_of(record_type), strict=True):
        if column in positions:
            field_positions[field] = positions[column]
    records = []
    for row in cursor.fetchall():
        values = {field: row[position] for field, position in field_positions.items()}
        records.append(record_type(**values))
    return records


def named_rows(cursor: psycopg.Cursor[Any]) -> Callable[[Sequence[Any]], Any]:
    """A row factory for named tuples. psycopg's own refuses a column named `class`."""
    return _tuple_type(*_column_names(cursor))._make  # type: ignore[no-any-return]


def _column_names(cursor: psycopg.Cursor[Any]) -> list[str]:
    """From the result itself, since `cursor.description` also looks up each column's type."""
    result = cursor.pgresult
    if result is None:
        return []
    return [(result.fname(column) or b"").decode() for column in range(result.nfields)]


@cache
def _tuple_type(*names: str) -> Any:
    return namedtuple("Row", names, rename=True)
