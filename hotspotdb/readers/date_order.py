"""Settle whether 03/04/2021 is in March or in April, from the whole column. It is never guessed."""

import polars as pl

from hotspotdb.errors import HotspotError
from hotspotdb.readers.options import DateOrder
from hotspotdb.readers.tables import RawTable

NUMERIC_DATE = r"^\D*(?<first>\d{1,2})[-/. ]+(?<second>\d{1,2})[-/. ]+(?<last>\d{4}|\d{2})\b"
TYPO_SHARE = 0.02
FIRST, SECOND, LAST = pl.col("first"), pl.col("second"), pl.col("last")
PROVES: dict[DateOrder, pl.Expr] = {
    "day-first": FIRST.is_between(13, 31) & (SECOND <= 12),
    "month-first": SECOND.is_between(13, 31) & (FIRST <= 12),
}
ASK = "Give --date-order day-first or --date-order month-first"


def settle_order(table: RawTable, column: str, given: DateOrder | None) -> DateOrder:
    """Reads on only until a chunk settles it. A few dates in the other order are typos, rejected later."""
    where = f"{table.name}: {column!r}"
    unsettled = None
    for chunk in table.chunks():
        dates = _numeric_dates(chunk.rows[column])
        if given == "year-first":
            return given
        if not given and _may_start_with_year(dates):
            raise HotspotError(
                f"{where} has dates such as {dates['text'][0]!r}, which may start with the year. {ASK}, or --date-order year-first."
            )
        if order := _proven(dates, where, given):
            return order
        unsettled = unsettled or next(iter(dates.filter(FIRST != SECOND)["text"]), None)
    if unsettled and not given:
        raise undecided(table.name, column, unsettled)
    return given or "day-first"  # both orders give the same dates


def undecided(name: str, column: str, example: str) -> HotspotError:
    return HotspotError(
        f"{name}: {column!r} has dates such as {example!r}, and none that shows whether the day or the month comes first. {ASK}."
    )


def _numeric_dates(text: pl.Series) -> pl.DataFrame:
    starts = text.str.strip_chars_start().str.head(10)
    dates = starts.alias("text").value_counts(name="rows").sort("text")
    numbers = pl.col("text").str.extract_groups(NUMERIC_DATE).struct.unnest().cast(pl.Int32, strict=False)
    return dates.with_columns(numbers).drop_nulls()


def _may_start_with_year(dates: pl.DataFrame) -> bool:
    """21/03/04 may: its last number varies as a day does, more than the first."""
    short = dates.filter(LAST <= 31, SECOND <= 12)
    return (
        short.height == dates.height
        and short["last"].n_unique() > short["first"].n_unique()
        and bool((short["first"] > 12).any())
    )


def _proven(dates: pl.DataFrame, where: str, given: DateOrder | None) -> DateOrder | None:
    proofs = {order: dates.filter(proof) for order, proof in PROVES.items()}
    rows = {order: int(proof["rows"].sum()) for order, proof in proofs.items()}
    rare, usual = sorted(rows, key=rows.__getitem__)
    if not rows[usual]:
        return None
    if given and not rows[given]:
        raise HotspotError(
            f"{where} has dates such as {proofs[usual]['text'][0]!r}, which are not {given}. Leave out --date-order."
        )
    if not given and rows[rare] > TYPO_SHARE * rows[usual]:
        raise HotspotError(
            f"{where} mixes {usual} dates ({proofs[usual]['text'][0]!r}) with {rare} ones "
            f"({proofs[rare]['text'][0]!r}). Export it again. Or: {ASK}, which rejects the rows that do not fit."
        )
    return given or usual
