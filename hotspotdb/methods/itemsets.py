"""Closed frequent itemsets, and the rows that hold them.

An itemset is a row with a class for each of its variables and ABSENT for the others.
"""

import numpy as np

from hotspotdb.errors import HotspotError
from hotspotdb.methods import itemsets_kernels as kernels
from hotspotdb.methods.classes import Classes
from hotspotdb.methods.transactions import ABSENT, Bitsets, Counts, Words

ALL_BITS = ~np.uint64(0)


def closed_itemsets(bitsets: Bitsets, minimum: int, max_patterns: int) -> tuple[Classes, Counts]:
    """Every non-empty closed itemset with a support of at least `minimum` (1 or more), and that support.

    The search is that of LCM (Uno, Kiyomi and Arimura 2004), on bitsets.

    >>> from hotspotdb.methods.transactions import Transactions
    >>> rows = Transactions(np.array([[2, 0, 0], [2, 0, 2], [2, 0, 1], [1, 0, 1]], np.int8))
    >>> [found.tolist() for found in closed_itemsets(rows.bitsets, minimum=3, max_patterns=10)]
    [[[-1, 0, -1], [2, 0, -1]], [4, 3]]
    """
    item_supports = bitsets.item_supports()
    total = item_supports[0].sum()
    is_universal = (item_supports == total) & (total >= minimum)
    root = np.where(is_universal.any(axis=1), is_universal.argmax(axis=1), ABSENT).astype(np.int8)
    # Untouched pages of these cost no memory.
    items, supports = np.empty((max_patterns + 1, len(root)), np.int8), np.empty(max_patterns + 1, np.int64)
    items[0], supports[0] = root, total
    found = int(is_universal.any())
    stack = _stack(root, np.where(is_universal, 0, item_supports), minimum, len(bitsets.weights))
    found += kernels.search_closed(
        bitsets.words, bitsets.weights, minimum, stack, items[found:], supports[found:]
    )
    if found > max_patterns:
        raise HotspotError(
            f"The search passed {max_patterns:,} closed patterns among {len(root)} variables. "
            "Raise --support, name fewer variables with --related, or raise --max-patterns."
        )
    return items[:found], supports[:found]


def _stack(
    root: Classes, item_supports: Counts, minimum: int, word_count: int
) -> tuple[Words, Classes, Counts, Counts, Counts]:
    """The search's memory, with the frequent items at depth 0: rarest first, which keeps branches small."""
    is_frequent = item_supports >= minimum
    frequent = np.column_stack([*np.nonzero(is_frequent), item_supports[is_frequent]])
    frequent = frequent[np.argsort(frequent[:, 2], kind="stable")]
    depths = len(root) + 1
    return (
        np.full((depths, word_count), ALL_BITS),
        np.tile(root, (depths, 1)),
        np.tile(frequent, (depths, 1, 1)),
        np.full(depths, len(frequent)),
        np.zeros(depths, np.int64),
    )


def supports_in(bitsets: Bitsets, itemsets: Classes) -> Counts:
    """The weight of the rows that hold each non-empty itemset.

    >>> from hotspotdb.methods.transactions import Transactions
    >>> rows = Transactions(np.array([[2, 0], [2, 0], [2, 1]], np.int8))
    >>> supports_in(rows.bitsets, np.array([[2, -1], [-1, 0]], np.int8)).tolist()
    [3, 2]
    """
    supports = np.zeros(len(itemsets), np.int64)
    scratch = np.empty(kernels.WORDS_PER_BLOCK, np.uint64)
    kernels.add_supports(bitsets.words, bitsets.weights, itemsets, scratch, supports)
    return supports


def first_holders(table: Classes, itemsets: Classes) -> Counts:
    """For each row of the table, the index of the first itemset that it holds, or ABSENT.

    >>> first_holders(np.array([[2, 0], [2, 1], [3, 1]], np.int8), np.array([[-1, 0], [2, -1]], np.int8))
    array([ 0,  1, -1])
    """
    bitsets = Bitsets.of_rows(table, np.ones(len(table), np.int64))
    waiting = np.full(len(bitsets.weights), ALL_BITS)
    first = np.full(len(bitsets.rows), ABSENT)
    kernels.mark_first_holders(bitsets.words, itemsets, waiting, np.empty_like(waiting), first)
    return first[: len(table)]
