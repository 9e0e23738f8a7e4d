"""Lays polygons over squares or hexagons: which cells they cover, and how much of each."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.grid.cells import Geometries
from hotspotdb.methods.grid.lattice import LATTICES, Lattice
from hotspotdb.methods.grid.overlap import SHARE_DECIMALS, Edges, counted_out, unit_spans

# Reprojection leaves specks in the cells beside a boundary that runs along their edge.
SMALLEST_SHARE = 1e-6
# A hexagon is three rhombi, each spanned by two of its corners. These are columns of x and y, in
# half cells across and thirds of a row up.
RHOMBI = np.array([[[1, -1], [1, 1]], [[-1, 0], [1, -2]], [[0, 1], [-2, 1]]])


class Overlaps(NamedTuple):
    """The polygon `owner` covers `share` of the `cell`. One pair's share may come in parts."""

    owner: Integers
    cell: Integers
    share: Floats


class _Parts(NamedTuple):
    owner: Integers
    grid_x: Integers
    grid_y: Integers
    share: Floats


def lattice_over(boundary: Geometries, shape: str, cell_size: float) -> Lattice:
    """The cells that some polygons overlap, row by row from the south-west.

    Args:
        boundary: Polygons or multipolygons that do not overlap each other.
        shape: "square" or "hexagon".
        cell_size: The metres between a cell's opposite sides.

    >>> import shapely
    >>> cells = lattice_over(np.array([shapely.box(50, 0, 200, 100)]), "square", 100)
    >>> cells.grid_x.tolist(), cells.inside_share.tolist()
    ([0, 1], [0.5, 1.0])
    """
    edges = Edges.of(boundary)
    box = np.array([edges.start.min(axis=1), edges.start.max(axis=1)])
    steps = np.multiply(LATTICES[shape].STEP, cell_size)
    west, south = np.floor(box[0] / steps).astype(int) - 2
    east, north = np.ceil(box[1] / steps).astype(int) + 2
    shares = np.zeros((north - south + 1, east - west + 1))
    for parts in _parts(edges, shape, cell_size, box):
        np.add.at(shares, (parts.grid_y - south, parts.grid_x - west), parts.share)
    rows, columns = np.nonzero(shares >= SMALLEST_SHARE)
    return LATTICES[shape](
        grid_x=(columns + west).astype(np.int32),
        grid_y=(rows + south).astype(np.int32),
        inside_share=shares[rows, columns].round(SHARE_DECIMALS).clip(max=1),
        cell_size=cell_size,
    )


def overlaps(lattice: Lattice, polygons: Geometries) -> Overlaps:
    """The share of each of a lattice's cells that each polygon or multipolygon covers."""
    box = np.array([lattice.centres.min(axis=1), lattice.centres.max(axis=1)])
    box += [[-lattice.cell_size], [lattice.cell_size]]
    found = []
    for parts in _parts(Edges.of(polygons), lattice.shape, lattice.cell_size, box):
        cell = lattice.cells_at(parts.grid_x, parts.grid_y)
        is_cell = cell >= 0
        found.append(Overlaps(parts.owner[is_cell], cell[is_cell], parts.share[is_cell]))
    return Overlaps(*map(np.concatenate, zip(*found, strict=True)))


def covered_shares(lattice: Lattice, polygons: Geometries) -> Floats:
    """The share of each cell under polygons that do not overlap each other."""
    _, cell, share = overlaps(lattice, polygons)
    return np.bincount(cell, share, len(lattice)).round(SHARE_DECIMALS).clip(max=1.0)


def _parts(edges: Edges, shape: str, cell_size: float, box: Floats) -> Iterator[_Parts]:
    """What the polygons cover of the cells around a box: its lowest and highest x and y."""
    if shape == "square":
        spans = unit_spans(edges.scaled_down(cell_size))
        spans = spans.within(*np.floor(box / cell_size).astype(int))
        span, column = counted_out(spans.first, spans.last)
        yield _Parts(spans.owner[span], column, spans.row[span], spans.share[span])
        return
    for corners in RHOMBI:
        yield _rhombus_parts(edges, corners, cell_size, box)


def _rhombus_parts(edges: Edges, corners: Integers, cell_size: float, box: Floats) -> _Parts:
    """A shear turns one rhombus of each hexagon into a unit square: every third of a row."""
    units = np.array([[cell_size / 2], [cell_size / np.sqrt(12)]])
    shear = np.linalg.inv(corners * units)
    box_corners = np.floor(shear @ np.array(list(product(*box.T))).T).astype(int)
    spans = unit_spans(edges.transformed(shear))
    spans = spans.within(box_corners.min(axis=1), box_corners.max(axis=1))
    first_at_a_centre = spans.first + (-spans.first - spans.row) % 3
    span, column = counted_out(first_at_a_centre, spans.last, step=3)
    across, up = corners @ np.array([column, spans.row[span]])
    return _Parts(spans.owner[span], across, up // 3, spans.share[span] / 3)
