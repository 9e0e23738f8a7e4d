"""Thresholds, Gi*, HOT and comparisons, as the commands store them."""

import numpy as np
import psycopg
import pytest
import shapely
from esda import G_Local
from libpysal.weights import DistanceBand
from scipy.stats import fisher_exact
from sklearn.metrics import cohen_kappa_score

from tests.workflows.town import LAYERS, cells, map_of, table, values

LEVELS = ("--target", "assault", "--hot", 12, "--potential", 3)
PATTERNS = "SELECT * FROM hotspot.patterns WHERE run = %(run)s ORDER BY rank"


@pytest.fixture(scope="module")
def mapped(town):
    town("threshold", "mesh", "--target", "assault", "--hot", 12, "--name", "strict")
    town("threshold", "mesh", *LEVELS, "--name", "loose")
    untested = ("hot", "mesh", *LEVELS, "--significance", 1)  # The town has few cells.
    town(*untested, "--growth", 5, "--name", "refined")
    town(*untested, "--growth", 2, "--normal", "--name", "quiet")
    return town


def holding(cli, pattern_id, classes):
    """The cells in which a pattern's items all hold."""
    items = table(
        cli, "SELECT * FROM hotspot.pattern_items WHERE pattern_id = %(id)s", id=pattern_id
    )
    return (classes[items.variable] == items["class"].to_numpy()).all(axis=1)


def why(cli, run, cell):
    return cli.database.column(
        "SELECT * FROM hotspot.why_hot(%(run)s, %(cell)s::integer)", run=run, cell=int(cell)
    )


def test_a_threshold_takes_in_the_potential_cells_that_touch_it(mapped):
    squares = cells(mapped)
    assault = values(mapped).assault
    assert map_of(mapped, "strict").is_hot.equals(assault >= 12)
    assert map_of(mapped, "loose").is_hot.equals(
        (assault >= 3) & squares.intersects(squares[assault >= 12].union_all())
    )


@pytest.mark.parametrize(
    "target, flags, reach", [("assault", [], 142), ("people", ["--distance", 200], 200)]
)
def test_gistar_equals_esda(town, target, flags, reach):
    town("gistar", "mesh", "--target", target, *flags, "--name", f"gi-{target}")
    weights = DistanceBand(cells(town).centroid.get_coordinates().to_numpy(), reach + 1e-6)
    expected = G_Local(values(town)[target], weights, transform="B", star=True, permutations=0)
    found = map_of(town, f"gi-{target}")
    assert found.score.tolist() == pytest.approx(expected.Zs, abs=1e-9)
    assert found.p_value.tolist() == pytest.approx(2 * expected.p_norm, abs=1e-9)
    assert found.is_hot.any()
    assert found.is_hot.equals(found.confidence >= 95)
    assert why(town, f"gi-{target}", found.score.idxmax())[0].startswith(f"Hot: {target} is")


def test_hot_grows_by_rounds_into_potential_neighbours_that_hold_a_pattern(mapped):
    found, squares, classes = map_of(mapped, "refined"), cells(mapped), values(mapped, "class")
    patterns = table(mapped, PATTERNS, run="refined").set_index("rank")
    assert (found["round"] == 0).equals(found.value >= 12) and found["round"].notna().equals(
        found.is_hot
    )
    added = found[found["round"] > 0]
    assert len(added) and added.value.between(3, 11).all()
    for cell in added.itertuples():
        pattern = patterns.loc[cell.pattern_rank]
        assert squares[found["round"] < cell.round].touches(squares.geometry[cell.Index]).any()
        assert holding(mapped, int(pattern.id), classes)[cell.Index]
        assert (
            f"in round {cell.round:g}, by the pattern: {pattern.description}."
            in why(mapped, "refined", cell.Index)[0]
        )


@pytest.mark.parametrize("run", ["refined", "quiet"])
def test_a_pattern_has_the_footprint_and_figures_of_its_items(mapped, run):
    is_hot, classes = map_of(mapped, run).is_hot, values(mapped, "class")
    patterns = table(mapped, PATTERNS, run=run)
    latest = patterns[patterns["round"] == patterns["round"].max()]
    for pattern in latest.iloc[:: len(latest) // 8 + 1].itertuples():
        holds = holding(mapped, pattern.id, classes)
        footprint = mapped.database.column(
            "SELECT cell_id FROM hotspot.footprint(%(id)s) ORDER BY 1", id=pattern.id
        )
        assert footprint == holds.index[holds].tolist()
        assert (pattern.support_hot, pattern.support_normal) == pytest.approx(
            (holds[is_hot].mean(), holds[~is_hot].mean())
        )
        own, rest = (holds[is_hot], holds[~is_hot])[:: -1 if run == "quiet" else 1]
        assert pattern.growth_ratio == pytest.approx(
            own.mean() / rest.mean() if rest.any() else np.inf
        )
        sides = [[side.sum(), (~side).sum()] for side in (own, rest)]
        assert pattern.p_value == pytest.approx(fisher_exact(sides, "greater").pvalue)
        assert "assault" not in pattern.description


def test_a_cluster_covers_its_patterns_footprints(mapped):
    stored = mapped.database.rows(
        "SELECT cluster, cell_id FROM hotspot.cluster_cells WHERE run = 'refined' ORDER BY 1, 2"
    )
    assert stored and stored == mapped.database.rows(
        "SELECT DISTINCT cluster, cell_id FROM hotspot.patterns, hotspot.footprint(id) "
        "WHERE run = 'refined' ORDER BY 1, 2"
    )
    profiles = table(mapped, "SELECT * FROM hotspot.cluster_profiles WHERE run = 'refined'")
    assert profiles.groupby(["cluster", "variable"]).share.sum().to_numpy() == pytest.approx(1)


def test_normal_areas_grow_from_below_the_potential_threshold(mapped):
    found = map_of(mapped, "quiet")
    assert found.is_hot[found.value >= 12].all() and not found.is_hot[found.value < 3].any()
    assert "It joined the normal area" in why(mapped, "quiet", found["round"].idxmax())[0]


def test_why_hot_explains_every_kind_of_cell(mapped):
    found = map_of(mapped, "loose")
    potential = found[found.value.between(3, 11)]
    most = found.value.max()
    for cell, words in {
        found.value.idxmax(): f"Hot: assault is {most:g}, which reaches the threshold of 12.",
        found.value.idxmin(): "Not hot: assault is 0, below the threshold of 3.",
        potential.is_hot.idxmax(): "it touches a cell that reaches 12",
        potential.is_hot.idxmin(): "it does not touch",
        -1: "not on the grid",
    }.items():
        (explanation,) = why(mapped, "loose", cell)
        assert words in explanation


def test_compare_gives_kappa_shared_cells_and_precision(mapped):
    out = mapped(
        "compare", "strict", "loose", "refined", "--land-use", "parks", "--name", "all"
    ).out
    maps = {run: map_of(mapped, run).is_hot for run in ("strict", "loose", "refined")}
    pairs = table(
        mapped,
        "SELECT *, hotspot.kappa(map_a, map_b) AS asked FROM hotspot.comparisons WHERE run = 'all'",
    )
    assert len(pairs) == 9
    for pair in pairs.itertuples():
        one = maps[pair.map_a]
        other = maps[pair.map_b]
        assert pair.kappa == pair.asked == pytest.approx(cohen_kappa_score(one, other))
        assert f"{(one & other).sum()} ({pair.kappa:.2f})" in out
    in_park = cells(mapped).intersection(LAYERS["parks"].union_all()).area / 1e4
    precisions = dict(
        mapped.database.rows("SELECT map, precision FROM hotspot.precisions WHERE run = 'all'")
    )
    assert precisions == pytest.approx(
        {run: in_park[is_hot].mean() for run, is_hot in maps.items()}, abs=1e-6
    )


def test_maps_that_are_empty_or_full_have_no_kappa(town):
    assert (
        "No cell reaches"
        in town("threshold", "mesh", "--target", "theft", "--hot", 999, "--name", "none").err
    )
    town("threshold", "mesh", "--target", "theft", "--hot", 0, "--name", "every")
    assert "undefined" in town("compare", "none", "every", "--land-use", "parks").err
    assert town.database.row(
        "SELECT hotspot.kappa('none', 'none'), hotspot.kappa('none', 'every')"
    ) == (None, 0)


def test_a_land_use_must_have_polygons_near_the_maps(mapped, tmp_path):
    assert "needs polygons" in mapped.refuses("compare", "strict", "loose", "--land-use", "bars")
    path = tmp_path / "abroad.geojson"
    path.write_text(shapely.to_geojson(shapely.box(20, 40, 21, 41)))
    mapped("ingest", "areas", path, "--layer", "abroad")
    assert "one place" in mapped.refuses("compare", "strict", "loose", "--land-use", "abroad")


def test_maps_on_different_grids_are_not_compared(mapped):
    mapped("grid", "coarse", "--boundary", "districts", "--cell-size", 250)
    mapped("variable", "coarse", "flat", "--count", "bars")
    assert "no variable but flat" in mapped.refuses("hot", "coarse", "--target", "flat")
    mapped("threshold", "coarse", "--target", "flat", "--hot", 1, "--name", "other")
    assert "only on one grid" in mapped.refuses("compare", "strict", "other")
    with pytest.raises(psycopg.errors.InvalidParameterValue, match="different grids"):
        mapped.database.value("SELECT hotspot.kappa('strict', 'other')")


def test_with_no_pattern_the_map_is_the_starting_one(mapped):
    outcome = mapped(
        "hot", "mesh", *LEVELS, "--related", "road", "--growth", 1000, "--name", "bare"
    )
    assert "No pattern is over 1000 times as common" in outcome.out
    assert map_of(mapped, "bare").is_hot.equals(map_of(mapped, "strict").is_hot)


@pytest.mark.parametrize(
    "command, advice",
    [
        (["hot", "--hot", 999], "--hot"),
        (["hot", "--hot", 0], "--hot"),
        (["hot", "--hot", 3, "--potential", 5], "--potential"),
        (["hot", "--hot", 3, "--potential", 0, "--normal"], "--potential"),
        (["hot", "--related", "theft"], "cannot also be --related"),
        (["hot", "--related", "prak"], "Did you mean 'park'?"),
        (["hot", "--max-patterns", 3], "--max-patterns"),
        (["hot", "--support", "nan"], "--support"),
        (["hot", "--growth", "inf"], "--growth"),
        (["hot", "--neighbours", 6], "--neighbours"),
        (["threshold", "--hot", "inf"], "--hot"),
        (["gistar", "--distance", -5], "--distance"),
        (["gistar", "--distance", "inf"], "--distance"),
    ],
)
def test_a_mistake_names_its_flag(town, command, advice):
    assert advice in town.refuses(*command, "mesh", "--target", "theft")
