"""When a publisher redrew the points to which it snaps events."""

import numpy as np

from hotspotdb.methods.arrays import Integers

FEWEST_EVENTS = 30
# After a month that is this much thinner, most points are new in any case.
LARGEST_GROWTH = 3
# Exact coordinates seldom repeat, so they can show no move.
LEAST_USUAL_SHARE = 0.2
FEWEST_EXPECTED_ON_KNOWN_POINTS = 25
MOVED_SHARE_OF_USUAL = 0.25


def months_of_moves(
    month_starts: Integers, events: Integers, on_known_points: Integers
) -> Integers:
    """The months in which most events left the points of the month before.

    Parameters:
        month_starts: the first day of each month that has events, in order.
        events: each month's located events.
        on_known_points: those of them on a point that the month before also used.

    >>> starts, known = np.array([0, 31, 59, 90]), np.array([0, 350, 10, 340])
    >>> months_of_moves(starts, np.full(4, 500), known).tolist()
    [59]
    """
    is_testable = (events[:-1] * LARGEST_GROWTH >= events[1:]) & (events[1:] >= FEWEST_EVENTS)
    tested = np.flatnonzero(is_testable) + 1
    if len(tested) < 2:
        return month_starts[:0]
    staying = on_known_points[tested] / events[tested]
    usual = np.quantile(staying, 0.75)
    if usual < LEAST_USUAL_SHARE:
        return month_starts[:0]
    # A thin month uses fewer points, and so leaves fewer to be known: at worst in proportion.
    before = events[tested - 1]
    expected = usual * np.minimum(before / np.quantile(before, 0.75), 1)
    is_telling = expected * events[tested] >= FEWEST_EXPECTED_ON_KNOWN_POINTS
    has_moved = staying < MOVED_SHARE_OF_USUAL * expected
    return month_starts[tested[is_telling & has_moved]]
