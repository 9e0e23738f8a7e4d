"""The points that events share, and the one on which most of them stand."""

import numpy as np
from numpy.typing import NDArray

from hotspotdb.methods.arrays import Floats, Integers

GOLDEN_RATIO_BITS = np.uint64(0x9E3779B97F4A7C15)


def point_hashes(x: Floats, y: Floats) -> NDArray[np.uint64]:
    """A number for each point. Sorting these is ten times quicker than sorting pairs."""
    mixed = x.view(np.uint64) * GOLDEN_RATIO_BITS ^ y.view(np.uint64).byteswap()
    return mixed * GOLDEN_RATIO_BITS


def distinct_points(x: Floats, y: Floats) -> tuple[Floats, Integers]:
    """A row of x and y for each point that occurs, and the row of each of the given points.

    >>> points, rows = distinct_points(np.array([1.0, 2.0, 1.0]), np.array([5.0, 5.0, 5.0]))
    >>> len(points), points[rows].tolist()
    (2, [[1.0, 5.0], [2.0, 5.0], [1.0, 5.0]])
    """
    order = np.argsort(point_hashes(x, y))
    x = x[order]
    y = y[order]
    is_first = np.ones(len(order), np.bool_)
    is_first[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
    rows = np.empty(len(order), np.int32)
    rows[order] = np.cumsum(is_first, dtype=np.int32) - 1
    return np.column_stack([x[is_first], y[is_first]]), rows


def busiest_point(x: Floats, y: Floats) -> tuple[float, float, int]:
    """Its x, its y and its number of events.

    >>> busiest_point(np.array([1.0, 2.0, 2.0, 2.0]), np.array([2.0, 1.0, 1.0, 5.0]))
    (2.0, 1.0, 2)
    """
    keys = point_hashes(x, y)
    distinct, events = np.unique(keys, return_counts=True)
    row = np.argmax(keys == distinct[events.argmax()])
    return float(x[row]), float(y[row]), int(events.max())
