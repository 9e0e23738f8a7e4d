"""What a method may know when it ranks the cells for one frame: only what came before it."""

from dataclasses import dataclass

import numpy as np

from hotspotdb.feedback import silenced
from hotspotdb.methods.arrays import Floats
from hotspotdb.methods.forecast.period import Period
from hotspotdb.workflows.backtest.methods import all_rankings
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.study.grid_events import GridEvents
from hotspotdb.workflows.study.timeline import Calendar
from hotspotdb.workflows.variables.dated import DatedVariables


@dataclass(frozen=True)
class Study:
    """All that a backtest reads. `covariates` serve the forecast, and `related` HOT."""

    grid: Grid
    calendar: Calendar
    frame_kind: str
    target: GridEvents
    others: GridEvents
    covariates: DatedVariables
    related: DatedVariables
    layers: list[Item]  # those of the grid's `risk` runs
    distances: Floats  # to those layers


class Past:
    """The study as it stood before the frame from day `start` to the day before `end`.

    Rankings see events only through this object, which holds none from `start` on.

    Attributes:
        grid: The grid.
        cells: Its layout.
        period: The days to rank the cells for.
        target: The earlier events of the selected categories.
        others: Those of the other categories.
        frames: The frames before the period.
        covariates: The variables that a forecast may use. Read them `before(period.start)`.
        related: Those that patterns may use, likewise.
        distances: By [layer, cell], the metres to each layer that a risk model may use.
    """

    def __init__(self, study: Study, start: int, end: int) -> None:
        self.grid = study.grid
        self.cells = study.grid.layout
        self.period = Period(start, end)
        self.target = study.target.before(start)
        self.others = study.others.before(start)
        self.frames = study.calendar.frames(study.frame_kind, before=start)
        self.covariates = study.covariates
        self.related = study.related
        self.distances = study.distances

    def ranking(self, method: str) -> Floats:
        """That method's score for each cell. With no earlier event, every cell ties."""
        if not self.target.in_frames(self.frames, self.frames.complete).totals.any():
            return np.zeros(len(self.cells))
        with silenced():
            return all_rankings(with_layers=True)[method].rank(self)


def rank_by_history(past: Past) -> Floats:
    """Each cell's events so far."""
    return past.cells.intensity(past.target.totals)


def rank_by_last_frame(past: Past) -> Floats:
    """Each cell's events in the last complete frame."""
    last = past.frames.complete[-1:]
    return past.cells.intensity(past.target.in_frames(past.frames, last).totals)
