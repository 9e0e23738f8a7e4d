"""Patrol circles against trying every centre, and peak times on shuffled and planted times."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from hotspotdb.methods.patrol.circles import (
    Points,
    best_circles,
    cells_around,
    share_in_busiest_cells,
    within_cells,
)
from hotspotdb.methods.patrol.peak_times import Rhythm
from hotspotdb.methods.patrol.week import Spans

MONDAY = np.datetime64("2024-01-01T00:00")
NEVER = np.datetime64("NaT", "m")


def spans(minutes, lasting=None, has_hour=True):
    start = MONDAY + np.asarray(minutes).astype("m8[m]")
    end = np.full(len(start), NEVER) if lasting is None else start + np.timedelta64(lasting, "m")
    return Spans.of(start, end, has_hour)


def afternoons(random, size):
    """A year of events that peak at 16:00, a tenth of them at a stand-in midnight."""
    minutes = np.round(random.normal(16, 4, size) * 60) % 1440 * (random.random(size) > 0.1)
    return random.integers(0, 364, size) * 1440 + minutes.astype(int)


def test_the_circles_do_not_overlap_and_the_first_is_as_good_as_any_centre():
    random = np.random.default_rng(0)
    corners = random.uniform(0, 1500, (60, 2))
    x, y = corners[(60 * random.random(2000) ** 2).astype(int)].T
    known = Points(x.copy(), y.copy(), np.ones(len(x)))
    cells = cells_around(x, y, 100)
    expected = np.bincount(cells.locate(x, y), minlength=len(cells)).astype(float)
    circles = best_circles(cells, expected, known, 100, 15)
    assert len(circles.x) == 15
    assert pdist(np.column_stack(circles[:2])).min() >= 200
    assert (np.diff(circles.amount) <= 0).all()

    mass = within_cells(cells, expected, known)
    assert mass.amount.sum() == pytest.approx(len(x))
    mass_xy = np.column_stack(mass[:2])[mass.amount > 0]
    every = np.mgrid[0:1500:10, 0:1500:10].reshape(2, -1).T
    best = ((cdist(every, mass_xy) <= 100) @ mass.amount[mass.amount > 0]).max()
    assert circles.amount[0] >= 0.98 * best


def test_squares_that_tie_share_the_last_place():
    x = np.array([10.0, 10, 500, 1000])
    past = Points(x, 0 * x, np.ones(4))
    coming = Points(x[1:], 0 * x[1:], np.array([2.0, 6, 2]))
    assert share_in_busiest_cells(past, coming, 100, 2) == pytest.approx((2 + (6 + 2) / 2) / 10)


def test_an_event_is_spread_over_its_span():
    sunday_evening = spans([6 * 1440 + 22 * 60 + 30], lasting=180).by_hour()
    assert sunday_evening[[166, 167, 0, 1]] == pytest.approx([1 / 6, 1 / 3, 1 / 3, 1 / 6])
    assert sunday_evening.sum() == pytest.approx(1)
    holiday = spans([600], lasting=3 * 7 * 1440).by_hour()
    assert holiday == pytest.approx(np.full(168, 1 / 168))


@pytest.mark.parametrize("size", [6, 25, 400])
def test_a_place_with_the_citys_times_seldom_gets_a_peak(size):
    random = np.random.default_rng(size)
    city = spans(afternoons(random, 20_000))
    rhythm = Rhythm(city, has_hour=True)
    places = [random.choice(len(city), size, replace=False) for _ in range(150)]
    assert sum(rhythm.peak_of(city.where(each)) is not None for each in places) <= 10
    assert rhythm.own_peak().words in ("daily 12:00–20:00", "daily 13:00–21:00")


def test_a_planted_friday_night_is_found():
    random = np.random.default_rng(1)
    fridays = random.choice(52, 14, replace=False) * 7 + 4
    nights = fridays * 1440 + 22 * 60 + random.integers(0, 240, 14)
    city = spans(np.r_[nights, afternoons(random, 5000)])
    assert Rhythm(city, True).peak_of(city.where(np.arange(50))).words == "Fri 22:00–02:00"


def test_a_peak_stays_within_the_hours_that_were_selected():
    random = np.random.default_rng(4)
    nights = random.integers(0, 364, 3000) * 1440 + 22 * 60 + random.integers(0, 420, 3000)
    fridays = (np.arange(40) * 7 + 4) * 1440 + 22 * 60 + random.integers(0, 300, 40)
    city = spans(np.r_[fridays, nights])
    assert Rhythm(city, True).peak_of(city.where(np.arange(40))).words == "Fri 22:00–04:00"


def test_stand_in_times_and_one_busy_night_make_no_peak():
    random = np.random.default_rng(2)
    midnights = random.integers(0, 364, 40) * 1440
    one_night = 4 * 1440 + 22 * 60 + random.integers(0, 240, 30)
    city = spans(np.r_[midnights, one_night, afternoons(random, 5000)])
    rhythm = Rhythm(city, has_hour=True)
    assert rhythm.peak_of(city.where(np.arange(40))) is None
    assert rhythm.peak_of(city.where(np.arange(40, 75))) is None


def test_without_hours_a_peak_is_of_days():
    random = np.random.default_rng(3)
    saturdays = (np.arange(30) * 7 + 5) * 1440
    city = spans(np.r_[saturdays, random.integers(0, 364, 3000) * 1440], has_hour=False)
    assert Rhythm(city, False).peak_of(city.where(np.arange(45))).words == "Sat"
