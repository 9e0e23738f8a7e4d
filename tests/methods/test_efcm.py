"""The compiled whole-map fit against the plain NumPy one."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.efcm_maps import planted
from hotspotdb.methods.cores import SharedCores
from hotspotdb.methods.efcm.settings import PAPER, EfcmSettings
from hotspotdb.methods.efcm.whole_map.fit import fit_whole_map
from hotspotdb.methods.efcm.whole_map.kernels import memberships, refit, sweep
from hotspotdb.methods.efcm.whole_map.locations import collapse
from hotspotdb.methods.efcm.whole_map.merging import to_similarities
from tests.methods import efcm_reference as reference

# The first two overlap, and the last has no radius.
CIRCLES = np.array([[0, 0, 400], [300, 100, 350], [-900, 700, 150], [800, -800, 0.0]])


def locations_of(sample):
    spots = collapse(sample.x, sample.y, sample.weights, SharedCores())
    return spots, np.column_stack([spots.x, spots.y])


def fitted(sample, origin, settings):
    """The fit, and its circles in metres from `origin`."""
    with closing(SharedCores()) as cores:
        fit = fit_whole_map(sample, settings, cores, lambda amount: None)
    return fit, np.column_stack([fit.x - origin[0], fit.y - origin[1], fit.radius_m])


@pytest.fixture
def weighted():
    random = np.random.default_rng(1)
    spots = collapse(
        *random.uniform(0, 2500, (2, 700)), random.integers(1, 9, 700).astype(float), SharedCores()
    )
    return spots, np.column_stack([spots.x, spots.y])


@pytest.mark.parametrize("fuzzifier", [1.3, 2.0, 3.0])
def test_one_iteration_matches_the_formulas(weighted, fuzzifier):
    spots, points = weighted
    expected = reference.memberships(points, CIRCLES, fuzzifier)
    assert (expected[0] == 0.5).any()
    assert_allclose(
        np.hstack(memberships(spots.blocks, CIRCLES, fuzzifier))[:, :700], expected, atol=1e-4
    )

    moments, similar = sweep(spots.blocks, CIRCLES, fuzzifier, True, (0, 0))
    next_circles = reference.prototypes(points, spots.weights, expected, fuzzifier, 0.5)
    assert_allclose(refit(CIRCLES, moments, 0.5), next_circles, atol=0.01)
    assert to_similarities(similar) == np.tril(similar, -1).max()
    assert_allclose(
        np.tril(similar, -1).T, reference.similarities(spots.weights, expected), atol=1e-5
    )


def test_merging_adds_memberships(weighted):
    spots, points = weighted
    both = reference.memberships(points, CIRCLES, 2)[[1, 3]].sum(axis=0, keepdims=True)
    merged = refit(CIRCLES, sweep(spots.blocks, CIRCLES, 2.0, False, (1, 3))[0], 1.0)[1]
    assert_allclose(merged, reference.prototypes(points, spots.weights, both, 2, 1)[0], atol=0.01)


@pytest.mark.parametrize(
    "settings",
    [
        PAPER,
        EfcmSettings(initial_clusters=12, merge_threshold=0.4, seed=3),
        replace(PAPER, initial_clusters=12, fuzzifier=1.6, tolerance=0.0005),
        replace(PAPER, max_iterations=7),
    ],
)
def test_a_whole_fit_matches_the_reference(settings):
    sample = planted(4, seed=0).sample
    spots, points = locations_of(sample)
    found, circles = fitted(sample, spots.origin, settings)
    expected = reference.reference_fit(points, spots.weights, settings)
    assert_allclose(circles, expected.circles, atol=0.5)
    assert_allclose(found.reliability, expected.reliability, atol=1e-3)
    assert found.converged == expected.converged == (settings.max_iterations > 7)


def test_a_large_sample_ends_at_a_fixed_point_of_its_exact_locations():
    sample = planted(6, seed=0, events=(10_000, 10_000)).sample
    spots, points = locations_of(sample)
    assert len(spots.levels(1000)) == 3
    found, circles = fitted(sample, spots.origin, EfcmSettings(merge_threshold=0.35))
    members = reference.memberships(points, circles, 2)
    assert found.converged
    assert_allclose(circles, reference.prototypes(points, spots.weights, members, 2, 1), atol=0.5)
    assert_allclose(found.reliability, reference.reliability(spots.weights, members), atol=1e-5)


def test_summaries_keep_the_events_and_their_centre_of_mass():
    spots, points = locations_of(planted(3, seed=0, events=(20_000, 20_000)).sample)
    for level in spots.levels(1000):
        assert len(level) >= 1000
        assert level.weights.sum() == len(points)
        assert_allclose(
            np.array([level.x, level.y]) @ level.weights / len(points), points.mean(axis=0)
        )


def test_collapse_agrees_with_numpy_unique():
    points = np.random.default_rng(2).integers(0, 40, (5000, 2)) * 0.25 + [700_000, 5_700_000]
    spots = collapse(*points.T, np.ones(5000), SharedCores())
    found = sorted(
        zip(spots.x + spots.origin[0], spots.y + spots.origin[1], spots.weights, strict=True)
    )
    assert_allclose(found, np.column_stack(np.unique(points, axis=0, return_counts=True)), rtol=0)
