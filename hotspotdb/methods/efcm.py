"""Extended fuzzy c-means."""

from dataclasses import dataclass

import numpy as np

from hotspotdb.methods.efcm_kernels import BLOCK, Doubles, fill_memberships, is_still, refit, sweep
from hotspotdb.methods.efcm_locations import Locations
from hotspotdb.methods.efcm_settings import EfcmSettings


@dataclass(frozen=True)
class Fit:
    circles: Doubles
    reliability: Doubles
    iterations: int
    converged: bool


def seed_circles(spots: Locations, settings: EfcmSettings) -> Doubles:
    count = max(1, min(settings.initial_clusters, len(spots), int(spots.weights.sum()) // 5))
    circles = np.zeros((count, 3))
    nearest = np.full(len(spots), 1e30)
    for cluster, draw in enumerate(np.random.default_rng(settings.seed).random(count)):
        odds = np.cumsum(nearest * spots.weights)
        chosen = np.searchsorted(odds, draw * odds[-1])
        circles[cluster, :2] = spots.x[chosen], spots.y[chosen]
        nearest = np.minimum(nearest, (spots.x - spots.x[chosen]) ** 2 + (spots.y - spots.y[chosen]) ** 2)
    return circles


def fit(spots: Locations, settings: EfcmSettings) -> Fit:
    fuzzifier = float(settings.fuzzifier)
    coarse = spots.coarsened(len(spots) // 1000) if len(spots) > 4000 else spots
    blocks = coarse.blocks
    circles = seed_circles(coarse, settings)
    moments = np.zeros((len(circles), 6))
    sweep(blocks, circles, fuzzifier, 0, 0, moments, np.zeros((0, 0)))
    beta, last, converged, iterations = 1, 1.0, False, 0
    while iterations < settings.max_iterations and not converged:
        iterations += 1
        count = len(circles)
        before, circles = circles, refit(circles, moments, min(beta, count) / count)
        moments, overlaps = np.zeros((count, 6)), np.zeros((count, count))
        sweep(blocks, circles, fuzzifier, 0, 0, moments, overlaps)
        sizes = overlaps.diagonal() + 1e-30
        similar = np.tril(overlaps + 1e-30, -1) / np.minimum.outer(sizes, sizes)
        drop, keep = divmod(int(similar.argmax()), count)
        steady, last = abs(similar.max() - last) < settings.tolerance, similar.max()
        rule = settings.merge_threshold
        paper = 1 / max(count - 1, 1)
        if steady and last > {"paper": paper, "auto": max(paper, 0.32)}.get(rule, rule):
            moments[:] = 0
            sweep(blocks, circles, fuzzifier, keep, drop, moments, np.zeros((0, 0)))
            circles, moments = np.delete(circles, drop, 0), np.delete(moments, drop, 0)
        elif beta < count:
            beta += steady
        else:
            converged = is_still(blocks, before, circles, fuzzifier, settings.tolerance)
    members = np.empty((len(circles) + 1, BLOCK), np.float32)
    entropy = np.zeros(len(circles))
    for block in blocks:
        fill_memberships(block, circles, fuzzifier, members)
        share = members[:-1].astype(float).clip(1e-15, 1 - 1e-15)
        entropy -= (share * np.log2(share) + (1 - share) * np.log2(1 - share)) @ block[2]
    return Fit(circles, 1 - entropy / spots.weights.sum(), iterations, converged)
