"""The stored results of a `near-repeats` run, and the words for them."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from hotspotdb.db.session import Database
from hotspotdb.wording import MISSING, percent, plural
from hotspotdb.workflows.kinds.record import StoredRun

Verdict = Literal["near repeats", "repeats", "slight", "none"]
SAME_PLACE_M = 1
CELL_LEVEL = 0.01


@dataclass(frozen=True)
class Cell:
    """A row of the view hotspot.near_repeats."""

    category: str
    up_to_m: float
    up_to_days: int
    observed: int
    expected: float
    ratio: float | None
    p_value: float

    @property
    def text(self) -> str:
        """The ratio, starred if shuffled dates seldom reach it."""
        if self.ratio is None:
            return MISSING
        star = "*" if self.p_value <= CELL_LEVEL else ""
        return f"{star}{self.ratio:.2f}"


@dataclass(frozen=True)
class EffectRow:
    """A row of the view hotspot.near_repeat_effects."""

    category: str
    events: int
    verdict: Verdict
    within_m: float | None
    within_days: int | None
    ratio: float | None
    p_value: float | None
    following_share: float | None
    chance_share: float | None

    @property
    def is_found(self) -> bool:
        return self.verdict in ("near repeats", "repeats")

    @property
    def sentence(self) -> str:
        """What follows an event, to stand after the category's name."""
        if self.within_m is None or self.within_days is None:
            return "No sign that an event raises the risk of another nearby."
        where = f"within {self.within_m:,.0f} m"
        if self.within_m < SAME_PLACE_M:
            where = "at the same place"
        when = f"for {plural(self.within_days, 'day')}" if self.within_days else "that day"
        if not self.is_found:
            return (
                f"After an event, risk {where} is only {self.ratio:.2f} times as high {when}, "
                "which is too little to act on."
            )
        return f"After an event, risk {where} is {self.ratio:.1f} times as high {when}."

    @property
    def shares(self) -> str:
        if self.following_share is None or self.chance_share is None:
            return ""
        return (
            f"{percent(self.following_share)} of the events follow another so closely, "
            f"against {percent(self.chance_share)} by chance."
        )


@dataclass(frozen=True)
class GroupRow:
    """A row of the view hotspot.near_repeat_chains or hotspot.near_repeat_zones."""

    category: str
    rank: int
    name: str
    events: int
    start_date: date
    end_date: date
    at_risk_until: date


def effects_of(database: Database, run: StoredRun) -> list[EffectRow]:
    """The categories with an effect, the strongest first, and then the others by size."""
    effects = database.select(EffectRow, "hotspot.near_repeat_effects", run=run.name)
    found = [effect for effect in effects if effect.is_found]
    others = [effect for effect in effects if not effect.is_found]
    found.sort(key=lambda effect: (effect.verdict != "near repeats", effect.p_value))
    others.sort(key=lambda effect: -effect.events)
    return found + others


def groups_of(database: Database, run: StoredRun, view: str) -> list[GroupRow]:
    """The run's rows of near_repeat_chains or near_repeat_zones, by rank."""
    return database.select(GroupRow, f"hotspot.{view}", order_by="rank", run=run.name)


def knox_table(database: Database, run: StoredRun, category: str) -> dict[str, list[Cell]]:
    """A category's cells in order of days, under the words for each band of distance."""
    order = "up_to_m, up_to_days"
    view = "hotspot.near_repeats"
    rows: dict[str, list[Cell]] = {}
    for cell in database.select(Cell, view, order_by=order, run=run.name, category=category):
        label = "same place" if cell.up_to_m < SAME_PLACE_M else f"up to {cell.up_to_m:,.0f} m"
        rows.setdefault(label, []).append(cell)
    return rows


def day_labels(run: StoredRun) -> list[str]:
    """Such as 0–7 days and 8–14 days."""
    labels = []
    first = 0
    for last in run.parameters["days"]:
        labels.append(f"{first}–{last} days" if last > first else plural(last, "day"))
        first = last + 1
    return labels
