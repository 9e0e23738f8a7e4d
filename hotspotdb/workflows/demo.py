"""Writes the generated city as the files that an analyst would have, with a study of them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import shapely

from hotspotdb.errors import HotspotError
from hotspotdb.methods.arrays import Floats
from hotspotdb.methods.generated_city import STATIONS, City, generate_city

CENTRE = np.array([-1.55, 52.62])
METRES_PER_DEGREE = 111_250 * np.array([np.cos(np.radians(CENTRE[1])), 1])
STUDY_FILE = "demo-study.txt"
STUDY = """\
# A study of a generated city. Run it with `hotspotdb run demo-study.txt`.

ingest events demo-events.csv --dataset demo-city --replace
ingest areas demo-districts.geojson --layer demo-districts
ingest streets demo-streets.geojson --layer demo-streets

# Hot spots and their strength in each district
hotspots demo-city --areas demo-districts --name demo-hotspots --replace

# What the hot places have in common
ingest areas demo-tracts.geojson --layer demo-tracts
ingest areas demo-parks.geojson --layer demo-parks
ingest places demo-stations.csv --layer demo-stations
ingest places demo-bars.csv --layer demo-bars
grid demo-grid --boundary demo-districts
variable demo-grid violence --events demo-city --category Violence --replace
variable demo-grid theft --events demo-city --category Theft --replace
variable demo-grid robbery --events demo-city --category Robbery --replace
variable demo-grid bars --count demo-bars --replace
variable demo-grid population --sum demo-tracts --field population --replace
variable demo-grid station --distance demo-stations --replace
variable demo-grid park --cover demo-parks --replace
hot demo-grid --target violence --name demo-hot --replace
gistar demo-grid --target violence --name demo-gistar --replace
compare demo-hot demo-gistar --land-use demo-parks --name demo-compare --replace

# How that is changing, and which map to trust
trends demo-grid --events demo-city --category Violence --name demo-trends --replace
backtest demo-grid --events demo-city --category Violence --name demo-backtest --replace

report demo-hotspots demo-hot demo-compare demo-trends demo-backtest \
--title "A generated city" --out demo-report.html

# The last week's briefing
briefing demo-city --areas demo-districts --title "Briefing: a generated city" \
--out demo-briefing.html
"""


def write_demo(folder: Path) -> Path:
    """Write the files, and return the path of the study."""
    files = _files(generate_city()) | {STUDY_FILE: STUDY}
    for name, text in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != text.encode():
            raise HotspotError(
                f"{folder / name} differs from the demo's own. Move it, or choose another --out."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder / STUDY_FILE


def _files(city: City) -> dict[str, str]:
    events = {
        "incident_id": [f"D{number:07}" for number in range(1, len(city.category) + 1)],
        "occurred_at": city.occurred_at.astype("M8[ms]"),
        "offence": city.category,
        "address": city.address,
    }
    tracts = []
    for number, (shape, people) in enumerate(city.tracts, start=1):
        tracts.append((shape, {"name": f"Tract {number}", "population": people}))
    parks = {f"Park {number}": shape for number, shape in enumerate(city.parks, start=1)}
    bar_names = [f"Bar {number + 1}" for number in range(len(city.bars))]
    return {
        "demo-events.csv": _csv(events, city.event_xy),
        "demo-districts.geojson": _named_geojson(city.districts),
        "demo-streets.geojson": _named_geojson(city.streets),
        "demo-tracts.geojson": _geojson(tracts),
        "demo-parks.geojson": _named_geojson(parks),
        "demo-stations.csv": _csv({"name": list(STATIONS)}, np.array(list(STATIONS.values()))),
        "demo-bars.csv": _csv({"name": bar_names}, city.bars),
    }


def _in_degrees(xy: Floats) -> Floats:
    degrees: Floats = (CENTRE + xy / METRES_PER_DEGREE).round(6)
    return degrees


def _csv(columns: dict[str, Any], xy: Floats) -> str:
    longitude, latitude = _in_degrees(xy).T
    table = pl.DataFrame(columns | {"longitude": longitude, "latitude": latitude}, nan_to_null=True)
    return table.write_csv(datetime_format="%Y-%m-%d %H:%M")


def _named_geojson(shapes: dict[str, shapely.Geometry]) -> str:
    return _geojson((shape, {"name": name}) for name, shape in shapes.items())


def _geojson(features: Iterable[tuple[shapely.Geometry, dict[str, Any]]]) -> str:
    listed = []
    for shape, fields in features:
        geometry = shapely.transform(shape, _in_degrees).__geo_interface__
        listed.append({"type": "Feature", "properties": fields, "geometry": geometry})
    return json.dumps({"type": "FeatureCollection", "features": listed})
