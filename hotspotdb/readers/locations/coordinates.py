"""Read coordinates from text: a row gets a point in degrees, no location, or a rejection."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from hotspotdb.readers.sources.tables import RawTable, has_no_digit, is_missing, reason_if

if TYPE_CHECKING:
    from hotspotdb.readers.locations.projection import Projection

WKT = r"(?i:point)\s*(?i:z?m?)\s*\(\s*([-+\d.eE]+)\s+([-+\d.eE]+)"
JSON_PAIR = r"\[\s*(-?\d+\.\d+)\s*,\s*(-?\d+\.\d+)"
PAIR = r"(?:^\s*|\(\s*)(-?\d+\.\d+)°?\s*[,; ]\s*(-?\d+\.\d+)°?\s*(?:\)|$)"
POINT = f"{WKT}|{JSON_PAIR}|{PAIR}"
SEXAGESIMAL = (
    r"^(?<before>[-NSEW])?\s*(?<degrees>\d{1,3}(?:\.\d+)?)\s*[°º]?\s*"
    r"(?:(?<minutes>\b\d{1,2}(?:\.\d+)?)\s*['′’]\s*"
    r"""(?:(?<seconds>\d{1,2}(?:\.\d+)?)\s*(?:["″”]|'')?)?)?\s*(?<after>[NSEW])?$"""
)
COMMA_THOUSANDS = (
    r"^-?(\d{1,2},\d{3},\d{3}(\.\d+)?|\d{1,3},\d{3}\.\d+|(18[1-9]|19\d|[2-9]\d\d),\d{3})$"
)
POINT_THOUSANDS = r"^-?\d{1,3}(\.\d{3})+,\d+$"
WITHHELD = (
    r"(?i)^\s*(redacted|unknown|missing|withheld|suppressed|not available|no location|point empty"
    r"|\(\s*,?\s*\))\s*$"
)

X = pl.col("x")
Y = pl.col("y")
# 0,0 and -1,-1, and their kin such as 999,999.
REPEATED_WHOLE = (X == Y) & (X.floor() == X) & (X.abs() < 100_000)
NEAR_ORIGIN = (X.abs() < 1e-3) & (Y.abs() < 1e-3)
PLACEHOLDER = REPEATED_WHOLE | NEAR_ORIGIN
LOCATED = X.is_finite() & Y.is_finite() & (Y != 0) & ~PLACEHOLDER
ON_EARTH = (X.abs() <= 180) & (Y.abs() <= 90)


@dataclass(frozen=True)
class Location:
    """Where a table has its coordinates. `x` and `y` are the same when one column holds both."""

    x: str
    y: str
    projection: "Projection | None" = None
    x_first: bool = False  # in a bare pair of numbers, which by custom starts with the latitude

    def columns_in_words(self) -> str:
        return ", ".join(dict.fromkeys((self.x, self.y)))

    def describe(self) -> str:
        system = self.projection.name if self.projection else "degrees"
        return f"{self.columns_in_words()} ({system})"

    def as_written(self, rows: pl.DataFrame) -> pl.DataFrame:
        """x and y in the file's own CRS, and the reason where they cannot be read."""
        x_text = rows[self.x]
        y_text = rows[self.y]
        if self.x == self.y:
            x_text, y_text = self._split(x_text)
        x, x_reason = _numbers(x_text)
        y, y_reason = _numbers(y_text)
        points = pl.DataFrame({"x": x, "y": y})
        located = points.select(LOCATED).to_series()
        reason = pl.coalesce(x_reason, y_reason)
        points = points.select(pl.when(located).then(pl.all()), reason=reason)
        if points["reason"].null_count() < points.height:
            # A word beside a number is a shifted row. Words in both say "unknown" in any language.
            is_unknown = has_no_digit(pl.lit(x_text)) & has_no_digit(pl.lit(y_text))
            points = points.with_columns(reason=pl.when(~is_unknown).then("reason"))
        return points

    def first_written(self, table: RawTable) -> pl.DataFrame:
        """`as_written` for the first chunk, which is both judged and read."""
        key = (self.x, self.y, self.x_first)
        if key not in table.first_points:
            table.first_points[key] = self.as_written(table.first.rows)
        return table.first_points[key]

    def read(self, table: RawTable, rows: pl.DataFrame) -> pl.DataFrame:
        """lon, lat and reason, for some of a table's rows."""
        is_first = rows is table.first.rows
        written = self.first_written(table) if is_first else self.as_written(rows)
        points = written
        if self.projection:
            x, y = self.projection.to_degrees(written["x"].to_numpy(), written["y"].to_numpy())
            points = written.with_columns(
                x=pl.when(X.is_not_null()).then(pl.Series(x)),
                y=pl.when(X.is_not_null()).then(pl.Series(y)),
            )
        if not points.select(ON_EARTH.all()).item():
            outside = pl.format("({}, {}) is not a place on Earth", written["x"], written["y"])
            reason = pl.when(~ON_EARTH).then(outside).otherwise("reason")
            points = points.with_columns(reason=reason)
        return points.rename({"x": "lon", "y": "lat"})

    def _split(self, text: pl.Series) -> tuple[pl.Series, pl.Series]:
        """Text that is no point stays whole, to be rejected, unless it is only an address."""
        groups = text.str.extract_groups(POINT).struct.unnest()
        groups.columns = ["wkt_x", "wkt_y", "json_x", "json_y", "pair_y", "pair_x"]
        if self.x_first:
            groups = groups.rename({"pair_y": "pair_x", "pair_x": "pair_y"})
        other = pl.when(text.str.contains(r"\d\.\d|\d,\d{4}|°")).then(text)
        x, y = groups.select(
            x=pl.coalesce("wkt_x", "json_x", "pair_x", other),
            y=pl.coalesce("wkt_y", "json_y", "pair_y", other),
        )
        return x.alias(text.name), y.alias(text.name)


def _numbers(text: pl.Series) -> tuple[pl.Series, pl.Expr]:
    """The numbers, and the reason where there is other text. Odd spellings are tried last."""
    values = text.cast(pl.Float64, strict=False)
    if values.null_count() == text.null_count():
        return values, pl.lit(None, pl.String)
    failed = values.is_null() & text.is_not_null()
    for spelling in (_decimal_comma, _with_separators, _sexagesimal):
        left = text.filter(failed).to_frame()
        values = values.scatter(failed.arg_true(), left.select(spelling(pl.first())).to_series())
        failed &= values.is_null()
        if not failed.any():
            return values, pl.lit(None, pl.String)
    absent = is_missing(pl.lit(text)) | pl.lit(text).str.contains(WITHHELD)
    return values, pl.when(~absent).then(reason_if(failed, text, "is not a coordinate"))


def _decimal_comma(text: pl.Expr) -> pl.Expr:
    """Not 530,123: too large for degrees and too small for a projection, it is in thousands."""
    number = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return pl.when((number.abs() <= 180) | (number.abs() >= 1000)).then(number)


def _with_separators(text: pl.Expr) -> pl.Expr:
    """Spaces, thousands (1,045,678 or 5.835.083,8) and other minus signs: (0.11) or 0.11-."""
    bare = text.str.normalize("NFKC").str.replace("−", "-").str.strip_chars("' \t")
    bare = bare.str.replace(r"^\((.+)\)$|^(.+)-$", "-${1}${2}")
    bare = bare.str.replace_all(r" (\d{3})\b", "${1}")
    return (
        pl.when(bare.str.contains(COMMA_THOUSANDS))
        .then(bare.str.replace_all(",", ""))
        .when(bare.str.contains(POINT_THOUSANDS))
        .then(bare.str.replace_many([".", ","], ["", "."]))
        .otherwise(bare.str.replace(",", "."))
        .cast(pl.Float64, strict=False)
    )


def _sexagesimal(text: pl.Expr) -> pl.Expr:
    """51°30'26"N, or 0.1276 W."""
    parts = (
        text.str.strip_chars()
        .str.replace(",", ".", literal=True)
        .str.extract_groups(SEXAGESIMAL)
        .struct
    )
    degrees, minutes, seconds = (
        parts.field(unit).cast(pl.Float64, strict=False)
        for unit in ("degrees", "minutes", "seconds")
    )
    size = degrees + minutes.fill_null(0) / 60 + seconds.fill_null(0) / 3600
    negative = pl.coalesce(parts.field("before"), parts.field("after")).is_in(["-", "S", "W"])
    return pl.when(negative).then(-size).otherwise(size)
