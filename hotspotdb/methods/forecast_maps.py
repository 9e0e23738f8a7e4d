"""The simple maps that a forecast blends. Each is one guess at where a frame's events fall."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array

from hotspotdb.methods.forecast_history import History
from hotspotdb.methods.lattice import Floats, Lattice

# How many events a cell needs before its own record counts as much as its surroundings'.
CONVINCING_EVENTS = 3.0
CLASS_QUANTILES = (0.2, 0.4, 0.6, 0.8, 0.9, 0.97, 0.99)
FITTING_ROUNDS = 4


@dataclass(frozen=True)
class Guess:
    """A map on any scale, and its weight before tuning, relative to the other guesses."""

    name: str
    prior: float
    values: Floats


def guesses(lattice: Lattice, history: History, frame: int, terrain: Floats | None) -> Iterator[Guess]:
    """Guesses at `frame`, made from every other frame of the history. They come one at a time, to save memory."""
    others = np.flatnonzero(np.arange(history.frames) != frame)
    distance = history.timeline.frames_from(frame)[others]

    def weighted(counts: csr_array, weights: Floats) -> Floats:
        by_frame = np.bincount(others, weights, minlength=history.frames)
        return np.asarray(by_frame @ counts)

    def faded(counts: csr_array, half_life: float) -> Floats:
        return weighted(counts, 0.5 ** ((distance - distance.min()) / half_life))

    ever, lately, latest = (faded(history.target, half_life) for half_life in (np.inf, 4, 1))
    around = smooth(lattice, ever, 2.5)
    yield Guess("all history", 10, ever)
    yield Guess("half-life of 16 frames", 6, faded(history.target, 16))
    yield Guess("half-life of 4 frames", 12, lately)
    yield Guess("half-life of 1 frame", 10, latest)
    yield Guess("same season", 4, weighted(history.target, history.timeline.season_likeness(frame)[others]))
    yield Guess("repeat places", 8, lately * ever / (ever + CONVINCING_EVENTS))
    yield Guess("near the latest events", 2, smooth(lattice, latest, 1))
    yield Guess("smoothed over 1 cell", 4, smooth(lattice, ever, 1))
    yield Guess("smoothed over 2.5 cells", 4, around)
    yield Guess("smoothed over 8 cells", 2, smooth(lattice, ever, 8))
    yield Guess("anywhere", 2, lattice.inside_share)

    any_kind = ever
    if history.related is not None:
        related_ever, related_lately = faded(history.related, np.inf), faded(history.related, 2)
        any_kind = ever + related_ever
        share = _target_share(ever, any_kind, around, smooth(lattice, any_kind, 2.5))
        yield Guess("other categories", 5, related_ever)
        yield Guess("other categories lately", 8, related_lately)
        yield Guess("usual share of recent events", 30, share * (related_lately + faded(history.target, 2)))
    yield Guess("known places in busy areas", 10, np.sqrt(any_kind * around))
    if terrain is not None:
        yield Guess("variables", 5, terrain)


def smooth(lattice: Lattice, values: Floats, sigma_cells: float) -> Floats:
    blurred = gaussian_filter(lattice.to_raster(values), sigma_cells, mode="constant", truncate=3)
    return lattice.from_raster(blurred) * lattice.inside_share


def _target_share(target: Floats, total: Floats, target_around: Floats, total_around: Floats) -> Floats:
    """The target's share of each cell's events, drawn towards its share nearby where events are few."""
    nearby = target_around / np.maximum(total_around, np.finfo(float).tiny)
    return np.asarray((target + CONVINCING_EVENTS * nearby) / (total + CONVINCING_EVENTS))


def terrain_map(lattice: Lattice, counts: Floats, variables: Floats) -> Floats:
    """Counts as a Poisson regression on the variables' quantile classes expects them.

    Classes allow any shape of effect, in any unit. The fit is iterative proportional scaling, with each
    class's factor drawn towards 1.
    """
    classes = [
        np.searchsorted(np.unique(np.quantile(values, CLASS_QUANTILES)), values).astype(np.uint8)
        for values in variables.T
    ]
    factors = [np.ones(cell_class.max() + 1) for cell_class in classes]
    expected: Floats = lattice.inside_share * counts.sum() / lattice.inside_share.sum()
    for _ in range(FITTING_ROUNDS):
        for cell_class, factor in zip(classes, factors, strict=True):
            expected /= factor[cell_class]
            factor[:] = (np.bincount(cell_class, counts) + CONVINCING_EVENTS) / (
                np.bincount(cell_class, expected) + CONVINCING_EVENTS
            )
            expected *= factor[cell_class]
    return expected
