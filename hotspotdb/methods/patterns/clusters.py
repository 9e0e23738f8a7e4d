"""Groups of similar patterns, with footprints and profiles (Wang et al. 2013, section 3.4)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hotspotdb.methods.arrays import Floats, Integers
from hotspotdb.methods.matrices import product
from hotspotdb.methods.patterns.classes import Classes
from hotspotdb.methods.patterns.settings import PatternSettings
from hotspotdb.methods.patterns.transactions import Bitsets, Transactions, Words

if TYPE_CHECKING:  # Reports call `pattern_distances`, and should not wait for the compiler to load.
    from hotspotdb.methods.patterns.mining import Patterns

# Keeps the distance between wholly unlike patterns finite.
LEAST_SIMILARITY = 1e-3


@dataclass(frozen=True)
class PatternClusters:
    """The clusters of the top patterns, which are the first `len(leaf_order)`.

    Attributes:
        cluster: Each pattern's cluster, or 0 below the top. Cluster 1 holds the strongest.
        leaf_order: The top patterns, in the order of the dendrogram.
        distributions: Shares of a top pattern's footprint, by pattern, variable and class.
        class_shares: Shares of the grid, by variable and class.
        footprints: For each cluster, the indexes of the cells that hold any of its patterns.
        profiles: The mean of a cluster's distributions, by cluster, variable and class.
    """

    cluster: Integers
    leaf_order: Integers
    distributions: Floats
    class_shares: Floats
    footprints: tuple[Integers, ...]
    profiles: Floats


def cluster_patterns(
    classes: Classes, patterns: "Patterns", settings: PatternSettings
) -> PatternClusters:
    """Cluster the top patterns by average linkage. Fewer patterns than clusters each stand alone.

    Args:
        classes: Class numbers, by cell and variable.
        patterns: The patterns found in them, strongest first.
        settings: Gives the number of top patterns and of clusters.
    """
    transactions = Transactions(classes)
    top = patterns.items[: settings.top_patterns]
    class_shares = transactions.bitsets.item_supports() / len(classes)
    footprints = transactions.bitsets.footprints(top)
    distributions = _distributions(transactions.bitsets, footprints)
    distances = pattern_distances(distributions, class_shares)
    numbers, leaf_order = _link(distances, settings.clusters)

    members = [numbers == number for number in np.unique(numbers)]
    profiles = np.array([distributions[rows].mean(axis=0) for rows in members])
    return PatternClusters(
        cluster=np.pad(numbers, (0, len(patterns) - len(top))),
        leaf_order=leaf_order,
        distributions=distributions,
        class_shares=class_shares,
        footprints=tuple(_joint_footprint(transactions, footprints[rows]) for rows in members),
        profiles=profiles.reshape(-1, *class_shares.shape),
    )


def pattern_distances(distributions: Floats, class_shares: Floats) -> Floats:
    """1 / similarity for each pair of patterns. Equations 4 to 7 are the variables' mean of pᵀSq.

    Args:
        distributions: Shares of each pattern's footprint, by pattern, variable and class.
        class_shares: Shares of the grid, by variable and class.

    >>> distributions = np.array([[[1, 0, 0]], [[0, 1, 0]]])
    >>> pattern_distances(distributions, np.array([[0.25, 0.25, 0.5]])).round(6).tolist()
    [[1.0, 2.0], [2.0, 1.0]]
    """
    weighted = np.einsum("pva,vab->pvb", distributions, _class_similarities(class_shares))
    flat = (len(distributions), class_shares.size)
    summed = product(weighted.reshape(flat), distributions.reshape(flat).T)
    # Half of the matrix plus its mirror image is symmetric to the last bit.
    summed /= 2 * len(class_shares)
    distances: Floats = summed + summed.T
    # In place, since fresh memory costs more than the arithmetic.
    np.maximum(distances, LEAST_SIMILARITY, out=distances)
    return np.reciprocal(distances, out=distances)


def _class_similarities(class_shares: Floats) -> Floats:
    """Lin's similarity, by variable and two classes. It is 0 from a class that never occurs."""
    variable_count, class_count = class_shares.shape
    numbers = np.arange(class_count)
    lower = np.minimum.outer(numbers, numbers)
    upper = np.maximum.outer(numbers, numbers)
    up_to = np.cumsum(class_shares, axis=1)
    between = np.minimum(up_to[:, upper] - up_to[:, lower] + class_shares[:, lower], 1)
    both = class_shares[:, lower] * class_shares[:, upper]

    similarities = np.tile(np.eye(class_count), (variable_count, 1, 1))
    defined = (both > 0) & (lower != upper)
    similarities[defined] = 2 * np.log(between[defined]) / np.log(both[defined])
    return similarities


def _distributions(bitsets: Bitsets, footprints: Words) -> Floats:
    variable_count, class_count, _ = bitsets.words.shape
    cells = np.empty((len(footprints), variable_count, class_count))
    for row, footprint in enumerate(footprints):
        cells[row] = bitsets.item_supports(within=footprint)
    shares: Floats = cells / cells.sum(axis=2, keepdims=True)
    return shares


def _joint_footprint(transactions: Transactions, footprints: Words) -> Integers:
    union = np.bitwise_or.reduce(footprints)
    is_held = np.zeros(len(transactions.table), np.bool_)
    is_held[transactions.bitsets.rows_in(union)] = True
    return np.flatnonzero(is_held[transactions.row_of_cell])


def _link(distances: Floats, clusters: int) -> tuple[Integers, Integers]:
    """Each pattern's cluster, numbered by first appearance, and the dendrogram's leaves."""
    if len(distances) < 2:
        return np.ones(len(distances), np.intp), np.arange(len(distances))
    from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
    from scipy.spatial.distance import squareform

    merges = linkage(squareform(distances, checks=False), method="average")
    # Cutting by the order of the merges, not their height, gives the number asked for on ties too.
    merge_order = np.arange(len(merges), dtype=float)
    labels = fcluster(merges, clusters, "maxclust_monocrit", monocrit=merge_order)
    _, first_member, label_of_pattern = np.unique(labels, return_index=True, return_inverse=True)
    number_of_label = np.argsort(np.argsort(first_member)) + 1
    return number_of_label[label_of_pattern], leaves_list(merges)
