"""`hotspots` on the generated town: its counts, circles, filters and frames."""

import numpy as np
import pandas as pd
import pytest
import shapely
from scipy.stats import pearsonr

from tests.workflows import town as generated
from tests.workflows.town import (
    LAYERS,
    ORIGIN,
    SRID,
    events,
    events_at,
    load_events,
    scattered,
    table,
    within,
)

DISTRICTS = dict(zip(LAYERS["districts"].name, LAYERS["districts"].geometry, strict=True))
CIRCLES = """
SELECT category, frame_start, radius_m, reliability, events, p_value, geom FROM hotspot.hotspots
"""


def find(cli, name, *flags, dataset="crimes"):
    return cli("hotspots", dataset, "--areas", "districts", "--name", name, "--replace", *flags)


def rows_of(cli, view, run, order="category, frame_start"):
    return table(cli, f"SELECT * FROM hotspot.{view} WHERE run = %(run)s ORDER BY {order}", run=run)


@pytest.fixture(scope="module")
def printed(town):
    return find(town, "yearly").out


@pytest.fixture
def with_events(town, tmp_path):
    def analyse(rows, *flags):
        load_events(town, tmp_path, rows, "odd", "--replace")
        return find(town, "odd", *flags, dataset="odd")

    return analyse


def test_every_event_is_inside_outside_or_without_location(town, printed):
    fits = rows_of(town, "fits", "yearly")
    for fit, (_, rows) in zip(
        fits.itertuples(), events().groupby(["category", events().date.dt.year]), strict=True
    ):
        assert (fit.events_recorded, fit.events) == (len(rows), len(within(rows)))
        assert fit.events_without_location == rows.x_m.isna().sum()


def test_each_area_has_its_own_count_and_the_table_shows_it(town, printed):
    for row in rows_of(town, "strength", "yearly").itertuples():
        rows = events()[
            (events().category == row.category) & (events().date.dt.year == row.frame_start.year)
        ]
        assert row.events == len(within(rows, DISTRICTS[row.area]))
        assert f"{row.strength:.2f} ({row.events})" in printed


def test_a_rise_or_fall_needs_a_test_of_the_counts(town, printed):
    found = rows_of(town, "strength", "yearly", "frame_start, area").groupby("category").change
    assert found.get_group("Theft")[2:].tolist() == ["rose", "steady", "rose", "fell"]
    assert set(found.get_group("Drugs").dropna()) == {"steady"}


def test_hot_circles_lie_on_the_planted_clusters(town, printed):
    found = town.database.rows(
        "SELECT ST_X(centre), ST_Y(centre) "
        f"FROM hotspot.hotspots, ST_Centroid(ST_Transform(geom, {SRID})) AS centre "
        "WHERE (run, category, frame_start) = ('yearly', 'Theft', '2022-01-01') AND is_hot "
        "ORDER BY 1"
    )
    assert np.array(found) - ORIGIN == pytest.approx(np.array(generated.CLUSTERS["Theft"]), abs=60)


def test_the_density_check_equals_brute_force(town, printed):
    squares = generated.cells(town)
    thefts = within(events().query("category == 'Theft'"))
    stored = rows_of(town, "strength", "yearly").query("category == 'Theft'")
    for row in stored.itertuples():
        rows = thefts[thefts.date.dt.year == row.frame_start.year]
        around = squares.buffer(100, join_style="mitre")
        per_km2 = np.array([len(within(rows, each)) for each in around]) / 0.09 / (365 / 365.25)
        parts = squares.intersection(DISTRICTS[row.area]).area
        expected = [parts[per_km2 > threshold].sum() / parts.sum() for threshold in (200, 300, 400)]
        assert [row.d200, row.d300, row.d400] == pytest.approx(expected, abs=1e-6)
    east = stored.query("area == 'East'")
    check = rows_of(town, "density_check", "yearly", "1").query(
        "category == 'Theft' & area == 'East' & threshold == 300"
    )
    assert check.mean_absolute_difference.item() == pytest.approx(
        (east.d300 - east.strength).abs().mean()
    )
    assert check.pearson_r.item() == pytest.approx(pearsonr(east.d300, east.strength).statistic)


def test_events_by_weekday_and_hour(town, printed):
    found = rows_of(town, "event_times", "yearly", "category, weekday, hour")
    rows = within(events())
    expected = rows.groupby(["category", rows.date.dt.day_of_week + 1, rows.date.dt.hour]).size()
    assert found.set_index(["category", "weekday", "hour"]).events.to_dict() == expected.to_dict()


@pytest.mark.parametrize(
    "flags, condition",
    [
        (["--from", "2022-03-15", "--to", "2023-02"], "'2022-03-15' <= date < '2023-03-01'"),
        (
            ["--hours", "22-4", "--to", "2022"],
            "(date.dt.hour >= 22 | date.dt.hour <= 4) & date.dt.year <= 2022",
        ),
        (["--weekdays", "sat-mon", "--frame", "quarter"], "date.dt.day_of_week in (5, 6, 0)"),
        (["--category", " theft", "--category", "DRUGS"], "category != 'Assault'"),
    ],
)
def test_filters_select_what_pandas_does(town, flags, condition):
    find(town, "filtered", "--pool", *flags)
    assert rows_of(town, "fits", "filtered").events_recorded.sum() == len(events().query(condition))


def test_row_order_files_and_threads_change_nothing(town, printed, tmp_path, monkeypatch):
    shuffled = events().sample(frac=1, random_state=1)
    load_events(town, tmp_path, shuffled[:1500], "shuffled")
    load_events(town, tmp_path, shuffled[1500:], "shuffled", "--append")
    monkeypatch.setattr("hotspotdb.methods.cores.thread_count", lambda: 5)
    find(town, "shuffled", dataset="shuffled")
    first, second = (
        town.database.rows(f"{CIRCLES} WHERE run = %(run)s ORDER BY 1, 2, 3, 4", run=run)
        for run in ("yearly", "shuffled")
    )
    assert first == second


def test_partial_frames_are_flagged_and_gaps_have_no_rows(town, with_events):
    rows = events()[(events().date.dt.year != 2022) & (events().date < "2023-07-01")]
    out = with_events(rows, "--pool").out
    frames = rows_of(town, "frames", "odd", "frame_start")
    assert frames.covered_share.tolist() == pytest.approx([1, 0, 181 / 365])
    strength = rows_of(town, "strength", "odd")
    assert strength.is_partial.tolist() == [False, False, True, True]
    assert strength.change.isna().all() and rows_of(town, "transitions", "odd").empty
    assert "2023*" in out and "no data" in out
    assert "select no events" in town.refuses(
        "hotspots", "odd", "--areas", "districts", "--from", "2022", "--to", "2022"
    )


def test_mistyped_years_do_not_push_the_results_out_of_the_table(with_events):
    rows = events().copy()
    rows.loc[[1, 2], "date"] = pd.to_datetime(["1921-05-05", "2093-05-05"])
    assert ["area", "2021", "2022", "2023"] in map(
        str.split, with_events(rows, "--pool").out.splitlines()
    )


def test_redrawn_points_are_flagged_wherever_frames_are_compared(town, with_events):
    random = np.random.default_rng(0)
    before, after = (random.choice(scattered(random, 30, (700, 700), 200), 1500) for _ in range(2))
    halves = (before, "2021-01-01", "2022-05-31"), (after, "2022-06-01", "2023-12-31")
    outcome = with_events(pd.concat(events_at(*half, "Theft", random) for half in halves))
    assert "moved to new points in June 2022" in outcome.err and "2022!" in outcome.out
    fits = rows_of(town, "fits", "odd")
    assert fits.points_moved.tolist() == [False, True, True] and not fits.is_comparable.any()
    assert "moved to new points in June 2022" in town("show", "odd", "--kind", "dataset").out
    for command in ("trends", "forecast"):
        assert "moved to new points around 2022 Q2" in town(command, "mesh", "--events", "odd").out


@pytest.mark.parametrize(
    "xy, status",
    [
        ([(700, 700)], "too few events"),
        ([(700, 700)] * 200, "ok"),
        ([(700, y) for y in range(100, 1100, 5)], "ok"),
        ([(700, 700), (1500, 1500)] * 6, "ok"),
    ],
    ids=["one event", "one point", "one line", "two points"],
)
def test_degenerate_frames_give_a_result_or_say_too_few(town, with_events, xy, status):
    random = np.random.default_rng(0)
    usual = events_at(scattered(random, 300), "2021", "2022-12-31", "Usual", random)
    outcome = with_events(
        pd.concat([usual, events_at(xy, "2022", "2022-12-31", "Odd", random)]), "--category", "Odd"
    )
    assert rows_of(town, "fits", "odd").status.tolist() == ["too few events", status]
    assert "too few events" in outcome.out and "nan" not in outcome.out.lower()
    strength = rows_of(town, "strength", "odd")
    assert strength.strength[:2].isna().all() and strength.events.sum() == len(xy)
    circles = rows_of(town, "hotspots", "odd")
    assert np.isfinite(
        circles[["radius_m", "reliability", "density_ratio", "p_value"]].to_numpy(float)
    ).all()
    if len(set(xy)) == 1 and status == "ok":
        assert circles[["events", "is_hot"]].to_numpy().tolist() == [[200, True]]
        disc = np.pi * circles.radius_m.item() ** 2
        assert strength.strength.max() == pytest.approx(disc / DISTRICTS["West"].area, rel=1e-3)


def test_an_event_in_two_areas_is_in_the_study_area_once(town, tmp_path):
    halves = generated.layer(
        [shapely.box(0, 0, 900, 2000), shapely.box(600, 0, 2000, 2000)], name=["A", "B"]
    )
    generated.load_layer(town, tmp_path, halves, "overlapping")
    town("hotspots", "crimes", "--areas", "overlapping", "--pool", "--name", "overlapping")
    assert rows_of(town, "fits", "overlapping").events.sum() == len(
        within(events(), halves.union_all())
    )
    assert rows_of(town, "strength", "overlapping").events.sum() == sum(
        len(within(events(), each)) for each in halves.geometry
    )


@pytest.mark.parametrize(
    "flags, advice",
    [
        (["--category", "Teft"], "Did you mean 'Theft'?"),
        (["--areas", "district"], "Did you mean 'districts'"),
        (["--areas", "bars"], "holds places"),
        (["--from", "2030"], "select nothing"),
        (["--from", "2023", "--to", "2021"], "Swap them"),
        (["--to", "31/12/2022"], "--to must be a date"),
        (["--hours", "25"], "--hours"),
        (["--weekdays", "t"], "--weekdays"),
        (["--metric-crs", "EPSG:3857"], "distorts lengths"),
        (["--fuzzifier", "nan"], "--fuzzifier"),
        (["--merge-threshold", "high"], "--merge-threshold"),
        (["--seed", "-1"], "--seed"),
        (["--smoothing", "0"], "--smoothing must be a number"),
        (["--smoothing", "80", "--preset", "paper"], "--smoothing must be left out"),
        (["--name", "yearly"], "--replace"),
    ],
)
def test_a_mistake_gets_advice(town, printed, flags, advice):
    assert advice in town.refuses("hotspots", "crimes", "--areas", "districts", *flags)


def test_monthly_data_has_no_hours_weekdays_or_weeks(town, with_events):
    with_events(
        events().assign(date=events().date.dt.strftime("%Y-%m")), "--pool", "--from", "2022-02-15"
    )
    assert rows_of(town, "fits", "odd").events_recorded.sum() == (events().date >= "2022-02").sum()
    for flag, value in {"--hours": "1-2", "--weekdays": "mon", "--frame": "week"}.items():
        assert flag in town.refuses("hotspots", "odd", "--areas", "districts", flag, value)


def test_even_noise_has_no_strength_and_no_transitions(town, with_events):
    random = np.random.default_rng(0)
    with_events(events_at(scattered(random, 4000), "2021", "2022-12-31", "Noise", random))
    assert rows_of(town, "strength", "odd").strength.tolist() == [0] * 4
    assert rows_of(town, "transitions", "odd").empty


def test_a_new_cluster_appears_and_a_lost_one_vanishes(town, printed):
    found = table(
        town,
        "SELECT frame_start, kind, ST_X(centre) AS x, ST_Y(centre) AS y "
        f"FROM hotspot.transitions, ST_Centroid(ST_Transform(geom, {SRID})) AS centre "
        "WHERE run = 'yearly' AND category = 'Theft' AND kind IN ('appeared', 'vanished')",
    )
    centres = {(row.frame_start.year, row.kind): (row.x, row.y) for row in found.itertuples()}
    west, east = ORIGIN + generated.CLUSTERS["Theft"]
    assert centres[2022, "appeared"] == pytest.approx(east, abs=60)
    assert centres[2023, "vanished"] == pytest.approx(west, abs=60)
    assert (2022, "vanished") not in centres
    steady = rows_of(town, "transitions", "yearly").query("category == 'Drugs'")
    assert set(steady.kind) == {"persisted", "unclear"}


def test_weights_of_1_change_nothing_and_harm_widens_a_hot_spot(town, tmp_path):
    def circles(name, assault):
        weights = tmp_path / "harm.csv"
        weights.write_text(f"category,weight\nTheft,1\nDrugs,1\nAssault,{assault}\n")
        find(town, name, "--pool", "--to", "2021", "--weights", weights)
        return rows_of(town, "hotspots", name, "id").query("is_hot")

    find(town, "plain", "--pool", "--to", "2021")
    plain = rows_of(town, "hotspots", "plain", "id").query("is_hot")
    equal = circles("equal", 1)
    assert plain.weight.isna().all()
    assert equal.radius_m.tolist() == plain.radius_m.tolist()
    assert equal.weight.tolist() == plain.events.tolist()
    harm = circles("harm", 50)
    assert harm.radius_m.iloc[1] > plain.radius_m.iloc[1]
    assert harm.weight.iloc[1] > 40 * harm.events.iloc[1]
