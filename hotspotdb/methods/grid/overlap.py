"""The exact share of each square that polygons cover, without clipping any of them.

By Green's theorem, a piece of an outline that rises by `rise` within one square adds the area to
its left: part of that square, and `rise` of every square further west. So the work grows with the
outline, and not with the area.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.grid.cells import Geometries

# Rounding makes a whole square exactly 1, and an empty one exactly 0.
SHARE_DECIMALS = 9


@dataclass(frozen=True)
class Edges:
    """The sides of some polygons, each directed so that its polygon is on its left.

    Attributes:
        owner: The position of each side's polygon.
        start: A row of x and a row of y.
        end: Likewise.
    """

    owner: Integers
    start: Floats
    end: Floats

    @classmethod
    def of(cls, shapes: Geometries) -> Self:
        """The sides of shapely polygons and multipolygons."""
        import shapely

        polygons, owner = shapely.get_parts(shapes, return_index=True)
        rings, polygon = shapely.get_rings(polygons, return_index=True)
        is_shell = np.diff(polygon, prepend=-1) > 0
        is_backwards = is_shell != shapely.is_ccw(rings)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        first = np.flatnonzero(ring[1:] == ring[:-1])
        is_turned = is_backwards[ring[first]]
        start = points[first + is_turned].T
        end = points[first + ~is_turned].T
        return cls(owner[polygon[ring[first]]], start, end)

    def scaled_down(self, unit: float) -> Self:
        """The sides in multiples of a length."""
        return type(self)(self.owner, self.start / unit, self.end / unit)

    def transformed(self, matrix: Floats) -> Self:
        """The sides under a linear map, which must not mirror them."""
        return type(self)(self.owner, matrix @ self.start, matrix @ self.end)


@dataclass(frozen=True)
class Spans:
    """In its `row`, the polygon `owner` covers `share` of each square from `first` to `last`."""

    owner: Integers
    row: Integers
    first: Integers
    last: Integers
    share: Floats

    def within(self, lowest: Integers, highest: Integers) -> Self:
        """The parts from one column and row to another, ends included."""
        first = np.maximum(self.first, lowest[0])
        last = np.minimum(self.last, highest[0])
        kept = (first <= last) & (self.row >= lowest[1]) & (self.row <= highest[1])
        return type(self)(
            self.owner[kept], self.row[kept], first[kept], last[kept], self.share[kept]
        )


def unit_spans(edges: Edges) -> Spans:
    """The squares of side 1 that each polygon overlaps, as runs of equal shares along the rows.

    >>> import shapely
    >>> spans = unit_spans(Edges.of(np.array([shapely.box(0.5, 0, 4, 1)])))
    >>> sorted(zip(spans.first.tolist(), spans.last.tolist(), spans.share.tolist()))
    [(0, 0, 0.5), (1, 3, 1.0)]
    """
    owner, row, column, rise, area = _pieces(edges)
    order = np.lexsort((column, row, owner))
    squares = np.array([owner, row, column])[:, order]
    starts = np.flatnonzero(np.diff(squares, prepend=np.iinfo(np.int32).min).any(axis=0))
    owner, row, column = squares[:, starts]
    # A polygon's rises in one row add up to 0, so the sum need not start again with each row.
    rise_further_east = -np.cumsum(np.add.reduceat(rise[order], starts))
    own_share = np.add.reduceat(area[order], starts) + rise_further_east

    spans = Spans(
        owner=np.tile(owner, 2),
        row=np.tile(row, 2),
        first=np.append(column, column + 1),
        last=np.append(column, np.roll(column, -1) - 1),
        share=np.append(own_share, rise_further_east).round(SHARE_DECIMALS).clip(max=1),
    )
    is_row_end = (np.roll(row, -1) != row) | (np.roll(owner, -1) != owner)
    is_real = np.append(np.ones_like(is_row_end), ~is_row_end) & (spans.first <= spans.last)
    kept = is_real & (spans.share > 10.0**-SHARE_DECIMALS)
    return Spans(*(values[kept] for values in vars(spans).values()))


def counted_out(first: Integers, last: Integers, step: int = 1) -> tuple[Integers, Integers]:
    """Every number from each `first` to its `last`, and before them the range that each is in.

    >>> [part.tolist() for part in counted_out(np.array([2, 9, 5]), np.array([4, 8, 5]))]
    [[0, 0, 0, 2], [2, 3, 4, 5]]
    """
    lengths = np.maximum((last - first) // step + 1, 0)
    ranges = np.repeat(np.arange(len(first), dtype=np.int32), lengths)
    before = np.cumsum(lengths) - lengths
    return ranges, np.repeat(first - step * before, lengths) + step * np.arange(len(ranges))


def _pieces(edges: Edges) -> tuple[Integers, Integers, Integers, Floats, Floats]:
    """The sides, cut at the squares: owner, row, column, rise, and area to their west."""
    is_sloping = edges.start[1] != edges.end[1]
    x0, y0 = edges.start[:, is_sloping]
    x1, y1 = edges.end[:, is_sloping]
    slope = (x1 - x0) / (y1 - y0)
    lowest_row = np.floor(np.minimum(y0, y1)).astype(np.int64)
    highest_row = np.ceil(np.maximum(y0, y1)).astype(np.int64) - 1
    side, row = counted_out(lowest_row, highest_row)

    entry = np.clip(y0[side], row, row + 1) - y0[side]
    leaving = np.clip(y1[side], row, row + 1) - y0[side]
    ends = x0[side] + np.array([entry, leaving]) * slope[side]
    west = ends.min(axis=0)
    east = ends.max(axis=0)
    part, column = counted_out(np.floor(west).astype(np.int64), np.floor(east).astype(np.int64))

    low = np.maximum(west[part], column)
    high = np.minimum(east[part], column + 1)
    width = (east - west)[part]
    portion = np.divide(high - low, width, out=np.ones(len(part)), where=width > 0)
    rise = (leaving - entry)[part] * portion
    area = rise * ((low + high) / 2 - column)
    return edges.owner[is_sloping][side[part]], row[part], column, rise, area
