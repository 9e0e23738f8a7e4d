"""A database with a run of every kind, which the tests that share it only read."""

import uuid

import pytest
from psycopg.conninfo import make_conninfo

from hotspotdb.db import migrate, roles
from hotspotdb.db.schema_files import scratch_database
from tests.conftest import SERVER_URL, StudyCli
from tests.gis.support import AWKWARD_RUN, PASSWORD

collect_ignore = ["qgis_probe.py"]  # it runs under QGIS's Python

MORE_RUNS = {
    "kde": "kde demo-grid --events demo-city",
    "forecast": "forecast demo-grid --events demo-city --category Robbery",
    "normal": "hot demo-grid --target violence --normal",
    AWKWARD_RUN: "threshold demo-grid --target theft --hot 20 --potential 8",
    "series": "near-repeats demo-city --category Burglary --from 2024-07",
    "place": "profile demo-city --run demo-hotspots --rank 1",
    "effect": "evaluate demo-city --treated demo-stations --start 2024-03",
    "risk": "risk demo-grid --target violence --near demo-bars demo-stations",
    "rates": "hotspots demo-city --areas demo-tracts --category Robbery --per population",
    "along": "kde segments --events demo-city --bandwidth 100",
}


@pytest.fixture(scope="session")
def study(demo_template):
    with scratch_database(SERVER_URL, demo_template) as database:
        migrate.upgrade(database)  # a clone has another name, so its styles and role are made again
        cli = StudyCli(database)
        cli("grid", "segments", "--boundary", "demo-districts", "--streets", "demo-streets")
        for name, command in MORE_RUNS.items():
            cli(*command.split(), "--name", name)
        yield cli


@pytest.fixture(scope="session")
def analyst(study):
    """The URL of a read-only login."""
    database = study.database
    name = f"reader_{uuid.uuid4().hex}"
    role = roles.analyst_role(database)
    database.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}' IN ROLE {role}")
    yield make_conninfo(database.url, user=name, password=PASSWORD)
    database.execute(f"DROP ROLE {name}")
