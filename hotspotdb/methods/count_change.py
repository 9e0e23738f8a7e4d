"""Whether events rose or fell between two frames, by more than chance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from hotspotdb.methods.gistar import benjamini_hochberg
from hotspotdb.methods.lattice import Floats, Integers

LARGEST_P_VALUE = 0.05


@dataclass(frozen=True)
class Changes:
    p_value: Floats
    verdict: NDArray[np.str_]


def judge_changes(before: Integers, after: Integers, days_before: int, days_after: int) -> Changes:
    """The exact conditional test of two Poisson rates, corrected for the number of areas.

    Given an area's events in both frames, those in the later one are binomial if the rate held.

    >>> judge_changes(np.array([50, 50, 50]), np.array([90, 55, 20]), 365, 365).verdict.tolist()
    ['rose', 'steady', 'fell']
    """
    share = days_after / (days_before + days_after)
    so_many = np.where(after > 0, betainc(np.maximum(after, 1), before + 1, share), 1.0)
    so_few = np.where(before > 0, betainc(np.maximum(before, 1), after + 1, 1 - share), 1.0)
    two_sided = np.minimum(2 * np.minimum(so_many, so_few), 1)
    p_value = benjamini_hochberg(two_sided, np.ones(len(before), int))
    direction = np.where(so_many < so_few, "rose", "fell")
    return Changes(p_value, np.where(p_value <= LARGEST_P_VALUE, direction, "steady"))
