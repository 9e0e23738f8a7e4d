"""The public series that the forecast is measured on, binned into cells and frames."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl
import pyogrio.raw
import shapely
from pyproj import Transformer
from scipy.sparse import csr_array

from benchmarks.timing import DATA
from hotspotdb.methods.forecast_history import Timeline
from hotspotdb.methods.lattice import Lattice

STRAY_DEGREES = 0.5
# No window spans July 2022, when the points that London's events are snapped to were redrawn.
LONDON_WINDOWS = {
    "2016–19": (date(2016, 1, 1), date(2020, 1, 1)),
    "2016–22": (date(2016, 1, 1), date(2022, 7, 1)),
    "2022–25": (date(2022, 7, 1), date(2025, 4, 1)),
}


@dataclass(frozen=True)
class Source:
    """One file's events over one window: for each category, counts by frame and cell."""

    city: str
    window: str
    lattice: Lattice
    timeline: Timeline
    counts: dict[str, csr_array]


@dataclass(frozen=True)
class City:
    name: str
    lattice: Lattice
    boundary: shapely.Geometry
    to_metres: Transformer

    def source(self, events: pl.DataFrame, window: str, start: date, end: date, frame: str) -> Source:
        """Bin events (category, day, lon, lat) into the whole frames between `start` and `end`."""
        dates = pl.date_range(start, end, frame, eager=True)
        events = events.drop_nulls().filter(pl.col("day").is_between(start, dates[-1], closed="left"))
        x, y = self.to_metres.transform(events["lon"].to_numpy(), events["lat"].to_numpy())
        inside = shapely.contains_xy(self.boundary, x, y)
        events = events.filter(inside)
        edges = dates.cast(int).to_numpy()
        frames = np.searchsorted(edges, events["day"].cast(int).to_numpy(), side="right") - 1
        events = events.with_columns(frame=frames, cell=self.lattice.locate(x[inside], y[inside]))
        shape = (len(edges) - 1, len(self.lattice))
        counts = {
            category: csr_array((np.ones(len(rows), int), (rows["frame"], rows["cell"])), shape)
            for (category,), rows in sorted(events.partition_by("category", as_dict=True).items())
        }
        return Source(self.name, window, self.lattice, Timeline(edges[:-1], np.diff(edges)), counts)


def gridded(name: str, outline: shapely.Geometry, epsg: int, cell_size: float) -> City:
    to_metres = Transformer.from_crs(4326, epsg, always_xy=True)
    boundary = shapely.make_valid(shapely.transform(outline, to_metres.transform, interleaved=False))
    shapely.prepare(boundary)
    west, south, east, north = (np.array(boundary.bounds) // cell_size).astype(int)
    x, y = np.mgrid[west : east + 1, south : north + 1].reshape(2, -1)
    squares = shapely.box(*(np.array([x, y, x + 1, y + 1]) * cell_size))
    share = shapely.contains(boundary, squares).astype(float)
    for cell in np.flatnonzero(shapely.intersects(boundary, squares) & (share == 0)):
        share[cell] = shapely.clip_by_rect(boundary, *squares[cell].bounds).area / cell_size**2
    kept = share > 0
    return City(name, Lattice(x[kept], y[kept], share[kept], cell_size), boundary, to_metres)


def outline_of(paths: list[Path]) -> shapely.Geometry:
    shapes = np.concatenate([shapely.from_wkb(pyogrio.raw.read(path, force_2d=True)[2]) for path in paths])
    return shapely.union_all(shapely.make_valid(shapes))


def read_events(path: Path, category: str, day: pl.Expr, lon: str, lat: str) -> pl.DataFrame:
    return pl.read_csv(path, infer_schema=False).select(
        category=category,
        day=day,
        lon=pl.col(lon).cast(float, strict=False),
        lat=pl.col(lat).cast(float, strict=False),
    )


def iso_day(column: str) -> pl.Expr:
    return pl.col(column).str.head(10).str.to_date()


def boston(frame: str) -> Iterator[Source]:
    folder = DATA / "boston"
    city = gridded("Boston", outline_of([folder / "boundary.geojson"]), 32619, 100)
    day = iso_day("OCCURRED_ON_DATE")
    events = read_events(folder / "larceny-2016-2018.csv", "OFFENSE_CODE_GROUP", day, "Long", "Lat")
    yield city.source(events, "2016–18", date(2016, 1, 1), date(2018, 7, 1), frame)
    events = read_events(folder / "common-groups-2016-2017.csv.gz", "CODE_GROUP", day, "Long", "Lat")
    yield city.source(events, "2016–17", date(2016, 1, 1), date(2018, 1, 1), frame)
    day = iso_day("occurred_on_date")
    events = read_events(folder / "part-one-2018.csv", "offense_code_group", day, "long", "lat")
    yield city.source(events, "2018", date(2018, 1, 1), date(2019, 1, 1), frame)


def london(frame: str) -> Iterator[Source]:
    folder = DATA / "london"
    city = gridded("London", outline_of(sorted(folder.glob("clusters/*.kml"))), 32630, 50)
    month = pl.col("Month").str.to_date("%Y-%m")
    files = sorted(folder.glob("street/*.csv"))
    events = pl.concat(read_events(path, "Crime type", month, "Longitude", "Latitude") for path in files)
    for window, (start, end) in LONDON_WINDOWS.items():
        yield city.source(events, window, start, end, frame)


def other_cities(frame: str) -> Iterator[Source]:
    """Files without a boundary, each on 100 m cells in the hull of its events."""
    for name, epsg, start, end, events in _exports():
        near = [(pl.col(axis) - pl.col(axis).median()).abs() < STRAY_DEGREES for axis in ("lon", "lat")]
        hull = shapely.multipoints(events.filter(near).select("lon", "lat").to_numpy()).convex_hull
        yield gridded(name, hull, epsg, 100).source(events, f"{start:%Y}", start, end, frame)


def _exports() -> Iterator[tuple[str, int, date, date, pl.DataFrame]]:
    folder = DATA / "exports"
    day = pl.col("DATE OCC").str.to_date("%m/%d/%Y %H:%M")
    events = read_events(folder / "los-angeles.csv", "Crm Cd Desc", day, "LON", "LAT")
    yield "Los Angeles", 32611, date(2020, 4, 1), date(2021, 7, 1), events
    archive = f"/vsizip/{folder}/san-francisco-2012.zip/SFCrime_July_Dec2012 2/Crime Events"
    events = pl.concat(
        pl.DataFrame(
            pyogrio.raw.read(f"{archive}/sf_{kind}.shp", columns=["Date", "X", "Y"])[3], ["day", "lon", "lat"]
        ).with_columns(category=pl.lit(kind))
        for kind in ("cartheft", "drugs", "robbery", "vandalism")
    )
    yield "San Francisco", 32610, date(2012, 7, 1), date(2013, 1, 1), events
    year = date(2019, 1, 1), date(2020, 1, 1)
    crashes = pl.read_csv(folder / "berlin-crashes-2019.csv", separator=";", encoding="latin1", infer_schema=False)
    events = crashes.select(
        category=pl.lit("Crashes"),
        day=pl.date(2019, pl.col("UMONAT").cast(int).clip(1, 12), 1),
        lon=pl.col("XGCSWGS84").str.replace(",", ".").cast(float),
        lat=pl.col("YGCSWGS84").str.replace(",", ".").cast(float),
    )
    yield "Berlin", 32633, *year, events
    for name, epsg in {"Austin": 32614, "Fort Worth": 32614, "Seattle": 32610}.items():
        sheet = pl.read_excel(folder / "us-assaults-2019.xlsx", sheet_name=name, columns=[0, 1, 2])
        day = pl.col("date").dt.date()
        yield (
            name,
            epsg,
            *year,
            sheet.select(category=pl.lit("Assault"), day=day, lon="longitude", lat="latitude"),
        )
