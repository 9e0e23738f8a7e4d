"""Matches events by their time, place and category, where chance cannot explain the match.

Separate events can be identical, above all where times are months and places are shared points.
How often that happens shows in each file's own identical rows.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from hotspotdb.methods.reloading.fields import CONTENT, TimeDetail, signature

NEARLY_ALL = 0.9
# Two independent Poisson counts, one of them above 0, are equal at most 37% of the time.
EQUAL_BY_CHANCE = 0.4
FEWEST_EQUAL = 10
# A few rows may agree in only some of their fields for reasons that no file shows.
LOOSE_MATCHES_ALLOWED = 3


@dataclass(frozen=True)
class Form:
    """The fields in which two exports agree, and the words for how the others differ."""

    fields: tuple[str, ...]
    difference: str


IDENTICAL = Form(CONTENT, "")
OTHER_FORMS = (
    Form(CONTENT, "under other numbers"),
    Form(("at", "place"), "under other categories"),
    Form(("day", "place", "category"), "at other times of day"),
    Form(("at", "category"), "at other places"),
    Form(("day", "place"), "with other times and categories"),
)


def pair_off(earlier: pl.DataFrame, new: pl.DataFrame, form: Form) -> pl.DataFrame:
    """The earlier rows that agree with a new row, one for one, which `new_row` names."""
    # Every form has the day in it, so the rows of other days need no sorting.
    new = _on_days_of(earlier, new)
    earlier = _on_days_of(new, earlier)
    new_rows = new.select(turn=_in_turn(new, form), new_row="row")
    paired = earlier.with_columns(turn=_in_turn(earlier, form)).join(new_rows, on="turn")
    return paired.drop("turn")


def sources_repeated(
    earlier: pl.DataFrame, new: pl.DataFrame, paired: pl.DataFrame, form: Form, detail: TimeDetail
) -> list[int]:
    """The earlier files whose matches in this form are more than coincidences.

    Args:
        earlier: The earlier rows that are still unmatched.
        new: The new file's rows that are still unmatched.
        paired: What `pair_off` made of the two.
        form: The fields that they were paired on.
        detail: How finely both give the time.
    """
    repeated = []
    for (source,), matches in paired.group_by("source"):
        overlap = _Overlap(earlier.filter(source=source), new, form)
        if overlap.is_beyond_chance(matches, detail):
            repeated.append(source)
    return repeated


class _Overlap:
    """The rows that two files have in the period that they share."""

    def __init__(self, earlier: pl.DataFrame, new: pl.DataFrame, form: Form) -> None:
        self._form = form
        self._new_events = new.height
        self._is_new_numbered = new["key"].count() > 0
        self._earlier = _within(earlier, new).with_columns(signature=signature(*form.fields))
        self._new = _within(new, earlier).with_columns(signature=signature(*form.fields))

    def is_beyond_chance(self, matches: pl.DataFrame, detail: TimeDetail) -> bool:
        """Rows whose numbers differ are separate events, unless most of the rows agree."""
        if self._is_nearly_a_copy(matches) or self._mostly_agrees():
            return True
        unnumbered = matches["key"].null_count() if self._is_new_numbered else matches.height
        if unnumbered == 0:
            return False
        expected = self._coincidences()
        if self._form is IDENTICAL:
            is_nearly_all = unnumbered >= max(
                NEARLY_ALL * self._comparable(pl.len()), min(FEWEST_EQUAL, self._new_events)
            )
            return is_nearly_all or unnumbered > expected + 3 * expected**0.5
        if "place" not in self._form.fields and not detail.has_clock:
            return False
        if not self._shares_a_category() and unnumbered < NEARLY_ALL * self._new_events:
            return False  # the offences of one incident, in a file for each category
        return unnumbered > 3 * expected + min(LOOSE_MATCHES_ALLOWED, self._new_events // 2)

    def _mostly_agrees(self) -> bool:
        """Whether too many distinct rows are there equally often in both."""
        comparable = self._comparable(pl.col("signature").n_unique())
        if comparable < FEWEST_EQUAL:
            return False
        earlier_counts = self._earlier.group_by("signature").len()
        new_counts = self._new.group_by("signature").len()
        equal = earlier_counts.join(new_counts, on=["signature", "len"]).height
        by_chance = EQUAL_BY_CHANCE * comparable + 2 * comparable**0.5
        return bool(equal >= min(by_chance, comparable))

    def _is_nearly_a_copy(self, matches: pl.DataFrame) -> bool:
        larger = max(self._earlier.height, self._new.height)
        is_nearly_all = matches.height >= max(NEARLY_ALL * larger, FEWEST_EQUAL)
        return is_nearly_all and self._form.fields == CONTENT

    def _comparable(self, count: pl.Expr) -> int:
        """The most that could agree: the smaller file's count, category by category."""
        group = pl.col("category") if "category" in self._form.fields else pl.lit(0)
        earlier = self._earlier.group_by(group=group).agg(earlier=count)
        new = self._new.group_by(group=group).agg(new=count)
        both = earlier.join(new, on="group")
        return int(both.select(pl.min_horizontal("earlier", "new").sum()).item())

    def _coincidences(self) -> float:
        """The matches to expect, if rows of one day agree across the files as they do within."""
        days = _daily(self._earlier).join(_daily(self._new), on="day", nulls_equal=True)
        pairs_within = (days["pairs"] + days["pairs_right"]).sum()
        if not pairs_within:
            return 0.0
        identical_within = (days["identical"] + days["identical_right"]).sum()
        pairs_across = (days["events"] * days["events_right"]).sum()
        return float(identical_within) / float(pairs_within) * float(pairs_across)

    def _shares_a_category(self) -> bool:
        return not set(self._earlier["category"].unique()).isdisjoint(
            self._new["category"].unique()
        )


def _on_days_of(other: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    days = other["day"].unique().implode()
    return rows.filter(pl.col("day").is_in(days, nulls_equal=True))


def _in_turn(rows: pl.DataFrame, form: Form) -> pl.Series:
    """Each row's signature plus how many rows had it before, so the second meets the second."""
    signatures = rows.select(signature(*form.fields)).to_series().to_numpy()
    order = np.argsort(signatures)
    positions = np.arange(len(order), dtype=np.uint64)
    is_first = np.ones(len(order), np.bool_)
    is_first[1:] = np.diff(signatures[order]) != 0
    turns = np.empty_like(positions)
    turns[order] = positions - np.maximum.accumulate(positions * is_first)
    return pl.Series(signatures + turns)


def _within(rows: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    first = pl.lit(other["day"].min(), pl.Date)
    last = pl.lit(other["day"].max(), pl.Date)
    return rows.filter(pl.col("day").is_between(first, last) | pl.col("day").is_null())


def _daily(rows: pl.DataFrame) -> pl.DataFrame:
    events = pl.len().cast(pl.Float64)
    return rows.group_by("day").agg(
        events=events,
        pairs=events * (events - 1) / 2,
        identical=events - pl.col("signature").n_unique(),
    )
