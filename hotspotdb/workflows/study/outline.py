"""Draws a study area round a dataset's events, for users who have no boundaries."""

import numpy as np
import shapely

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note
from hotspotdb.methods.arrays import Floats
from hotspotdb.readers.features import Features
from hotspotdb.readers.locations.shapes import multipolygon
from hotspotdb.workflows.study.events import read_points
from hotspotdb.workflows.study.selection import select

AREA_NAME = "Study area"
SQUARE_DEGREES = 0.0045  # 500 m of latitude
REACH_SQUARES = 2.5  # from a square's centre, which closes gaps of up to four squares


def outline_of(database: Database, dataset: str) -> Features:
    """One area that covers all the located events of the named dataset."""
    selection = select(database, dataset, {"count": "rows"}, needs_dates=False)
    longitude, latitude = read_points(selection)
    if len(longitude) == 0:
        raise HotspotError(
            f"No event of the dataset {dataset!r} has a location, so there is nothing to map."
        )
    note(
        "With no --areas, the study area is the 500 m squares that hold events, and gaps of up to "
        "2 km between them. Add --basemap to see streets, or give areas to have places named and "
        "compared."
    )
    ground = _covered_ground(longitude, latitude)
    return Features([AREA_NAME], ["{}"], np.array([ground], dtype=object))


def _covered_ground(longitude: Floats, latitude: Floats) -> shapely.MultiPolygon:
    """Unlike a hull, it grows by only one square for an event that was put in the wrong town."""
    height = SQUARE_DEGREES
    width = height / np.cos(np.radians(np.median(latitude)))
    column = np.floor(longitude / width)
    row = np.floor(latitude / height)
    squares = np.unique(column + 1j * row)  # far quicker than unique pairs
    centres = shapely.points(squares.real + 0.5, squares.imag + 0.5)
    grown = shapely.union_all(shapely.buffer(centres, REACH_SQUARES, cap_style="square"))
    closed = grown.buffer(0.5 - REACH_SQUARES, join_style="mitre")
    in_degrees = shapely.transform(closed, lambda corners: corners * (width, height))
    return multipolygon(in_degrees)
