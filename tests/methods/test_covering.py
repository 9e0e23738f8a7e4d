"""The shares of squares and hexagons under polygons, against GEOS's overlay."""

import numpy as np
import pytest
import shapely

from hotspotdb.methods.grid.covering import covered_shares, lattice_over, overlaps

SHAPES = {
    "on the lines": shapely.box(-200, -100, 300, 200),
    "within a cell": shapely.box(10, 10, 20, 30),
    "through corners": shapely.Polygon([(-300, 0), (0, -300), (300, 0), (0, 300)]),
    "a sliver": shapely.Polygon([(0, 0), (950, 1), (950, 2)]),
    "a ring with an island": shapely.Point(0, 0).buffer(480) - shapely.Point(20, 0).buffer(300)
    | shapely.box(0, 0, 90, 170),
    "a star": shapely.make_valid(
        shapely.Polygon(np.random.default_rng(0).uniform(-600, 600, (25, 2)))
    ),
}
CELL_AREAS = {"square": 100**2, "hexagon": 100**2 * np.sqrt(3) / 2}
FAR_FROM_THE_ORIGIN = (-612_345.6, 5_712_345.6)

pytestmark = pytest.mark.parametrize("shape", CELL_AREAS)


def overlay(cells, polygon):
    pieces = shapely.intersection(cells.outlines(np.arange(len(cells))), polygon)
    return shapely.area(pieces) / CELL_AREAS[cells.shape]


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("offset", [(0, 0), FAR_FROM_THE_ORIGIN])
def test_a_boundary_gets_the_cells_that_it_overlaps(shape, name, offset):
    boundary = shapely.transform(SHAPES[name], lambda xy: xy + offset)
    cells = lattice_over(np.array([boundary]), shape, 100)
    assert cells.inside_share == pytest.approx(overlay(cells, boundary), abs=1e-8)
    assert cells.inside_share.sum() == pytest.approx(boundary.area / CELL_AREAS[shape])
    assert np.lexsort((cells.grid_x, cells.grid_y)).tolist() == list(range(len(cells)))


def test_whole_cells_have_a_share_of_exactly_one(shape):
    boundary = shapely.Point(FAR_FROM_THE_ORIGIN).buffer(3000)
    cells = lattice_over(np.array([boundary]), shape, 100)
    is_whole = shapely.contains(boundary, cells.outlines(np.arange(len(cells))))
    assert is_whole.sum() > 2000
    assert (cells.inside_share[is_whole] == 1).all()


def test_polygons_may_overlap_turn_either_way_and_reach_far_past_the_grid(shape):
    cells = lattice_over(np.array([shapely.Point(30, 40).buffer(350)]), shape, 100)
    vast = shapely.Polygon([(-2e5, -2e5), (2e5, -2e5), (2e5, 2e5)])
    far_away = shapely.box(5000, 5000, 6000, 6000)
    polygons = np.array([*SHAPES.values(), vast, far_away, shapely.Polygon()])
    polygons = np.append(polygons, shapely.reverse(polygons))
    owner, cell, share = overlaps(cells, polygons)
    for number, polygon in enumerate(polygons):
        found = np.bincount(cell[owner == number], share[owner == number], len(cells))
        assert found == pytest.approx(overlay(cells, polygon), abs=1e-8)


def test_no_polygon_covers_nothing(shape):
    cells = lattice_over(np.array([shapely.box(0, 0, 300, 300)]), shape, 100)
    assert covered_shares(cells, np.array([None])).tolist() == [0] * len(cells)
