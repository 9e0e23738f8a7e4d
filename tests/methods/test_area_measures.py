"""What a `hotspots` run measures in each area, beside strength."""

import numpy as np
import pytest
import shapely
from scipy.ndimage import uniform_filter

from hotspotdb.methods.efcm.density_check import THRESHOLDS, DensityCheck
from hotspotdb.methods.places.membership import points_in_areas


def test_density_equals_a_moving_average_on_both_sides_of_the_origin():
    x, y = np.random.default_rng(0).normal(0, 300, (2, 600))
    edges = np.arange(-2000, 2001, 100)
    density = (
        uniform_filter(np.histogram2d(y, x, [edges, edges])[0], 3, mode="constant") / 0.01 / 0.77
    )
    areas = np.array([shapely.box(-600, -450, 300, 500), shapely.box(-100, -450, 800, 500)])
    found = DensityCheck(areas).shares(x, y, 0.77)
    row_shares = [0.5] + [1] * 9
    expected = [
        [
            np.average((density[15:25, columns] > level).mean(axis=1), weights=row_shares)
            for level in THRESHOLDS
        ]
        for columns in (slice(14, 23), slice(19, 28))
    ]
    assert found == pytest.approx(np.array(expected))


def test_no_events_are_dense_nowhere():
    check = DensityCheck(np.array([shapely.box(0, 0, 100, 100)]))
    assert check.shares(np.empty(0), np.empty(0), 1).tolist() == [[0, 0, 0]]


def test_membership_equals_shapely_with_repeats_edges_holes_and_nan():
    x, y = np.random.default_rng(0).integers(0, 12, (2, 2000)).astype(float)
    x[::50] = y[::50] = np.nan
    areas = [
        shapely.box(0, 0, 5, 5),
        shapely.box(5, 0, 11, 11) - shapely.box(6, 2, 9, 8),
        shapely.box(50, 50, 60, 60),
    ]
    for area, found in zip(areas, points_in_areas(x, y, areas), strict=True):
        assert sorted(found) == np.flatnonzero(shapely.intersects_xy(area, x, y)).tolist()
