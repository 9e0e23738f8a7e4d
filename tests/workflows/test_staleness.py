"""A result is stale only while something that it read differs from what it was."""

from datetime import date

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely

from hotspotdb.db.schema_files import scratch_database
from hotspotdb.workflows.catalog import create, job
from hotspotdb.workflows.ingest import ingest_events
from hotspotdb.workflows.ingest.undo import undo_load
from hotspotdb.workflows.study.events import read_events
from hotspotdb.workflows.study.selection import select
from tests.conftest import SERVER_URL, StudyCli, template
from tests.workflows.exports import Dataset
from tests.workflows.screened import TREES, joined, on_one_point, register, selected

ROWS = joined(register(900, "2021-01-01", "2023-12-31"), on_one_point(["1 Oak St"] * 3))
ANALYSES = {
    "all": ["kde"],
    "to-2021": ["kde", "--to", 2021],
    "from-2023": ["kde", "--from", 2023],
    "thefts": ["kde", "--category", "Theft"],
    "nights": ["kde", "--hours", "22-4"],
    "weekends": ["kde", "--weekdays", "weekend"],
    "shops": ["kde", "--where", "premises=Shop"],
    "harm": ["kde", "--weight", "harm"],
    "last-thefts": ["kde", "--category", "Theft", "--frame", "year"],
    "forecast": ["forecast", "--category", "Theft", "--to", 2022],
}


def named(cli, folder):
    dataset = Dataset(cli, folder)
    dataset.name = "crimes"
    return dataset


@pytest.fixture(scope="module")
def studied_template(empty_template, tmp_path_factory):
    def fill(database):
        folder = tmp_path_factory.mktemp("studied")
        cli = StudyCli(database)
        dataset = named(cli, folder)
        dataset.load(dataset.write(ROWS, "first.csv"))
        city = gpd.GeoDataFrame(geometry=[shapely.box(-1.65, 53.7, -1.45, 53.9)], crs=4326)
        city.to_file(folder / "city.geojson")
        cli("ingest", "areas", folder / "city.geojson", "--layer", "city")
        cli("grid", "mesh", "--boundary", "city", "--cell-size", 1000)
        for name, (command, *flags) in ANALYSES.items():
            cli(command, "mesh", "--events", "crimes", *flags, "--name", name)

    with template(empty_template, fill) as name:
        yield name


@pytest.fixture
def crimes(studied_template, tmp_path):
    with scratch_database(SERVER_URL, studied_template) as database:
        yield named(StudyCli(database), tmp_path)


def stale(dataset):
    return set(dataset.cli.database.column("SELECT name FROM hotspot.catalog WHERE is_stale"))


def burglary_at_home(when, seed=5):
    return register(1, seed=seed).assign(
        date=pd.Timestamp(when), category="Burglary", premises="Home"
    )


def test_newer_events_leave_history_alone(crimes):
    notes = crimes.load(burglary_at_home("2025-01-08 12:30")).err
    assert stale(crimes) == {"all", "from-2023", "harm", "last-thefts"}
    assert "to-2021" not in notes
    made = "SELECT id, created_at FROM hotspot.runs WHERE name = 'to-2021'"
    before = crimes.cli.database.row(made)
    assert crimes.cli("refresh").out.count("Refreshed") == 4
    assert crimes.cli.database.row(made) == before
    assert stale(crimes) == set()


def test_a_late_report_reaches_the_results_that_read_it(crimes):
    crimes.load(burglary_at_home("2022-06-04 23:30"), "--append")  # a Saturday
    assert stale(crimes) == {"all", "nights", "weekends", "harm", "forecast"}


def test_undo_makes_earlier_results_fresh_and_later_ones_stale(crimes):
    crimes.load(burglary_at_home("2025-01-08 12:30"))
    crimes.cli("kde", "mesh", "--events", "crimes", "--name", "later")
    crimes.cli("undo", "crimes")
    assert stale(crimes) == {"later"}
    crimes.load(burglary_at_home("2025-01-08 12:30"))
    assert "later" not in stale(crimes)


def test_the_same_rows_in_another_file_change_nothing(crimes):
    again = joined(ROWS).sample(frac=1, random_state=0)
    crimes.load(again[again.columns[::-1]], "--replace")
    assert stale(crimes) == set()


def test_a_column_matters_to_the_results_that_read_it(crimes):
    crimes.load(ROWS.assign(harm=ROWS.harm + 1, premises=ROWS.premises.shift()), "--replace")
    assert stale(crimes) == {"harm", "shops"}


def test_events_that_swap_their_places_are_a_change(crimes):
    swapped = ROWS.copy()
    swapped.loc[[0, 1], "longitude"] = ROWS.longitude[[1, 0]].to_numpy()
    crimes.load(swapped, "--replace")
    assert {"all", "to-2021"} <= stale(crimes)
    assert "from-2023" not in stale(crimes)


def test_an_exclusion_is_a_change_until_it_is_taken_back(crimes):
    crimes.cli("exclude", "crimes", "--at", "-1.5,53.75")  # three events of 2022
    assert {"all", "forecast"} <= stale(crimes)
    assert not stale(crimes) & {"to-2021", "from-2023"}
    crimes.cli("exclude", "crimes", "--where", "premises=Home")
    assert "to-2021" in stale(crimes)
    crimes.cli("exclude", "crimes", "--clear")
    assert stale(crimes) == set()


def test_a_default_point_found_later_changes_the_past_on_it(crimes):
    streets = [f"1 {tree} St" for tree in TREES]
    crimes.load(on_one_point(streets, 6, "2025-01-01", "2025-12-31"))
    assert "forecast" in stale(crimes)
    assert "to-2021" not in stale(crimes)
    crimes.cli("undo", "crimes")
    assert stale(crimes) == set()


def test_after_any_loads_and_undos_stale_means_that_the_selected_events_differ(crimes):
    database = crimes.cli.database
    filters = {
        "to-2021": {"end": 2021},
        "from-2023": {"start": 2023},
        "thefts": {"categories": "Theft"},
        "nights": {"hours": "22-4"},
        "weekends": {"weekdays": "weekend"},
        "shops": {"where": "premises=Shop"},
    }

    def rows_of(name):
        events = selected(crimes, count="rows", **filters[name])
        return sorted(zip(events.occurred_at.tolist(), events.x.tolist(), strict=True))

    first = {name: rows_of(name) for name in filters}
    random = np.random.default_rng(0)
    loads = 0
    for step in range(12):
        if loads and random.random() < 0.5:
            undo_load(database, "crimes")
            loads -= 1
        else:
            victims = joined(ROWS.sample(2, random_state=step))
            ingest_events(database, [crimes.write(victims)], "crimes", overlaps="append")
            loads += 1
        differing = {name for name in filters if rows_of(name) != first[name]}
        assert stale(crimes) & set(filters) == differing
        assert len(selected(crimes)) == len(ROWS)


def test_a_job_that_stops_where_the_data_does_is_stale_when_later_events_come(crimes):
    @job
    def latest_year(database, name, as_of=None):
        selection = select(database, "crimes", {"categories": "Theft"})
        read_events(selection.between(date(2023, 1, 1), date(2023, 12, 31)))
        return create(database, "run", name, [selection.dataset])

    latest_year(crimes.cli.database, "latest")
    latest_year(crimes.cli.database, "dated", as_of=date(2023, 12, 31))
    crimes.load(burglary_at_home("2024-01-08 12:30"))
    assert stale(crimes) & {"latest", "dated"} == {"latest"}
