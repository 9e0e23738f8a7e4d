"""Hot spots as circles: fit each sample of events, then test which circles are hot."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from hotspotdb.feedback import Advance, step
from hotspotdb.methods.arrays import Flags, Floats
from hotspotdb.methods.cores import SharedCores, map_on_cores
from hotspotdb.methods.efcm.detail import Detail, choose_details
from hotspotdb.methods.efcm.hot_test import Counted, above_background
from hotspotdb.methods.efcm.local.fit import fit_locally
from hotspotdb.methods.efcm.samples import Fit, Sample
from hotspotdb.methods.efcm.settings import EfcmSettings
from hotspotdb.methods.efcm.study_area import StudyGround
from hotspotdb.methods.efcm.whole_map.fit import fit_whole_map
from hotspotdb.methods.places.strips import sort_into_strips, sums_in_circles

__all__ = ["Circles", "Sample", "find_circles"]

STRIP_HEIGHT_M = 100.0


@dataclass(frozen=True)
class Circles:
    """One sample's circles, the heaviest first.

    `events` and `weight` are those inside each circle. `density_ratio` compares the density of that
    weight with the study area's, and `p_value` is its chance if events fell evenly.
    """

    x: Floats
    y: Floats
    radius_m: Floats
    reliability: Floats
    events: NDArray[np.int64]
    weight: Floats
    density_ratio: Floats
    p_value: Floats
    is_hot: Flags
    iterations: int
    converged: bool
    smoothing_m: float | None = None  # of a local fit

    def hot(self) -> tuple[Floats, Floats, Floats]:
        """The x, y and radius of the hot circles."""
        return self.x[self.is_hot], self.y[self.is_hot], self.radius_m[self.is_hot]


def find_circles(
    samples: Sequence[Sample], study_area: shapely.Geometry, settings: EfcmSettings
) -> list[Circles | None]:
    """The circles of each sample, or None where it has too few events or no weight.

    Args:
        samples: The events of each category and frame, inside the study area.
        study_area: The ground on which events could have been recorded, in metres.
        settings: How to fit and test. docs/efcm.md gives the method and its sources.

    >>> one_address = Sample(np.full(12, 300.0), np.full(12, 400.0), np.ones(12))
    >>> [found] = find_circles([one_address], shapely.box(0, 0, 1000, 1000), EfcmSettings())
    >>> found.x, found.events, found.is_hot
    (array([300.]), array([12]), array([ True]))
    """
    usable = {
        position: _in_floats(sample)
        for position, sample in enumerate(samples)
        if len(sample) >= settings.min_events and sample.weights.any()
    }
    details = choose_details(list(usable.values()), study_area.area, settings)
    events = sum(map(len, usable.values()))
    with step("Finding hot spots", events) as advance, closing(SharedCores()) as cores:
        finder = _Finder(StudyGround(study_area), settings, cores, advance)
        circles = map_on_cores(finder.find, zip(usable.values(), details, strict=True))
    found = dict(zip(usable, circles, strict=True))
    return [found.get(position) for position in range(len(samples))]


def _in_floats(sample: Sample) -> Sample:
    """Kernels are compiled anew for any other type."""
    return replace(
        sample,
        x=np.ascontiguousarray(sample.x, np.float64),
        y=np.ascontiguousarray(sample.y, np.float64),
        weights=np.ascontiguousarray(sample.weights, np.float64),
    )


def _worth_storing(events: Floats, least_events: int) -> NDArray[np.intp]:
    """The circles with enough events or, if none has, the busiest. There is always one.

    Most peaks are two or three events. They are no places, and would give events away.
    """
    kept = np.flatnonzero(events >= min(least_events, events.max()))
    if events.max() == 1:
        return kept[:1]
    return kept


@dataclass(frozen=True)
class _Finder:
    ground: StudyGround
    settings: EfcmSettings
    cores: SharedCores
    advance: Advance

    def find(self, job: tuple[Sample, Detail]) -> Circles:
        sample, detail = job
        settings = self.settings
        fit = self._fit(sample, detail)
        radius_m = np.maximum(fit.radius_m, settings.min_radius_m)
        points, _ = sort_into_strips(sample.x, sample.y, sample.weights, STRIP_HEIGHT_M)
        kept = np.arange(len(radius_m))
        if settings.is_local:
            events = sums_in_circles(points, fit.x, fit.y, radius_m)[0]
            kept = _worth_storing(events, settings.min_hot_events)

        counted = Counted.among(points, fit.x[kept], fit.y[kept], radius_m[kept])
        shares = self.ground.shares(counted.x, counted.y, counted.radius_m)
        is_hot = self._test(counted, shares, fit.is_dense[kept], detail)
        density_ratio = counted.weight / sample.weights.sum() / shares
        order = np.lexsort((counted.y, counted.x, -counted.weight))
        return Circles(
            x=counted.x[order],
            y=counted.y[order],
            radius_m=counted.radius_m[order],
            reliability=fit.reliability[kept][order],
            events=counted.events[order].astype(np.int64),
            weight=counted.weight[order],
            density_ratio=density_ratio[order],
            p_value=counted.p_values(shares, shares)[order],
            is_hot=is_hot[order],
            iterations=fit.iterations,
            converged=fit.converged,
            smoothing_m=detail.smoothing_m if settings.is_local else None,
        )

    def _fit(self, sample: Sample, detail: Detail) -> Fit:
        if not self.settings.is_local:
            return fit_whole_map(sample, self.settings, self.cores, self.advance)
        fit = fit_locally(sample, detail, self.settings, self.cores)
        self.advance(len(sample))
        return fit

    def _test(self, counted: Counted, shares: Floats, is_dense: Flags, detail: Detail) -> Flags:
        settings = self.settings
        if settings.all_hot:
            return np.ones(len(shares), np.bool_)
        may_be_hot = is_dense & (counted.events >= settings.min_hot_events)
        if not settings.is_local:
            level = settings.significance / len(shares)
            return may_be_hot & (counted.p_values(shares, shares) < level)
        study_m2 = self.ground.area_m2
        shares = np.minimum(shares * study_m2 / detail.tested_m2(study_m2), 1)
        return above_background(counted, shares, may_be_hot, settings.significance)
