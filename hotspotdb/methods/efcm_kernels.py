"""The compiled passes of EFCM over the locations.

Locations come in *blocks*, float32 `[block, (x, y, weight), BLOCK]`, padded with weight 0. *Circles* are
float64 rows of `(x, y, radius)`. Memberships follow from the circles, so they are worked out one block
at a time, in the processor's cache, and never stored. Sums across blocks are float64.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hotspotdb.methods.compiled import kernel

Singles = NDArray[np.float32]
Doubles = NDArray[np.float64]

# A constant length lets the compiler unroll every inner loop into whole SIMD registers.
BLOCK = 128
X, Y, WEIGHT, RADIUS = 0, 1, 2, 2
MASS, SUM_X, SUM_Y, SUM_XX, SUM_XY, SUM_YY = range(6)
ZERO, ONE = np.float32(0), np.float32(1)
# Float32 rounding would give locations on one line a flickering width.
ROUNDING_GUARD = 1 - 1e-5


@kernel(fastmath=True)
def fill_memberships(block: Singles, circles: Doubles, fuzzifier: float, members: Singles) -> None:
    """Write `u[cluster, location]`. The last row of `members` is working space."""
    count = len(circles)
    for spot in range(BLOCK):
        members[-1, spot] = 1e30
    for cluster in range(count):
        x, y = np.float32(circles[cluster, X]), np.float32(circles[cluster, Y])
        radius = np.float32(circles[cluster, RADIUS])
        for spot in range(BLOCK):
            east, north = block[X, spot] - x, block[Y, spot] - y
            gap = max(np.sqrt(east * east + north * north) - radius, ZERO)
            members[cluster, spot] = gap
            members[-1, spot] = min(members[-1, spot], gap)
    # Dividing the smallest gap by each gap cannot overflow, and leaves 0 to the others inside a circle.
    for cluster in range(count):
        for spot in range(BLOCK):
            gap = members[cluster, spot]
            closeness = members[-1, spot] / gap if gap > ZERO else ONE
            members[cluster, spot] = closeness * closeness
        if fuzzifier != 2:
            for spot in range(BLOCK):
                members[cluster, spot] **= np.float32(1 / (fuzzifier - 1))
    for spot in range(BLOCK):
        members[-1, spot] = ZERO
    for cluster in range(count):
        for spot in range(BLOCK):
            members[-1, spot] += members[cluster, spot]
    for spot in range(BLOCK):
        members[-1, spot] = ONE / members[-1, spot]
    for cluster in range(count):
        for spot in range(BLOCK):
            members[cluster, spot] *= members[-1, spot]


@kernel(fastmath=True)
def sweep(
    blocks: Singles,
    circles: Doubles,
    fuzzifier: float,
    keep: int,
    drop: int,
    moments: Doubles,
    overlaps: Doubles,
) -> None:
    count = len(circles)
    members = np.empty((count + 1, BLOCK), np.float32)
    for index in range(len(blocks)):
        block = blocks[index]
        fill_memberships(block, circles, fuzzifier, members)
        if keep != drop:
            for spot in range(BLOCK):
                members[keep, spot] += members[drop, spot]
        for cluster in range(count):
            if fuzzifier == 2:
                for spot in range(BLOCK):
                    members[-1, spot] = members[cluster, spot] * members[cluster, spot]
            else:
                for spot in range(BLOCK):
                    members[-1, spot] = members[cluster, spot] ** np.float32(fuzzifier)
            x, y = np.float32(circles[cluster, X]), np.float32(circles[cluster, Y])
            mass = sum_x = sum_y = sum_xx = sum_xy = sum_yy = ZERO
            for spot in range(BLOCK):
                pull = members[-1, spot] * block[WEIGHT, spot]
                east, north = block[X, spot] - x, block[Y, spot] - y
                mass += pull
                sum_x += pull * east
                sum_y += pull * north
                sum_xx += pull * east * east
                sum_xy += pull * east * north
                sum_yy += pull * north * north
            for column, total in enumerate((mass, sum_x, sum_y, sum_xx, sum_xy, sum_yy)):
                moments[cluster, column] += total
        for first in range(len(overlaps)):
            for spot in range(BLOCK):
                members[first, spot] *= block[WEIGHT, spot]
            for second in range(first + 1):
                shared = ZERO
                for spot in range(BLOCK):
                    shared += min(members[first, spot], members[second, spot])
                overlaps[first, second] += shared


@kernel()
def refit(circles: Doubles, moments: Doubles, growth: float) -> Doubles:
    fitted = circles.copy()
    for cluster in range(len(circles)):
        mass = moments[cluster, MASS]
        if mass > 0:
            east, north = moments[cluster, SUM_X] / mass, moments[cluster, SUM_Y] / mass
            variance_x = moments[cluster, SUM_XX] / mass - east * east
            variance_y = moments[cluster, SUM_YY] / mass - north * north
            covariance = moments[cluster, SUM_XY] / mass - east * north
            determinant = ROUNDING_GUARD * variance_x * variance_y - covariance * covariance
            fitted[cluster, X] = np.float32(circles[cluster, X]) + east
            fitted[cluster, Y] = np.float32(circles[cluster, Y]) + north
            fitted[cluster, RADIUS] = growth * math.sqrt(math.sqrt(max(determinant, 0.0)))
    return fitted


@kernel(fastmath=True)
def is_still(blocks: Singles, before: Doubles, after: Doubles, fuzzifier: float, tolerance: float) -> bool:
    old = np.empty((len(after) + 1, BLOCK), np.float32)
    new = np.empty((len(after) + 1, BLOCK), np.float32)
    for index in range(len(blocks)):
        fill_memberships(blocks[index], before, fuzzifier, old)
        fill_memberships(blocks[index], after, fuzzifier, new)
        moved = 0
        for cluster in range(len(after)):
            for spot in range(BLOCK):
                moved += abs(new[cluster, spot] - old[cluster, spot]) >= np.float32(tolerance)
        if moved:
            return False
    return True
