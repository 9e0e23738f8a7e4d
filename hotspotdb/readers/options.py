"""What a user can say about a file when it cannot tell. Each field is the command-line flag of that name."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["day-first", "month-first", "year-first"]


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How to open a file and find its locations."""

    x: str | None = None
    y: str | None = None
    point: str | None = None  # one column of "POINT (x y)" or "(latitude, longitude)"
    crs: str | None = None
    encoding: str | None = None
    sheet: str | None = None  # the one sheet or GeoPackage layer to read


@dataclass(frozen=True, kw_only=True)
class EventOptions(FileOptions):
    time: tuple[str, ...] = ()
    category: str | None = None
    category_name: str | None = None  # one category for every row
    id: str | None = None
    timezone: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True, kw_only=True)
class FeatureOptions(FileOptions):
    name_field: str | None = None
