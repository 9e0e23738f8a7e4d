"""Starts and stops the embedded server, whatever state a crash or a reboot left it in."""

import os
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil
import psycopg
from filelock import FileLock

from hotspotdb.db.embedded import install
from hotspotdb.db.embedded.account import prepare_folders, run_program
from hotspotdb.db.embedded.home import DATABASE, Credentials, Home
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step

START_TIMEOUT_SECONDS = 300
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "256MB",
    "random_page_cost": "1.1",
    "jit": "off",
    # With no replicas to feed, a load into a new table skips the write-ahead log.
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "max_wal_size": "4GB",
    "max_locks_per_transaction": "512",
    # A killed client's statement stops, and frees its locks, instead of running to its end.
    "client_connection_check_interval": "500",
    "log_min_error_statement": "panic",
    "log_checkpoints": "off",
}


def start(home: Home) -> Credentials:
    """Install, create and start whatever is missing. Safe to call from several processes at once."""
    with _managing(home):
        prepare_folders(home)
        install.ensure_programs(home)
        credentials = install.ensure_data_folder(home)
        with step("Starting PostgreSQL"):
            credentials = _bring_up(home, credentials)
    return credentials


def stop(home: Home) -> bool:
    """Shut the server down. Returns whether it was running."""
    if not home.data.exists():
        return False
    with _managing(home):
        if not is_running(home):
            return False
        result = run_program(home, "pg_ctl", "stop", "--pgdata", home.data, "--mode=fast")
    if result.returncode:
        raise HotspotError(f"PostgreSQL did not stop: {result.stderr.strip()} See {home.log}.")
    return True


def is_running(home: Home) -> bool:
    """The number in the pid file is not enough: after a reboot it may belong to another program."""
    try:
        recorded = (home.data / "postmaster.pid").read_text().partition("\n")[0]
    except FileNotFoundError:
        return False
    return recorded in {str(process.pid) for process in _server_processes(home)}


@contextmanager
def _managing(home: Home) -> Iterator[None]:
    previous_umask = os.umask(0o022)  # the server's account must be able to read its programs
    try:
        home.path.mkdir(parents=True, exist_ok=True)
        with step("Preparing the embedded server"), FileLock(home.lock_file, mode=0o600):
            yield
    finally:
        os.umask(previous_umask)


def _server_processes(home: Home) -> list[psutil.Process]:
    """Live PostgreSQL processes that work in this data folder.

    Root may be barred from seeing another account's working folder, so the family of the
    process that was started on the folder counts too.
    """
    data = str(home.data)
    return [
        process
        for process in psutil.process_iter(["name", "cwd", "cmdline"])
        if process.info["name"] == "postgres" and data in [process.info["cwd"], *(process.info["cmdline"] or [])]
    ]


def _bring_up(home: Home, credentials: Credentials) -> Credentials:
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    while True:
        if not is_running(home):
            credentials = _launch(home, credentials)
        try:
            _ensure_database(credentials)
        except psycopg.OperationalError as error:
            # A server that lost one process refuses clients while it recovers by itself.
            if "password authentication failed" in str(error) or time.monotonic() > deadline:
                raise HotspotError(f"The embedded server does not answer: {error} See {home.log}.") from error
            time.sleep(0.1)
        else:
            return credentials


def _launch(home: Home, credentials: Credentials) -> Credentials:
    _clear_remains(home)
    # Another home's server can take a free port first, and a crashed one's workers need a moment to go.
    for attempt in range(5):
        time.sleep(0.5 * attempt)
        port = _free_port(credentials.port)
        options = " ".join(f"-c {name}={value}" for name, value in {**SETTINGS, "port": port}.items())
        result = run_program(
            home,
            "pg_ctl",
            *("start", "--pgdata", home.data, "--log", home.log, "--options", options),
            f"--timeout={START_TIMEOUT_SECONDS}",
        )
        if result.returncode == 0:
            return _remember_port(home, credentials, port)
    last_lines = home.log.read_text(errors="replace").splitlines()[-4:] if home.log.exists() else []
    raise HotspotError("\n".join([f"PostgreSQL did not start. See {home.log}.", result.stderr, *last_lines]))


def _remember_port(home: Home, credentials: Credentials, port: int) -> Credentials:
    if port != credentials.port:
        note(f"Port {credentials.port} is taken, so the embedded server listens on {port}.")
        credentials = replace(credentials, port=port)
        home.save(credentials)
    return credentials


def _clear_remains(home: Home) -> None:
    """End the workers of a server that was killed, and remove its pid file."""
    for worker in _server_processes(home):
        with suppress(psutil.NoSuchProcess):
            worker.send_signal(signal.SIGQUIT)
    (home.data / "postmaster.pid").unlink(missing_ok=True)


def _free_port(preferred: int) -> int:
    """Keep the port if possible, since GIS projects remember it."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _ensure_database(credentials: Credentials) -> None:
    with psycopg.connect(credentials.url("postgres"), autocommit=True, connect_timeout=10) as connection:
        if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [DATABASE]).rowcount:
            connection.execute(f"CREATE DATABASE {DATABASE}")
