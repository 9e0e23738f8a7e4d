"""Cells as transactions of `variable = class` items, and sets of transactions as bits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Flags, Integers
from hotspotdb.methods.patterns.classes import Classes

Words = NDArray[np.uint64]
Counts = NDArray[np.int64]

ABSENT = -1
WORD_BITS = 64
LARGEST_KEY = np.iinfo(np.int64).max
LARGEST_CLASS = np.iinfo(np.int8).max


@dataclass(frozen=True)
class Bitsets:
    """Which rows of a table hold each item.

    A row of weight 5 takes one bit among the words of weight 1 and one among those of weight 4,
    so that weighted support is still a population count.

    Attributes:
        words: The bits, by variable, class and word.
        weights: How many times each bit of a word counts.
        rows: The table row behind each bit, or ABSENT for padding.

    >>> bitsets = Bitsets.of_rows(np.array([[0], [1]], np.int8), np.array([5, 1]))
    >>> bitsets.weights.tolist(), bitsets.item_supports().tolist()
    ([1, 4], [[5, 1]])
    """

    words: Words
    weights: Counts
    rows: Integers

    @classmethod
    def of_rows(cls, table: Classes, row_weights: Integers, least_classes: int = 1) -> "Bitsets":
        """The bitsets of a table.

        Args:
            table: The classes, by row and variable.
            row_weights: How many cells each row stands for.
            least_classes: Make room for this many classes, even if the table has fewer.
        """
        present = np.flatnonzero(row_weights)
        heaviest = int(row_weights.max(initial=1))
        powers = 1 << np.arange(heaviest.bit_length())
        groups = [_whole_words(present[row_weights[present] & power > 0]) for power in powers]
        rows = np.concatenate(groups)
        weights = np.repeat(powers, [len(group) // WORD_BITS for group in groups])

        columns = np.ascontiguousarray(table.take(rows, axis=0).T)
        columns[:, rows == ABSENT] = ABSENT
        numbers = range(max(class_count(table), least_classes))
        packed = [np.packbits(columns == number, axis=1, bitorder="little") for number in numbers]
        words = np.stack(packed, axis=1).view(np.uint64)
        return cls(words, weights, rows)

    def item_supports(self, within: Words | None = None) -> Counts:
        """The weight of the rows that hold each item, by variable and class.

        Args:
            within: Count only the rows of this footprint.
        """
        words = self.words
        weights = self.weights
        if within is not None:
            used = np.flatnonzero(within)
            words = words.take(used, axis=2) & within[used]
            weights = weights[used]
        supports: Counts = np.bitwise_count(words) @ weights
        return supports

    def footprints(self, patterns: Classes) -> Words:
        """A row with the footprint of each pattern."""
        footprints = np.full((len(patterns), len(self.weights)), ~np.uint64(0))
        for variable, classes in enumerate(patterns.T):
            has_it = classes != ABSENT
            footprints[has_it] &= self.words[variable, classes[has_it]]
        return footprints

    def rows_in(self, footprint: Words) -> Integers:
        """The table rows of a footprint. A row may come more than once."""
        bits = np.unpackbits(footprint.view(np.uint8), bitorder="little")
        return self.rows[bits.view(np.bool_)]


def _whole_words(rows: Integers) -> Integers:
    padding = np.full(-len(rows) % WORD_BITS, ABSENT)
    return np.concatenate([rows, padding])


class Transactions:
    """The distinct rows of a table of classes, sorted. Real grids repeat most rows many times.

    Args:
        classes: Class numbers from 0 to 127, by cell and variable.

    >>> transactions = Transactions(np.array([[1, 2], [0, 5], [1, 2]], np.int8))
    >>> transactions.table.tolist(), transactions.row_of_cell.tolist()
    ([[0, 5], [1, 2]], [1, 0, 1])
    """

    def __init__(self, classes: Classes) -> None:
        if classes.min(initial=0) < 0 or classes.max(initial=0) > LARGEST_CLASS:
            raise HotspotError(f"The miner takes class numbers from 0 to {LARGEST_CLASS}.")
        keys, self.row_of_cell = np.unique(row_keys(classes), return_inverse=True)
        examples = np.empty(len(keys), np.intp)
        examples[self.row_of_cell] = np.arange(len(classes))
        self.table: Classes = classes.take(examples, axis=0).astype(np.int8, copy=False)

    def weights_of(self, cells: Flags | slice) -> Integers:
        """How many of those cells each transaction stands for."""
        return np.bincount(self.row_of_cell[cells], minlength=len(self.table))

    @cached_property
    def bitsets(self) -> Bitsets:
        """The transactions of every cell."""
        return Bitsets.of_rows(self.table, self.weights_of(slice(None)))


def class_count(table: Classes) -> int:
    """One more than the highest class number in a table of classes or patterns."""
    return int(table.max(initial=0)) + 1


def row_keys(table: Classes) -> Counts:
    """A number for each row of classes or patterns: equal for equal rows, and in their order."""
    base = class_count(table) + 1  # ABSENT is a digit too
    keys = np.zeros(len(table), np.int64)
    key_count = 1
    for column in table.T:
        if key_count * base > LARGEST_KEY:
            _, keys = np.unique(keys, return_inverse=True)
            key_count = len(table)
        keys *= base
        keys += column
        key_count *= base
    return keys
