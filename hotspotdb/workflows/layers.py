"""Loads layers of areas and places, and finds the metric CRS to measure them in."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note, step
from hotspotdb.readers.options import FeatureOptions
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item

if TYPE_CHECKING:
    from hotspotdb.db.arrays import Column
    from hotspotdb.readers.features import Features
    from hotspotdb.readers.sources.layer import Shapes

JSONB_VERSION = b"\x01"


@dataclass(frozen=True)
class Layer:
    item: Item
    kind: str
    srid: int | None


def ingest_areas(
    database: Database,
    paths: Sequence[Path],
    layer: str,
    options: FeatureOptions | None = None,
    *,
    metric_crs: str | None = None,
    replace: bool = False,
) -> Item:
    """Load named polygons. Loading the same ones again changes nothing.

    Args:
        database: Where to store them.
        paths: Files, folders and archives.
        layer: The name to store them under.
        options: What the files cannot tell, such as the field of their names.
        metric_crs: The CRS to measure lengths in. By default one is chosen for the place.
        replace: Whether other contents under that name may be replaced.
    """
    from hotspotdb.readers.features import read_areas

    features = read_areas(paths, options or FeatureOptions())
    return store_areas(database, features, layer, metric_crs, replace)


def store_areas(
    database: Database, features: "Features", layer: str, metric_crs: str | None, replace: bool
) -> Item:
    """As `ingest_areas`, for polygons that are already read."""
    srid = layer_crs(database, features.geometries, metric_crs)
    return _store(database, "areas", layer, features, srid, replace)


def layer_crs(database: Database, geometries: "Shapes", metric_crs: str | None) -> int | None:
    """The EPSG code of the CRS given or chosen for a new layer. None if no CRS fits it."""
    import shapely

    from hotspotdb.methods.places.metric_crs import check_crs, choose_crs, describe_crs

    bounds = tuple(shapely.total_bounds(geometries))
    if metric_crs:
        return check_crs(metric_crs, bounds, "--metric-crs")
    srid = choose_crs(bounds, lambda code: has_crs(database, code))
    if srid is not None:
        note(f"Lengths are measured in {describe_crs(srid)}. Choose another CRS with --metric-crs.")
    return srid


def has_crs(database: Database, srid: int) -> bool:
    """Whether PostGIS knows this EPSG code."""
    return bool(
        database.value("SELECT count(*) FROM spatial_ref_sys WHERE srid = %(srid)s", srid=srid)
    )


def ingest_places(
    database: Database,
    paths: Sequence[Path],
    layer: str,
    options: FeatureOptions | None = None,
    *,
    replace: bool = False,
) -> Item:
    """Load points, lines or polygons. Loading the same ones again changes nothing.

    The parameters are those of `ingest_areas`.
    """
    from hotspotdb.readers.features import read_places

    features = read_places(paths, options or FeatureOptions())
    return _store(database, "places", layer, features, None, replace)


def find_layer(database: Database, name: str) -> Layer:
    """The stored layer of that name, of any kind."""
    item = catalog.find(database, "layer", name)
    kind = database.select_value("kind", "layers", id=item.id)
    srid = database.select_value("srid", "layers", id=item.id)
    return Layer(item, kind, srid)


def find_study_area(database: Database, name: str, metric_crs: str | None) -> tuple[Item, int]:
    """A layer of areas, and the EPSG code of the CRS to work in."""
    layer = find_layer(database, name)
    if layer.kind != "areas":
        raise HotspotError(
            f"The {layer.item} holds {layer.kind}, not areas. "
            "Load polygons with `hotspotdb ingest areas`."
        )
    srid = layer.srid
    if metric_crs:
        from hotspotdb.methods.places.metric_crs import check_crs

        bounds = database.row(query("layers/bounds"), layer_id=layer.item.id)
        srid = check_crs(metric_crs, bounds, "--metric-crs")
    if srid is None:
        raise HotspotError(
            f"The {layer.item} is too wide for any one CRS in metres. Load each region as a layer."
        )
    if not has_crs(database, srid):
        raise HotspotError(
            f"This server's PostGIS does not know EPSG:{srid}. Choose another with --metric-crs."
        )
    return layer.item, srid


def _store(
    database: Database, kind: str, name: str, features: "Features", srid: int | None, replace: bool
) -> Item:
    import shapely

    geometries = shapely.set_srid(features.geometries, 4326)
    columns: dict[str, Column] = {
        "name": [name.encode() for name in features.names],
        "attributes": [JSONB_VERSION + attributes.encode() for attributes in features.attributes],
        "geom": shapely.to_wkb(geometries, include_srid=True).tolist(),
    }
    return store_layer(database, kind, name, columns, srid, replace)


def store_layer(
    database: Database,
    kind: str,
    name: str,
    columns: "dict[str, Column]",
    srid: int | None,
    replace: bool,
) -> Item:
    """Store a layer's rows in the table named by its kind, unless it already holds them."""
    import numpy as np

    from hotspotdb.db import arrays

    content = [f"{kind} {srid}".encode()]
    for values in columns.values():
        if isinstance(values, list):
            content.append(b"\0".join(values))
        elif values is not None:
            content.append(values.tobytes())
    digest = hashlib.sha256(b"\0".join(content)).hexdigest()
    with database.writing(), step(f"Storing {kind}"):
        existing = catalog.lookup(database, "layer", name)
        if existing and database.select_value("digest", "layers", id=existing.id) == digest:
            note(f"The {existing} already holds these {kind}. Nothing was changed.")
            return existing
        item = catalog.create(database, "layer", name, replace=replace)
        database.insert("layers", id=item.id, kind=kind, digest=digest, srid=srid)
        layer_ids = np.full(arrays.length(columns), item.id, np.int32)
        arrays.write(database, kind, [{"layer_id": layer_ids, **columns}])
        catalog.note_stale(database, item)
    return item
