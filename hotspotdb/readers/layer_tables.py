"""Turn a layer of points into a table, for events, and a table into a layer, for areas and places."""

import json
import re
from typing import Any

import numpy as np
import polars as pl
import shapely

from hotspotdb import feedback
from hotspotdb.readers.files import WrongKindError, some_of
from hotspotdb.readers.layer import Layer, Shapes, with_numbers
from hotspotdb.readers.location_columns import find_location
from hotspotdb.readers.names import unique_names
from hotspotdb.readers.options import FileOptions
from hotspotdb.readers.tables import LINE, Geometry, RawTable, table_in_memory

WKT_SHAPE = re.compile(r"(SRID=\d+;)?(MULTI|POLYGON|LINESTRING|GEOMETRYCOLLECTION)[A-Z ]*\(", re.IGNORECASE)


def table_from_layer(name: str, layer: Layer) -> RawTable:
    *names, x, y = unique_names([*layer.columns, "geometry x", "geometry y"])
    columns = [
        pl.Series(column, list(map(_as_text, values)), pl.String)
        for column, values in zip(names, layer.columns.values(), strict=True)
    ]
    geometry = None
    if layer.geometries is not None and not shapely.is_missing(layer.geometries).all():
        geometry = Geometry(x, y, layer.crs)
        columns += _coordinates(name, layer.geometries, geometry)
    return table_in_memory(name, layer.part, pl.DataFrame(columns).with_row_index(LINE, 1), geometry)


def _as_text(value: Any) -> str | None:
    if isinstance(value, dict | list):
        return json.dumps(value, default=str)
    return None if value is None else str(value).encode(errors="replace").decode()


def _coordinates(name: str, shapes: Shapes, geometry: Geometry) -> list[pl.Series]:
    """Any other shape among the points is given as its type's name, which gets its row rejected."""
    counts = shapely.get_num_coordinates(shapes)
    if (counts > 1).sum() > (counts == 1).sum():
        raise WrongKindError(
            name, "holds lines or polygons, not points", "Load it with `ingest areas` or `ingest places`."
        )
    points = np.full((len(shapes), 2), np.nan)
    points[counts == 1] = shapely.get_coordinates(shapes[counts == 1])
    others = np.flatnonzero(counts > 1)
    return [
        pl.Series(column, values, nan_to_null=True)
        .cast(pl.String)
        .scatter(others, [shape.geom_type for shape in shapes[others]])
        for column, values in zip((geometry.x, geometry.y), points.T, strict=True)
    ]


def layer_from_table(table: RawTable, options: FileOptions, as_areas: bool) -> Layer:
    """Shapes come from a column of WKT, and points also from coordinate columns."""
    table.require_rows()
    chunks = list(table.chunks())
    rows = pl.concat(chunk.rows for chunk in chunks)
    rejected = [chunk.rejected for chunk in chunks]
    if wkt := None if options.x or options.point else _wkt_column(table):
        used = {wkt}
        shapes = shapely.from_wkt(rows[wkt].str.replace(r"^SRID=\d+;", "").to_numpy(), on_invalid="fix")
    elif as_areas:
        raise WrongKindError(
            table.name, "holds no polygons", "Give GeoJSON, KML, a Shapefile or a GeoPackage."
        )
    else:
        location = find_location(table, options)
        points = location.read(rows)
        rejected.append(table.reject(rows, points["reason"]))
        readable = points["reason"].is_null()
        rows, points = rows.filter(readable), points.filter(readable)
        used = {location.x, location.y}
        shapes = shapely.points(points["lon"].to_numpy(), points["lat"].to_numpy())
        feedback.note(f"{table.name}: locations are read from {location.describe()}.")
    if (failed := table.rejected_rows(rejected, rows.height)).height:
        lines = [f"line {line} ({reason})" for line, reason, _ in failed.iter_rows()]
        feedback.note(f"{table.name}: left out {some_of(lines)}.")
    columns = {name: with_numbers(rows[name].to_list()) for name in table.columns if name not in used}
    return Layer(table.part, columns, shapes, None, in_degrees=not wkt)


def _wkt_column(table: RawTable) -> str | None:
    return next((column for column in table.columns if any(map(WKT_SHAPE.match, table.sample(column)))), None)
