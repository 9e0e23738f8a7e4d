"""Which points lie in which areas."""

from collections.abc import Sequence

import numpy as np
import shapely

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.cores import map_on_cores


def points_in_areas(x: Floats, y: Floats, areas: Sequence[shapely.Geometry]) -> list[Integers]:
    """For each area, the indexes of the points in it or on its edge. NaN is in none.

    >>> square = shapely.box(0, 0, 1, 1)
    >>> points_in_areas(np.array([3.0, 0.5]), np.array([0.5, 0.5]), [square])[0].tolist()
    [1]
    """
    order = np.argsort(x)
    sorted_x = x[order]
    sorted_y = y[order]

    def members(area: shapely.Geometry) -> Integers:
        west, south, east, north = area.bounds
        strip = slice(np.searchsorted(sorted_x, west), np.searchsorted(sorted_x, east, "right"))
        near = strip.start + np.flatnonzero((sorted_y[strip] >= south) & (sorted_y[strip] <= north))
        near_x = sorted_x[near]
        near_y = sorted_y[near]
        # Sorting has brought the events of one point together, so each point is tested once.
        is_new = (np.diff(near_x, prepend=np.nan) != 0) | (np.diff(near_y, prepend=np.nan) != 0)
        shapely.prepare(area)
        is_inside = shapely.intersects_xy(area, near_x[is_new], near_y[is_new])
        inside: Integers = order[near[is_inside[np.cumsum(is_new) - 1]]]
        return inside

    return map_on_cores(members, areas)
