"""Places circles that do not overlap so that they hold the most expected events."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_closing, binary_dilation, uniform_filter
from scipy.special import gammainc

from hotspotdb.methods.arrays import Flags, Floats, Integers, Numbers
from hotspotdb.methods.compiled import kernel
from hotspotdb.methods.cores import map_on_cores, pieces
from hotspotdb.methods.grid.lattice import Squares
from hotspotdb.methods.places.repeat_points import distinct_points
from hotspotdb.methods.places.strips import sort_into_strips, sums_in_circles

MOST_RASTER_CELLS = 1_500_000
# The ground reaches this many cells beyond the events, so that smoothing has room.
MARGIN_CELLS = 4
# A stray event in the next town must not stretch the raster.
STRAY_SHARE = 0.001
STRAY_MARGIN = 0.25
# Two circles that touch must not overlap once they are stored in degrees.
GAP_M = 0.01
# A cell's expected events go to its known points as if this many more lay evenly over it.
EVEN_EVENTS = 0.5
CENTRES_A_SIDE = 5
FINER_CENTRES_A_SIDE = 20
CELLS_TRIED_A_PLACE = 30
CIRCLES_AT_ONCE = 2000
# Of circles that hold the same, the one with its events nearest the middle is best.
MIDDLE_BONUS = 0.02
FEWEST_EVENTS = 3
# Circles are placed freely, which gives chance about this many tries for each circle's area.
TRIES_A_CIRCLE = 15
MOST_BY_CHANCE = 0.1
WIDEST_GAP_CELLS = 25
# Events that all stand on a few points are concentrated, though they cover no ground.
LEAST_GROUND_CIRCLES = 25.0


class Points(NamedTuple):
    """An amount at each of some places, in metres."""

    x: Floats
    y: Floats
    amount: Floats

    def within(self, x: Floats, y: Floats, radius: float) -> Floats:
        """The amount in the circle around each of these centres."""
        return self.within_each(x, y, [radius])[0]

    def within_each(self, x: Floats, y: Floats, radii: list[float]) -> list[Floats]:
        """As `within`, for circles of several sizes."""
        if len(self.x) == 0 or len(x) == 0:
            return [np.zeros(len(x)) for _ in radii]
        strips, _ = sort_into_strips(self.x, self.y, self.amount, min(radii))

        def around(circles: Floats) -> Floats:
            return np.asarray(sums_in_circles(strips, *np.ascontiguousarray(circles.T))[1])

        circles = np.concatenate([np.column_stack([x, y, np.full(len(x), size)]) for size in radii])
        amounts = np.concatenate(map_on_cores(around, pieces(circles, CIRCLES_AT_ONCE)))
        return np.split(amounts, len(radii))


def cells_around(x: Floats, y: Floats, radius: float) -> Squares:
    """Squares as wide as the radius on the ground near these events, or wider over a large area."""
    is_near = _without_strays(x) & _without_strays(y)
    x = x[is_near]
    y = y[is_near]
    size = max(radius, np.sqrt(np.ptp(x) * np.ptp(y) / MOST_RASTER_CELLS))
    columns = np.floor(x / size).astype(np.intp)
    rows = np.floor(y / size).astype(np.intp)
    west = columns.min() - MARGIN_CELLS
    south = rows.min() - MARGIN_CELLS
    shape = (rows.max() + MARGIN_CELLS + 1 - south, columns.max() + MARGIN_CELLS + 1 - west)
    has_events = np.zeros(shape, np.bool_)
    has_events[rows - south, columns - west] = True
    grid_y, grid_x = np.nonzero(binary_dilation(has_events, iterations=MARGIN_CELLS))
    return Squares(grid_x + west, grid_y + south, np.ones(len(grid_x)), float(size))


def best_circles(
    cells: Squares, expected: Floats, known: Points, radius: float, count: int
) -> Points:
    """Up to `count` circles, the best first, with the events that each is expected to hold.

    Args:
        cells: The ground.
        expected: The forecast for each cell.
        known: Past events in those cells, by how much each says about where the next will be.
        radius: The circles' radius, in metres.
        count: The most that are wanted.
    """
    surroundings = uniform_filter(cells.to_raster(expected), size=3, mode="constant")
    promise = surroundings[cells.grid_y - cells.grid_y.min(), cells.grid_x - cells.grid_x.min()]
    tried = np.argsort(-promise, kind="stable")[: CELLS_TRIED_A_PLACE * count]
    mass = within_cells(cells, expected, known)

    middle_x, middle_y = cells.centres[:, tried]
    x, y = _evenly_around(middle_x, middle_y, cells.cell_size, CENTRES_A_SIDE)
    heaviest = np.argsort(-mass.amount, kind="stable")[: len(tried)]
    rough = _with_merit(
        mass, np.append(x, mass.x[heaviest]), np.append(y, mass.y[heaviest]), radius
    )
    chosen = _best_apart(rough, radius, count)

    # A few metres decide whether a busy corner is in or out.
    x, y = _evenly_around(rough.x[chosen], rough.y[chosen], radius, FINER_CENTRES_A_SIDE)
    finer = _with_merit(mass, x, y, radius)
    centres = Points(*map(np.append, rough, finer))
    chosen = _best_apart(centres, radius, count)
    held = mass.within(centres.x[chosen], centres.y[chosen], radius)
    order = np.argsort(-held, kind="stable")
    return Points(centres.x[chosen[order]], centres.y[chosen[order]], held[order])


def within_cells(cells: Squares, expected: Floats, known: Points) -> Points:
    """The forecast, shared out within each cell among its known points and its whole square."""
    places, place = distinct_points(known.x, known.y)
    amount = np.bincount(place, known.amount)
    cell = cells.locate(*places.T)
    per_event = expected / (np.bincount(cell, amount, len(cells)) + EVEN_EVENTS)
    middle_x, middle_y = cells.centres
    x, y = _evenly_around(middle_x, middle_y, cells.cell_size, 2)
    even = np.repeat(per_event * EVEN_EVENTS / 4, 4)
    on_points = per_event[cell] * amount
    known_x, known_y = places.T
    return Points(np.append(known_x, x), np.append(known_y, y), np.append(on_points, even))


def ground_in_circles(cells: Squares, events: Numbers, radius: float) -> float:
    """The area over which the events in these cells are spread, with the gaps between them."""
    has_events = cells.to_raster(events) > 0
    spacing = np.sqrt(has_events.size / events.sum())
    reach = int(np.clip(2 * spacing, MARGIN_CELLS, WIDEST_GAP_CELLS))
    covered = binary_closing(np.pad(has_events, reach), np.ones((3, 3)), iterations=reach).sum()
    return max(float(covered * cells.cell_size**2 / (np.pi * radius**2)), LEAST_GROUND_CIRCLES)


def are_supported(events: Floats, circles_in_all: float, total: int) -> Flags:
    """Which circles have had more events than an even spread would give them by chance.

    The least that passes is the lowest count at which chance would make up a tenth of the list.

    Args:
        events: The past events in each circle.
        circles_in_all: The area of the ground, in circles.
        total: The past events on all the ground.

    >>> are_supported(np.array([40.0, 9.0, 4.0]), 1000, 1000).tolist()
    [True, True, False]
    """
    levels = np.unique(events[events >= FEWEST_EVENTS])
    by_chance = TRIES_A_CIRCLE * circles_in_all * gammainc(levels, total / circles_in_all)
    reaching = (events >= levels[:, None]).sum(axis=1)
    passing = levels[by_chance <= MOST_BY_CHANCE * reaching]
    return np.asarray(events >= passing.min(initial=np.inf))


def share_in_busiest_cells(past: Points, coming: Points, radius: float, count: int) -> float:
    """The share of the coming amount in the `count` squares, each a circle's area, that led so far.

    Squares that tie for the last places share them.
    """
    side = radius * np.sqrt(np.pi)
    x = np.append(past.x, coming.x)
    y = np.append(past.y, coming.y)
    squares, square = np.unique(np.floor(x / side) + 1j * np.floor(y / side), return_inverse=True)
    before = np.bincount(square[: len(past.x)], past.amount, len(squares))
    after = np.bincount(square[len(past.x) :], coming.amount, len(squares))
    after = after[before > 0]
    before = before[before > 0]
    if count == 0 or len(before) == 0:
        return 0.0
    least = np.sort(before)[-min(count, len(before))]
    places_left = min(count, len(before)) - (before > least).sum()
    held = after[before > least].sum() + places_left * after[before == least].mean()
    return float(held / coming.amount.sum())


def _without_strays(values: Floats) -> Flags:
    low, high = np.quantile(values, [STRAY_SHARE, 1 - STRAY_SHARE], method="nearest")
    margin = STRAY_MARGIN * (high - low)
    return np.asarray((values >= low - margin) & (values <= high + margin))


def _with_merit(mass: Points, x: Floats, y: Floats, radius: float) -> Points:
    whole, middle = mass.within_each(x, y, [radius, radius / 2])
    return Points(x, y, whole + MIDDLE_BONUS * middle)


def _evenly_around(x: Floats, y: Floats, width: float, a_side: int) -> tuple[Floats, Floats]:
    """A lattice of points over the square of this width around each centre."""
    steps = ((np.arange(a_side) + 0.5) / a_side - 0.5) * width
    east, north = np.meshgrid(steps, steps)
    return (x[:, None] + east.ravel()).ravel(), (y[:, None] + north.ravel()).ravel()


def _best_apart(centres: Points, radius: float, count: int) -> Integers:
    """The best circle, then the best that does not overlap it, and so on."""
    order = np.argsort(-centres.amount, kind="stable")
    spacing = 2 * radius + GAP_M
    return np.asarray(order[_first_apart(centres.x[order], centres.y[order], spacing, count)])


@kernel()
def _first_apart(x: Floats, y: Floats, spacing: float, count: int) -> Integers:
    chosen = np.empty(count, np.int64)
    taken = 0
    for centre in range(len(x)):
        is_free = True
        for other in chosen[:taken]:
            if (x[centre] - x[other]) ** 2 + (y[centre] - y[other]) ** 2 < spacing**2:
                is_free = False
                break
        if is_free:
            chosen[taken] = centre
            taken += 1
        if taken == count:
            break
    return chosen[:taken]
