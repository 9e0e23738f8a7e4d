"""What incidents, default points, conditions and staleness cost on a million generated events.

Run it as `python -m benchmarks.screening`, with a server on this machine. It prints CPU seconds,
of this process and of its server process together.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from benchmarks.generated_events import write_events
from benchmarks.processes import empty_database
from hotspotdb.db.session import Database
from hotspotdb.workflows import catalog
from hotspotdb.workflows.exclusions import exclude_events
from hotspotdb.workflows.ingest import ingest_events
from hotspotdb.workflows.reads import Reads, Scope
from hotspotdb.workflows.study.events import read_events
from hotspotdb.workflows.study.selection import select

EVENTS = 1_000_000
NEW_EVENTS = 5000
RUNS = 3000
FIRST_DAY = 18_628  # 1 January 2021


@contextmanager
def timed(database: Database, job: str) -> Iterator[None]:
    status = Path(f"/proc/{database.connection.info.backend_pid}/stat")

    def used() -> float:
        user, system = status.read_text().rpartition(")")[2].split()[11:13]
        return time.process_time() + (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    start = used()
    yield
    print(f"{used() - start:6.2f}  {job}", flush=True)


def read(database: Database, job: str, dataset: str, **filters: str) -> None:
    with timed(database, job):
        read_events(select(database, dataset, filters))


def add_runs(database: Database) -> None:
    """Items that each read another stretch of one category."""
    dataset = catalog.find(database, "dataset", "single")
    with database.writing():
        for number in range(RUNS):
            run = catalog.create(database, "run", f"run-{number}", [dataset])
            reads = Reads()
            period = {"first_day": FIRST_DAY + number % 7, "last_day": FIRST_DAY + number}
            reads.add(dataset.id, Scope(categories=["Larceny"], **period))
            reads.add(dataset.id, Scope(is_coverage=True, **period))
            reads.store(database, run.id, dataset.id, {"end": True})


def main(folder: Path) -> None:
    single = write_events(folder / "single.csv", EVENTS, is_snapped=False)
    rows = pl.read_csv(single, infer_schema=False)
    victims = pl.concat([rows[: EVENTS * 4 // 5], rows[: EVENTS // 5]]).sort("incident_number")
    victims.write_csv(folder / "victims.csv")
    newer = [
        write_events(folder / f"{year}.csv", NEW_EVENTS, False, seed=year, first_year=year)
        for year in (2025, 2030)
    ]
    with empty_database() as database:
        database.execute("SET max_parallel_workers_per_gather = 0")
        with timed(database, "load, a row for each incident"):
            ingest_events(database, [single], "single")
        with timed(database, "load, a fifth of the rows repeating an incident"):
            ingest_events(database, [folder / "victims.csv"], "victims")
        read(database, "read, counting rows", "single", count="rows")
        read(database, "read, counting incidents when none repeats", "single")
        read(database, "read, counting incidents when a fifth repeat", "victims")
        read(database, "read with --where", "single", where="premises!=Shop")
        read(database, "read with --weight", "single", weight="offence_code")
        with timed(database, f"add {NEW_EVENTS:,} events"):
            ingest_events(database, newer[:1], "single")
        add_runs(database)
        with timed(database, f"add {NEW_EVENTS:,} events, with {RUNS:,} runs stored"):
            ingest_events(database, newer[1:], "single")
        with timed(database, "exclude a fifth of the rows, with those runs"):
            exclude_events(database, "single", where="premises=Shop")
        with timed(database, "is_stale of every run"):
            database.rows("SELECT is_stale FROM hotspot.catalog")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
