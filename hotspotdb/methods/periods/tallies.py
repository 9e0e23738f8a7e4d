"""Counts of events by category and place, in any period."""

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers


class Tallies:
    """Results are by [category, place]. Place 0 is everywhere, and the areas follow it.

    Parameters:
        category: each event's position among so many `categories`.
        day, weight: each event's.
        members: for each area, the positions of its events. An event may be in several.

    >>> days = np.array([3, 4, 9])
    >>> tallies = Tallies(np.array([0, 1, 1]), 2, days, np.ones(3), [np.array([1])])
    >>> tallies.events(0, 5).tolist()
    [[1, 0], [1, 1]]
    """

    def __init__(
        self,
        category: Integers,
        categories: int,
        day: Integers,
        weight: Floats,
        members: list[Integers],
    ) -> None:
        places: list[slice | Integers] = [slice(None), *members]
        self._shape = categories, len(places)
        # An event is here once for each of its places, so small types save much memory.
        first_series = (category * len(places)).astype(np.int32)
        short_day = day.astype(np.int32)
        series = [first_series[rows] + place for place, rows in enumerate(places)]
        self._series = np.concatenate(series)
        self._day = np.concatenate([short_day[rows] for rows in places])
        self._weight = weight
        self._places = places

    def events(self, start: int, end: int) -> Integers:
        """From the day `start` to the one before `end`."""
        series = self._series[(self._day >= start) & (self._day < end)]
        return np.bincount(series, minlength=np.prod(self._shape)).reshape(self._shape)

    def weights(self, start: int, end: int) -> Floats:
        """The summed weights of the same events."""
        is_within = (self._day >= start) & (self._day < end)
        size = np.prod(self._shape)
        weight = np.concatenate([self._weight[rows] for rows in self._places])
        sums = np.bincount(self._series[is_within], weight[is_within], size)
        return sums.reshape(self._shape).astype(np.float64)

    def by_step(self, edges: Integers) -> Integers:
        """By [category, place, step], for the steps that begin at `edges`."""
        steps = len(edges) - 1
        is_within = (self._day >= edges[0]) & (self._day < edges[-1])
        step_of_day = np.repeat(np.arange(steps), np.diff(edges))
        cells = step_of_day[self._day[is_within] - int(edges[0])]
        cells += self._series[is_within] * steps
        counts = np.bincount(cells, minlength=np.prod(self._shape) * steps)
        return counts.reshape(*self._shape, steps)
