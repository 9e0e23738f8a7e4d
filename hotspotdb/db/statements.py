"""Builds the small statements on one table or view, so that callers name each column once.

They are composed with psycopg, since importing SQLAlchemy would triple a command's start-up time.
Composing takes longer than running them, so each is kept.
"""

from collections.abc import Iterable
from functools import cache

from psycopg import sql

from hotspotdb.db.names import STORE

Names = tuple[str, ...]


def relation(name: str) -> sql.Identifier:
    """A table of the store, such as `runs`, or any relation with its schema: `hotspot.runs`."""
    schema, _, table = name.rpartition(".")
    return sql.Identifier(schema or STORE, table)


def column_list(names: Iterable[str]) -> sql.Composed:
    """The quoted names, separated by commas."""
    return sql.SQL(", ").join(sql.Identifier(name) for name in names)


@cache
def select(source: str, columns: Names, where: Names, order_by: str | None) -> str:
    """SELECT `columns` of the rows in which each column of `where` equals its parameter.

    >>> select("hotspot.frames", ("label",), ("run",), "frame_start")
    'SELECT "label" FROM "hotspot"."frames" WHERE "run" = %(run)s ORDER BY frame_start'
    """
    statement = sql.SQL("SELECT {} FROM {} WHERE {}").format(
        column_list(columns), relation(source), _conditions(where)
    )
    if order_by is not None:
        statement += sql.SQL(" ORDER BY {}").format(sql.SQL(order_by))
    return statement.as_string()


@cache
def insert(table: str, columns: Names) -> str:
    """INSERT one row, with a parameter for each of `columns`, and return it."""
    placeholders = sql.SQL(", ").join(sql.Placeholder(name) for name in columns)
    statement = sql.SQL("INSERT INTO {} ({}) VALUES ({}) RETURNING *").format(
        relation(table), column_list(columns), placeholders
    )
    return statement.as_string()


@cache
def update(table: str, columns: Names) -> str:
    """UPDATE `columns` in the row that has the parameter `id` for its id."""
    assignments = sql.SQL(", ").join(_equals_parameter(name) for name in columns)
    statement = sql.SQL("UPDATE {} SET {} WHERE id = %(id)s").format(relation(table), assignments)
    return statement.as_string()


@cache
def delete(table: str, where: Names) -> str:
    """DELETE the rows in which each column of `where` equals its parameter."""
    statement = sql.SQL("DELETE FROM {} WHERE {}").format(relation(table), _conditions(where))
    return statement.as_string()


def _conditions(columns: Iterable[str]) -> sql.Composable:
    conditions = [_equals_parameter(name) for name in columns]
    if not conditions:
        return sql.SQL("true")
    return sql.SQL(" AND ").join(conditions)


def _equals_parameter(name: str) -> sql.Composed:
    return sql.SQL("{} = {}").format(sql.Identifier(name), sql.Placeholder(name))
