"""Frames, their edges and their plain gaps."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from hotspotdb.methods.periods.coverage import find_coverage
from hotspotdb.methods.periods.frames import as_date, as_day, frame_edges
from hotspotdb.methods.periods.moves import months_of_moves


def day(text):
    return as_day(date.fromisoformat(text))


def daily(first, last, rate, seed=0):
    """The days of a period that have events, and how many."""
    days = np.arange(day(first), day(last) + 1)
    events = np.random.default_rng(seed).poisson(rate, len(days))
    return days[events > 0], events[events > 0]


def frames_of(kind, *parts, precision="day", first=-100_000, last=100_000):
    days, events = np.concatenate(parts, axis=1)
    return find_coverage(days, events, precision, kind).frames(kind, first, last)


@pytest.mark.parametrize(
    "kind, code", [("year", "Y"), ("quarter", "Q"), ("month", "M"), ("week", "W-SUN")]
)
@pytest.mark.parametrize(
    "first, last", [("1969-11-30", "1970-02-02"), ("2024-01-01", "2024-12-29")]
)
def test_edges_equal_pandas_periods(kind, code, first, last):
    periods = pd.period_range(first, last, freq=code)
    expected = [period.start_time.date() for period in [*periods, periods[-1] + 1]]
    edges = frame_edges(kind, day(first), day(last))
    assert list(map(as_date, edges)) == expected


def test_each_day_is_in_its_frame():
    frames = frames_of("quarter", daily("2023-11-05", "2024-05-20", 30))
    days = np.array([day("2023-12-31"), day("2024-01-01"), day("2024-06-30")])
    labels = [frames.label(frame) for frame in frames.holding(days)]
    assert labels == ["2023 Q4", "2024 Q1", "2024 Q2"]
    assert frames.covered_days.tolist() == [57, 91, 50]
    assert frames.complete.tolist() == [1]


@pytest.mark.parametrize("rate", [0.05, 0.5, 5])
def test_quiet_stretches_by_chance_are_not_gaps(rate):
    for seed in range(30):
        frames = frames_of("month", daily("2021-01-01", "2023-12-31", rate, seed))
        assert frames.is_complete.all()


@pytest.mark.parametrize("resumes, covered", [("2024-01-14", 31), ("2024-01-25", 17)])
def test_a_holiday_is_covered_but_an_empty_fortnight_is_not(resumes, covered):
    before = daily("2024-01-01", "2024-01-10", 50)
    after = daily(resumes, "2024-01-31", 50)
    assert frames_of("month", before, after).covered_days.tolist() == [covered]


def test_a_few_late_reports_do_not_cover_their_year():
    late = daily("2023-01-01", "2023-12-31", 0.2)
    shares = frames_of("year", late, daily("2024-01-01", "2024-12-31", 50)).covered_share
    assert 0 < shares[0] < 0.01
    assert shares[1] == 1


def test_monthly_data_covers_whole_months_and_a_filter_cuts_them():
    days = [day(f"2024-{month:02}-01") for month in (1, 2, 3, 5, 6)]
    months = days, [300] * 5
    assert frames_of("quarter", months, precision="month").covered_days.tolist() == [91, 61]
    march = {"first": day("2024-03-01"), "last": day("2024-03-31")}
    assert frames_of("quarter", months, precision="month", **march).covered_days == [31]


def test_a_year_that_lacks_its_last_day_is_complete_unless_a_filter_cut_it():
    counts = np.array([np.arange(364), np.full(364, 50)])
    assert frames_of("year", counts, last=364).complete.tolist() == [0]
    assert frames_of("year", counts, last=363).complete.tolist() == []
    assert frames_of("year", counts[:, :350], last=364).complete.tolist() == []


@pytest.mark.parametrize(
    "events, on_known_points, moves",
    [
        ([500] * 6, [0, 400, 400, 15, 390, 400], [3]),
        ([500] * 6, [0, 3, 0, 5, 1, 0], []),
        ([500, 500, 20, 500, 500, 500], [0, 400, 18, 30, 400, 400], []),
        ([500], [0], []),
        ([9000] * 4 + [150] * 4, [0, 7000, 7000, 7000, 120, 12, 15, 10], []),
        ([9000] * 4 + [4000] * 4, [0, 7000, 7000, 7000, 3200, 2700, 40, 2700], [6]),
    ],
    ids=[
        "redrawn",
        "exact coordinates",
        "after a thin month",
        "one month",
        "months that are cut short",
        "redrawn in quieter months",
    ],
)
def test_a_move_needs_points_that_usually_stay(events, on_known_points, moves):
    months = np.arange(len(events))
    found = months_of_moves(months, np.array(events), np.array(on_known_points))
    assert found.tolist() == moves
