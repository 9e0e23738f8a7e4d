"""Street segments as cells. Whatever spreads or is summed goes along the streets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import shapely

from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Floats, Integers, Numbers, distinct
from hotspotdb.methods.grid.cells import (
    DEFAULT_MAX_DISTANCE_M,
    Cells,
    Geometries,
    HeldOut,
    PlacedPoints,
    Placement,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from hotspotdb.methods.grid.heat import HeatKernel

# Coordinates with five decimals of a degree put a junction up to about a metre off.
JUNCTION_M = 1.0
SHORTEST_M = 0.01
POINTS_PER_BLOCK = 100_000
# Nodes to a standard deviation. A density is then right to about 1%, a rough one to 4%.
FINE_NODES = 4
ROUGH_NODES = 2
FOLDS = 4


@dataclass(frozen=True)
class SparseNeighbourhoods:
    """Neighbourhoods as a matrix of weights, with a row for each cell."""

    weights: "csr_array"

    def sum(self, values: Numbers) -> Floats:
        """Each cell's weighted sum of `values`."""
        return np.asarray(self.weights @ values.astype(np.float64, copy=False))

    def squared(self) -> "SparseNeighbourhoods":
        """The same neighbourhoods, with each weight squared."""
        return SparseNeighbourhoods(self.weights.power(2))


@dataclass(frozen=True)
class Segments(Cells):
    """Lines that run from junction to junction. Two touch only if they share a junction's number.

    Attributes:
        lines: Shapely lines, in metres.
        start_junction: The number of the junction at each line's first point.
        end_junction: That at its last.
        cell_size: A usual segment's length.
        max_distance_m: A point further than this from every line is in no cell. None is no limit.
        names: Each line's street, or "" if it has no name.

    >>> lines = shapely.linestrings([[[0, 0], [100, 0]], [[100, 0], [100, 300]]])
    >>> corner = Segments(lines, np.array([0, 1]), np.array([1, 2]), 100.0)
    >>> events = corner.placed(np.array([40.0, 100.0, 0.0]), np.array([9.0, 0.0, 200.0]))
    >>> corner.totals(events).tolist()
    [1.5, 0.5]
    """

    shape = "street"

    lines: Geometries
    start_junction: Integers
    end_junction: Integers
    cell_size: float
    max_distance_m: float | None = DEFAULT_MAX_DISTANCE_M
    names: Sequence[str] = ()
    _rough_kernels: dict[float, "HeatKernel"] = field(default_factory=dict, repr=False)

    @cached_property
    def lengths(self) -> Floats:
        """Each segment's length in metres."""
        return np.asarray(np.maximum(shapely.length(self.lines), SHORTEST_M))

    @cached_property
    def sizes(self) -> Floats:
        return self.lengths / self.cell_size

    @cached_property
    def centres(self) -> Floats:
        middles = shapely.line_interpolate_point(self.lines, 0.5, normalized=True)
        return np.asarray(shapely.get_coordinates(middles).T)

    def outlines(self, cells: Integers) -> Geometries:
        return self.lines[cells]

    def intensity(self, amounts: Numbers) -> Floats:
        return np.asarray(amounts / self.sizes)

    def place(self, x: Floats, y: Floats) -> Placement:
        """Each point goes to the nearest segment, or in equal shares to those of a junction."""
        places, place_of_point = np.unique(x + 1j * y, return_inverse=True)
        segment, along = self._snap(places.real, places.imag)
        to_end = self.lengths[segment] - along
        junction = np.where(along <= to_end, self._ends[0, segment], self._ends[1, segment])
        is_at_junction = np.minimum(along, to_end) <= JUNCTION_M

        # A place's cells are a stretch of one list: every junction's segments, then every segment.
        firsts, junction_segments = self._segments_by_junction
        choices = np.append(junction_segments, np.arange(len(self)))
        first = np.where(is_at_junction, firsts[junction], len(junction_segments) + segment)
        count = np.where(is_at_junction, np.diff(firsts)[junction], 1)
        count[segment < 0] = 0

        entries = count[place_of_point]
        point = np.repeat(np.arange(len(x)), entries)
        step = np.arange(len(point)) - (np.cumsum(entries) - entries)[point]
        cell = choices[first[place_of_point[point]] + step]
        return Placement(point, cell.astype(np.int32), 1 / entries[point])

    def neighbourhoods(
        self, distance_m: float | None = None, *, inverse_distance: bool = False
    ) -> SparseNeighbourhoods:
        """Distances are along the streets, from the middle of one segment to that of the other."""
        if distance_m is None:
            return SparseNeighbourhoods(self._adjacency)
        if not 0 < distance_m < np.inf:
            raise HotspotError(
                f"--distance is {distance_m:g} m, but it must be finite and above 0."
            )
        from hotspotdb.methods.grid.street_distances import distances_within

        weights = distances_within(self._adjacency, self.lengths, distance_m)
        if inverse_distance:
            weights.data = 1 / np.maximum(weights.data / self.cell_size, 1)
        else:
            weights.data[:] = 1
        return SparseNeighbourhoods(weights)

    def smooth(self, values: Floats, width: float) -> Floats:
        if width not in self._rough_kernels:
            self._rough_kernels[width] = self.kernel(width, ROUGH_NODES)
        kernel = self._rough_kernels[width]
        return kernel.by_segment(kernel.diffuse(kernel.load_evenly(values)))

    def density(self, points: PlacedPoints, width: float) -> Floats:
        kernel = self.kernel(width, FINE_NODES)
        load = kernel.at(points.cell, self.along(points)).T @ points.amount
        return kernel.by_segment(kernel.diffuse(load))

    def cross_validation(self, points: PlacedPoints) -> Callable[[float], HeldOut]:
        """Hides a quarter of the places at a time, each with all its events."""
        places, place_of_point = np.unique(points.x + 1j * points.y, return_inverse=True)
        fold = np.random.default_rng(0).permutation(len(places))[place_of_point] % FOLDS
        known = points.amount[:, None] * (fold[:, None] != np.arange(FOLDS))
        even_density = known.sum(axis=0) / self.lengths.sum()
        even_density[even_density == 0] = 1.0
        along = self.along(points)

        def hold_out(width: float) -> HeldOut:
            kernel = self.kernel(width, ROUGH_NODES)
            at_points = kernel.at(points.cell, along)
            relative = at_points @ kernel.diffuse(at_points.T @ known) / even_density
            return HeldOut(points.amount, relative[np.arange(len(fold)), fold])

        return hold_out

    def kernel(self, width: float, nodes_per_deviation: int = FINE_NODES) -> "HeatKernel":
        """The heat kernel on these streets, with a standard deviation of `width` cell sizes."""
        from hotspotdb.methods.grid.heat import HeatKernel

        return HeatKernel(self._ends, self.lengths, width * self.cell_size, nodes_per_deviation)

    def along(self, points: PlacedPoints) -> Floats:
        """The metres from the start of each point's segment to where it is nearest the point."""
        along = np.empty(len(points.cell))
        for start in range(0, len(along), POINTS_PER_BLOCK):
            block = slice(start, start + POINTS_PER_BLOCK)
            shapes = shapely.points(points.x[block], points.y[block])
            along[block] = shapely.line_locate_point(self.lines[points.cell[block]], shapes)
        return along

    def _snap(self, x: Floats, y: Floats) -> tuple[Integers, Floats]:
        """Each point's nearest segment, or -1, and how far along that it is."""
        segment = np.full(len(x), -1)
        along = np.zeros(len(x))
        for start in range(0, len(x), POINTS_PER_BLOCK):
            block = slice(start, start + POINTS_PER_BLOCK)
            shapes = shapely.points(x[block], y[block])
            point, line = self._tree.query_nearest(shapes, self.max_distance_m, all_matches=False)
            segment[start + point] = line
            along[start + point] = shapely.line_locate_point(self.lines[line], shapes[point])
        return segment, along

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.lines)

    @cached_property
    def _ends(self) -> Integers:
        """A row of starts and a row of ends, as junction numbers from 0 with none left out."""
        _, numbers = np.unique([self.start_junction, self.end_junction], return_inverse=True)
        return numbers.reshape(2, -1)

    @cached_property
    def _segments_by_junction(self) -> tuple[Integers, Integers]:
        """Where each junction's segments start in a list, and that list. A ring is in it once."""
        keys = distinct(self._ends * len(self) + np.arange(len(self)))
        junctions, segments = np.divmod(keys, len(self))
        return np.append(0, np.bincount(junctions).cumsum()), segments

    @cached_property
    def _adjacency(self) -> "csr_array":
        """1 for each two segments that share a junction, and for each segment with itself."""
        from scipy.sparse import csr_array

        firsts, segments = self._segments_by_junction
        incidence = csr_array((np.ones(len(segments)), segments, firsts))
        adjacency = csr_array(incidence.T @ incidence)
        adjacency.data[:] = 1
        return adjacency
