"""Runs statements on a connection, and gives their results as values, tuples or records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import psycopg
from psycopg import sql

from hotspotdb.db import records, statements
from hotspotdb.db.names import SQL_FOLDER
from hotspotdb.db.records import Record
from hotspotdb.errors import HotspotError

Query = str | sql.Composed | sql.SQL


@cache
def query(name: str) -> str:
    """The text of sql/queries/NAME.sql."""
    return (SQL_FOLDER / "queries" / f"{name}.sql").read_text(encoding="utf-8")


class Queryable:
    """The queries of a `Database`. Their parameters are named, as in `%(run_id)s`."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection
        self.unattached_partitions: set[str] = set()
        # The type of each column of the statements that `db.arrays` has read.
        self.result_types: dict[str, dict[str, int]] = {}

    def execute(self, statement: Query, /, **parameters: Any) -> psycopg.Cursor[Any]:
        """Run a statement. Its `parameters` are named, as in `%(run_id)s`."""
        cursor = self.connection.cursor(row_factory=records.named_rows)
        return cursor.execute(statement, parameters or None)

    def rows(self, statement: Query, /, **parameters: Any) -> list[Any]:
        """The result as named tuples."""
        return self.execute(statement, **parameters).fetchall()

    def row(self, statement: Query, /, **parameters: Any) -> Any:
        """The first row as a named tuple, or None if there is no row."""
        return self.execute(statement, **parameters).fetchone()

    def column(self, statement: Query, /, **parameters: Any) -> list[Any]:
        """The first value of each row."""
        return [row[0] for row in self.rows(statement, **parameters)]

    def value(self, statement: Query, /, **parameters: Any) -> Any:
        """The first value of the first row, or None if there is no row."""
        row = self.row(statement, **parameters)
        return None if row is None else row[0]

    def records(
        self, record_type: type[Record], statement: Query, /, **parameters: Any
    ) -> list[Record]:
        """The result as dataclasses or NamedTuples of `record_type`, filled by column name."""
        cursor = self.connection.execute(statement, parameters or None)
        return records.fetch(record_type, cursor)

    def record(self, record_type: type[Record], statement: Query, /, **parameters: Any) -> Record:
        """Like `records`, for a statement that gives exactly one row."""
        (only,) = self.records(record_type, statement, **parameters)
        return only

    def optional_record(
        self, record_type: type[Record], statement: Query, /, **parameters: Any
    ) -> Record | None:
        """Like `records`, but only the first row, or None if there is no row."""
        found = self.records(record_type, statement, **parameters)
        return next(iter(found), None)

    def select(
        self, record_type: type[Record], source: str, /, order_by: str | None = None, **where: Any
    ) -> list[Record]:
        """Read the columns that `record_type` has fields for.

        Args:
            record_type: A dataclass or NamedTuple.
            source: A table of the store, such as `runs`, or a view, such as `hotspot.runs`.
            order_by: SQL for the order of the rows. Never a user's text.
            where: The values that columns must equal.
        """
        columns = records.columns_of(record_type)
        statement = statements.select(source, columns, tuple(where), order_by)
        return self.records(record_type, statement, **where)

    def select_one(self, record_type: type[Record], source: str, /, **where: Any) -> Record:
        """Like `select`, where exactly one row matches."""
        (only,) = self.select(record_type, source, **where)
        return only

    def select_column(
        self, column: str, source: str, /, order_by: str | None = None, **where: Any
    ) -> list[Any]:
        """Like `select`, for the values of one column."""
        return self.column(statements.select(source, (column,), tuple(where), order_by), **where)

    def select_value(self, column: str, source: str, /, **where: Any) -> Any:
        """Like `select`, for one column of one row. None if no row matches."""
        return self.value(statements.select(source, (column,), tuple(where), None), **where)

    def insert(self, table: str, /, **values: Any) -> Any:
        """Add one row to a table of the store, and return it."""
        return self.row(statements.insert(table, tuple(values)), **values)

    def update(self, table: str, row_id: int, /, **values: Any) -> None:
        """Set columns to `values` in the row of a table of the store whose id is `row_id`."""
        self.execute(statements.update(table, tuple(values)), id=row_id, **values)

    def delete(self, table: str, /, **where: Any) -> None:
        """Delete the rows of a table of the store whose columns equal the values in `where`."""
        self.execute(statements.delete(table, tuple(where)), **where)

    def insert_records(self, table: str, rows: Iterable[object], /, **shared: Any) -> None:
        """Add records of one type to a table, each field to the column of its name.

        Args:
            table: A table of the store, or another with its schema, such as `pg_temp.names`.
            rows: Dataclasses or NamedTuples. For arrays, `db.arrays.write` is faster.
            shared: Further columns that have one value in every row, such as `run_id`.
        """
        listed = list(rows)
        if not listed:
            return
        record_type: type = type(listed[0])
        fields = records.fields_of(record_type)
        columns = [*records.columns_of(record_type), *shared]
        statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
            statements.relation(table), statements.column_list(columns)
        )
        with self.connection.cursor().copy(statement) as copy:
            for row in listed:
                values = [getattr(row, field) for field in fields]
                copy.write_row([*values, *shared.values()])

    @contextmanager
    def settings(self, **values: str) -> Iterator[None]:
        """Change the server's settings for a block, inside a transaction."""
        change = "SELECT set_config(%(name)s, %(value)s, true)"
        previous = {}
        for name, value in values.items():
            previous[name] = self.value("SELECT current_setting(%(name)s)", name=name)
            self.execute(change, name=name, value=value)
        yield
        for name, value in previous.items():
            self.execute(change, name=name, value=value)

    def reserve_ids(self, table: str, count: int) -> int:
        """The first of `count` consecutive unused ids, for a table that is filled by COPY."""
        first_id: int | None = self.value(query("database/reserve_ids"), table=table, count=count)
        if first_id is None:
            raise HotspotError(
                f"There is no room for {count:,} more rows in {table}, whose ids end at about "
                "two billion. Run `hotspotdb drop` on what you no longer need."
            )
        return first_id
