"""Geospatial discriminative patterns (GDPatterns): the conditions that set hot cells apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property

import numpy as np

from hotspotdb.methods.classes import Classes
from hotspotdb.methods.fisher import fisher_log_p
from hotspotdb.methods.itemsets import closed_itemsets, supports_in
from hotspotdb.methods.lattice import Flags, Floats, Integers
from hotspotdb.methods.pattern_settings import PatternSettings, RankBy
from hotspotdb.methods.transactions import Bitsets, Counts, Transactions


@dataclass(frozen=True)
class Patterns:
    """One row per pattern. `items[pattern, variable]` is a class, or -1 where the pattern says nothing.

    The figures describe the map as it stood in the round `mined_in`. Supports are shares of the hot
    cells and of the rest, and `growth_ratio` is their ratio: infinite if only hot cells hold the pattern.
    """

    items: Classes
    hot_cells: Counts
    normal_cells: Counts
    support_hot: Floats
    support_normal: Floats
    growth_ratio: Floats
    log_p_value: Floats
    mined_in: Counts

    def __len__(self) -> int:
        return len(self.items)

    @property
    def p_value(self) -> Floats:
        """Fisher's exact test, one-sided. It rounds to 0 below about 1e-308."""
        return np.exp(self.log_p_value)

    def take(self, rows: Integers) -> "Patterns":
        return Patterns(*(getattr(self, field.name).take(rows, axis=0) for field in fields(self)))

    @classmethod
    def join(cls, parts: Sequence["Patterns"]) -> "Patterns":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def ranking(self, rank_by: RankBy) -> Integers:
        """The rows from strongest to weakest; ties go to growth, then to support."""
        keys = [-self.support_hot, -self.growth_ratio]
        return np.lexsort(keys if rank_by == "growth" else [*keys, self.log_p_value])


class PatternMiner:
    """Mines one table of classes, for any choice of hot cells (Wang et al. 2013, definitions 4 to 7).

    >>> classes = np.array([[5, 1], [5, 2], [1, 1], [1, 2], [1, 2]], np.int8)
    >>> found = PatternMiner(classes, PatternSettings(support=0.5)).mine(classes[:, 0] == 5)
    >>> found.items.tolist(), found.growth_ratio.tolist(), found.p_value.round(3).tolist()
    ([[5, -1]], [inf], [0.1])
    """

    def __init__(self, classes: Classes, settings: PatternSettings) -> None:
        self._transactions = Transactions(classes)
        self._settings = settings
        self._cell_count = len(classes)

    def mine(self, is_hot: Flags, round_number: int = 1) -> Patterns:
        """The GDPatterns, strongest first. Some cells must be hot, and some not."""
        all_hot = int(np.count_nonzero(is_hot))
        all_normal = self._cell_count - all_hot
        items, hot_cells, cells = self._frequent(self._transactions.bitsets_of(is_hot), all_hot)
        # Products of whole numbers, so that a ratio of exactly --growth is never above it by rounding.
        with np.errstate(divide="ignore"):
            growth = hot_cells * all_normal / ((cells - hot_cells) * all_hot)
        kept = growth > self._settings.growth
        hot_cells, normal_cells = hot_cells[kept], (cells - hot_cells)[kept]
        patterns = Patterns(
            items=items[kept],
            hot_cells=hot_cells,
            normal_cells=normal_cells,
            support_hot=hot_cells / all_hot,
            support_normal=normal_cells / all_normal,
            growth_ratio=growth[kept],
            log_p_value=fisher_log_p(hot_cells, normal_cells, all_hot, all_normal),
            mined_in=np.full(len(hot_cells), round_number),
        )
        return patterns.take(patterns.ranking(self._settings.rank_by))

    def _frequent(self, hot: Bitsets, all_hot: int) -> tuple[Classes, Counts, Counts]:
        """The closed frequent patterns, with how many hot cells and how many cells in all hold each."""
        if self._settings.support_over == "all":
            items, cells = self._frequent_in_grid
            return items, supports_in(hot, items), cells
        items, hot_cells = self._closed(hot, all_hot)
        return items, hot_cells, supports_in(self._transactions.bitsets, items)

    @cached_property
    def _frequent_in_grid(self) -> tuple[Classes, Counts]:
        return self._closed(self._transactions.bitsets, self._cell_count)

    def _closed(self, bitsets: Bitsets, cell_count: int) -> tuple[Classes, Counts]:
        # As a decimal, because 0.29 * 100 is below 29 in floating point.
        minimum = math.floor(Fraction(str(self._settings.support)) * cell_count) + 1
        return closed_itemsets(bitsets, minimum, self._settings.max_patterns)
