"""Which two clusters EFCM merges next: by a threshold on their similarity, or by the ground between them."""

import math
from typing import NamedTuple

import numpy as np

from hotspotdb.methods.compiled import kernel
from hotspotdb.methods.efcm_kernels import BLOCK, RADIUS, WEIGHT, ZERO, Doubles, Singles, X, Y
from hotspotdb.methods.efcm_settings import EfcmSettings

BY_GROUND, BY_CLUSTER_COUNT, BY_THRESHOLD = range(3)

# Distances between centres, in sums of the two radii. Evenly spread events give neighbours about 1.5.
TOUCHING = 1.2
# Further apart than this, one circle could not stand for both: they may be two ends of a street.
WITHIN_REACH = 3.0
# Ground joins two circles when it is this many times as dense as the study area, with no dip.
BRIDGE_DENSITY = 10.0
# A dip is a shortfall of at least this many standard errors, and this share, from the sparser end.
DIP_ERRORS, DIP_SHARE = 2.0, 0.25


class Rules(NamedTuple):
    """The settings, in the form that kernels can read."""

    fuzzifier: float
    tolerance: float
    merge_by: int
    threshold: float
    min_radius: float
    mean_density: float


def rules_for(settings: EfcmSettings, events_per_m2: float) -> Rules:
    if isinstance(settings.merge_threshold, str):
        merge_by, threshold = {"auto": BY_GROUND, "paper": BY_CLUSTER_COUNT}[settings.merge_threshold], 0.0
    else:
        merge_by, threshold = BY_THRESHOLD, float(settings.merge_threshold)
    fuzzifier, min_radius = float(settings.fuzzifier), float(settings.min_radius_m)
    return Rules(fuzzifier, settings.tolerance, merge_by, threshold, min_radius, float(events_per_m2))


@kernel()
def to_similarities(overlaps: Doubles) -> float:
    """Turn the overlaps below the diagonal into similarities, in place, and return the largest."""
    largest = 0.0
    for second in range(len(overlaps)):
        for first in range(second):
            smaller_size = max(min(overlaps[first, first], overlaps[second, second]), 1e-30)
            overlaps[second, first] = min(overlaps[second, first] / smaller_size, 1.0)
            largest = max(largest, overlaps[second, first])
    return largest


@kernel()
def pair_to_merge(blocks: Singles, circles: Doubles, similarities: Doubles, rules: Rules) -> tuple[int, int]:
    """The most similar of the pairs that the rule allows, or one cluster twice when it allows none."""
    to_beat = 1 / (len(circles) - 1) if rules.merge_by == BY_CLUSTER_COUNT else rules.threshold
    keep = drop = 0
    for second in range(len(circles)):
        for first in range(second):
            if similarities[second, first] > to_beat and (
                rules.merge_by != BY_GROUND or _are_one_hot_spot(blocks, circles, first, second, rules)
            ):
                to_beat, keep, drop = similarities[second, first], first, second
    return keep, drop


@kernel(inline="always")
def _are_one_hot_spot(blocks: Singles, circles: Doubles, first: int, second: int, rules: Rules) -> bool:
    """Whether two circles all but touch, or are neighbours joined by dense ground without a dip."""
    one, other = circles[first], circles[second]
    distance = math.sqrt((one[X] - other[X]) ** 2 + (one[Y] - other[Y]) ** 2)
    radii = max(one[RADIUS], rules.min_radius) + max(other[RADIUS], rules.min_radius)
    if distance < TOUCHING * radii:
        return True
    if distance > WITHIN_REACH * radii or _has_centre_between(circles, one, other):
        return False
    at_one, between, at_other = _strip_counts(blocks, one, other)
    end = min(at_one, at_other)
    has_dip = end - between > max(DIP_ERRORS * math.sqrt(end + between), DIP_SHARE * end)
    return not has_dip and between > BRIDGE_DENSITY * rules.mean_density * distance**2 / 2


@kernel()
def _has_centre_between(circles: Doubles, one: Doubles, other: Doubles) -> bool:
    """Whether a third centre lies in the disc that has these two at the ends of its diameter."""
    for third in range(len(circles)):
        x, y = circles[third, X], circles[third, Y]
        if (x - one[X]) * (x - other[X]) + (y - one[Y]) * (y - other[Y]) < 0:
            return True
    return False


@kernel(fastmath=True)
def _strip_counts(blocks: Singles, one: Doubles, other: Doubles) -> tuple[float, float, float]:
    """The events in three abutting strips: on one centre, halfway, and on the other centre.

    With the centres `d` apart, a strip measures `d / 2` along the line between them and `d` across it.
    """
    x, y = np.float32(one[X]), np.float32(one[Y])
    span_x, span_y = other[X] - one[X], other[Y] - one[Y]
    scale = 4 / (span_x * span_x + span_y * span_y)
    axis_x, axis_y = np.float32(span_x * scale), np.float32(span_y * scale)
    at_one = between = at_other = 0.0
    for index in range(len(blocks)):
        for spot in range(BLOCK):
            east, north = blocks[index, X, spot] - x, blocks[index, Y, spot] - y
            # Both are in quarters of the distance between the centres.
            along, across = east * axis_x + north * axis_y, east * axis_y - north * axis_x
            weight = float(blocks[index, WEIGHT, spot] if abs(across) < 2 else ZERO)
            at_one += weight * (abs(along) < 1)
            between += weight * (abs(along - 2) <= 1)
            at_other += weight * (abs(along - 4) < 1)
    return at_one, between, at_other
