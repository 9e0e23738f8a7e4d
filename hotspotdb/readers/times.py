"""Read when each event happened, from one column or several, and say how it was read."""

import re
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

import polars as pl

from hotspotdb.errors import unknown_name
from hotspotdb.readers.clocks import clock_seconds, clock_style
from hotspotdb.readers.date_formats import NUMBERS, PRECISIONS, Precision
from hotspotdb.readers.dates import DateParser
from hotspotdb.readers.names import MISSING, words
from hotspotdb.readers.options import EventOptions
from hotspotdb.readers.tables import RawTable, is_missing, reason_if
from hotspotdb.readers.time_columns import find_time

AT = pl.col("occurred_at")


def check_timezone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise unknown_name("--timezone", name, available_timezones()) from error


class TimeReader:
    def __init__(self, table: RawTable, options: EventOptions) -> None:
        self.columns = find_time(table, options.time)
        self.without_clock = 0  # rows whose time of day is blank
        date = self.columns.date[0]
        is_utc = len(self.columns.names) == 1 and bool(re.search(r"\b(utc|gmt)\b", words(date)))
        self._dates = DateParser(table, date, options, is_utc)
        self._style = clock_style(table.sample(self.columns.clock)) if self.columns.clock else ""
        self._timezone = options.timezone

    def read(self, rows: pl.DataFrame) -> pl.DataFrame:
        """occurred_at and reason."""
        text = self._date_text(rows)
        dates = self._dates.parse(text)
        reason = pl.lit(None, pl.String)
        if dates.has_nulls():
            blank = pl.when(dates.is_null() & is_missing(pl.lit(text))).then(pl.lit(f"{text.name} is blank"))
            reason = pl.coalesce(blank, reason_if(dates.is_null(), text, "is not a date"))
        times = dates.alias("occurred_at").to_frame().with_columns(reason=reason)
        if self.columns.clock:
            times = self._add(times.with_columns(AT.dt.truncate("1d")), rows[self.columns.clock], self._style)
        if self.columns.minute:
            times = self._add(times, rows[self.columns.minute], "HHMM")
        return times

    def _date_text(self, rows: pl.DataFrame) -> pl.Series:
        if len(self.columns.date) == 1:
            return rows[self.columns.date[0]]
        parts = (pl.col(name).str.strip_chars().str.strip_suffix(".0") for name in self.columns.date)
        return (
            rows.select(pl.concat_str(parts, separator="-")).to_series().alias(" + ".join(self.columns.date))
        )

    def _add(self, times: pl.DataFrame, text: pl.Series, style: str) -> pl.DataFrame:
        written = text.drop_nulls().unique()
        blank = [value for value in written if value.strip().lower() in MISSING]
        known = [0 if value in blank else clock_seconds(value.strip(), style) for value in written]
        seconds = text.replace_strict(
            written, pl.Series(known, dtype=pl.Int64), default=0, return_dtype=pl.Int64
        )
        if text.name == self.columns.clock:
            self.without_clock += text.null_count() + int(text.is_in(blank).sum())
        return times.select(
            AT + pl.duration(seconds=pl.lit(seconds), time_unit="us"),
            reason=pl.coalesce("reason", reason_if(seconds.is_null(), text, "is not a time of day")),
        )

    def precision(self, times: pl.Series) -> tuple[Precision, bool]:
        """How fine the times are, and whether they have an hour. Values count for more than their format."""
        finest = max((found.precision for found in self._dates.formats), key=PRECISIONS.index, default="day")
        if finest in ("year", "month") and not self.columns.clock:
            return finest, False
        has_hour = (times.dt.time().cast(pl.Int64) > 0).any()
        if finest in ("year", "month"):
            return finest, has_hour
        if has_hour:
            return "time", True
        monthly = (times.dt.day() == 1).all() and times.min() != times.max()
        return "month" if monthly else "day", False

    @property
    def is_utc(self) -> bool:
        """Whether some times are in UTC, or claim to be."""
        return self._dates.is_utc or any(found.offset_minutes == 0 for found in self._dates.formats)

    def describe(self) -> str:
        formats = self._dates.formats
        parts = [" + ".join(self.columns.names), *sorted({found.pattern for found in formats} & set(NUMBERS))]
        if self._dates.order:
            parts.append(self._dates.order.replace("-", " "))
        zoned = self.is_utc or any(found.offset_minutes is not None for found in formats)
        if zoned and self._timezone:
            parts.append(f"converted to {self._timezone}")
        elif zoned:
            parts.append(
                "clock time as written, though marked UTC or with an offset (--timezone converts it)"
            )
        elif self._timezone:
            parts.append("clock time as written (it has no offset for --timezone to convert)")
        elif self.columns.clock or any(found.precision == "time" for found in formats):
            parts.append("clock time as written")
        return ", ".join(parts)
