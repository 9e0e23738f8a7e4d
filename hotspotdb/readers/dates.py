"""Parse a column of dates, which may be written in more than one way."""

from dataclasses import dataclass, field
from datetime import datetime

import polars as pl

from hotspotdb.readers.date_formats import NUMBERS, DateFormat, format_of, plainly
from hotspotdb.readers.date_order import settle_order
from hotspotdb.readers.options import DateOrder, EventOptions
from hotspotdb.readers.tables import RawTable

# Outside these a date is a typo, or a spreadsheet's or database's stand-in for "unknown".
EARLIEST, LATEST = datetime(1900, 1, 3), datetime(2100, 1, 1)
EXCEL_DAYS_TO_1970 = 25_569
BULK_FORMATS = 4
TIME = pl.Datetime("us")


@dataclass
class DateParser:
    """Remembers the formats that it met, which tell the column's precision and how it was read."""

    table: RawTable
    column: str
    options: EventOptions
    is_utc: bool  # by its name
    order: DateOrder | None = None
    formats: set[DateFormat] = field(default_factory=set)

    def parse(self, text: pl.Series) -> pl.Series:
        """The usual formats are parsed in bulk; what is left is tidied value by value."""
        dates: pl.Series | None = None
        left = text
        for _ in range(BULK_FORMATS):
            example = left.first(ignore_nulls=True)
            if (found := format_of(str(example))) is None:
                break
            parsed = self._apply(found, left)
            dates = parsed if dates is None else dates.zip_with(dates.is_not_null(), parsed)
            if dates.null_count() == text.null_count():
                return dates
            if parsed.count() == 0:
                break
            left = text.set(dates.is_not_null(), None)
        odd = self._parse_each(left)
        return odd if dates is None else dates.zip_with(dates.is_not_null(), odd)

    def _parse_each(self, text: pl.Series) -> pl.Series:
        by_format: dict[DateFormat, dict[str, str]] = {}
        for value in text.drop_nulls().unique():
            plain = plainly(value)
            if found := format_of(plain):
                by_format.setdefault(found, {})[value] = plain
        written = pl.Series([value for group in by_format.values() for value in group], dtype=pl.String)
        parsed = [self._apply(found, pl.Series(list(group.values()))) for found, group in by_format.items()]
        return text.replace_strict(
            written, pl.concat([pl.Series(dtype=TIME), *parsed]), default=None, return_dtype=TIME
        )

    def _apply(self, found: DateFormat, text: pl.Series) -> pl.Series:
        if found.needs_order and self.order is None:
            self.order = settle_order(self.table, self.column, self.options.date_order)
        if found.pattern in NUMBERS:
            dates = _from_number(found.pattern, pl.first())
        else:
            pattern = found.ordered(self.order or "day-first")
            dates = pl.first().str.to_datetime(
                pattern, time_unit="us", strict=False, cache=found.precision != "time"
            )
        frame = (
            text.to_frame()
            .select(dates)
            .select(pl.when(pl.first().is_between(EARLIEST, LATEST)).then(pl.first()))
        )
        offset = 0 if self.is_utc and found.offset_minutes is None else found.offset_minutes
        if self.options.timezone and offset is not None:
            utc = (pl.first() - pl.duration(minutes=offset)).dt.replace_time_zone("UTC")
            frame = frame.select(utc.dt.convert_time_zone(self.options.timezone).dt.replace_time_zone(None))
        if frame.to_series().count():
            self.formats.add(found)
        return frame.to_series()


def _from_number(kind: str, text: pl.Expr) -> pl.Expr:
    number = (
        pl.when(text.str.contains(f"^(?:{NUMBERS[kind].pattern})$")).then(text).cast(pl.Float64, strict=False)
    )
    if kind == "Excel days":
        number = ((number - EXCEL_DAYS_TO_1970) * 86_400).round()
    return (number * (1e3 if kind == "Unix milliseconds" else 1e6)).cast(pl.Int64).cast(TIME)
