"""Events for the whole-map fit: distinct locations in a fixed order, and coarser summaries."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hotspotdb.methods.cores import Element, SharedCores, pieces
from hotspotdb.methods.efcm.whole_map.kernels import BLOCK, Doubles, Singles

Codes = NDArray[np.int64]

AXIS_BITS = 31
# Each step halves the runs of bits that are still side by side.
BIT_SPREADS = (
    (16, 0x0000FFFF0000FFFF),
    (8, 0x00FF00FF00FF00FF),
    (4, 0x0F0F0F0F0F0F0F0F),
    (2, 0x3333333333333333),
    (1, 0x5555555555555555),
)
CACHED_ROWS = 32_768
LEVEL_RATIO = 8
# Squares of fewer locations would save too little work.
SMALLEST_SQUARE = 6
# Even sparse ground is quartered this often, or a circle there would rest on one or two squares.
LEAST_DEPTH = 5


@dataclass(frozen=True)
class Locations:
    """Distinct locations along a Z-order curve, so that each square of a quadtree is one slice.

    `x` and `y` are metres from `origin`, small enough for float32. `codes` are places on the curve.
    """

    x: Doubles
    y: Doubles
    weights: Doubles
    codes: Codes
    origin: tuple[float, float]

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def blocks(self) -> Singles:
        """The kernels' layout. The last block is filled with weightless copies of a location."""
        whole, rest = divmod(len(self), BLOCK)
        blocks = np.empty((whole + bool(rest), 3, BLOCK), np.float32)
        fillers = self.x[-1], self.y[-1], 0
        for row, values in enumerate((self.x, self.y, self.weights)):
            blocks[:whole, row] = values[: whole * BLOCK].reshape(whole, BLOCK)
            blocks[whole:, row, :rest] = values[whole * BLOCK :]
            blocks[whole:, row, rest:] = fillers[row]
        return blocks

    def levels(self, least_squares: int) -> list["Locations"]:
        """Ever finer summaries of at least so many squares, and last the locations themselves."""
        summaries = []
        size = len(self) // least_squares
        while size >= SMALLEST_SQUARE:
            summaries.append(self._coarsened(size))
            size //= LEVEL_RATIO
        return [*summaries, self]

    def _coarsened(self, most_per_square: int) -> "Locations":
        """The centres of mass of quadtree squares, which are small where locations are dense."""
        starts = _square_starts(self.codes, most_per_square)
        weights = np.add.reduceat(self.weights, starts)
        x = np.add.reduceat(self.x * self.weights, starts) / weights
        y = np.add.reduceat(self.y * self.weights, starts) / weights
        return Locations(x, y, weights, self.codes[starts], self.origin)


def collapse(x: Doubles, y: Doubles, weights: Doubles, cores: SharedCores) -> Locations:
    """Add up the events that coincide, to a billionth of the extent. Row order leaves no trace.

    >>> spots = collapse(np.array([8.0, 0.0, 8.0]), np.zeros(3), np.ones(3), SharedCores())
    >>> spots.x + spots.origin[0], spots.weights
    (array([0., 8.]), array([1., 2.]))
    """
    if not weights.all():
        has_weight = weights != 0
        x = x[has_weight]
        y = y[has_weight]
        weights = weights[has_weight]
    west = float(x.min())
    south = float(y.min())
    width = float(x.max()) - west
    height = float(y.max()) - south
    scale = (2**AXIS_BITS - 1) / max(width, height, 1.0)

    def codes_of(first: int) -> Codes:
        rows = slice(first, first + CACHED_ROWS)
        east_bits = _spread((x[rows] - west) * scale)
        north_bits = _spread((y[rows] - south) * scale)
        return east_bits | north_bits << 1

    codes = np.concatenate(cores.map(codes_of, range(0, len(x), CACHED_ROWS)))
    order = pieces(np.argsort(codes), CACHED_ROWS)

    def along_curve(values: NDArray[Element]) -> NDArray[Element]:
        return np.concatenate(cores.map(lambda rows: values[rows], order))

    codes = along_curve(codes)
    x = along_curve(x)
    y = along_curve(y)
    weights = along_curve(weights)
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    if len(starts) < len(codes):
        codes = codes[starts]
        x = np.minimum.reduceat(x, starts)
        y = np.minimum.reduceat(y, starts)
        weights = np.add.reduceat(weights, starts)
    origin = west + width / 2, south + height / 2
    return Locations(x - origin[0], y - origin[1], weights, codes, origin)


def _spread(steps: Doubles) -> Codes:
    """Put a zero between the bits of each number, to make room for those of the other axis."""
    bits = steps.astype(np.int64)
    for shift, mask in BIT_SPREADS:
        bits = (bits | bits << shift) & mask
    return bits


def _square_starts(codes: Codes, most_per_square: int) -> NDArray[np.intp]:
    """Where each square begins, once every square with too many locations has been quartered."""
    starts = []
    crowded = np.zeros(1, np.int64)
    for level in reversed(range(AXIS_BITS)):
        corners = crowded[:, None] + np.arange(5) * 4**level
        edges = np.searchsorted(codes, corners)
        sizes = np.diff(edges)
        limit = most_per_square if AXIS_BITS - level >= LEAST_DEPTH else 1
        starts.append(edges[:, :4][(sizes > 0) & (sizes <= limit)])
        crowded = corners[:, :4][sizes > limit]
        if not len(crowded):
            break
    return np.sort(np.concatenate(starts))
