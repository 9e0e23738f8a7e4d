"""The prospective space-time permutation scan (Kulldorff et al. 2005).

A cylinder is a circle around a location and the last few steps of time. It is compared with what
its place and its time would hold if they had nothing to do with each other.
"""

from dataclasses import dataclass

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.cores import map_on_cores, thread_count
from hotspotdb.methods.places.strips import Strips, sort_into_strips, sums_in_circles
from hotspotdb.methods.space_time.cylinders import Baseline, Best, Recent, no_cylinders, search
from hotspotdb.methods.space_time.lanes import LANES
from hotspotdb.methods.space_time.shuffles import (
    chance_of_maximum,
    shuffles_within,
)

# Work is counted in pairs of a centre and an event within its reach.
MOST_PAIRS_FOR_EVERY_CENTRE = 10_000_000
CENTRES_PER_RADIUS = 5
SMALLEST_THINNED_RADIUS = 20.0
PAIRS_SAMPLED_FROM = 2_000
# In such pairs with a recent event, over all shuffles: for a plain result, and for a close call.
USUAL_BUDGET = 100_000_000
LARGEST_BUDGET = 1_000_000_000
CLOSE_CALL = (1e-6, 0.1)
MOST_CLUSTERS = 50
TOUCHING_M = 1e-6


@dataclass(frozen=True)
class Cluster:
    """A cylinder with more events than expected.

    Attributes:
        x, y: Its centre, in metres.
        radius: The distance to its farthest location.
        steps: How many of the last steps it spans.
        events: The events in it.
        expected: What it would hold if place and time were unrelated.
        statistic: The log likelihood ratio of the two.
        p_value: The chance that shuffled dates give any cluster as strong.
    """

    x: float
    y: float
    radius: float
    steps: int
    events: int
    expected: float
    statistic: float
    p_value: float


@dataclass(frozen=True)
class Scan:
    """The clusters that overlap no stronger one, strongest first, and the shuffles behind them."""

    clusters: list[Cluster]
    shuffles: int


def scan(
    x: Floats,
    y: Floats,
    age: Integers,
    *,
    max_radius: float,
    max_steps: int,
    strata: Integers | None = None,
    seed: int = 0,
) -> Scan:
    """Find the places that have had unusually many events of late.

    Args:
        x, y: The events of the whole baseline, in metres.
        age: How many steps, such as days, each lies before the last. That one has age 0.
        max_radius: The largest circle, in metres.
        max_steps: The longest window.
        strata: A small number for each event, such as its weekday. A place that is always busy in
            one stratum is then expected to be, and dates are shuffled within strata.
        seed: Fixes the shuffles.
    """
    if (age < max_steps).sum() < 2:
        return Scan([], 0)
    strata = np.zeros(len(x), np.intp) if strata is None else strata
    study = _Study(x, y, age, strata, max_radius, max_steps)
    random = np.random.default_rng(seed)
    maxima = study.shuffled_maxima(random, shuffles_within(USUAL_BUDGET, study.cost))
    best = study.best_by_centre(floor=maxima.min() / 2)
    centres = _without_overlaps(study.locations, best)
    p_values = chance_of_maximum(best.statistic[centres], maxima)

    more = shuffles_within(LARGEST_BUDGET, study.cost) - len(maxima)
    if more > 0 and ((p_values > CLOSE_CALL[0]) & (p_values < CLOSE_CALL[1])).any():
        maxima = np.append(maxima, study.shuffled_maxima(random, more))
        p_values = chance_of_maximum(best.statistic[centres], maxima)
    clusters = []
    for centre, p_value in zip(centres, p_values.tolist(), strict=True):
        cluster = Cluster(
            x=float(study.locations.x[centre]),
            y=float(study.locations.y[centre]),
            radius=float(best.radius[centre]),
            steps=int(best.window[centre]) + 1,
            events=int(best.events[centre]),
            expected=float(best.expected[centre]),
            statistic=float(best.statistic[centre]),
            p_value=p_value,
        )
        clusters.append(cluster)
    return Scan([cluster for cluster in clusters if cluster.p_value < 1], len(maxima))


class _Study:
    """One set of events, arranged for the search."""

    def __init__(
        self, x: Floats, y: Floats, age: Integers, strata: Integers, max_radius: float, steps: int
    ) -> None:
        distinct, place = np.unique(x + 1j * y, return_inverse=True)
        events = np.bincount(place).astype(float)
        height = max(max_radius / 4, SMALLEST_THINNED_RADIUS)
        self.locations, order = sort_into_strips(distinct.real, distinct.imag, events, height)
        self._location = np.argsort(order)[place]
        self._age = age
        self._strata = strata
        self._is_recent = age < steps
        self._reach = _reach_of_centres(self.locations, max_radius)
        self._baseline = self._make_baseline(steps)
        self.cost = _pairs(self.locations, self._reach) * self._is_recent.mean()

    def best_by_centre(self, floor: float) -> Best:
        """The best cylinder of the real dates around each location."""
        recent = self._index(self._location[self._is_recent][None], self._age[self._is_recent])
        best = no_cylinders(len(self._reach))

        def search_around(centres: Integers) -> None:
            search(self._baseline, recent, 1, centres, self._reach, floor, best, True)

        map_on_cores(search_around, _dealt(np.arange(len(self._reach))))
        return best

    def shuffled_maxima(self, random: np.random.Generator, shuffles: int) -> Floats:
        """The largest statistic in each of so many shuffles.

        The lowest of the maxima so far is a floor for the rest of the search, so the centres go in
        batches that double in size.
        """
        recent = self._shuffled(random, shuffles)
        maxima = np.zeros(shuffles)

        def search_around(centres: Integers) -> Floats:
            best = no_cylinders(shuffles)
            best.statistic[:] = maxima
            floor = float(maxima.min())
            search(self._baseline, recent, shuffles, centres, self._reach, floor, best, False)
            return best.statistic

        centres = random.permutation(len(self._reach))
        edges = 4 * 2 ** np.arange(int(np.log2(len(centres))))
        for batch in np.split(centres, edges[edges < len(centres)]):
            maxima[:] = np.max(map_on_cores(search_around, _dealt(batch)), axis=0)
        return maxima

    def _make_baseline(self, steps: int) -> Baseline:
        stratum_count = self._strata.max() + 1
        by_stratum = np.zeros((len(self._reach), stratum_count))
        np.add.at(by_stratum, (self._location, self._strata), 1)
        width = -(-steps // LANES) * LANES
        by_age = np.zeros((stratum_count, width))
        np.add.at(by_age, (self._strata[self._is_recent], self._age[self._is_recent]), 1)
        recent_share = by_age.cumsum(axis=1) / by_stratum.sum(axis=0).clip(1)[:, None]
        return Baseline(self.locations, by_stratum, recent_share, steps)

    def _shuffled(self, random: np.random.Generator, shuffles: int) -> Recent:
        """A shuffle only decides which events take the recent dates."""
        locations = []
        ages = []
        for stratum in np.unique(self._strata[self._is_recent]):
            is_member = self._strata == stratum
            members = self._location[is_member]
            ages.append(self._age[is_member & self._is_recent])
            drawn = [random.choice(members, len(ages[-1]), replace=False) for _ in range(shuffles)]
            locations.append(np.array(drawn, np.int32))
        return self._index(np.hstack(locations), np.concatenate(ages))

    def _index(self, locations: Integers, ages: Integers) -> Recent:
        """`locations` has a row for each shuffle, with the location that takes each age."""
        order = np.argsort(locations, axis=None)
        shuffle, position = np.divmod(order, len(ages))
        per_location = np.bincount(locations.ravel(), minlength=len(self._reach))
        starts = np.append(0, per_location.cumsum())
        return Recent(starts, shuffle.astype(np.int32), ages[position].astype(np.int32))


def _dealt(centres: Integers) -> list[Integers]:
    """The centres, dealt out among the cores."""
    hands = min(thread_count(), len(centres))
    return [np.ascontiguousarray(centres[hand::hands]) for hand in range(hands)]


def _pairs(locations: Strips, reach: Floats) -> float:
    stride = len(reach) // PAIRS_SAMPLED_FROM + 1
    sample = [np.ascontiguousarray(each[::stride]) for each in (locations.x, locations.y, reach)]
    return float(sums_in_circles(locations, *sample)[1].sum() * stride)


def _reach_of_centres(locations: Strips, max_radius: float) -> Floats:
    """The largest circle around each location.

    In dense data, large circles around neighbouring locations are nearly the same. So circles of
    a given size are then centred only on the busiest location in each square a fifth as wide.
    That depends on no date, so the shuffles test it fairly.
    """
    reach = np.full(len(locations.x), float(max_radius))
    if _pairs(locations, reach) <= MOST_PAIRS_FOR_EVERY_CENTRE:
        return reach
    reach[:] = 0
    busiest_first = np.argsort(-locations.weights, kind="stable")
    places = (locations.x + 1j * locations.y)[busiest_first]
    radius = max_radius
    while radius >= min(SMALLEST_THINNED_RADIUS, max_radius):
        scaled = places * CENTRES_PER_RADIUS / radius
        squares = np.floor(scaled.real) + 1j * np.floor(scaled.imag)
        chosen = busiest_first[np.unique(squares, return_index=True)[1]]
        reach[chosen] = np.maximum(reach[chosen], radius)
        radius /= 2
    return reach


def _without_overlaps(locations: Strips, best: Best) -> list[int]:
    """The centres whose circles overlap no stronger one. Of equals, the smaller circle is taken."""
    candidates = np.lexsort((best.radius, -best.statistic))
    candidates = candidates[best.statistic[candidates] > 0]
    chosen: list[int] = []
    while len(candidates) and len(chosen) < MOST_CLUSTERS:
        centre = int(candidates[0])
        chosen.append(centre)
        east = locations.x[candidates] - locations.x[centre]
        north = locations.y[candidates] - locations.y[centre]
        gap = np.hypot(east, north) - best.radius[candidates] - best.radius[centre]
        candidates = candidates[gap > TOUCHING_M]
    return chosen
