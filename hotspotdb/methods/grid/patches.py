"""Divides a map's hot cells into patches: separate peaks, each small enough to walk."""

from dataclasses import dataclass

import numpy as np
import shapely

from hotspotdb.methods.arrays import Floats, Integers, Numbers

# Five minutes' walk from side to side. The half metre takes in cells at exactly 200 m.
PATCH_RADIUS_M = 200.5


@dataclass(frozen=True)
class Patch:
    """Hot cells around a peak, as positions among the hot cells.

    Attributes:
        peak: The cell that is higher than every other hot cell within the radius.
        cells: The hot cells within the radius that are nearer to it than to another peak.
    """

    peak: int
    cells: Integers


def find_patches(centres: Floats, height: Numbers, most: int) -> list[Patch]:
    """The patches of the highest peaks, the highest first.

    The slopes of a wide hot spot belong to no patch, since they lead to no place of their own.

    Args:
        centres: A row of x and y for each hot cell.
        height: What makes a cell a peak. Of equal cells, the earlier is higher.
        most: How many patches to give at most.
    """
    highest_first = np.argsort(-height, kind="stable")
    xy = centres[highest_first]
    points = shapely.points(xy)
    tree = shapely.STRtree(points)
    peaks = _peaks(tree, xy, most)

    owner, member = tree.query(points[peaks], predicate="dwithin", distance=PATCH_RADIUS_M)
    distance = np.linalg.norm(xy[peaks[owner]] - xy[member], axis=1)
    # A cell that is as near to two peaks, to the millimetre, goes to the higher.
    nearest_first = np.lexsort((owner, distance.round(3)))
    members, first = np.unique(member[nearest_first], return_index=True)
    owners = owner[nearest_first[first]]
    patches = []
    for number, peak in enumerate(highest_first[peaks].tolist()):
        patches.append(Patch(peak, np.sort(highest_first[members[owners == number]])))
    return patches


def _peaks(tree: shapely.STRtree, xy: Floats, most: int) -> Integers:
    """The first points that have no earlier one within the radius."""
    # Points in one such square are all within the radius, so only its first can be a peak.
    squares = np.floor(xy * np.sqrt(2) / PATCH_RADIUS_M)
    _, first_in_square = np.unique(squares @ [1, 1j], return_index=True)
    candidates = np.sort(first_in_square)

    peaks = np.empty(0, np.intp)
    for start in range(0, len(candidates), most):
        batch = candidates[start : start + most]
        tried, near = tree.query(
            tree.geometries[batch], predicate="dwithin", distance=PATCH_RADIUS_M
        )
        is_overtopped = np.bincount(tried[near < batch[tried]], minlength=len(batch)) > 0
        peaks = np.concatenate([peaks, batch[~is_overtopped]])
        if len(peaks) >= most:
            break
    return peaks[:most]
