"""Hexagons and street segments, through the same commands as squares."""

import geopandas as gpd
import numpy as np
import pytest
import shapely

from hotspotdb.workflows.grids import find_grid
from hotspotdb.workflows.study.maps import Adjacency
from tests.workflows.town import (
    LAYERS,
    OUTLINE,
    SRID,
    VARIABLES,
    events,
    layer,
    map_of,
    table,
    values,
    within,
)

HEXAGON_AREA = 100**2 * np.sqrt(3) / 2
THEFTS = ("--events", "crimes", "--category", "Theft")


def street_plan():
    """Streets 160 m apart, each drawn through its junctions."""
    offsets = np.arange(-90, 2200, 160)
    lines = []
    names = []
    for number, offset in enumerate(offsets, start=1):
        across = np.column_stack([offsets, np.full(len(offsets), offset)])
        lines += [shapely.LineString(across), shapely.LineString(across[:, ::-1])]
        names += [f"Street {number}", f"Avenue {number}"]
    return layer(lines, name=names)


@pytest.fixture(scope="module")
def shaped(town, tmp_path_factory):
    """The town with the grids `honeycomb` and `network`, each with every kind of variable."""
    path = tmp_path_factory.mktemp("streets") / "plan.gpkg"
    street_plan().to_file(path)
    town("ingest", "streets", path, "--layer", "plan")
    town("grid", "honeycomb", "--boundary", "districts", "--shape", "hexagon")
    town("grid", "network", "--boundary", "districts", "--streets", "plan")
    for grid in ("honeycomb", "network"):
        for name, definition in VARIABLES.items():
            town("variable", grid, name, *definition)
    return town


def drawn(cli, view, grid):
    """A view's rows for one grid, by id, with their shapes in metres."""
    rows = table(
        cli,
        f"SELECT *, ST_AsText(ST_Transform(geom, {SRID})) AS shape FROM hotspot.{view} "
        "WHERE grid = %(grid)s ORDER BY id",
        grid=grid,
    )
    return gpd.GeoDataFrame(rows, geometry=shapely.from_wkt(rows["shape"])).set_index("id")


def thefts():
    return within(events().query("category == 'Theft'"))


def test_variables_on_hexagons_equal_geopandas(shaped):
    cells = drawn(shaped, "cells", "honeycomb")
    measured = values(shaped, grid="honeycomb")
    rows = thefts()
    counts = [shapely.contains_xy(cell, rows.x_m, rows.y_m).sum() for cell in cells.geometry]
    assert measured.theft.tolist() == counts
    assert measured.theft.sum() == len(rows)

    def share_in(shape):
        return cells.intersection(shape).area.to_numpy() / HEXAGON_AREA

    tracts = LAYERS["tracts"].itertuples()
    people = sum(share_in(row.geometry) / row.geometry.area * row.people for row in tracts)
    to_road = cells.centroid.distance(LAYERS["roads"].union_all())
    assert cells.inside_share.tolist() == pytest.approx(share_in(OUTLINE), abs=1e-6)
    assert measured.park.tolist() == pytest.approx(share_in(LAYERS["parks"].union_all()), abs=1e-6)
    assert measured.people.tolist() == pytest.approx(people * HEXAGON_AREA, abs=1e-4)
    assert measured.road.tolist() == pytest.approx(to_road.tolist(), abs=1e-3)


def test_events_go_to_the_nearest_segment_and_the_rest_are_accounted_for(shaped):
    segments = drawn(shaped, "street_segments", "network")
    rows = thefts()
    points = shapely.points(rows.x_m, rows.y_m)
    distances = shapely.distance(segments.geometry.to_numpy()[:, None], points)
    is_near = distances.min(axis=0) <= 50
    nearest = np.bincount(distances.argmin(axis=0)[is_near], minlength=len(segments))

    said = shaped("variable", "network", "again", *THEFTS).err
    measured = values(shaped, grid="network").again
    assert measured.sum() == pytest.approx(is_near.sum())
    assert measured.tolist() == pytest.approx(nearest, abs=1)  # a few are shared at a junction
    every = events().query("category == 'Theft'")
    off = every.x_m.count() - is_near.sum()
    assert f"{len(every):,} events = {is_near.sum():,} on segments + {off:,} off" in said


def test_layers_are_measured_on_segments(shaped):
    segments = drawn(shaped, "street_segments", "network")
    measured = values(shaped, grid="network")
    assert segments.length_m.tolist() == pytest.approx(segments.length.tolist())
    assert segments.intersects(OUTLINE).all()
    assert segments.name.str.match("Street|Avenue").all()

    to_road = segments.centroid.distance(LAYERS["roads"].union_all())
    assert measured.road.tolist() == pytest.approx(to_road.tolist(), abs=1e-3)
    strips = drawn(shaped, "cells", "network")
    in_park = strips.intersection(LAYERS["parks"].union_all()).area / strips.area
    assert measured.park.tolist() == pytest.approx(in_park.tolist(), abs=1e-3)
    tracts = LAYERS["tracts"]
    inside = tracts.people * tracts.intersection(OUTLINE).area / tracts.area
    assert measured.people.sum() == pytest.approx(inside.sum())
    assert measured.bars.sum() == pytest.approx(len(LAYERS["bars"].clip(OUTLINE)))


@pytest.mark.parametrize(("name", "view"), [("honeycomb", "cells"), ("network", "street_segments")])
@pytest.mark.parametrize("hot_share", [0.1, 0.8])
def test_adjacency_equals_st_touches(shaped, name, view, hot_share):
    grid = find_grid(shaped.database, name)
    is_hot = np.random.default_rng(0).random(grid.cells) < hot_share
    found = Adjacency(grid, ~is_hot)(np.flatnonzero(is_hot))
    expected = shaped.database.column(
        f"SELECT DISTINCT a.id FROM hotspot.{view} AS a "
        f"JOIN hotspot.{view} AS b ON ST_Touches(a.geom, b.geom) "
        "WHERE a.grid = %(grid)s AND b.id = ANY (%(hot)s) AND a.id <> ALL (%(hot)s) ORDER BY 1",
        grid=name,
        hot=grid.ids(np.flatnonzero(is_hot)).tolist(),
    )
    assert grid.ids(found).tolist() == expected


@pytest.mark.parametrize("grid", ["honeycomb", "network"])
def test_every_map_finds_the_planted_cluster(shaped, grid, tmp_path):
    commands = {
        "threshold": ("--target", "theft", "--hot", 15, "--potential", 5),
        "gistar": ("--target", "theft"),
        "hot": ("--target", "theft"),
        "kde": THEFTS,
        "trends": THEFTS,
        "forecast": THEFTS,
        "backtest": (*THEFTS, "--last", 1),
    }
    cells = drawn(shaped, "cells", grid)
    to_cluster = cells.distance(layer([shapely.Point(1500, 1400)]).geometry[0])
    runs = [f"{grid}-{command}" for command in commands]
    for run, (command, flags) in zip(runs, commands.items(), strict=True):
        shaped(command, grid, *flags, "--name", run)
        is_hot = map_of(shaped, run).is_hot
        assert is_hot[to_cluster.idxmin()], command
        assert is_hot.mean() < 0.2, command
    shaped("compare", *runs, "--land-use", "parks", "--name", f"{grid}-all")

    shaped("report", *runs, f"{grid}-all", "--out", tmp_path / "report.html")
    shaped("export", *runs, "--out", tmp_path / "maps.gpkg")
    layer_name = "map_segments" if grid == "network" else "map_cells"
    exported = gpd.read_file(tmp_path / "maps.gpkg", layer=layer_name)
    assert len(exported) == len(runs) * len(cells)


def test_segments_are_ranked_and_covered_by_length(shaped):
    shaped("kde", "network", *THEFTS, "--top", 0.1, "--name", "along")
    found = table(shaped, "SELECT * FROM hotspot.map_segments WHERE run = 'along'")
    assert found.score.sum() == pytest.approx(found.value.sum())
    assert found.length_m[found.is_hot].sum() == pytest.approx(0.1 * found.length_m.sum(), abs=160)
    assert found.score_per_km[found.is_hot].min() >= found.score_per_km[~found.is_hot].max()


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--streets", "plan", "--shape", "hexagon"], "leave out --shape"),
        (["--streets", "plan", "--cell-size", 50], "leave out --shape and --cell-size"),
        (["--streets", "plan", "--max-distance", "nan"], "--max-distance must be"),
        (["--streets", "bars"], "ingest streets"),
        (["--max-distance", 20], "only to a grid of --streets"),
    ],
)
def test_a_mistaken_grid_gets_advice(shaped, flags, advice):
    assert advice in shaped.refuses("grid", "wrong", "--boundary", "districts", *flags)


def test_a_grid_is_the_same_only_in_the_same_shape(shaped):
    design = ("--boundary", "districts", "--streets", "plan")
    assert "already has these cells" in shaped("grid", "network", *design).err
    assert "already exists" in shaped.refuses("grid", "network", *design, "--max-distance", 20)
    assert "already exists" in shaped.refuses("grid", "honeycomb", "--boundary", "districts")


def test_one_short_street_gives_a_finite_map_or_advice(town, tmp_path):
    lane = layer([shapely.LineString([(1480, 1400), (1500, 1400)])], name=["Only Lane"])
    lane.to_file(tmp_path / "lane.gpkg")
    town("ingest", "streets", tmp_path / "lane.gpkg", "--layer", "lane")
    town("grid", "lane", "--boundary", "districts", "--streets", "lane")
    town("variable", "lane", "theft", *THEFTS)
    assert "in every cell" in town.refuses("gistar", "lane", "--target", "theft")
    assert "more cells" in town.refuses("trends", "lane", *THEFTS)
    assert "None of the selected" in town.refuses("kde", "lane", *THEFTS, "--to", "2021-01-02")
    for command in ("kde", "forecast"):
        town(command, "lane", *THEFTS, "--name", f"lane-{command}")
        assert map_of(town, f"lane-{command}").score.item() > 0
