"""D200, D300 and D400: the share of an area in which events are denser than a threshold."""

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.grid.cells import Geometries
from hotspotdb.methods.grid.overlap import Edges, unit_spans

THRESHOLDS = (200, 300, 400)  # events per km² per year
CELL_SIZE_M = 100.0
# A cell's key is its row times ROW, plus its column.
ROW = 1 << 32
NEIGHBOUR_OFFSETS = np.add.outer([-ROW, 0, ROW], [-1, 0, 1]).ravel()
NEIGHBOURHOOD_KM2 = len(NEIGHBOUR_OFFSETS) * (CELL_SIZE_M / 1000) ** 2


class DensityCheck:
    """Areas, given as shapely polygons in metres, as spans of 100 m cells.

    >>> import shapely
    >>> check = DensityCheck(np.array([shapely.box(0, 0, 400, 100)]))
    >>> check.shares(np.full(30, 50.0), np.full(30, 50.0), years=1).tolist()
    [[0.5, 0.5, 0.0]]
    """

    def __init__(self, areas: Geometries) -> None:
        spans = unit_spans(Edges.of(areas).scaled_down(CELL_SIZE_M))
        order = np.lexsort((spans.owner, spans.first, spans.row))
        row_keys = spans.row[order] * ROW
        self._area = spans.owner[order]
        self._share = spans.share[order]
        self._first = row_keys + spans.first[order]
        self._last = row_keys + spans.last[order]
        lengths = self._last - self._first + 1
        self._sizes = np.bincount(self._area, self._share * lengths, len(areas))

    def shares(self, x: Floats, y: Floats, years: float) -> Floats:
        """The dense shares by [area, threshold], of events at `x`, `y` over so many `years`.

        Counts are averaged over each cell's 3 × 3 neighbourhood.
        """
        column = np.floor(x / CELL_SIZE_M).astype(np.int64)
        row = np.floor(y / CELL_SIZE_M).astype(np.int64)
        occupied, events = np.unique(row * ROW + column, return_counts=True)
        neighbours = np.add.outer(NEIGHBOUR_OFFSETS, occupied).ravel()
        cells, cell_of = np.unique(neighbours, return_inverse=True)
        nearby = np.bincount(cell_of, np.tile(events, len(NEIGHBOUR_OFFSETS)), len(cells))
        density = nearby / NEIGHBOURHOOD_KM2 / years
        columns = [self._covered_by(cells[density > threshold]) for threshold in THRESHOLDS]
        return np.column_stack(columns)

    def _covered_by(self, cells: Integers) -> Floats:
        if len(cells) == 0:
            return np.zeros(len(self._sizes))
        in_span = np.searchsorted(cells, self._last, "right") - np.searchsorted(cells, self._first)
        covered = np.bincount(self._area, self._share * in_span, len(self._sizes))
        return covered / np.maximum(self._sizes, np.finfo(float).tiny)
