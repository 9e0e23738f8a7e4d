"""Cells and variables, against PostGIS's own overlay and against GeoPandas."""

import jenkspy
import numpy as np
import pytest
import shapely

from hotspotdb.workflows.grids import find_grid
from hotspotdb.workflows.study.maps import Adjacency
from tests.workflows import town as generated
from tests.workflows.town import (
    LAYERS,
    OUTLINE,
    cells,
    counts,
    events,
    layer,
    load_layer,
    values,
    within,
)


@pytest.fixture(scope="module")
def squares(town):
    return cells(town)


@pytest.fixture(scope="module")
def measured(town):
    return values(town)


def test_the_cells_are_those_that_overlap_the_boundary(town, squares):
    shares = squares.intersection(OUTLINE).area / 1e4
    assert shares.min() > 0
    assert shares.sum() == pytest.approx(OUTLINE.area / 1e4)
    assert squares.inside_share.tolist() == pytest.approx(shares.tolist(), abs=1e-6)
    drawn = town.database.column(
        "SELECT ST_AsText(ST_Transform(geom, 32630)) FROM hotspot.cells "
        "WHERE grid = 'mesh' ORDER BY id"
    )
    assert shapely.hausdorff_distance(shapely.from_wkt(drawn), squares.geometry.values).max() < 1e-3


def test_cell_counts_add_up_to_the_events_inside_the_boundary(squares, measured):
    thefts = events().query("category == 'Theft'")
    assert measured.theft.tolist() == counts(squares, thefts).tolist()
    assert measured[["theft", "assault", "drugs"]].sum().sum() == len(within(events()))


def test_places_are_counted_and_summed_inside_the_boundary(town, squares, measured):
    town("variable", "mesh", "seats", "--sum", "bars", "--field", "SEATS")
    held = squares.sjoin(LAYERS["bars"].clip(OUTLINE), how="left").groupby(level=0).seats
    assert measured.bars.tolist() == held.count().tolist()
    assert values(town).seats.tolist() == held.sum().tolist()


def test_areas_share_out_their_total_by_overlap(squares, measured):
    tracts = LAYERS["tracts"]
    expected = sum(
        squares.intersection(row.geometry).area / row.geometry.area * row.people
        for row in tracts.itertuples()
    )
    assert measured.people.tolist() == pytest.approx(expected.tolist(), abs=1e-4)
    on_grid = tracts.intersection(squares.union_all()).area / tracts.area
    assert measured.people.sum() == pytest.approx((on_grid * tracts.people).sum())


def test_cover_counts_overlapping_polygons_once(squares, measured):
    expected = squares.intersection(LAYERS["parks"].union_all()).area / 1e4
    assert measured.park.tolist() == pytest.approx(expected.tolist(), abs=1e-6)


@pytest.mark.parametrize("name", ["roads", "bars", "parks"])
def test_distance_is_from_the_centre_to_the_nearest(town, squares, name):
    town("variable", "mesh", "near", "--distance", name, "--replace")
    expected = squares.centroid.distance(LAYERS[name].union_all())
    assert values(town).near.tolist() == pytest.approx(expected.tolist(), abs=1e-3)


def test_a_variable_takes_filters_and_without_a_period_counts_undated_events(
    town, squares, tmp_path
):
    rows = events().assign(date=events().date.mask(events().index % 7 == 1))
    generated.load_events(town, tmp_path, rows, "patchy")
    town("variable", "mesh", "all", "--events", "patchy")
    filters = ("--from", "2022", "--hours", "20-2", "--weekdays", "weekend")
    town("variable", "mesh", "some", "--events", "patchy", *filters)
    chosen = (
        (rows.date >= "2022")
        & rows.date.dt.hour.isin([20, 21, 22, 23, 0, 1, 2])
        & (rows.date.dt.day_of_week >= 5)
    )
    assert values(town)["all"].tolist() == counts(squares, rows).tolist()
    assert values(town)["some"].tolist() == counts(squares, rows[chosen]).tolist()


@pytest.mark.parametrize("name", ["theft", "people", "park"])
def test_classes_are_jenks_breaks_with_0_apart(town, measured, name):
    column = measured[name]
    classes = values(town, "class")[name]
    is_empty = column == 0
    assert (classes[is_empty] == 0).all()
    breaks = jenkspy.jenks_breaks(column[~is_empty].to_numpy(), n_classes=5)
    assert column[~is_empty].groupby(classes).max().tolist() == pytest.approx(breaks[1:])


@pytest.mark.parametrize(
    "neighbours, relation",
    [(8, "ST_Touches(a.geom, b.geom)"), (4, "ST_Relate(a.geom, b.geom, 'F***1****')")],
)
def test_adjacency_equals_st_touches(town, neighbours, relation):
    grid = find_grid(town.database, "mesh")
    is_hot = np.random.default_rng(0).random(grid.cells) < 0.1
    found = Adjacency(grid, ~is_hot, neighbours)(np.flatnonzero(is_hot))
    expected = town.database.column(
        f"SELECT DISTINCT a.id FROM hotspot.cells AS a JOIN hotspot.cells AS b ON {relation} "
        "WHERE a.grid = 'mesh' AND b.id = ANY (%(hot)s) AND a.id <> ALL (%(hot)s) ORDER BY 1",
        hot=grid.ids(np.flatnonzero(is_hot)).tolist(),
    )
    assert grid.ids(found).tolist() == expected


def test_a_huge_grid_is_refused_with_the_size_that_would_do(town, tmp_path):
    load_layer(town, tmp_path, layer([shapely.box(-50_000, 0, 50_000, 100_000)]), "county")
    assert "--cell-size of at least 23" in town.refuses(
        "grid", "fine", "--boundary", "county", "--cell-size", "10"
    )


@pytest.mark.parametrize(
    "flags, advice",
    [
        ([], "exactly one of"),
        (["--count", "bars", "--cover", "parks"], "exactly one of"),
        (["--sum", "tracts"], "--field"),
        (["--sum", "tracts", "--field", "peple"], "Did you mean 'people'?"),
        (["--sum", "tracts", "--field", "name"], "plain numbers"),
        (["--count", "bars", "--from", "2022"], "only to --events"),
    ],
)
def test_a_mistaken_variable_gets_advice(town, flags, advice):
    assert advice in town.refuses("variable", "mesh", "wrong", *flags)


def test_a_variable_that_is_the_same_everywhere_says_so(own_town, tmp_path):
    load_layer(own_town, tmp_path, layer([shapely.Point(9000, 9000)]), "beyond")
    assert "is 0 in every cell" in own_town("variable", "mesh", "flat", "--count", "beyond").err


def test_a_variable_from_the_wrong_source_is_refused(own_town, tmp_path):
    load_layer(own_town, tmp_path, layer([shapely.Point(0, -900_000)]), "abroad")
    generated.load_events(own_town, tmp_path, events().assign(latitude=45.0), "foreign")
    assert "needs polygons" in own_town.refuses("variable", "mesh", "wrong", "--cover", "bars")
    assert "of one place" in own_town.refuses("variable", "mesh", "wrong", "--distance", "abroad")
    assert "of one place" in own_town.refuses("variable", "mesh", "wrong", "--events", "foreign")
