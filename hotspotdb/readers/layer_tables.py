"""Turn a layer of points into a table of events, and a table into a layer of features."""

import json
import re
from collections.abc import Callable

import numpy as np
import polars as pl
import shapely

from hotspotdb import feedback
from hotspotdb.readers.locations.columns import find_location
from hotspotdb.readers.names import unique_names
from hotspotdb.readers.options import FileOptions
from hotspotdb.readers.sources.files import WrongKindError, some_of
from hotspotdb.readers.sources.layer import Columns, Layer, Shapes, with_numbers
from hotspotdb.readers.sources.tables import LINE, Geometry, RawTable, table_in_memory

WKT_SHAPE = re.compile(
    r"(SRID=\d+;)?(MULTI|POLYGON|LINESTRING|GEOMETRYCOLLECTION)[A-Z ]*\(", re.IGNORECASE
)


def table_from_layer(name: str, layer: Layer) -> RawTable:
    """A layer's fields as text, with two more columns for the coordinates of its points."""
    *names, x, y = unique_names([*layer.columns, "geometry x", "geometry y"])
    columns = []
    for column, values in zip(names, layer.columns.values(), strict=True):
        columns.append(pl.Series(column, [_as_text(value) for value in values], pl.String))
    geometry = None
    if layer.geometries is not None and not shapely.is_missing(layer.geometries).all():
        geometry = Geometry(x, y, layer.crs)
        columns += _coordinates(name, layer.geometries, geometry)
    rows = pl.DataFrame(columns).with_row_index(LINE, 1)
    return table_in_memory(name, layer.part, rows, geometry)


def _as_text(value: object) -> str | None:
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, dict | list):
        return json.dumps(value, default=str)
    return None if value is None else str(value).encode(errors="replace").decode()


def _coordinates(name: str, shapes: Shapes, geometry: Geometry) -> list[pl.Series]:
    """Any other shape among the points is described in words, which gets its row rejected."""
    counts = shapely.get_num_coordinates(shapes)
    if (counts > 1).sum() > (counts == 1).sum():
        raise WrongKindError(
            name,
            "holds lines or polygons, not points",
            "Load it with `ingest areas` or `ingest places`.",
        )
    points = np.full((len(shapes), 2), np.nan)
    points[counts == 1] = shapely.get_coordinates(shapes[counts == 1])
    others = np.flatnonzero(counts > 1)
    descriptions = [f"{shapes[index].geom_type} of {counts[index]} points" for index in others]
    columns = []
    for column, values in zip((geometry.x, geometry.y), points.T, strict=True):
        texts = pl.Series(column, values, nan_to_null=True).cast(pl.String)
        columns.append(texts.scatter(others, descriptions))
    return columns


def layer_from_table(table: RawTable, options: FileOptions, as_areas: bool) -> Layer:
    """Shapes come from a column of WKT, and points also from coordinate columns."""
    wkt = None if options.x or options.point else _wkt_column(table)
    if wkt:
        rows = _accepted_rows(table, _no_problems)
        texts = rows[wkt].str.replace(r"^SRID=\d+;", "")
        shapes = shapely.from_wkt(texts.to_numpy(), on_invalid="fix")
        return Layer(table.part, _columns(rows.drop(wkt)), shapes, None)
    if as_areas:
        raise WrongKindError(
            table.name, "holds no polygons", "Give GeoJSON, KML, a Shapefile or a GeoPackage."
        )
    location = find_location(table, options)
    feedback.note(f"{table.name}: locations are read from {location.describe()}.")
    rows = _accepted_rows(table, lambda rows: location.read(table, rows)["reason"])
    points = shapely.points(location.read(table, rows).select("lon", "lat").to_numpy())
    columns = _columns(rows.drop({location.x, location.y}))
    return Layer(table.part, columns, points, None, in_degrees=True)


def _no_problems(rows: pl.DataFrame) -> pl.Series:
    return pl.repeat(None, rows.height, dtype=pl.String, eager=True)


def _accepted_rows(table: RawTable, problems: Callable[[pl.DataFrame], pl.Series]) -> pl.DataFrame:
    table.require_rows()
    chunks = list(table.chunks())
    rows = pl.concat(chunk.rows for chunk in chunks)
    reasons = problems(rows)
    pieces = [table.reject(rows, reasons), *(chunk.rejected for chunk in chunks)]
    rejected = table.rejected_rows(pieces, reasons.null_count())
    lines = [f"line {line} ({reason})" for line, reason, _ in rejected.iter_rows()]
    if lines:
        feedback.note(f"{table.name}: left out {some_of(lines)}.")
    return rows.filter(reasons.is_null())


def _columns(rows: pl.DataFrame) -> Columns:
    return {column.name: with_numbers(column.to_list()) for column in rows.drop(LINE)}


def _wkt_column(table: RawTable) -> str | None:
    for column in table.columns:
        if any(WKT_SHAPE.match(value) for value in table.sample(column)):
            return column
    return None
