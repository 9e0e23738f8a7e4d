"""Brings a database up to date: the tables by Alembic, then the functions, views and grants."""

import re
from pathlib import Path
from typing import Any

import psycopg
from alembic import command
from alembic.config import Config
from psycopg import sql
from sqlalchemy import Connection, NullPool, create_engine

from hotspotdb import __version__
from hotspotdb.db import roles, versions
from hotspotdb.db.names import MIGRATIONS_FOLDER, PUBLIC, STORE
from hotspotdb.db.session import WRITER_LOCK, Database
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import step

OLDEST_POSTGRESQL = 15
OLDEST_POSTGIS = (3, 3)


def upgrade(database: Database) -> versions.State:
    """Upgrade in one transaction, and return the state that the database was in."""
    with step("Setting up the tables"), sqlalchemy_connection(database) as connection, connection.begin():
        session = Database(connection.connection.driver_connection, database.url, database.is_embedded)  # type: ignore[arg-type]
        session.execute("SET LOCAL client_min_messages = warning")
        session.execute("SELECT pg_advisory_xact_lock(%(key)s)", key=WRITER_LOCK)
        state = versions.state_of(session)
        if state == "newer":
            versions.require_current(state)
        if state != "current":
            prepare_server(session)
            command.upgrade(alembic_config(connection), "head")
            apply_definitions(session)
        roles.grant_reading(session)
    return state


def sqlalchemy_connection(database: Database) -> Connection:
    """A second connection for SQLAlchemy, which wants to own its transactions."""

    def open_connection() -> psycopg.Connection[Any]:
        return psycopg.connect(database.url, client_encoding="UTF8")

    return create_engine("postgresql+psycopg://", creator=open_connection, poolclass=NullPool).connect()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS_FOLDER).replace("%", "%%"))
    return config


def prepare_server(database: Database) -> None:
    """Check the server's versions, and make sure of PostGIS and the two schemas."""
    _check_postgresql(database)
    _ensure_postgis(database)
    for schema in (STORE, PUBLIC):
        if database.value("SELECT to_regnamespace(%(schema)s)", schema=schema) is None:
            _create_schema(database, schema)


def apply_definitions(database: Database) -> None:
    """Replace every function and view in place, which keeps the views that analysts built on them."""
    for path in versions.definition_files():
        database.execute(path.read_text(encoding="utf-8"))
        if path.parent.name != "internal":
            _apply_comments(database, path)
    database.execute(f"DELETE FROM {STORE}.installation")
    database.insert("installation", version=__version__, sql_digest=versions.sql_digest())


def _apply_comments(database: Database, path: Path) -> None:
    """A file's opening comment describes its object; in a view, a comment after code describes a column."""
    text = path.read_text(encoding="utf-8")
    opening = " ".join(line.removeprefix("-- ") for line in text.partition("\nCREATE")[0].splitlines())
    target = sql.Identifier(PUBLIC, path.stem)
    if path.parent.name == "functions":
        database.execute(sql.SQL("COMMENT ON FUNCTION {} IS {}").format(target, opening))
        return
    columns = database.execute(sql.SQL("SELECT * FROM {} LIMIT 0").format(target)).description or []
    statements = [sql.SQL("COMMENT ON VIEW {} IS {}").format(target, opening)]
    for column, comment in zip(columns, re.findall(r"\S +-- (.+)", text), strict=True):
        statements.append(sql.SQL("COMMENT ON COLUMN {}.{} IS {}").format(target, sql.Identifier(column.name), comment))
    database.execute(sql.SQL("; ").join(statements))


def _check_postgresql(database: Database) -> None:
    major = database.connection.info.server_version // 10_000
    if major < OLDEST_POSTGRESQL:
        raise HotspotError(f"hotspotdb needs PostgreSQL {OLDEST_POSTGRESQL} or later; this server runs {major}.")
    if (encoding := database.value("SHOW server_encoding")) != "UTF8":
        raise HotspotError(
            f"hotspotdb needs a UTF8 database; this one is {encoding}. "
            "Make one with `CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0`."
        )


def _ensure_postgis(database: Database) -> None:
    try:
        database.execute("CREATE EXTENSION IF NOT EXISTS postgis")
    except psycopg.DatabaseError as error:
        raise HotspotError(
            f"PostGIS is not enabled in this database ({error.diag.message_primary}). Ask its administrator "
            "to install PostGIS and run `CREATE EXTENSION postgis;` there, then try again."
        ) from None
    if database.value("SELECT to_regtype('geometry')") is None:
        raise HotspotError(
            "PostGIS's schema is not on the search_path. Add it with `ALTER DATABASE … SET search_path`."
        )
    version = database.value("SELECT postgis_lib_version()")
    if tuple(map(int, version.split(".")[:2])) < OLDEST_POSTGIS:
        oldest = ".".join(map(str, OLDEST_POSTGIS))
        raise HotspotError(f"hotspotdb needs PostGIS {oldest} or later; this database has {version}.")


def _create_schema(database: Database, schema: str) -> None:
    try:
        database.execute(f"CREATE SCHEMA {schema}")
    except psycopg.errors.InsufficientPrivilege:
        info = database.connection.info
        grant = sql.SQL("GRANT CREATE ON DATABASE {} TO {};").format(*map(sql.Identifier, [info.dbname, info.user]))
        raise HotspotError(
            f"This user may not create schemas. Ask the administrator to run `{grant.as_string()}`."
        ) from None
