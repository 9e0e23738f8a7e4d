"""Times whole processes, with their CPU time and peak memory, each on a database of its own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from threading import Event, Thread
from unittest.mock import patch

import psutil

from hotspotdb.cli.main import run as run_command
from hotspotdb.db import migrate
from hotspotdb.db.connect import own_server_url
from hotspotdb.db.schema_files import scratch_database
from hotspotdb.db.session import Database

ROOT = Path(__file__).parents[1]
# The peers' packages slow pyogrio's import, so an install without them can be named here.
HOTSPOTDB = os.environ.get("HOTSPOTDB_COMMAND", str(Path(sys.executable).with_name("hotspotdb")))
SAMPLE_SECONDS = 0.1
# The server's worker outlives its client for a moment.
SETTLE_SECONDS = 0.05


@dataclass(frozen=True)
class Measured:
    """What a process cost. The server's share counts only if it is the embedded one.

    Attributes:
        seconds: From its start to its end.
        cpu_seconds: Its own and the server's. Other work on the machine disturbs this least.
        megabytes: The most that it and the server's workers held at one time.
    """

    seconds: float
    cpu_seconds: float = 0.0
    megabytes: float = 0.0


def best_of(runs: Iterable[Measured]) -> Measured:
    """The lowest times of several runs, which are those least disturbed by other work."""
    runs = list(runs)
    return Measured(
        min(run.seconds for run in runs),
        min(run.cpu_seconds for run in runs),
        max(run.megabytes for run in runs),
    )


def total_of(runs: Iterable[Measured]) -> Measured:
    """The cost of several processes, one after another."""
    runs = list(runs)
    return Measured(
        sum(run.seconds for run in runs),
        sum(run.cpu_seconds for run in runs),
        max(run.megabytes for run in runs),
    )


@contextmanager
def empty_database() -> Iterator[Database]:
    """A new database with hotspotdb's tables, which is dropped afterwards."""
    with scratch_database() as database:
        migrate.upgrade(database)
        database.execute("CHECKPOINT")
        yield database


def url_of(database: Database) -> str:
    """The URL that other programs need for a database."""
    info = database.connection.info
    return f"postgresql://{info.user}:{info.password}@{info.host}:{info.port}/{info.dbname}"


def server_of(database: Database) -> psutil.Process | None:
    """The server's main process, if it is the embedded one."""
    if own_server_url():
        return None
    return psutil.Process(database.connection.info.backend_pid).parent()


def run_hotspotdb(database: Database, *arguments: object, source: Path | None = None) -> Measured:
    """Run one command. `source` names a checkout of another version, to run in its place."""
    environment = {"HOTSPOTDB_URL": url_of(database)}
    if source:
        environment["PYTHONPATH"] = str(source)
    return run_process(HOTSPOTDB, *arguments, server=server_of(database), environment=environment)


def call_hotspotdb(database: Database, *arguments: object) -> Measured:
    """Run one command's functions in this process."""
    log = StringIO()
    environment = patch.dict(os.environ, HOTSPOTDB_URL=url_of(database))
    with environment, redirect_stdout(log), redirect_stderr(log):
        started = time.perf_counter()
        exit_code = run_command([str(word) for word in arguments])
        seconds = time.perf_counter() - started
    if exit_code:
        raise SystemExit(f"{arguments} failed:\n{log.getvalue()}")
    return Measured(seconds)


def run_peer(module: str, *arguments: object) -> Measured:
    """Run one of the scripts in `benchmarks.peers`, with BLAS on one thread as hotspotdb has it."""
    command = [sys.executable, "-m", f"benchmarks.peers.{module}", *arguments]
    return run_process(*command, environment={"OPENBLAS_NUM_THREADS": "1"})


def run_process(
    *command: object,
    server: psutil.Process | None = None,
    environment: dict[str, str] | None = None,
) -> Measured:
    """Run a program, and stop the benchmark if it fails.

    Args:
        command: The program and its arguments.
        server: The database server that works for it.
        environment: Variables to add to our own.
    """
    samples = [0]
    finished = Event()
    with tempfile.TemporaryFile("w+") as log:
        cpu_before = cpu_seconds(server)
        started = time.perf_counter()
        process = psutil.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=ROOT,
            env=os.environ | (environment or {}),
        )
        Thread(target=_sample_memory, args=(process, server, samples, finished)).start()
        exit_code = process.wait()
        seconds = time.perf_counter() - started
        finished.set()
        if exit_code:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()}")
    time.sleep(SETTLE_SECONDS)
    return Measured(seconds, cpu_seconds(server) - cpu_before, max(samples) / 1e6)


def cpu_seconds(server: psutil.Process | None) -> float:
    """A running total, over our finished children and all the server's processes."""
    ours = psutil.Process().cpu_times()
    total = ours.children_user + ours.children_system
    if server is None:
        return total
    for process in [*server.children(), server]:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def _sample_memory(
    process: psutil.Process, server: psutil.Process | None, samples: list[int], finished: Event
) -> None:
    while not finished.wait(SAMPLE_SECONDS):
        with suppress(psutil.Error):
            held = process.memory_info().rss
            for worker in server.children() if server else []:
                memory = worker.memory_info()
                held += memory.rss - memory.shared
            samples.append(held)
