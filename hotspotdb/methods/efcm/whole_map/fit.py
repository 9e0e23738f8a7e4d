"""Extended fuzzy c-means: clusters whose prototypes are circles, and that merge when alike.

After Kaymak and Setnes (2002), "Fuzzy clustering with volume prototypes and adaptive cluster
merging". docs/efcm.md gives the update rules.
"""

from functools import partial

import numpy as np

from hotspotdb.feedback import Advance
from hotspotdb.methods.cores import SharedCores, pieces
from hotspotdb.methods.efcm.samples import Fit, Sample
from hotspotdb.methods.efcm.settings import EfcmSettings
from hotspotdb.methods.efcm.whole_map.kernels import (
    RADIUS,
    WEIGHT,
    Doubles,
    Singles,
    X,
    Y,
    is_still,
    memberships,
    refit,
    sweep,
)
from hotspotdb.methods.efcm.whole_map.locations import Locations, collapse
from hotspotdb.methods.efcm.whole_map.merging import (
    Rules,
    pair_to_merge,
    rules_for,
    to_similarities,
)
from hotspotdb.methods.efcm.whole_map.search import NO_MERGE, State, search, seed_circles, start

# The coarsest summary of a large sample has at least so many squares, in all and for each cluster.
LEAST_SQUARES = 1000
SQUARES_PER_CLUSTER = 25
# Pieces have fixed sizes, so that sums do not depend on the number of threads.
SWEEP_BLOCKS = 512
ENTROPY_BLOCKS = 32
# Blocks × clusters between two looks for an interrupt: a small fraction of a second.
WORK_PER_CALL = 50_000


def fit_whole_map(
    sample: Sample, settings: EfcmSettings, cores: SharedCores, advance: Advance
) -> Fit:
    """Share out all the events among circles. A large sample is first searched on a summary.

    Args:
        sample: The events, whose weights must not all be 0.
        settings: Their merge threshold is `paper` or a number.
        cores: Threads for a large sample. The fit stops once they are closed.
        advance: Called with amounts of progress that add up to the number of events.
    """
    rules = rules_for(settings)
    spots = collapse(sample.x, sample.y, sample.weights / sample.weights.mean(), cores)
    levels = spots.levels(max(LEAST_SQUARES, SQUARES_PER_CLUSTER * settings.random_starts))
    summary = levels[0]
    state = _search_in_stages(summary, rules, settings, cores)
    advance(len(sample) / len(levels))
    for level in levels[1:]:
        state = _refine(level.blocks, summary.blocks, state, rules, settings.max_iterations, cores)
        advance(len(sample) / len(levels))

    entropy_of = partial(_entropy, state.circles, rules)
    entropy = np.sum(cores.map(entropy_of, pieces(spots.blocks, ENTROPY_BLOCKS)), axis=0)
    return Fit(
        x=state.circles[:, X] + spots.origin[0],
        y=state.circles[:, Y] + spots.origin[1],
        radius_m=state.circles[:, RADIUS].copy(),
        reliability=np.clip(1 - entropy / spots.weights.sum(), 0, 1),
        is_dense=np.ones(len(state.circles), np.bool_),
        iterations=state.iterations,
        converged=state.converged,
    )


def _search_in_stages(
    spots: Locations, rules: Rules, settings: EfcmSettings, cores: SharedCores
) -> State:
    """Compiled code cannot be interrupted, so it is given a few iterations at a time."""
    state = start(spots.blocks, seed_circles(spots, settings), rules)
    while not state.converged and state.iterations < settings.max_iterations:
        cores.stop_if_closed()
        stage = 1 + WORK_PER_CALL // (len(spots.blocks) * len(state.circles))
        last_iteration = min(state.iterations + stage, settings.max_iterations)
        state = search(spots.blocks, state, rules, last_iteration)
    return state


def _refine(
    blocks: Singles,
    summary: Singles,
    state: State,
    rules: Rules,
    max_iterations: int,
    cores: SharedCores,
) -> State:
    """Iterate on finer locations until, judged on the `summary`, nothing moves or merges.

    Among millions of locations one is always crossing into some circle, so they might never all
    be still.
    """
    circles = state.circles
    iterations = state.iterations
    merging = NO_MERGE
    converged = False
    while iterations < max_iterations and not converged:
        iterations += 1
        moments_of = partial(_moments, circles, rules, merging)
        moments = np.sum(cores.map(moments_of, pieces(blocks, SWEEP_BLOCKS)), axis=0)
        before = circles
        circles = refit(before, moments, 1.0)
        if merging != NO_MERGE:
            circles = np.delete(circles, merging[1], axis=0)
            merging = NO_MERGE
        elif is_still(summary, before, circles, rules.fuzzifier, rules.tolerance):
            merging = _late_merge(summary, circles, rules)
            converged = merging == NO_MERGE
    return state._replace(circles=circles, iterations=iterations, converged=converged)


def _moments(circles: Doubles, rules: Rules, merging: tuple[int, int], blocks: Singles) -> Doubles:
    moments, _ = sweep(blocks, circles, rules.fuzzifier, False, merging)
    return moments


def _late_merge(summary: Singles, circles: Doubles, rules: Rules) -> tuple[int, int]:
    """On finer locations a circle may drift into another's hot spot."""
    _, similarities = sweep(summary, circles, rules.fuzzifier, True, NO_MERGE)
    to_similarities(similarities)
    return pair_to_merge(similarities, rules)


def _entropy(circles: Doubles, rules: Rules, blocks: Singles) -> Doubles:
    """`Σ w h(u)` for each cluster. NumPy's logarithm is SIMD, and numba's is not."""
    members = memberships(blocks, circles, rules.fuzzifier)
    bits = np.zeros_like(members)
    for share in members, 1 - members:
        bits -= share * np.log2(np.maximum(share, 1e-30))
    by_block = np.einsum("bcs,bs->bc", bits, blocks[:, WEIGHT])
    return np.asarray(by_block.sum(axis=0, dtype=np.float64))
