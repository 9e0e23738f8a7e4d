"""Matches events by their ids or incident numbers, and checks that those name the same events."""

from datetime import datetime, timedelta

import polars as pl

from hotspotdb.methods.reloading.fields import CONTENT, TimeDetail, is_in

# A correction moves an event by days. Numbers that start again come back after a month or more.
FARTHEST_CORRECTION = timedelta(days=7)


def match_numbers(earlier: pl.DataFrame, new: pl.DataFrame, detail: TimeDetail) -> pl.DataFrame:
    """The earlier rows whose key is in the new file, with how well the two agree.

    Args:
        earlier: The rows of the files that came before.
        new: The rows of the new file.
        detail: How finely both give the time.

    Returns:
        Those rows, with `is_same` (equal in time, place and category), `is_alike` (equal in time
        or in place), `is_near` (within a week) and `is_other` (surely another event).
    """
    numbered = new.drop_nulls("key")
    earlier = earlier.drop_nulls("key")
    sharing = numbered
    if earlier.height < numbered.height / 2:  # a set of the fewer keys is quicker to make
        sharing = numbered.filter(is_in(earlier, "key"))
    earlier = earlier.with_columns(is_same=is_in(sharing, "key", *CONTENT))
    same = earlier.filter("is_same").with_columns(is_alike=True, is_near=True, is_other=False)
    changed = earlier.filter(~pl.col("is_same"))
    successors = sharing.filter(is_in(changed, "key"))
    changed = changed.filter(is_in(successors, "key"))
    if changed.is_empty():
        return same
    has_another_number = is_in(numbered.filter(is_in(changed, *CONTENT)), *CONTENT)
    changed = changed.with_columns(is_alike=_is_alike(successors, detail) & ~has_another_number)
    changed = _with_nearness(changed, successors)
    changed = changed.with_columns(is_other=~pl.col("is_alike") & ~pl.col("is_near"))
    if changed["is_other"].any() and not _start_again(earlier) and not _start_again(numbered):
        is_in_period = pl.col("at").is_between(pl.lit(new["at"].min()), pl.lit(new["at"].max()))
        changed = changed.with_columns(is_other=pl.col("is_other") & ~is_in_period)
    return pl.concat([same, changed], how="diagonal")


def without_other_offences(matched: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Leave out an incident's rows of categories that the new file was not asked to list.

    An export of assaults repeats an incident's assault, and says nothing of its theft. But where
    the incident comes with a category that it did not have, it was classed anew, and all its rows
    give way.
    """
    is_listed = pl.col("category").is_in(new["category"].unique().implode())
    if matched.select(is_listed.all()).item():
        return matched
    classed_anew = new.filter(~is_in(matched, "key", "category"))
    return matched.filter(is_listed | is_in(classed_anew, "key"))


def _with_nearness(earlier: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Whether a new row with the same key lies within a week. So it does if either has no date."""
    earlier = earlier.with_columns(when=pl.col("at").fill_null(datetime.min)).sort("when")
    times = new.drop_nulls("at").select("key", when="at", new_at="at").sort("when")
    nearest = earlier.join_asof(
        times, on="when", by="key", strategy="nearest", check_sortedness=False
    )
    is_near = (pl.col("at") - pl.col("new_at")).abs() <= FARTHEST_CORRECTION
    return nearest.with_columns(is_near=is_near.fill_null(True)).drop("when", "new_at")


def _start_again(rows: pl.DataFrame) -> bool:
    """Whether one file has a number on events that are far apart in time."""
    spans = rows.group_by("source", "key").agg(span=pl.max("at") - pl.min("at"))
    return bool((spans["span"] > FARTHEST_CORRECTION).any())


def _is_alike(new: pl.DataFrame, detail: TimeDetail) -> pl.Expr:
    """A shared month says too little, and so does a shared day without the category."""
    is_alike = pl.col("place").is_not_null() & is_in(new, "key", "place")
    if detail.has_clock:
        is_alike |= is_in(new, "key", "at")
    if detail.has_day:
        is_alike |= is_in(new, "key", "day", "category")
    return is_alike
