"""Extended fuzzy c-means: clusters whose prototypes are circles, and whose number is found by merging.

After Kaymak and Setnes (2002), "Fuzzy clustering with volume prototypes and adaptive cluster merging".
docs/efcm.md gives the update rules.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from hotspotdb.feedback import Advance
from hotspotdb.methods.compiled import SharedCores, kernel
from hotspotdb.methods.efcm_kernels import WEIGHT, Doubles, Singles, is_still, memberships, refit, sweep
from hotspotdb.methods.efcm_locations import Locations
from hotspotdb.methods.efcm_merging import Rules, pair_to_merge, rules_for, to_similarities
from hotspotdb.methods.efcm_settings import EfcmSettings

EVENTS_PER_INITIAL_CLUSTER = 5
# A summary splits until no square holds more than 1 / (this × the initial clusters) of the locations.
SQUARES_PER_CLUSTER = 25
# Pieces have fixed sizes, so that sums do not depend on the number of threads.
SWEEP_BLOCKS, ENTROPY_BLOCKS = 512, 32
# Blocks × clusters² to go through between two looks for an interrupt: a small fraction of a second.
WORK_PER_CALL = 10_000_000
NO_MERGE = (0, 0)


@dataclass(frozen=True)
class Fit:
    """`circles` has rows of x, y and radius, in the coordinates of the `Locations`."""

    circles: Doubles
    reliability: Doubles
    iterations: int
    converged: bool


class State(NamedTuple):
    """Where the search stands. `moments` sum up the memberships that `circles` give."""

    circles: Doubles
    moments: Doubles
    beta: int = 1
    similarity: float = 1.0
    iterations: int = 0
    converged: bool = False


def fit(
    spots: Locations, area_m2: float, settings: EfcmSettings, cores: SharedCores, advance: Advance
) -> Fit:
    """Find the circles. Many locations are merged on a coarse summary, then refined up to the exact ones.

    `advance` is called with shares of the work that add up to 1.
    """
    rules = rules_for(settings, spots.weights.sum() / area_m2)
    coarsest, *finer = spots.levels(SQUARES_PER_CLUSTER * max(settings.initial_clusters, 40))
    state = start(coarsest.blocks, seed_circles(coarsest, settings), rules)
    per_call = 1 + WORK_PER_CALL // (len(coarsest.blocks) * max(len(state.circles), 20) ** 2)
    while not state.converged and state.iterations < settings.max_iterations:
        cores.stop_if_closed()
        state = search(
            coarsest.blocks, state, rules, min(state.iterations + per_call, settings.max_iterations)
        )
    advance(1 / (1 + len(finer)))
    for level in finer:
        state = _refine(level.blocks, coarsest.blocks, state, settings, cores)
        advance(1 / (1 + len(finer)))
    entropy = cores.map(partial(_entropy, state.circles, rules), _pieces(spots.blocks, ENTROPY_BLOCKS))
    reliability = (1 - np.sum(entropy, axis=0) / spots.weights.sum()).clip(0, 1)
    return Fit(state.circles, reliability, state.iterations, state.converged)


def seed_circles(spots: Locations, settings: EfcmSettings) -> Doubles:
    """Circles of radius 0, by weighted k-means++."""
    supported = max(1, int(spots.weights.sum()) // EVENTS_PER_INITIAL_CLUSTER)
    draws = np.random.default_rng(settings.seed).random(min(settings.initial_clusters, len(spots), supported))
    circles = np.zeros((len(draws), 3))
    nearest = np.full(len(spots), 1e30)
    for circle, draw in zip(circles, draws, strict=True):
        odds = (nearest * spots.weights).cumsum()
        chosen = odds.searchsorted(draw * odds[-1])
        circle[:2] = x, y = spots.x[chosen], spots.y[chosen]
        nearest = np.minimum(nearest, (spots.x - x) ** 2 + (spots.y - y) ** 2)
    return circles


def start(blocks: Singles, seeds: Doubles, rules: Rules) -> State:
    """The plain fuzzy c-means memberships of the seeds."""
    return State(seeds, sweep(blocks, seeds, rules.fuzzifier, False, NO_MERGE)[0])


@kernel()
def search(blocks: Singles, state: State, rules: Rules, last_iteration: int) -> State:
    """Iterate. Whenever the largest similarity is steady, merge a pair or else let the radii grow."""
    circles, moments, beta, similarity, iterations, converged = state
    while iterations < last_iteration and not converged:
        iterations += 1
        count, before, similarity_before = len(circles), circles, similarity
        circles = refit(before, moments, min(beta, count) / count)
        moments, similarities = sweep(blocks, circles, rules.fuzzifier, count > 1, NO_MERGE)
        similarity = to_similarities(similarities)
        if abs(similarity - similarity_before) >= rules.tolerance:
            continue
        keep, drop = pair_to_merge(blocks, circles, similarities, rules)
        if keep != drop:
            moments = sweep(blocks, circles, rules.fuzzifier, count > 1, (keep, drop))[0]
            circles, moments = _without_row(circles, drop), _without_row(moments, drop)
        elif beta < count:
            beta += 1
        else:
            converged = is_still(blocks, before, circles, rules.fuzzifier, rules.tolerance)
    return State(circles, moments, beta, similarity, iterations, converged)


@kernel()
def _without_row(table: Doubles, dropped: int) -> Doubles:
    """`np.delete`, which takes numba seconds to compile."""
    shorter = np.empty((len(table) - 1, table.shape[1]))
    for row in range(len(shorter)):
        for column in range(table.shape[1]):
            shorter[row, column] = table[row + (row >= dropped), column]
    return shorter


def _refine(
    blocks: Singles, probes: Singles, state: State, settings: EfcmSettings, cores: SharedCores
) -> State:
    """Iterate on finer locations, without merging, until the memberships at the `probes` are still.

    Among millions of locations one is always crossing into some circle, so all of them may never be still.
    """
    fuzzifier, pieces = float(settings.fuzzifier), _pieces(blocks, SWEEP_BLOCKS)
    circles, iterations, still = state.circles, state.iterations, False
    while iterations < settings.max_iterations and not still:
        iterations += 1
        sums = cores.map(partial(_moments, circles, fuzzifier), pieces)
        before, circles = circles, refit(circles, np.sum(sums, axis=0), 1.0)
        still = is_still(probes, before, circles, fuzzifier, settings.tolerance)
    return state._replace(circles=circles, iterations=iterations, converged=still)


def _moments(circles: Doubles, fuzzifier: float, blocks: Singles) -> Doubles:
    return sweep(blocks, circles, fuzzifier, False, NO_MERGE)[0]


def _entropy(circles: Doubles, rules: Rules, blocks: Singles) -> Doubles:
    """`Σ w h(u)` for each cluster, `h` being the binary entropy. NumPy's logarithm is SIMD; numba's is not."""
    members = memberships(blocks, circles, rules.fuzzifier)
    bits = np.zeros_like(members)
    for share in members, 1 - members:
        bits -= share * np.log2(np.maximum(share, 1e-30))
    return np.asarray(np.einsum("bcs,bs->bc", bits, blocks[:, WEIGHT]).sum(axis=0, dtype=np.float64))


def _pieces(blocks: Singles, size: int) -> list[Singles]:
    return [blocks[first : first + size] for first in range(0, len(blocks), size)]
