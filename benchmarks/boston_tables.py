"""The Boston larceny study as arrays, built with geopandas so that it needs no database."""

from dataclasses import dataclass
from functools import cache

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from benchmarks.forecast_series import City, gridded, outline_of
from benchmarks.timing import DATA
from hotspotdb.methods.classes import classify, jenks_breaks
from hotspotdb.methods.lattice import Lattice

BOSTON = DATA / "boston"
UTM_19N = 32619
CELL_SIZE = 100.0
HOT, POTENTIAL = 12, 6


@dataclass(frozen=True)
class Study:
    lattice: Lattice
    target: np.ndarray
    classes: np.ndarray


def layer(name: str) -> gpd.GeoDataFrame:
    features = gpd.read_file(BOSTON / f"{name}.geojson").to_crs(UTM_19N)
    return features.set_geometry(features.make_valid())


@cache
def city() -> City:
    return gridded("Boston", outline_of([BOSTON / "boundary.geojson"]), UTM_19N, CELL_SIZE)


def lattice() -> Lattice:
    return city().lattice


def squares() -> np.ndarray:
    x, y = lattice().grid_x, lattice().grid_y
    return shapely.box(*(CELL_SIZE * np.array([x, y, x + 1, y + 1])))


def events(file_name: str) -> pd.DataFrame:
    """The rows inside the boundary, with `x` and `y` in metres and the other names in lower case."""
    rows = pd.read_csv(BOSTON / file_name, low_memory=False).rename(columns=str.lower).query("lat > 0")
    points = gpd.points_from_xy(rows["long"], rows["lat"], crs=4326).to_crs(UTM_19N)
    return rows.assign(x=points.x, y=points.y)[shapely.intersects_xy(city().boundary, points.x, points.y)]


def cell_counts(rows: pd.DataFrame) -> np.ndarray:
    cells = lattice().locate(rows["x"].to_numpy(), rows["y"].to_numpy())
    return np.bincount(cells, minlength=len(lattice()))


@cache
def larceny() -> np.ndarray:
    return cell_counts(events("larceny-2016-2018.csv"))


def shared_out(areas: gpd.GeoDataFrame, fields: list[str]) -> list[np.ndarray]:
    cells = squares()
    area, cell = shapely.STRtree(cells).query(areas.geometry, predicate="intersects")
    shapes = areas.geometry.to_numpy()[area]
    shares = shapely.area(shapely.intersection(shapes, cells[cell])) / shapely.area(shapes)
    return [np.bincount(cell, shares * areas[field].to_numpy(float)[area], len(cells)) for field in fields]


@cache
def study() -> Study:
    """Larceny, and the classes of five other crimes, population, housing and distance to a college."""
    serious, common = events("part-one-2018.csv"), events("common-groups-2016-2017.csv.gz")
    amounts = [
        cell_counts(serious[serious["offense_code_group"] == group])
        for group in ("Commercial Burglary", "Robbery", "Larceny From Motor Vehicle")
    ]
    amounts += [cell_counts(common[common["code_group"] == group]) for group in ("Drug Violation", "Vandalism")]
    amounts += shared_out(layer("tracts"), ["POP100_RE", "HU100_RE"])
    centres = shapely.centroid(squares())
    distance = shapely.distance(centres, layer("colleges").union_all())
    columns = [classify(values, jenks_breaks(values, empty_class=True)) for values in amounts]
    columns.append(classify(distance, jenks_breaks(distance, empty_class=False)))
    return Study(lattice(), larceny(), np.column_stack(columns))
