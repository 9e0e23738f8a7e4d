"""The local fit, from the peaks until nothing moves or merges. docs/efcm.md gives the rules."""

import math

import numpy as np

from hotspotdb.methods.arrays import Floats
from hotspotdb.methods.compiled import kernel
from hotspotdb.methods.cores import SharedCores
from hotspotdb.methods.efcm.detail import Detail
from hotspotdb.methods.efcm.local.clusters import (
    CLUSTER,
    MOST_STEPS,
    Clusters,
    Field,
    Rules,
    add_pull,
    empty_field,
    entropy,
    hot_deviations,
    refit,
    set_size,
    smoothed_variance,
)
from hotspotdb.methods.efcm.local.merging import merge_neighbours
from hotspotdb.methods.efcm.local.peaks import add_up, find_peaks
from hotspotdb.methods.efcm.samples import Fit, Sample
from hotspotdb.methods.efcm.settings import EfcmSettings

# The largest deviation of a cluster, so that a hot spot is a place to walk.
WIDEST_M = 150.0
# A peak needs the weight of two events, and this share of the density of hot ground.
LEAST_PEAK_WEIGHT = 2.0
LEAST_PEAK_DENSITY = 0.5
# A circle is at least this many cores wide, about where a faint cluster is easiest to detect.
LEAST_CORES = 1.5
# A recorded point stands for the ground around it, up to a block. Where events are snapped to few
# points, each point would otherwise look like a hot spot.
LARGEST_CATCHMENT_M2 = 10_000.0
# Locations × iterations between two looks for an interrupt: a fraction of a second.
WORK_PER_CALL = 2_000_000


def fit_locally(sample: Sample, detail: Detail, settings: EfcmSettings, cores: SharedCores) -> Fit:
    """Find a circle for each peak of the events, as wide as the ground that the peak makes hot.

    Args:
        sample: The events, whose weights must not all be 0.
        detail: The smoothing and the density of hot ground, from the sample's series.
        settings: The fuzzifier, the tolerance and the limits on iterations and circles.
        cores: The fit stops once these are closed.
    """
    rules = rules_for(sample, detail, settings)
    field = empty_field(add_up(sample, rules.smoothing))
    clusters = start(field, rules)
    iterations = 0
    converged = False
    while iterations < settings.max_iterations and not converged:
        cores.stop_if_closed()
        stage = 2 + WORK_PER_CALL // len(field.total_pull)
        last = min(iterations + stage, settings.max_iterations)
        iterations, converged = iterate(field, clusters, rules, iterations, last)

    clusters = clusters[~clusters["is_merged"]]
    heaviest_first = np.argsort(-clusters["weight"], kind="stable")
    clusters = clusters[heaviest_first[: settings.initial_clusters]]
    hot_radius, bits = _measure(field, clusters, rules)
    catchment_m2 = min(detail.settled_m2 / len(field.total_pull), LARGEST_CATCHMENT_M2)
    return Fit(
        x=clusters["x"].copy(),
        y=clusters["y"].copy(),
        radius_m=np.maximum(hot_radius, LEAST_CORES * clusters["core"]),
        reliability=1 - bits / len(sample),
        is_dense=(hot_radius > 0) & (clusters["weight"] >= rules.hot_density * catchment_m2),
        iterations=iterations,
        converged=converged,
    )


def rules_for(sample: Sample, detail: Detail, settings: EfcmSettings) -> Rules:
    """The rules of one sample's fit, in which an event weighs 1 on average."""
    return Rules(
        smoothing=detail.smoothing_m,
        widest=max(WIDEST_M, detail.smoothing_m),
        hot_density=detail.hot_weight(sample) * len(sample),
        fuzzifier=float(settings.fuzzifier),
        tolerance=float(settings.tolerance),
    )


def start(field: Field, rules: Rules) -> Clusters:
    """Put a cluster without a core on each peak, from west to east, and add their pulls."""
    points = field.locations.points
    hot_weight = rules.hot_density * 2 * math.pi * rules.smoothing**2
    least_weight = max(LEAST_PEAK_WEIGHT, LEAST_PEAK_DENSITY * hot_weight)
    peaks = find_peaks(points, rules.smoothing, least_weight)
    peaks = peaks[np.argsort(points.x[peaks], kind="stable")]
    clusters = np.zeros(len(peaks), CLUSTER)
    clusters["x"] = points.x[peaks]
    clusters["y"] = points.y[peaks]
    clusters["is_moving"] = True
    _add_pulls(field, clusters, rules)
    return clusters


@kernel()
def _add_pulls(field: Field, clusters: Clusters, rules: Rules) -> None:
    for cluster in clusters:
        set_size(cluster, rules)
        add_pull(field, cluster, rules.fuzzifier, 1.0)


@kernel()
def iterate(
    field: Field, clusters: Clusters, rules: Rules, done: int, last: int
) -> tuple[int, bool]:
    """Go on from iteration `done` up to `last`. Gives the new `done`, and whether all is still.

    Only clusters that still move are fitted. When none does, all are tried once more, since their
    neighbours have moved meanwhile.
    """
    while done < last:
        done += 1
        is_check = _none_moves(clusters)
        if is_check:
            for cluster in clusters:
                cluster["is_moving"] = not cluster["is_merged"] and cluster["steps"] < MOST_STEPS
        # A new cluster needs two steps to take shape.
        if is_check or (done > 1 and done % 2 == 1):
            merge_neighbours(field, clusters, rules)
        for cluster in clusters:
            if cluster["is_moving"]:
                refit(field, cluster, rules)
        if is_check and _none_moves(clusters):
            return done, True
    return done, False


@kernel()
def _none_moves(clusters: Clusters) -> bool:
    moving = 0
    for cluster in clusters:
        moving += cluster["is_moving"]
    return moving == 0


@kernel()
def _measure(field: Field, clusters: Clusters, rules: Rules) -> tuple[Floats, Floats]:
    """The radius of each cluster's hot ground, and its entropy."""
    radius = np.empty(len(clusters))
    bits = np.empty(len(clusters))
    for index, cluster in enumerate(clusters):
        variance = smoothed_variance(cluster, rules.smoothing)
        deviations = hot_deviations(cluster["weight"], variance, rules.hot_density)
        radius[index] = deviations * math.sqrt(variance)
        bits[index] = entropy(field, cluster, rules.fuzzifier)
    return radius, bits
