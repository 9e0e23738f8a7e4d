"""A dataset's events on a grid, as counts or weights by cell and frame."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, silenced, step
from hotspotdb.methods.arrays import Flags, Floats, Integers, Numbers, distinct
from hotspotdb.methods.grid.cells import PlacedPoints, Placement
from hotspotdb.methods.grid.excess import Weights
from hotspotdb.methods.periods.frames import Frames
from hotspotdb.wording import plural
from hotspotdb.workflows.grids import Grid
from hotspotdb.workflows.study.events import Events, read_events
from hotspotdb.workflows.study.selection import Selection

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class GridEvents:
    """An entry for each event on the grid. One that cells share has an entry in each.

    Attributes:
        cell_count: How many cells the grid has.
        cell: The entry's cell.
        day: The event's day number.
        category_id: Its category.
        x: Its own position, in the grid's CRS.
        y: Likewise.
        share: The part of it that the cell gets, or None if no event is shared.
        weight: Its weight, or None if the selection has no weights.
    """

    cell_count: int
    cell: Integers
    day: Integers
    category_id: Integers
    x: Floats
    y: Floats
    share: Floats | None = None
    weight: Floats | None = None

    def __len__(self) -> int:
        return len(self.cell)

    def where(self, chosen: Flags) -> "GridEvents":
        """The entries that a mask picks."""
        return GridEvents(
            cell_count=self.cell_count,
            cell=self.cell[chosen],
            day=self.day[chosen],
            category_id=self.category_id[chosen],
            x=self.x[chosen],
            y=self.y[chosen],
            share=None if self.share is None else self.share[chosen],
            weight=None if self.weight is None else self.weight[chosen],
        )

    def before(self, day: int) -> "GridEvents":
        """The events of the days before this one."""
        return self.where(self.day < day)

    def once(self) -> "GridEvents":
        """The first entry of each event, for a method that goes by positions and not by cells."""
        if self.share is None:
            return self
        # An event's entries stand together, and their shares add up to 1.
        event = np.floor(np.cumsum(self.share) - self.share / 2)
        is_first = np.diff(event, prepend=-1) > 0
        return replace(self.where(is_first), share=None)

    def in_frames(self, frames: Frames, chosen: Integers) -> "GridEvents":
        """The events of the frames at these positions."""
        return self.where(self._frame_positions(frames, chosen) >= 0)

    @cached_property
    def counts(self) -> Numbers:
        """The number of events in each cell."""
        return np.bincount(self.cell, self.share, self.cell_count)

    @cached_property
    def totals(self) -> Numbers:
        """The events' weight in each cell, or without weights their number."""
        if self.weight is None:
            return self.counts
        return np.bincount(self.cell, self.points().amount, self.cell_count)

    @property
    def weights(self) -> Weights | None:
        """How many of the events have each weight, if they have any."""
        return None if self.weight is None else Weights.of(self.weight, self.share)

    def points(self, *, weighted: bool = True) -> PlacedPoints:
        """The events, each with its share and, if it is wanted, its weight."""
        amount = np.ones(len(self)) if self.share is None else self.share
        if weighted and self.weight is not None:
            amount = amount * self.weight
        return PlacedPoints(self.x, self.y, self.cell, amount)

    def by_frame(self, frames: Frames, chosen: Integers, *, weighted: bool = False) -> "csr_array":
        """The events' number or weight, with a row for each chosen frame and a column per cell."""
        from scipy.sparse import csr_array

        rows = self._frame_positions(frames, chosen)
        kept = rows >= 0
        amounts = self.points(weighted=weighted).amount[kept]
        if self.share is None and not weighted:
            amounts = amounts.astype(np.int32)  # half the memory, when the table is made dense
        shape = (len(chosen), self.cell_count)
        return csr_array((amounts, (rows[kept], self.cell[kept])), shape=shape)

    def _frame_positions(self, frames: Frames, chosen: Integers) -> Integers:
        """Each entry's frame as a position in `chosen`, or -1."""
        position_of = np.full(len(frames), -1, np.int32)
        position_of[chosen] = np.arange(len(chosen))
        within = (self.day >= frames.edges[0]) & (self.day < frames.edges[-1])
        positions = np.full(len(self), -1, np.int32)
        positions[within] = position_of[frames.holding(self.day[within])]
        return positions


def read_grid_events(grid: Grid, selection: Selection) -> GridEvents:
    """The selected events that are inside the grid's boundary and in a cell."""
    events = read_events(selection, grid.srid, grid.extent)
    if grid.shape == "street":
        events, placement = _place_on_streets(grid, events)
    else:
        events = events.placed()
        placement = grid.place_on_lattice(events.x, events.y)
    event = placement.point
    # Undated events are selected only where days play no part.
    day = np.where(np.isnat(events.occurred_at), 0, events.day).astype(np.int32)
    return GridEvents(
        cell_count=grid.cells,
        cell=placement.cell,
        day=day[event],
        category_id=events.category_id[event],
        x=events.x[event],
        y=events.y[event],
        share=placement.share,
        weight=events.weight[event] if selection.is_weighted else None,
    )


def read_target_and_others(grid: Grid, selection: Selection) -> tuple[GridEvents, GridEvents]:
    """The selected events, and those of the dataset's other categories."""
    target = require_events(grid, read_grid_events(grid, selection))
    if selection.is_every_category:
        return target, target.where(np.zeros(len(target), np.bool_))
    with silenced():
        return target, read_grid_events(grid, selection.other_categories())


def require_events(grid: Grid, events: GridEvents) -> GridEvents:
    """The events, or an error if there is nothing to map."""
    if len(events) == 0:
        raise HotspotError(
            f"None of the selected events lies in the {grid.item}. Widen the filters, and check "
            "with `hotspotdb show` that the events and the boundary are of one place."
        )
    if events.weight is not None and not events.weight.any():
        raise HotspotError(
            f"Every selected event in the {grid.item} has a weight of 0, so there is nothing to "
            "map. Check --weight or --weights."
        )
    return events


def _place_on_streets(grid: Grid, events: Events) -> tuple[Events, Placement]:
    """The events inside the boundary, and their segments. The rest are noted."""
    import shapely

    near = events.placed()
    inside = near.where(shapely.intersects_xy(grid.boundary, near.x, near.y))
    with step("Finding each event's street"):
        placement = grid.layout.place(inside.x, inside.y)

    located = int(events.is_located.sum())
    on_streets = len(distinct(placement.point))
    note(
        f"{plural(len(events), 'event')} = {on_streets:,} on segments "
        f"+ {located - on_streets:,} off the network + {len(events) - located:,} without location."
    )
    if located > on_streets:
        note(
            f"Off the network: {len(inside) - on_streets:,} beyond the grid's --max-distance, and "
            f"{located - len(inside):,} outside its boundary."
        )
    return inside, placement
