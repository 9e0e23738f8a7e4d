"""Opens the user's own server, or else the embedded one."""

import os
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from hotspotdb.db import versions
from hotspotdb.db.embedded.home import Home
from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError

CONNECT_TIMEOUT_SECONDS = 10
SESSION_SETTINGS = (
    "SET jit = off; SET work_mem = '128MB'; SET maintenance_work_mem = '512MB'; "
    "SET client_min_messages = warning; SET datestyle = 'ISO, YMD'"
)


def own_server_url(url: str | None = None) -> str | None:
    return url or os.environ.get("HOTSPOTDB_URL") or None


def connect(url: str | None = None) -> Database:
    """Open the database at `url`, or at HOTSPOTDB_URL, or else the embedded one.

    The embedded server is installed, started and upgraded as needed. Any other must be up to date.
    """
    database = connect_unchecked(url)
    try:
        state = versions.state_of(database)
        if database.is_embedded and state in ("empty", "older"):
            from hotspotdb.db.migrate import upgrade

            upgrade(database)
        else:
            versions.require_current(state)
    except BaseException:
        database.connection.close()
        raise
    return database


def connect_unchecked(url: str | None = None) -> Database:
    """Open the database without looking at its version."""
    url = own_server_url(url)
    return _connect_to_own_server(url) if url else _connect_to_embedded(Home())


def _open(url: str, **options: Any) -> psycopg.Connection[Any]:
    # Prepared statements are off: plans depend on the partitions that the parameters name.
    connection = psycopg.connect(
        url,
        autocommit=True,
        prepare_threshold=None,
        client_encoding="UTF8",
        fallback_application_name="hotspotdb",
        **{"connect_timeout": CONNECT_TIMEOUT_SECONDS, **options},
    )
    connection.execute(SESSION_SETTINGS)
    return connection


def _connect_to_embedded(home: Home) -> Database:
    if credentials := home.credentials():
        with suppress(psycopg.OperationalError):
            return Database(_open(credentials.url(), connect_timeout=2), credentials.url(), is_embedded=True)
    from hotspotdb.db.embedded import server

    url = server.start(home).url()
    return Database(_open(url), url, is_embedded=True)


def _connect_to_own_server(url: str) -> Database:
    _check_form(url)
    try:
        return Database(_open(url), url, is_embedded=False)
    except psycopg.Error as error:
        reason = str(error).splitlines()[0]
        raise HotspotError(
            f"Cannot connect to the database: {reason}\n"
            "Check HOTSPOTDB_URL or --url, or leave both out to use the embedded server."
        ) from None


def _check_form(url: str) -> None:
    """libpq's own complaints quote the URL, or the piece of a password that it took for a host or port."""
    try:
        parts = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        parts = None
    if (
        parts is None
        or any("@" in str(parts.get(key, "")) for key in ("host", "port", "dbname"))
        or not str(parts.get("port", "")).replace(",", "0").zfill(1).isdigit()
    ):
        raise HotspotError(
            "The database URL is not valid. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with any @ / % or space in the password written as %40 %2F %25 or %20."
        )
