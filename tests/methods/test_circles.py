from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import asdict, replace

import numpy as np
import pytest
import shapely
from numpy.testing import assert_allclose, assert_equal
from scipy.stats import binom, norm

from benchmarks.efcm_maps import SQUARE, noise, planted, sample_of
from hotspotdb import feedback
from hotspotdb.methods.cores import SharedCores
from hotspotdb.methods.efcm.circles import Sample, find_circles
from hotspotdb.methods.efcm.detail import choose_details
from hotspotdb.methods.efcm.local.fit import fit_locally
from hotspotdb.methods.efcm.settings import PAPER, EfcmSettings
from hotspotdb.methods.efcm.whole_map.fit import fit_whole_map

DEFAULTS = EfcmSettings()
FIXED_THRESHOLD = EfcmSettings(merge_threshold=0.5)


def circles_in(sample, area=SQUARE, settings=DEFAULTS):
    [found] = find_circles([sample], area, settings)
    return found


def at_one_point(x, y, events):
    return sample_of(np.tile([float(x), y], (events, 1)))


def test_too_few_events_have_no_result():
    found = find_circles([at_one_point(9, 9, events) for events in (0, 1, 9, 10)], SQUARE, DEFAULTS)
    assert [circles is None for circles in found] == [True, True, True, False]
    assert find_circles([], SQUARE, DEFAULTS) == []


@pytest.mark.parametrize("settings", [DEFAULTS, FIXED_THRESHOLD])
@pytest.mark.parametrize(("events", "is_hot"), [(1, False), (4, False), (500, True)])
def test_events_on_one_point_give_one_circle(events, is_hot, settings):
    found = circles_in(at_one_point(1200, 3400, events), settings=replace(settings, min_events=1))
    assert (*found.x, *found.y) == (1200, 3400)
    assert (*found.events, *found.is_hot, found.converged) == (events, is_hot, True)
    assert_allclose(found.reliability, 1, atol=1e-4)
    assert_allclose(found.density_ratio, SQUARE.area / (np.pi * found.radius_m**2))


def test_a_lone_address_is_hot_as_far_as_its_smoothed_events_are_dense():
    found = circles_in(at_one_point(1200, 3400, 100))
    # The 100 events settle 1 km², so they are 100 m apart and smoothed by 50 m.
    smoothed = 100 * norm.pdf(found.radius_m, scale=50) * norm.pdf(0, scale=50)
    assert_allclose(smoothed, 2 * 100 / 1e6, rtol=1e-4)


@pytest.mark.parametrize("settings", [DEFAULTS, PAPER])
@pytest.mark.parametrize("slope", [0, 0.7])
def test_events_on_one_line_give_small_circles_along_it(slope, settings):
    x = np.linspace(1000, 4000, 300)
    found = circles_in(sample_of(np.column_stack([x, 500 + slope * x])), settings=settings)
    assert found.converged
    assert len(found.x) >= 3
    assert_allclose(found.y, 500 + slope * found.x, atol=0.01)
    assert found.radius_m.max() < 200
    assert ((found.reliability > 0) & (found.reliability <= 1)).all()


@pytest.mark.parametrize("settings", [DEFAULTS, FIXED_THRESHOLD])
def test_counts_and_tests_match_brute_force(settings):
    sample = planted(6, seed=2, noise_share=1).sample
    found = circles_in(sample, settings=settings)
    distances = np.hypot(sample.x[:, None] - found.x, sample.y[:, None] - found.y)
    events = (distances <= found.radius_m).sum(axis=0)
    discs = shapely.buffer(shapely.points(found.x, found.y), found.radius_m, quad_segs=512)
    shares = shapely.area(shapely.intersection(discs, SQUARE)) / SQUARE.area
    p_values = binom.sf(events - 1, len(sample), shares)
    assert_equal(found.events, events)
    assert_equal(found.events, np.sort(events)[::-1])
    assert_allclose(found.density_ratio, events / len(sample) / shares, rtol=1e-4)
    assert_allclose(found.p_value, p_values, rtol=1e-2)
    assert_equal(found.is_hot, (events >= 5) & (p_values < 0.001 / len(events)))
    assert 0 < found.is_hot.sum() < len(events)


@pytest.mark.parametrize(
    ("x", "y", "part_inside"), [(0, 0, 1 / 4), (0, 900, 1 / 2), (2000, 2000, 3 / 4)]
)
def test_only_the_part_of_a_circle_inside_the_study_area_counts(x, y, part_inside):
    with_hole = SQUARE.difference(shapely.box(2000, 2000, 3000, 3000))
    found = circles_in(at_one_point(x, y, 20), with_hole)
    area_inside = np.pi * found.radius_m**2 * part_inside
    assert_allclose(found.density_ratio, with_hole.area / area_inside)


def test_a_circle_in_a_hole_of_the_study_area_is_not_hot():
    turn = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    points = 1000 * np.column_stack([np.cos(turn), np.sin(turn)])
    ring = shapely.LinearRing(points).buffer(20)
    found = circles_in(sample_of(points), ring, replace(FIXED_THRESHOLD, initial_clusters=1))
    assert (*found.events, *found.density_ratio, *found.p_value, *found.is_hot) == (0, 0, 1, False)


def test_lone_events_do_not_each_get_a_circle():
    far_apart = np.mgrid[200:5000:900, 200:5000:900].reshape(2, -1).T
    assert circles_in(sample_of(far_apart)).events.tolist() == [1]


def test_the_paper_preset_calls_every_circle_hot():
    assert circles_in(noise(200, seed=0), settings=PAPER).is_hot.all()


@pytest.mark.parametrize("settings", [DEFAULTS, PAPER])
def test_equal_weights_give_the_unweighted_circles(settings):
    sample = planted(3, seed=1).sample
    plain = circles_in(sample, settings=settings)
    weighted = circles_in(replace(sample, weights=sample.weights * 64), settings=settings)
    assert_equal(asdict(weighted), asdict(plain) | {"weight": plain.weight * 64})


def test_one_heavy_event_is_no_hot_spot_and_does_not_cool_one():
    made = planted(1, seed=0, noise_share=2)
    heavy = np.vstack([made.centres, made.centres[:, ::-1] / 2 + 1100])
    sample = Sample(
        np.append(made.sample.x, heavy[:, 0]),
        np.append(made.sample.y, heavy[:, 1]),
        np.append(made.sample.weights, [100, 100]),
    )
    assert made.is_recovered(circles_in(sample))


def test_weights_decide_which_place_is_hot():
    made = planted(2, seed=0)
    x, y = made.centres[0]
    is_slight = np.hypot(made.sample.x - x, made.sample.y - y) < 400
    weights = np.where(is_slight, 0.01, 1)
    hot_x, hot_y, _ = circles_in(replace(made.sample, weights=weights)).hot()
    assert_allclose([*hot_x, *hot_y], made.centres[1], atol=60)


def test_events_that_weigh_nothing_have_no_result():
    assert circles_in(replace(noise(50, seed=0), weights=np.zeros(50))) is None


def test_initial_clusters_keeps_the_busiest_circles():
    sample = planted(8, seed=0, events=(40, 600)).sample
    fewer = circles_in(sample, settings=EfcmSettings(initial_clusters=3))
    assert_equal(fewer.x, circles_in(sample).x[:3])


@pytest.mark.parametrize("coarser", [{"smoothing_m": 600}, {"min_radius_m": 1200}])
def test_more_smoothing_gives_fewer_and_larger_circles(coarser):
    addresses = np.array([[2000.0, 2000], [2000, 2600], [2600, 2000]]).repeat(50, axis=0)
    fine = circles_in(sample_of(addresses))
    coarse = circles_in(sample_of(addresses), settings=EfcmSettings(**coarser))
    assert (fine.events.tolist(), coarse.events.tolist()) == ([50, 50, 50], [150])


def test_a_frame_with_fewer_events_has_less_hot_ground_than_the_rest_of_its_series():
    made = planted(5, seed=0).sample
    points = np.column_stack([made.x, made.y])
    frames = [sample_of(points, series=7), sample_of(points[::2], series=7)]
    busy, quiet = find_circles(frames, SQUARE, DEFAULTS)
    assert busy.is_hot.sum() == quiet.is_hot.sum() == 5
    assert quiet.hot()[2].mean() < 0.93 * busy.hot()[2].mean()

    frames[1] = replace(frames[1], days=0.5)
    busy, partial = find_circles(frames, SQUARE, DEFAULTS)
    assert partial.hot()[2].mean() == pytest.approx(busy.hot()[2].mean(), rel=0.05)


def test_a_vast_study_area_does_not_make_a_town_hot():
    _, _, radius = circles_in(noise(2000, seed=0), SQUARE.buffer(30_000)).hot()
    assert np.pi * (radius**2).sum() < 0.02 * SQUARE.area


@pytest.mark.parametrize("settings", [DEFAULTS, PAPER])
@pytest.mark.parametrize("events", [150, 15_000])
def test_row_order_and_thread_count_leave_no_trace(events, settings, monkeypatch):
    sample = planted(5, seed=1, events=(events, events)).sample
    shuffled = sample_of(
        np.random.default_rng(0).permutation(np.column_stack([sample.x, sample.y]))
    )
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    expected = circles_in(sample, settings=settings)
    monkeypatch.setenv("NUMBA_NUM_THREADS", "3")
    assert_equal(asdict(circles_in(shuffled, settings=settings)), asdict(expected))


def test_large_coordinates_lose_no_precision():
    sample = planted(4, seed=0).sample
    far_area = shapely.transform(SQUARE, lambda points: points + 5e6)
    near = circles_in(sample)
    far = circles_in(Sample(sample.x + 5e6, sample.y + 5e6, sample.weights), far_area)
    assert_allclose(far.x - 5e6, near.x, atol=0.01)
    assert_allclose(far.radius_m, near.radius_m, atol=0.01)


@pytest.mark.parametrize("settings", [DEFAULTS, PAPER])
def test_progress_adds_up_to_its_total(settings, monkeypatch):
    amounts = []

    @contextmanager
    def record(description, total):
        amounts.append(-(total or 0))
        yield amounts.append

    monkeypatch.setattr(feedback, "show_step", record)
    find_circles([noise(events, seed=0) for events in (3, 100, 8000)], SQUARE, settings)
    assert amounts[0] == -8100
    assert sum(amounts) == pytest.approx(0)


def test_a_fit_stops_once_its_cores_are_closed():
    sample = noise(100, seed=0)
    [detail] = choose_details([sample], SQUARE.area, DEFAULTS)
    cores = SharedCores()
    cores.close()
    with pytest.raises(CancelledError):
        fit_locally(sample, detail, DEFAULTS, cores)
    with pytest.raises(CancelledError):
        fit_whole_map(sample, PAPER, cores, print)
