"""Counts the pairs of events by how far apart they are in place and time, in many shuffles."""

from typing import Literal

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.compiled import kernel
from hotspotdb.methods.cores import map_on_cores, thread_count
from hotspotdb.methods.places.strips import Strips, find_near, room_for, sort_into_strips

Metric = Literal["straight", "manhattan"]
# The pairs of a location with so many events are counted from a calendar, not one by one.
CROWDED_FROM = 400
MOST_BEFORE_OVERFLOW = 32_000


class Neighbours:
    """The events, arranged so that the close pairs can be counted for any dates.

    Args:
        x, y: The events' places, in metres.
        distances: The upper bound of each band of distance, rising.
        metric: How a distance is measured.
    """

    def __init__(self, x: Floats, y: Floats, distances: Floats, metric: Metric) -> None:
        self._distances = distances
        self._is_manhattan = metric == "manhattan"
        distinct, place = np.unique(x + 1j * y, return_inverse=True)
        events = np.bincount(place).astype(float)
        height = max(distances[-1] / 2, 1)
        self.locations, order = sort_into_strips(distinct.real, distinct.imag, events, height)
        self._order = np.argsort(np.argsort(order)[place], kind="stable")
        self._starts = np.append(0, self.locations.weights.cumsum()).astype(np.int64)

    def count(self, days: Integers, spans: Integers) -> Integers:
        """The pairs by [shuffle, distance band, span] that are at most that span of days apart.

        Args:
            days: By [event, shuffle], the event's day, counted from 0.
            spans: Numbers of days, rising.
        """
        days = np.ascontiguousarray(days[self._order], np.int16)
        spans = np.minimum(spans, days.max()).astype(np.int16)
        hands = thread_count()

        def count_from(hand: int) -> Integers:
            anchors = np.arange(hand, len(self._starts) - 1, hands)
            arranged = self.locations, self._starts, anchors
            return _count(*arranged, self._distances, self._is_manhattan, days, spans)

        return np.sum(map_on_cores(count_from, range(hands)), axis=0).transpose(2, 0, 1)  # type: ignore[no-any-return]


@kernel()
def _count(
    locations: Strips,
    starts: Integers,
    anchors: Integers,
    distances: Floats,
    is_manhattan: bool,
    days: Integers,
    spans: Integers,
) -> Integers:
    """Each pair of locations is counted from the crowded one, or else from the first."""
    shuffles = days.shape[1]
    totals = np.zeros((len(distances), len(spans), shuffles), np.int64)
    # Sixteen bits let the processor take sixteen shuffles at a time.
    recent = np.zeros(totals.shape, np.int16)
    pending = np.zeros(len(distances), np.int64)
    apart = np.empty(shuffles, np.int16)
    calendar: Integers = np.zeros((0, shuffles), np.int32)
    found = room_for(locations)
    for anchor in anchors:
        is_crowded = locations.weights[anchor] >= CROWDED_FROM
        if is_crowded:
            calendar = _calendar(days[starts[anchor] : starts[anchor + 1]], days.max())
        x = locations.x[anchor]
        y = locations.y[anchor]
        for index in range(find_near(locations, x, y, distances[-1], found)):
            other = found.rows[index]
            if is_crowded == (locations.weights[other] >= CROWDED_FROM):
                if other < anchor:
                    continue
            elif not is_crowded:
                continue
            distance = found.distances[index]
            if is_manhattan:
                distance = abs(locations.x[other] - x) + abs(locations.y[other] - y)
            band = np.searchsorted(distances, distance)
            if band == len(distances):
                continue
            if is_crowded:
                others = days[starts[other] : starts[other + 1]]
                totals[band] += _from_calendar(calendar, others, spans, other == anchor)
                continue
            for first in range(starts[anchor], starts[anchor + 1]):
                for second in range(
                    max(starts[other], (first + 1) * (other == anchor)), starts[other + 1]
                ):
                    _add_pair(days, first, second, spans, apart, recent, band)
                    pending[band] += 1
                    if pending[band] == MOST_BEFORE_OVERFLOW:
                        totals[band] += recent[band]
                        recent[band] = 0
                        pending[band] = 0
    return totals + recent


@kernel(inline="always")
def _add_pair(
    days: Integers,
    first: int,
    second: int,
    spans: Integers,
    apart: Integers,
    counts: Integers,
    band: int,
) -> None:
    for shuffle in range(len(apart)):
        difference = np.int16(days[first, shuffle] - days[second, shuffle])
        apart[shuffle] = max(difference, np.int16(-difference))
    for position in range(len(spans)):
        span = spans[position]
        for shuffle in range(len(apart)):
            counts[band, position, shuffle] += np.int16(apart[shuffle] <= span)


@kernel()
def _calendar(days: Integers, last_day: int) -> Integers:
    """By [day, shuffle], how many of these events lie before that day."""
    before = np.zeros((last_day + 2, days.shape[1]), np.int32)
    for event in range(len(days)):
        for shuffle in range(days.shape[1]):
            before[days[event, shuffle] + 1, shuffle] += 1
    for day in range(1, len(before)):
        before[day] += before[day - 1]
    return before


@kernel()
def _from_calendar(before: Integers, days: Integers, spans: Integers, is_own: bool) -> Integers:
    """By [span, shuffle], the pairs of these events with those of a calendar, or its own."""
    pairs = np.zeros((len(spans), days.shape[1]), np.int64)
    for event in range(len(days)):
        for position in range(len(spans)):
            for shuffle in range(days.shape[1]):
                end = min(days[event, shuffle] + spans[position] + 1, len(before) - 1)
                start = max(days[event, shuffle] - spans[position], 0)
                pairs[position, shuffle] += before[end, shuffle] - before[start, shuffle]
    if is_own:
        # Each event has met itself, and each pair has been met twice.
        return (pairs - len(days)) // 2
    return pairs
