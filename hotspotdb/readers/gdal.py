"""Read Shapefiles and GeoPackages.

GDAL chooses its driver by a file's content, and some drivers follow links to other files and to URLs.
So it sees only binary files that begin as a Shapefile or a GeoPackage must, and never a text format.
"""

import math
import re
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from hotspotdb.errors import HotspotError
from hotspotdb.readers.files import SourceFile
from hotspotdb.readers.layer import Layer

SIGNATURES = {".shp": b"\x00\x00\x27\x0a", ".gpkg": b"SQLite format 3\x00"}
UNDEFINED_CRS = ("Undefined", "ENGCRS", "LOCAL_CS")
LINKING_TABLE = re.compile(r"virtual(ogr|shape|text|dbf|xl|geojson|postgres)", re.IGNORECASE)


def read_with_gdal(file: SourceFile, encoding: str | None) -> list[Layer]:
    try:
        _check_content(file)
        with warnings.catch_warnings(action="ignore"):
            return list(_gdal_layers(file, encoding))
    except (DataLayerError, DataSourceError, sqlite3.Error, ValueError, LookupError) as error:
        detail = str(error).replace(str(file.path.resolve().parent), "…")
        raise HotspotError(f"{file.name} cannot be read: {detail}") from error


def _check_content(file: SourceFile) -> None:
    signature = SIGNATURES[file.suffix]
    with file.path.open("rb") as stream:
        if stream.read(len(signature)) != signature:
            raise HotspotError(f"{file.name} is not a real {file.suffix} file. Export it again.")
    if file.suffix == ".gpkg":
        with closing(sqlite3.connect(f"{file.path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            virtual = database.execute("SELECT sql FROM sqlite_master WHERE type = 'table' AND rootpage = 0")
            if any(LINKING_TABLE.search(definition) for (definition,) in virtual):
                raise HotspotError(f"{file.name} links to data outside itself. Export its layers again.")


def _gdal_layers(file: SourceFile, encoding: str | None) -> Iterator[Layer]:
    path = file.path.absolute()
    names = sorted(name for name, _ in pyogrio.list_layers(path) if name != "layer_styles")
    for name in names:
        meta, _, shapes, fields = pyogrio.raw.read(
            path,
            layer=name,
            encoding=encoding if file.suffix == ".shp" else None,
            force_2d=True,
            datetime_as_string=True,
        )
        columns = {
            field: _values(values, dtype)
            for field, values, dtype in zip(meta["fields"], fields, meta["dtypes"], strict=True)
        }
        crs = (
            meta["crs"]
            if meta["crs"] and not any(word in meta["crs"][:30] for word in UNDEFINED_CRS)
            else None
        )
        geometries = None if shapes is None else shapely.from_wkb(shapes, on_invalid="fix")
        yield Layer(name if file.suffix == ".gpkg" else "", columns, geometries, crs)


def _values(values: np.ndarray, declared: str) -> list[Any]:
    """Python values. pyogrio turns a column of whole numbers into floats when one of them is missing."""
    if values.dtype.kind != "f":
        return list(values.tolist())
    restore = {"int": int, "boo": bool}.get(declared[:3], float)
    return [None if math.isnan(value) else restore(value) for value in values.tolist()]
