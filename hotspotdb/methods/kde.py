"""Gaussian kernel density, corrected at the boundary so that it keeps the event total."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note
from hotspotdb.methods.bandwidth import choose_bandwidth
from hotspotdb.methods.gaussian import blur, cell_centres
from hotspotdb.methods.lattice import Floats, Integers, Lattice

NARROWEST_IN_CELLS = 0.25
# Events are shared among nodes this dense, which keeps the error under 0.5% of a lone event's peak.
NODES_PER_BANDWIDTH = 8
MOST_NODES = 16_000_000


@dataclass(frozen=True)
class Density:
    """The events expected in the part of each cell inside the boundary, and the kernel's σ."""

    expected: Floats
    bandwidth_m: float


def kde(
    lattice: Lattice,
    x: Floats,
    y: Floats,
    weights: NDArray[Any] | None = None,
    bandwidth_m: float | None = None,
) -> Density:
    """Density from the events' own positions, in metres. Events in no cell are left out.

    Each event's kernel is scaled to put its whole weight inside the boundary (Jones 1993).

    >>> row = Lattice(np.arange(4), np.zeros(4, int), np.ones(4), 100.0)
    >>> kde(row, np.array([200.0]), np.array([50.0]), np.array([10]), 100.0).expected.round(1).tolist()
    [1.3, 3.7, 3.7, 1.3]
    """
    cells = lattice.locate(x, y)
    inside = cells >= 0
    events = np.ones(inside.sum()) if weights is None else weights[inside]
    bandwidth_m = _resolve_bandwidth(lattice, np.bincount(cells[inside], events, len(lattice)), bandwidth_m)
    return Density(_spread_points(lattice, x[inside], y[inside], events, bandwidth_m), bandwidth_m)


def kde_of_counts(lattice: Lattice, counts: NDArray[Any], bandwidth_m: float | None = None) -> Density:
    """As `kde`, with every event at the centre of its cell.

    >>> row = Lattice(np.arange(3), np.zeros(3, int), np.ones(3), 100.0)
    >>> kde_of_counts(row, np.array([0, 10, 0]), 100.0).expected.round(1).tolist()
    [2.7, 4.5, 2.7]
    """
    bandwidth_m = _resolve_bandwidth(lattice, counts, bandwidth_m)
    centres, width = cell_centres(lattice), bandwidth_m / lattice.cell_size
    kept = lattice.from_raster(blur(lattice.to_raster(lattice.inside_share), centres, centres, width))
    scaled = np.divide(counts, kept, out=np.zeros(len(lattice)), where=kept > 0)
    density = lattice.from_raster(blur(lattice.to_raster(scaled), centres, centres, width))
    return Density(density * lattice.inside_share, bandwidth_m)


def _resolve_bandwidth(lattice: Lattice, counts: NDArray[Any], bandwidth_m: float | None) -> float:
    if bandwidth_m is None:
        bandwidth_m = choose_bandwidth(lattice, counts)
        note(f"Using a bandwidth of {bandwidth_m:,g} m, by cross-validation. Change it with --bandwidth.")
    narrowest = NARROWEST_IN_CELLS * lattice.cell_size
    if not narrowest <= bandwidth_m < math.inf:
        raise HotspotError(
            f"--bandwidth is {bandwidth_m:g} m, but on cells of {lattice.cell_size:g} m it must be finite "
            f"and at least {narrowest:g} m. Widen it, or make a grid with a smaller --cell-size."
        )
    return float(bandwidth_m)


def _spread_points(lattice: Lattice, x: Floats, y: Floats, events: Floats, bandwidth_m: float) -> Floats:
    width = bandwidth_m / lattice.cell_size
    affordable = math.isqrt(MOST_NODES // math.prod(lattice.shape))
    per_cell = max(1, min(math.ceil(NODES_PER_BANDWIDTH / width), affordable))
    # One spare node on each side, so that every event has four around it.
    nodes = [(np.arange(length * per_cell + 2) - 0.5) / per_cell for length in lattice.shape]
    columns = (x / lattice.cell_size - lattice.origin[0]) * per_cell + 0.5
    rows = (y / lattice.cell_size - lattice.origin[1]) * per_cell + 0.5
    kept = blur(lattice.to_raster(lattice.inside_share), cell_centres(lattice), nodes, width)
    event_kept = np.zeros(len(events))
    for node, share in _corners(rows, columns, kept.shape[1]):
        event_kept += kept.reshape(-1)[node] * share
    scaled = np.divide(events, event_kept, out=np.zeros(len(events)), where=event_kept > 0)
    binned = np.zeros(kept.size)
    for node, share in _corners(rows, columns, kept.shape[1]):
        binned += np.bincount(node, scaled * share, kept.size)
    density = blur(binned.reshape(kept.shape), nodes, cell_centres(lattice), width)
    expected: Floats = lattice.from_raster(density) * lattice.inside_share
    return expected


def _corners(rows: Floats, columns: Floats, row_length: int) -> Iterator[tuple[Integers, Floats]]:
    """Linear binning: each of the four nodes around the points, with its share of each point."""
    first = rows.astype(np.intp) * row_length + columns.astype(np.intp)
    up, right = rows - np.floor(rows), columns - np.floor(columns)
    yield first, (1 - up) * (1 - right)
    yield first + 1, (1 - up) * right
    yield first + row_length, up * (1 - right)
    yield first + row_length + 1, up * right
