"""Some stored rows of a dataset, as SQL that other queries take in their place `{rows}`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray
from psycopg import sql

from hotspotdb.db import arrays
from hotspotdb.db.session import Database, query
from hotspotdb.methods.arrays import Integers
from hotspotdb.workflows.study.marks import bitmap_parameter
from hotspotdb.workflows.study.sources import Source

# A query without parameters that gives the columns of the events table.
Rows = sql.Composed


def all_rows(dataset_id: int) -> Rows:
    return sql.SQL("SELECT * FROM hotspot_store.dataset_rows({})").format(dataset_id)


def rows_in_partitions(partition_ids: Iterable[int]) -> Rows:
    statement = "SELECT * FROM hotspot_store.events WHERE partition_id = ANY ({}::integer[])"
    return sql.SQL(statement).format(sorted(partition_ids))


def rows_of_sources(sources: Sequence[Source]) -> Rows:
    in_partitions = rows_in_partitions({source.partition_id for source in sources})
    ids = [source.id for source in sources]
    return in_partitions + sql.SQL(" AND source_id = ANY ({}::integer[])").format(ids)


def with_ids(rows: Rows, ids: Integers) -> Rows:
    """Those of the rows that have these ids."""
    statement = "SELECT * FROM ({}) AS event WHERE hotspot_store.is_marked({}, id)"
    return sql.SQL(statement).format(rows, bitmap_parameter(ids))


def rows_with_ids(dataset_id: int, ids: Integers) -> Rows:
    return with_ids(all_rows(dataset_id), ids)


def statement_on(rows: Rows, name: str, **clauses: str) -> str:
    """The query of this name, with `rows` and any other pieces of SQL in their places."""
    return query(name).format(rows=rows.as_string(), **clauses)


def read_columns(
    database: Database, rows: Rows, name: str, **parameters: Any
) -> Mapping[str, NDArray[Any]]:
    """The columns that the query of this name gives for the rows."""
    return arrays.read(database, statement_on(rows, name), **parameters)
