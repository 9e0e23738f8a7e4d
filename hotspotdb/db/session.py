"""An open database: its transactions, and the lock that orders writers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import psycopg
from psycopg.pq import TransactionStatus

from hotspotdb.db import cleanup, urls
from hotspotdb.db.embedded.home import CONNECTION_OPTIONS
from hotspotdb.db.queries import Query, Queryable, query
from hotspotdb.feedback import step

__all__ = ["Database", "Query", "open_database", "query"]

WRITER_LOCK = 0x686F7473706F74  # "hotspot"
CONNECT_TIMEOUT_SECONDS = 10


class Database(Queryable):
    """A connection to a hotspotdb database. Leaving a `with` block closes it."""

    def __init__(self, connection: psycopg.Connection[Any], url: str, is_embedded: bool) -> None:
        super().__init__(connection)
        self.url = url
        self.is_embedded = is_embedded
        self.is_writing = False  # whether it has the writers' turn
        # A pooler such as PgBouncer gives its clients process ids of its own.
        self.is_pooled = self.value("SELECT pg_backend_pid()") != connection.info.backend_pid
        if not self.is_pooled:
            self.execute(query("database/session_settings"), is_local=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    @property
    def major_version(self) -> int:
        """The server's major version, such as 15."""
        return self.connection.info.server_version // 10_000

    @property
    def is_idle(self) -> bool:
        """Whether no transaction is open."""
        return self.connection.info.transaction_status == TransactionStatus.IDLE

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. Writers take turns, so their inputs hold still; readers never wait."""
        if not self.is_idle:
            with self.connection.transaction():
                yield
            return
        # This step shows progress for the parts of a job that have none of their own.
        with step("Working"):
            with self.connection.transaction():
                self.settle_transaction()
                self.wait_for_turn()
                self.is_writing = True
                try:
                    yield
                finally:
                    self.is_writing = False
            self.free_space()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One read-only snapshot, so that several queries see the same data."""
        if not self.is_idle:
            with self.connection.transaction():
                yield
            return
        with step("Working"), self.connection.transaction():
            self.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.settle_transaction()
            yield

    def settle_transaction(self) -> None:
        """Behind a pooler, apply our settings to this transaction: the session is not ours."""
        if self.is_pooled:
            self.execute(query("database/session_settings"), is_local=True)

    def wait_for_turn(self) -> None:
        """Take the writers' lock until this transaction ends."""
        if not self._try_for_turn():
            with step("Waiting for another hotspotdb command to finish"):
                self.execute("SELECT pg_advisory_xact_lock(%(key)s)", key=WRITER_LOCK)

    def free_space(self) -> None:
        """Remove the rows of what was dropped or replaced. If a writer has its turn, it will."""
        has_more = True
        while has_more:
            with self.connection.transaction():
                has_more = self._try_for_turn() and cleanup.free_some_space(self)

    def _try_for_turn(self) -> bool:
        return bool(self.value("SELECT pg_try_advisory_xact_lock(%(key)s)", key=WRITER_LOCK))


def open_database(url: str, is_embedded: bool, **options: Any) -> Database:
    """Connect to a running server.

    Args:
        url: A libpq URL or connection string.
        is_embedded: Whether it is the embedded server, which the PG* variables must not affect.
        options: libpq parameters that override those of the URL.
    """
    parameters: dict[str, Any] = {
        "connect_timeout": CONNECT_TIMEOUT_SECONDS,
        "fallback_application_name": "hotspotdb",
        **urls.parts_of(url),
        "client_encoding": "UTF8",
    }
    if is_embedded:
        parameters |= CONNECTION_OPTIONS
    parameters |= options
    # Prepared statements are off: plans depend on the partitions that the parameters name.
    connection = psycopg.connect(autocommit=True, prepare_threshold=None, **parameters)
    return Database(connection, url, is_embedded)
