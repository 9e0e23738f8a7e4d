"""Hot spots as circles: fit each sample of events, then test which circles are denser than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.special import betainc

from hotspotdb.feedback import step
from hotspotdb.methods.compiled import map_on_cores
from hotspotdb.methods.efcm import fit
from hotspotdb.methods.efcm_locations import collapse
from hotspotdb.methods.efcm_settings import EfcmSettings


@dataclass(frozen=True)
class Sample:
    """The events of one category and frame, in metres. `weights` counts the events of each row."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    weights: NDArray[np.float64]


@dataclass(frozen=True)
class Circles:
    """One sample's circles, those with the most events first."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    radius_m: NDArray[np.float64]
    reliability: NDArray[np.float64]
    events: NDArray[np.int64]
    density_ratio: NDArray[np.float64]
    p_value: NDArray[np.float64]
    is_hot: NDArray[np.bool_]
    iterations: int
    converged: bool


def find_circles(
    samples: Sequence[Sample], study_area: shapely.Geometry, settings: EfcmSettings
) -> list[Circles | None]:
    """The circles of each sample, or None where it has too few events."""
    with step("Finding hot spots", len(samples)) as advance:

        def analyse(sample: Sample) -> Circles | None:
            found = _circles(sample, study_area, settings)
            advance(1)
            return found

        return map_on_cores(analyse, samples)


def _circles(sample: Sample, study_area: shapely.Geometry, settings: EfcmSettings) -> Circles | None:
    total = sample.weights.sum()
    if total < settings.min_events:
        return None
    spots = collapse(sample.x, sample.y, sample.weights.astype(float))
    fitted = fit(spots, settings)
    x, y, radius = fitted.circles.T
    radius = np.maximum(radius, settings.min_radius_m)
    events = np.array(
        [
            spots.weights[np.hypot(spots.x - a, spots.y - b) <= c].sum()
            for a, b, c in zip(x, y, radius, strict=True)
        ]
    ).astype(np.int64)
    x, y = x + spots.origin[0], y + spots.origin[1]
    discs = shapely.buffer(shapely.points(x, y), radius, quad_segs=32)
    share = (shapely.area(shapely.intersection(discs, study_area)) / study_area.area).clip(1e-15, 1)
    p_value = np.where(events > 0, betainc(np.maximum(events, 1), total - events + 1, share), 1.0)
    is_hot = settings.all_hot | (events >= settings.min_hot_events) & (
        p_value < settings.significance / len(x)
    )
    order = np.lexsort((y, x, -events))
    columns = x, y, radius, fitted.reliability, events, events / total / share, p_value, is_hot
    return Circles(*(column[order] for column in columns), fitted.iterations, fitted.converged)
