"""A selection's time frames: which the data covers, and in which its points were redrawn."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError, UnsupportedError
from hotspotdb.feedback import note, step
from hotspotdb.methods.arrays import Flags, Integers
from hotspotdb.methods.periods.coverage import Coverage
from hotspotdb.methods.periods.frames import Frames, as_date, as_day, undated_frame
from hotspotdb.methods.periods.moves import months_of_moves
from hotspotdb.methods.periods.shortfalls import Cause, Shortfall
from hotspotdb.wording import between_days, joined
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.study.coverage import DatasetCoverage
from hotspotdb.workflows.study.period import refuse_without_dates
from hotspotdb.workflows.study.remembered import read_remembered
from hotspotdb.workflows.study.selection import Selection

FRAME_KINDS = ("year", "quarter", "month", "week")
KINDS_BY_PRECISION = {
    "year": FRAME_KINDS[:1],
    "month": FRAME_KINDS[:3],
    "day": FRAME_KINDS,
    "time": FRAME_KINDS,
}
ENOUGH_FRAMES = 8  # for a trend, a forecast or a backtest
EVENTS_SAMPLED_FOR_MOVES = 100_000
MOST_SHORTFALLS_NAMED = 4


@dataclass(frozen=True)
class StoredFrame:
    """A row of the table run_frames."""

    frame_start: date
    frame_end: date
    label: str
    covered_share: float
    points_moved: bool
    shortfall: str | None


class Calendar:
    """The frames of a selection.

    Parameters:
        within: the layer of areas or the grid that is studied. A force, district or series of
            files with no events there cannot make a frame partial.
    """

    def __init__(
        self, database: Database, selection: Selection, within: Item | None = None
    ) -> None:
        self.database = database
        self.selection = selection
        self._dataset = DatasetCoverage(selection, within)
        self._judged: dict[tuple[str, int | None], Coverage] = {}

    def coverage(self, kind: str, before: int | None = None) -> Coverage:
        """What each day lacks. With `before`, as it looked on the eve of that day."""
        if (kind, before) not in self._judged:
            self._judged[kind, before] = self._dataset.judge(kind, before)
        return self._judged[kind, before]

    def frames(self, kind: str, before: int | None = None) -> Frames:
        """The frames of this kind. With `before`, as they looked on the eve of that day."""
        self._check_kind(kind)
        first = as_day(self.selection.first)
        last = as_day(self.selection.last)
        days = self._dataset.days
        if before is not None:
            last = min(last, before - 1)
        elif not ((days >= first) & (days <= last)).any():
            raise HotspotError(
                f"The {self.selection.dataset} has nothing from {as_date(first)} to "
                f"{as_date(last)}, so --from and --to select no events. "
                "`hotspotdb show` lists its missing months."
            )
        return self.coverage(kind, before).frames(kind, first, last)

    def choose_frames(
        self,
        kind: str | None,
        longest: str,
        enough: int,
        *,
        enough_months: int | None = None,
        before: int | None = None,
    ) -> Frames:
        """The given kind, or else the longest of which `enough` are complete.

        `enough_months` is for an analysis that would rather have fewer months than turn to weeks.
        `before` is as for `frames`.
        """
        if not self.selection.has_dates and kind in (None, longest):
            return undated_frame()
        if kind is not None:
            return self.frames(kind, before)
        allowed = KINDS_BY_PRECISION[self.selection.precision]
        candidates = allowed[FRAME_KINDS.index(longest) :] or allowed[-1:]
        for candidate in candidates:
            frames = self.frames(candidate, before)
            if candidate == "month" and enough_months is not None:
                enough = enough_months
            if len(frames.complete) >= enough:
                break
        note(
            f"Using frames of one {frames.kind}, with {len(frames.complete)} complete. "
            "Change it with --frame."
        )
        return frames

    @cached_property
    def moves(self) -> Integers:
        """The first days of the months in which most events moved to new points."""
        if not self.selection.has_dates:
            return np.zeros(0, np.int64)
        located = sum(source.located - source.replaced_located for source in self.selection.sources)
        with step("Checking the period"):
            months = read_remembered(
                self.database,
                self.selection.dataset.id,
                query("study/events_on_known_points"),
                **self.selection.coverage_parameters,
                one_in=located // EVENTS_SAMPLED_FOR_MOVES + 1,
            )
        order = np.argsort(months["day"])
        return months_of_moves(
            months["day"][order], months["events"][order], months["on_known_points"][order]
        )

    def moved_within(self, starts: Integers, ends: Integers) -> Flags:
        """For each period, whether the points were redrawn after its start and before its end."""
        moves = self.moves[:, None]
        return np.asarray(((moves > starts) & (moves < ends)).any(axis=0))

    def points_moved(self, frames: Frames) -> Flags:
        """Whether the points were redrawn during each frame or the one before."""
        starts_before = np.append(frames.edges[0], frames.edges[:-2])
        return self.moved_within(starts_before, frames.edges[1:])

    def store(self, run_id: int, frames: Frames) -> None:
        """Record a run's frames, and say what keeps them from being compared."""
        moved = self.points_moved(frames)
        shares = frames.covered_share
        rows = []
        for frame in range(len(frames)):
            causes = dict.fromkeys(map(describe_cause, self._shortfalls_of(frames, frame)))
            row = StoredFrame(
                frame_start=frames.start(frame),
                frame_end=frames.end(frame),
                label=frames.label(frame),
                covered_share=float(shares[frame]),
                points_moved=bool(moved[frame]),
                shortfall=joined(causes, MOST_SHORTFALLS_NAMED) or None,
            )
            rows.append(row)
        self.database.insert_records("run_frames", rows, run_id=run_id)
        undated = sum(source.undated for source in self.selection.sources)
        if undated and self.selection.has_dates:
            note(f"The dataset's {undated:,} events without a date are in no frame.")
        for sentence in self.describe_shortfalls(frames):
            note(sentence)
        for move in self.moves[(self.moves > frames.edges[0]) & (self.moves < frames.edges[-1])]:
            note(describe_move(move))

    def describe_shortfalls(self, frames: Frames) -> list[str]:
        """Why frames that hold events are partial, unless the data plainly starts or stops."""
        shortfalls: dict[Shortfall, None] = {}
        for frame in range(len(frames)):
            shortfalls |= dict.fromkeys(self._shortfalls_of(frames, frame))
        if not shortfalls:
            return []
        latest_first = reversed(list(shortfalls))
        listed = joined(map(describe_shortfall, latest_first), MOST_SHORTFALLS_NAMED)
        return [f"The data is incomplete, with {listed}."]

    def _shortfalls_of(self, frames: Frames, frame: int) -> list[Shortfall]:
        if frames.covered_days[frame] in (0, frames.edges[frame + 1] - frames.edges[frame]):
            return []
        start = max(int(frames.edges[frame]), as_day(self.selection.first))
        end = min(int(frames.edges[frame + 1]), as_day(self.selection.last) + 1)
        found = self.coverage(frames.kind).shortfalls_in(start, end)
        return [each for each in found if each.source or each.cause is not Cause.NO_EVENTS]

    def _check_kind(self, kind: str) -> None:
        if not self.selection.has_dates:
            raise refuse_without_dates(self.selection.dataset)
        allowed = KINDS_BY_PRECISION[self.selection.precision]
        if kind in allowed:
            return
        reason = "it is no frame"
        if kind in FRAME_KINDS:
            reason = f"the data gives only the {self.selection.precision}"
        raise HotspotError(
            f"--frame cannot be {kind!r}, since {reason}. Choose from {', '.join(allowed)}."
        )


def describe_shortfall(shortfall: Shortfall) -> str:
    """Such as: no events from Eastshire Police in February 2023."""
    when = between_days(as_date(shortfall.start), as_date(shortfall.end - 1))
    return f"{describe_cause(shortfall)} {when}"


def describe_cause(shortfall: Shortfall) -> str:
    """Such as: no events from Eastshire Police."""
    if shortfall.source is None:
        return shortfall.cause.value
    return f"{shortfall.cause.value} from {shortfall.source}"


def describe_move(day: int) -> str:
    return (
        f"Most events moved to new points in {as_date(day):%B %Y}, as when a publisher redraws "
        "them. Hot spots can move then for no real reason."
    )


def require_frames(frames: Frames, fewest: int) -> Frames:
    """The same frames, if at least `fewest` of them are complete."""
    if len(frames.complete) < fewest:
        raise UnsupportedError(
            f"This needs {fewest} or more complete frames, and the events cover "
            f"{len(frames.complete)} of one {frames.kind}. Use a shorter --frame, or a wider "
            "--from and --to. `hotspotdb show` says what the dataset lacks."
        )
    return frames
