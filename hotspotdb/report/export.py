"""Writes tables as CSV, GeoJSON or the layers of a GeoPackage, one batch of rows at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hotspotdb.report.spreadsheet import inert

GEOMETRY = "geom"
# Older GDAL and ArcGIS releases warn about later versions.
GEOPACKAGE_OPTIONS = {"VERSION": "1.2"}


@dataclass(frozen=True)
class Table:
    """There is always a batch, even if it is empty. Its column `geom` is text in the form that its writer needs."""

    name: str
    description: str
    geometry_type: str | None
    batches: Iterable[pl.DataFrame]


def write_csv(table: Table, path: Path) -> None:
    """The byte order mark makes Excel read UTF-8."""
    with path.open("wb") as file:
        for number, batch in enumerate(table.batches):
            texts = [_inert_column(column) for column in batch if column.dtype == pl.String]
            batch.with_columns(texts).write_csv(file, include_header=number == 0, include_bom=number == 0)


def _inert_column(column: pl.Series) -> pl.Series:
    return column.replace({text: inert(text) for text in column.drop_nulls().unique()})


def write_geojson(table: Table, path: Path) -> None:
    """`geom` is GeoJSON. JSON has no infinity, so that is written as null."""
    feature = pl.concat_str(
        pl.lit('{"type":"Feature","properties":'),
        pl.struct(pl.exclude(GEOMETRY)).struct.json_encode(),
        pl.lit(',"geometry":'),
        pl.col(GEOMETRY) if table.geometry_type else pl.lit("null"),
        pl.lit("}"),
    )
    with path.open("w", encoding="utf-8") as file:
        file.write(f'{{"type":"FeatureCollection","name":"{table.name}","features":[')
        for number, batch in enumerate(table.batches):
            file.write(",\n" if number else "\n")
            file.write(batch.select(feature.str.join(",\n")).item())
        file.write("\n]}\n")


def write_layer(table: Table, path: Path) -> None:
    """Add a layer to a GeoPackage. `geom` is WKB in hexadecimal."""
    import pyogrio.raw

    for number, batch in enumerate(table.batches):
        fields = batch.drop(GEOMETRY, strict=False)
        pyogrio.raw.write(
            path,
            batch[GEOMETRY].str.decode("hex").to_numpy() if table.geometry_type else None,
            [_without_nulls(column).to_numpy() for column in fields],
            fields.columns,
            field_mask=[column.is_null().to_numpy() for column in fields],
            layer=table.name,
            driver="GPKG",
            geometry_type=table.geometry_type,
            crs="EPSG:4326" if table.geometry_type else None,
            append=number > 0,
            dataset_options=GEOPACKAGE_OPTIONS,
            layer_options={"DESCRIPTION": table.description},
        )


def _without_nulls(column: pl.Series) -> pl.Series:
    """NumPy has no null for these types, and would turn them into floats or objects."""
    return column.fill_null(strategy="zero") if column.dtype.is_integer() or column.dtype == pl.Boolean else column


def write_styles(styles: Sequence[tuple[str, str, str, bool]], path: Path) -> None:
    """Store QGIS styles in a GeoPackage. Each is its layer, its name, its QML and whether it is the default."""
    rows = pl.DataFrame(styles, ["f_table_name", "styleName", "styleQML", "useAsDefault"], orient="row")
    blank = ("f_table_catalog", "f_table_schema", "styleSLD", "description", "owner", "ui", "update_time")
    rows = rows.with_columns(f_geometry_column=pl.lit(GEOMETRY), **dict.fromkeys(blank, pl.lit("")))
    write_layer(Table("layer_styles", "QGIS styles.", None, [rows]), path)
