"""Each cell's expected events in the next frame.

The forecast is a total times a blend of simple maps. The blend's weights are those that best explain the
latest frames, each from the other frames of the history, by Poisson likelihood.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from hotspotdb.errors import HotspotError
from hotspotdb.methods.forecast_history import History, Timeline
from hotspotdb.methods.forecast_maps import guesses, terrain_map
from hotspotdb.methods.forecast_total import expected_total
from hotspotdb.methods.lattice import Floats, Integers, Lattice

# Tuning goes back from the latest frame until it has enough events, within these numbers of frames.
ENOUGH_EVENTS = 20_000
FEWEST_FRAMES, MOST_FRAMES = 4, 16
MOST_CELLS_PER_FRAME = 25_000
PRIOR_EVENTS = 10.0
BLENDING_ROUNDS = 60


@dataclass(frozen=True)
class Forecast:
    """Expected events per cell, and what was tuned, as plain values fit for JSON."""

    expected: Floats
    tuned: dict[str, Any]


def forecast(
    lattice: Lattice,
    counts: csr_array | Integers,
    timeline: Timeline,
    related: csr_array | Integers | None = None,
    variables: Floats | None = None,
) -> Forecast:
    """Forecast the last frame of `timeline` from the `counts[frame, cell]` of all its earlier frames.

    `related` holds the other categories' events, added together, in the same shape. Both may be sparse.
    `variables[cell, variable]` describes the places, and should not be made from the target's own events.

    >>> lattice = Lattice(np.arange(40), np.zeros(40, int), np.ones(40), 100.0)
    >>> counts = np.zeros((6, 40), int)
    >>> counts[:4, 5] = counts[4:, 30] = 10
    >>> found = forecast(lattice, counts, Timeline(np.arange(7) * 7, np.full(7, 7)))
    >>> int(found.expected.argmax()), round(float(found.expected.sum()), 6)
    (30, 10.0)
    """
    history = History(_sparse(counts), None if related is None else _sparse(related), timeline)
    totals = history.target.sum(axis=1)
    if not totals.any():
        raise HotspotError(
            "There is nothing to forecast from: no complete frame holds an event inside the grid. "
            "Choose a shorter --frame, a wider --from and --to, or another --category."
        )
    terrain = None
    if variables is not None and variables.size:
        terrain = terrain_map(lattice, history.target.sum(axis=0), variables)
    frames = _tuning_frames(totals)
    weights = _tune(lattice, history, frames, terrain)
    blend = np.zeros(len(lattice))
    for guess in guesses(lattice, history, history.frames, terrain):
        blend += weights.setdefault(guess.name, guess.prior) * _as_shares(guess.values)
    total = expected_total(totals, timeline)
    weight_sum = sum(weights.values())
    tuned = {
        "expected_events": round(total, 2),
        "history_frames": history.frames,
        "tuning_frames": len(frames),
        "weights": {name: round(weight / weight_sum, 4) for name, weight in weights.items()},
    }
    return Forecast(blend * (total / blend.sum()), tuned)


def _sparse(counts: csr_array | Integers) -> csr_array:
    return csr_array(counts, dtype=float)


def _as_shares(values: Floats) -> Floats:
    return np.asarray(values / (values.sum() or 1.0))


def _tuning_frames(totals: Floats) -> Integers:
    """The latest frames with events. A lone frame has no other to be explained from."""
    latest_first = np.flatnonzero(totals)[::-1]
    if len(latest_first) == 1:
        return latest_first[:0]
    needed = int(np.searchsorted(totals[latest_first].cumsum(), ENOUGH_EVENTS)) + 1
    return latest_first[: min(max(needed, FEWEST_FRAMES), MOST_FRAMES)]


def _tune(
    lattice: Lattice, history: History, frames: Iterable[int], terrain: Floats | None
) -> dict[str, float]:
    """The maps sum to 1, so the likelihood needs their values only in the cells that had events."""
    priors: dict[str, float] = {}
    chances, events = [], []
    for frame in frames:
        actual = history.target[[frame]].toarray()[0]
        cells = np.flatnonzero(actual)
        cells = cells[:: len(cells) // MOST_CELLS_PER_FRAME + 1]
        rows = []
        for guess in guesses(lattice, history, frame, terrain):
            priors[guess.name] = guess.prior
            rows.append(_as_shares(guess.values)[cells])
        chances.append(np.array(rows))
        events.append(actual[cells])
    if not events:
        return {}
    weights = _blend_weights(np.hstack(chances), np.concatenate(events), np.array(list(priors.values())))
    return dict(zip(priors, weights.tolist(), strict=True))


def _blend_weights(chances: Floats, events: Floats, priors: Floats) -> Floats:
    """Mixture weights by expectation-maximisation, with the priors worth `PRIOR_EVENTS` events."""
    weights = priors = _as_shares(priors)
    for _ in range(BLENDING_ROUNDS):
        # einsum, unlike BLAS, adds in one order whatever the number of threads.
        blend = np.einsum("g,gc->c", weights, chances)
        credited = weights * np.einsum("gc,c->g", chances, events / blend)
        weights = _as_shares(credited + PRIOR_EVENTS * priors)
    return weights
