"""Find the columns that hold a table's locations, by their names and values."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import cast

from hotspotdb import feedback
from hotspotdb.errors import HotspotError
from hotspotdb.readers.locations.coordinates import POINT, WITHHELD, Location
from hotspotdb.readers.locations.crs import choose_projection, could_be_lived_in, fits_degrees
from hotspotdb.readers.names import words
from hotspotdb.readers.options import FileOptions
from hotspotdb.readers.sources.files import WrongKindError
from hotspotdb.readers.sources.tables import LINE, RawTable

LETTER = (
    r"\b{axis}(?=\b|[ck]oord|gcs|wgs|utm|pos)|(?:(?<=coord|point)|(?<=geo|map|ref|utm|pos)){axis}\b"
)
LONGITUDE = r"longitud(ine|e|o)?|\b(long|lon|lng)(?=\b|dd|deg|wgs)|\blae?ngengrad|долгота|経度|经度"
LATITUDE = r"latitud(ine|e|o)?|\blati?(?=\b|dd|deg|wgs)|\bbreitengrad|широта|緯度|纬度"
# Patterns for the names of x and y, best first. The rest of the two names must match.
AXES = [
    (LONGITUDE, LATITUDE),
    (LETTER.format(axis="x"), LETTER.format(axis="y")),
    (r"\beast(ings?)?\b|\brechtswert", r"\bnorth(ings?)?\b|\bhochwert"),
]
OTHER_PLACE = re.compile(
    r"\b(home|residence|victim|suspect|offender|station|arrest|recover\w*|end|to|centroid)\b"
)
DEGREES = re.compile(r"-?\d{1,3}[.,]\d{4,}")
CITY_DEGREES = 3  # the most that unnamed coordinates may spread
Middle = tuple[float, float]


def find_location(table: RawTable, options: FileOptions) -> Location:
    """Degrees are preferred to projected columns, and a layer's own points to any column."""
    passed_over: list[tuple[Location, Middle | None]] = []
    for location in _given(table, options) or _candidates(table):
        middle = _middle(table, location)
        if middle and (fits_degrees(*middle) or _stated_crs(table, location)):
            return _placed(table, location, middle, options)
        passed_over.append((location, middle))
    if not passed_over:
        raise WrongKindError(table.name, "has no coordinate columns", _advice(table))
    location, middle = min(passed_over, key=lambda candidate: candidate[1] is None)
    if middle is None:
        _refuse_damaged(table, location)
    return _placed(table, location, middle, options)


def _advice(table: RawTable) -> str:
    advice = f"Name them with --x and --y, or --point. {table.listing()}"
    columns = [shlex.quote(column) for column in _unnamed_degrees(table)]
    if len(columns) != 2:
        return advice
    return f"{advice} If {columns[0]} is the latitude, give --x {columns[1]} --y {columns[0]}."


def _stated_crs(table: RawTable, location: Location) -> str | None:
    return table.geometry.crs if table.geometry and location.x == table.geometry.x else None


def _middle(table: RawTable, location: Location) -> Middle | None:
    """A typical point of the first chunk, unless most of its coordinates are unreadable."""
    x, y, reason = location.first_written(table)
    if x.count() <= reason.count():
        return None
    return cast(Middle, (x.median(), y.median()))


def _refuse_damaged(table: RawTable, location: Location) -> None:
    """The location has no typical point. That is fine only if it is blank."""
    sample = table.sample(location.x)
    if location.x == location.y and sample and not _holds_points(sample):
        raise HotspotError(
            f"{table.name}: {location.x!r} holds {sample[0]!r}, but --point needs "
            "'POINT (x y)' or '(latitude, longitude)'."
        )
    rows = table.first.rows
    failed = location.as_written(rows).with_columns(rows[LINE]).drop_nulls("reason")
    if failed.height:
        raise HotspotError(
            f"{table.name}, line {failed[LINE][0]}: {failed['reason'][0]}, like most of that "
            "column. A spreadsheet may have damaged the decimals: export the file again, "
            "or name other columns with --x and --y."
        )
    texts = [value for value in sample if not re.search(rf"{WITHHELD}|\d", value)]
    if texts:
        raise HotspotError(
            f"{table.name}: {location.x!r} holds words such as {texts[0]!r}, and no coordinates. "
            "Name other columns with --x and --y."
        )


def _placed(
    table: RawTable, location: Location, middle: Middle | None, options: FileOptions
) -> Location:
    """The location with its CRS. Without a typical point to check, what is stated is trusted."""
    advice = f"Give --x {shlex.quote(location.y)} --y {shlex.quote(location.x)}."
    if location.x == location.y:
        advice = "Split the column in two, and name them with --x and --y."
        if middle and abs(middle[1]) > 90 >= abs(middle[0]):
            location = replace(location, x_first=True)
            middle = (middle[1], middle[0])
    name = f"{table.name} ({location.columns_in_words()})"
    stated = _stated_crs(table, location)
    projection = choose_projection(name, middle, stated, options.crs, advice)
    return replace(location, projection=projection)


def _given(table: RawTable, options: FileOptions) -> list[Location]:
    if not options.point and bool(options.x) != bool(options.y):
        raise HotspotError("Give both --x and --y, or --point for one column that holds both.")
    try:
        if options.point:
            column = table.column(options.point, "--point")
            return [Location(column, column)]
        if options.x and options.y:
            x = table.column(options.x, "--x")
            y = table.column(options.y, "--y")
            if (y, x) in _named_pairs((x, y)):
                feedback.note(
                    f"{table.name}: {x!r} is read as the longitude, since --x names it. Check that."
                )
            return [Location(x, y)]
    except HotspotError as error:
        if any(_candidates(table)):
            raise
        advice = str(error).removeprefix(f"{table.name}, ")
        raise WrongKindError(table.name, "has no such coordinate columns", advice) from error
    return []


def _candidates(table: RawTable) -> Iterator[Location]:
    if table.geometry:
        yield Location(table.geometry.x, table.geometry.y)
    named_pairs = _named_pairs(tuple(table.columns))
    for x, y in named_pairs:
        yield Location(x, y)
    for column in table.columns:
        is_heading = not re.search(POINT, column)  # or else a row was taken for the header
        if is_heading and _holds_points(table.sample(column)):
            yield Location(column, column)
    if not named_pairs and not table.geometry:
        yield from _unnamed_pair(table)


def _unnamed_pair(table: RawTable) -> list[Location]:
    """Two columns of degrees, if only one of their two orders is a place where people live."""
    degrees = _unnamed_degrees(table)
    if len(degrees) != 2:
        return []
    orders = permutations(degrees)
    places = [Location(x, y) for x, y in orders if could_be_lived_in(degrees[x], degrees[y])]
    return places if len(places) == 1 else []


def _unnamed_degrees(table: RawTable) -> dict[str, float]:
    """The columns whose values look like one city's longitudes or latitudes, and their medians."""
    medians = {}
    for column in table.columns:
        sample = table.sample(column)
        texts = [value for value in sample if DEGREES.fullmatch(value)]
        if len(texts) <= len(sample) / 2:
            continue
        numbers = sorted(float(text.replace(",", ".")) for text in texts)
        outliers = len(numbers) // 10
        if numbers[-1 - outliers] - numbers[outliers] < CITY_DEGREES:
            medians[column] = numbers[len(numbers) // 2]
    return medians


def _holds_points(values: list[str]) -> bool:
    return sum(bool(re.search(POINT, value)) for value in values) > len(values) / 2


@lru_cache
def _named_pairs(columns: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = []
    for x_pattern, y_pattern in AXES:
        ys = _by_rest_of_name(columns, y_pattern)
        for rest, x in _by_rest_of_name(columns, x_pattern).items():
            if rest in ys and ys[rest] != x:
                pairs.append((x, ys[rest]))
    return sorted(pairs, key=lambda pair: bool(OTHER_PLACE.search(words(pair[0]))))


def _by_rest_of_name(columns: tuple[str, ...], pattern: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for column in columns:
        rest, matches = re.subn(pattern, "", words(column))
        if matches:
            found.setdefault(rest, column)
    return found
