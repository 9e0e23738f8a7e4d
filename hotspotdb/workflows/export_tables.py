"""Reads the rows that some runs have in a view, in batches, so that memory does not grow with their number."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

import polars as pl
from psycopg import Column, postgres, sql

from hotspotdb.db.names import PUBLIC
from hotspotdb.db.session import Database, query
from hotspotdb.report.export import GEOMETRY, Table

ROWS_PER_BATCH = 200_000
# Every other type travels as PostgreSQL's text for it.
TYPES = {
    "bool": pl.Boolean,
    "int2": pl.Int32,
    "int4": pl.Int32,
    "int8": pl.Int64,
    "float8": pl.Float64,
    "date": pl.Date,
}

Field = tuple[str, type[pl.DataType]]  # SQL, and the type of its result


def read_table(
    database: Database, view: str, runs: Sequence[str], geometry: Mapping[str, Field], count: Callable[[int], None]
) -> Table:
    """`geometry` gives the columns that stand for `geom`. `count` is told the size of each batch."""
    columns = database.execute(f"SELECT * FROM {PUBLIC}.{view} LIMIT 0").description or []
    about = database.row(query("export_view"), view=f"{PUBLIC}.{view}")
    fields = {column.name: _field(column) for column in columns if column.name != GEOMETRY}
    if about.geometry_type:
        fields |= geometry
    statement = sql.SQL("COPY (SELECT {} FROM {} WHERE {} = ANY ({}) {}) TO STDOUT (FORMAT csv, HEADER)").format(
        sql.SQL(", ".join(f'{text} AS "{name}"' for name, (text, _) in fields.items())),
        sql.Identifier(PUBLIC, view),
        sql.Identifier("name" if view == "runs" else "run"),
        list(runs),
        sql.SQL("ORDER BY id" if "id" in fields else ""),
    )
    schema = {name: dtype for name, (_, dtype) in fields.items()}
    return Table(view, about.description, about.geometry_type, _batches(database, statement, schema, count))


def _field(column: Column) -> Field:
    dtype = TYPES.get(postgres.types[column.type_code].name, pl.String)
    return f'"{column.name}"::text' if dtype == pl.Boolean else f'"{column.name}"', dtype


def _batches(
    database: Database, statement: sql.Composed, schema: Mapping[str, type[pl.DataType]], count: Callable[[int], None]
) -> Iterator[pl.DataFrame]:
    """PostgreSQL sends one whole row in each message, so a batch never ends inside a quoted value."""
    with database.connection.cursor().copy(statement) as copy:
        rows = iter(copy)
        header, is_first = next(rows), True
        while (batch := list(islice(rows, ROWS_PER_BATCH))) or is_first:
            is_first = False
            yield pl.read_csv(b"".join([header, *batch]), schema=schema)
            count(len(batch))
