"""The Getis-Ord Gi* statistic, with a guard against the hot spots that sparse counts invent."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincc, erfc

from hotspotdb.errors import HotspotError
from hotspotdb.methods.lattice import Flags, Floats, Integers, Lattice
from hotspotdb.methods.neighbourhoods import Neighbourhoods, distances_in_cells

HOT_CONFIDENCE = 95
LARGEST_P_VALUES = np.array([0.01, 0.05, 0.10])
CONFIDENCES = np.array([99, 95, 90, 0], dtype=np.int8)
# Areas, in cells, that agree this closely share one binomial test.
AREA_DECIMALS = 9


@dataclass(frozen=True)
class GiStar:
    """Per cell. `confidence` is 90, 95 or 99 for hot cells, their negatives for cold ones, and else 0."""

    z: Floats
    p_value: Floats
    corrected_p: Floats
    confidence: NDArray[np.int8]

    @property
    def is_hot(self) -> Flags:
        return self.confidence >= HOT_CONFIDENCE


def gistar(
    lattice: Lattice,
    values: NDArray[Any],
    *,
    is_count: bool,
    distance_m: float | None = None,
    paper: bool = False,
) -> GiStar:
    """Gi* (Ord and Getis 1995; equation 8 of Wang et al. 2013), the cell itself included.

    >>> row = Lattice(np.arange(9), np.zeros(9, int), np.ones(9), 100.0)
    >>> gistar(row, np.array([1, 1, 1, 30, 30, 30, 1, 1, 1]), is_count=True).z.round(2).tolist()[3:6]
    [1.41, 2.83, 1.41]
    """
    if values.min() == values.max():
        raise HotspotError(
            f"The target is {values[0]:g} in every cell, so no place stands out and Gi* is undefined. "
            "Choose a --target that varies."
        )
    return GiStarScorer(lattice, distance_m=distance_m, paper=paper).score(values, is_count=is_count)


class GiStarScorer:
    """Gi* for many maps on one lattice. A constant map, such as an empty frame, has z = 0 everywhere."""

    def __init__(self, lattice: Lattice, *, distance_m: float | None = None, paper: bool = False) -> None:
        self._lattice = lattice
        self._paper = paper
        weights = _weights(lattice, distance_m, paper)
        self._neighbourhoods = Neighbourhoods(lattice, weights)
        ones = np.ones(len(lattice))
        if paper:
            self._weight_sums = self._neighbourhoods.sum(ones)
            square_sums = Neighbourhoods(lattice, weights**2).sum(ones)
        else:
            self._weight_sums = square_sums = np.rint(self._neighbourhoods.sum(ones))
        self._spread = _spread_of_sums(self._weight_sums, square_sums)

    def score(self, values: NDArray[Any], *, is_count: bool) -> GiStar:
        """Test every cell. Counts must also pass the binomial test, except with the paper's settings."""
        is_guarded = is_count and not self._paper
        sums = self._neighbourhoods.sum(values)
        if is_guarded:
            sums = np.rint(sums)
        z = self._standardise(values, sums)
        p_value = erfc(np.abs(z) / np.sqrt(2))
        distinct_p, p_of_cell, cells_per_p = np.unique(p_value, return_inverse=True, return_counts=True)
        corrected_p = benjamini_hochberg(distinct_p, cells_per_p)[p_of_cell]
        if is_guarded and z.any():
            corrected_p = np.maximum(corrected_p, self._binomial_p(sums, int(values.sum()), z > 0))
        level = CONFIDENCES[np.searchsorted(LARGEST_P_VALUES, p_value if self._paper else corrected_p)]
        return GiStar(z, p_value, corrected_p, np.where(z < 0, -level, level))

    def _standardise(self, values: NDArray[Any], sums: Floats) -> Floats:
        if values.min() == values.max():
            return np.zeros(len(values))
        mean, deviation = float(values.mean(dtype=np.float64)), float(values.std(dtype=np.float64))
        return (sums - mean * self._weight_sums) / (deviation * self._spread)

    def _binomial_p(self, sums: Floats, total: int, is_high: Flags) -> Floats:
        """The corrected chance of so many events (or so few) if they fell evenly inside the boundary."""
        shares, share_of_cell = self._area_shares
        keys = sums.astype(np.int64) * len(shares) + share_of_cell
        tests, test_of_cell, cells_per_test = np.unique(keys, return_inverse=True, return_counts=True)
        events, share = tests // len(shares), shares[tests % len(shares)]
        so_many = np.where(events > 0, betainc(events, total - events + 1, share), 1.0)
        so_few = np.where(events < total, betaincc(events + 1, total - events, share), 1.0)
        high, low = (benjamini_hochberg(tail, cells_per_test)[test_of_cell] for tail in (so_many, so_few))
        return np.where(is_high, high, low)

    @cached_property
    def _area_shares(self) -> tuple[Floats, Integers]:
        """The neighbourhoods' distinct shares of the area inside the boundary, and which each cell has."""
        inside = self._lattice.inside_share
        areas = self._neighbourhoods.sum(inside).round(AREA_DECIMALS).clip(10.0**-AREA_DECIMALS)
        distinct, area_of_cell = np.unique(areas, return_inverse=True)
        return np.minimum(distinct / inside.sum(dtype=np.float64), 1.0), area_of_cell


def benjamini_hochberg(p_values: Floats, repeats: Integers) -> Floats:
    """P-values corrected for false discovery, where each stands for `repeats` equal tests.

    >>> benjamini_hochberg(np.array([0.5, 0.01]), np.array([8, 2])).tolist()
    [0.5, 0.05]
    """
    falling = np.argsort(p_values)[::-1]
    ranks = np.cumsum(repeats[falling][::-1])[::-1]
    corrected = np.empty(len(p_values))
    corrected[falling] = np.minimum.accumulate(p_values[falling] * (ranks[0] / ranks))
    return corrected


def _weights(lattice: Lattice, distance_m: float | None, paper: bool) -> Floats:
    if distance_m is None and not paper:
        return np.ones((3, 3))
    distances = distances_in_cells(lattice, lattice.cell_size if distance_m is None else distance_m)
    return 1 / np.maximum(distances, 1) if paper else np.isfinite(distances).astype(np.float64)


def _spread_of_sums(weight_sums: Floats, square_sums: Floats) -> Floats:
    """The standard deviation of each neighbourhood's sum, were values of variance 1 shuffled."""
    cells = len(weight_sums)
    variation = cells * square_sums - weight_sums**2
    if variation.min() <= 0:
        raise HotspotError(
            f"A neighbourhood covers the whole grid of {cells:,} cells, so Gi* has nothing to compare it "
            "with. Give a smaller --distance, or make a grid with a smaller --cell-size."
        )
    return np.sqrt(variation / (cells - 1))
