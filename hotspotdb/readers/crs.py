"""Decide what a file's coordinates are in, and refuse those that cannot be what they claim."""

from typing import TYPE_CHECKING

from hotspotdb import feedback
from hotspotdb.errors import HotspotError

if TYPE_CHECKING:
    from hotspotdb.readers.projection import Projection

WGS84 = ("EPSG:4326", "4326", "OGC:CRS84")
# Where places land when latitude and longitude change over: (west, east, south, north). Nobody lives there.
EMPTY_REGIONS = {
    "Antarctica or its seas": [(-180, 180, -90, -56)],
    "the high Arctic": [(-180, 180, 79.5, 90), (-10, 60, 71.5, 76)],
    "the Indian Ocean": [(49, 72, -3.5, 6), (51.6, 71, 6, 12), (54.8, 71, 12, 16.5)],
    "the South Atlantic": [(-30, -16, -50, -25), (-50, -30, -53, -35)],
}


def fits_degrees(x: float, y: float) -> bool:
    """Whether two numbers can be degrees, in either order."""
    return max(abs(x), abs(y)) <= 180


def choose_projection(
    name: str, middle: tuple[float, float] | None, stated: str | None, given: str | None, swap_advice: str
) -> "Projection | None":
    """What converts the coordinates, or None if they are degrees on WGS 84. `middle` is a typical point."""
    crs = given or stated
    chosen = None
    if crs and crs.upper() not in WGS84:
        from hotspotdb.readers.projection import projection

        chosen = projection(crs)
    if middle is None:
        return chosen
    x, y = middle
    if chosen and chosen.is_projected:
        if not fits_degrees(x, y):
            return chosen
        feedback.note(f"{name} has coordinates in degrees, so {chosen.name} is not applied to it.")
        chosen = None
    if not fits_degrees(x, y):
        raise HotspotError(
            f"{name} has coordinates such as ({x:.10g}, {y:.10g}), which are not degrees. "
            "Give their coordinate system with --crs, such as --crs EPSG:27700."
        )
    if abs(y) > 90:
        raise HotspotError(
            f"{name} has latitudes such as {y:g}: latitude and longitude are swapped. {swap_advice}"
        )
    if not given and abs(x) <= 90 and (region := _empty_region(x, y)):
        raise HotspotError(
            f"{name} lies in {region}, at longitude {x:g} and latitude {y:g}: the two seem swapped. "
            f"{swap_advice} If the place is right, give --crs EPSG:4326."
        )
    return chosen


def _empty_region(lon: float, lat: float) -> str | None:
    for region, boxes in EMPTY_REGIONS.items():
        if any(west <= lon <= east and south <= lat <= north for west, east, south, north in boxes):
            return region
    return None
