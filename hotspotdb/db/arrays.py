"""NumPy arrays to and from PostgreSQL, without a Python object per value."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from psycopg import sql

from hotspotdb.db import binary, statements
from hotspotdb.db.binary import Column
from hotspotdb.db.names import STORE
from hotspotdb.db.queries import Queryable, query

__all__ = [
    "Column",
    "column_types",
    "length",
    "points",
    "polygons",
    "read",
    "read_some",
    "reprojected",
    "to_degrees",
    "write",
]

ROWS_PER_CHUNK = 16_384
POINTS_PER_LINE = 500_000
WGS_84 = 4326
# The geometry types of well-known binary, and PostGIS's flag for one that names its CRS.
WKB_POINT = 1
WKB_LINE = 2
WKB_POLYGON = 3
HAS_SRID = 0x20000000
LITTLE_ENDIAN = 1
POINT_RECORD = np.dtype([("header", "V5"), ("x", "<f8"), ("y", "<f8")])
TEXT_SEPARATOR = 0x1F


class _Chunk(NamedTuple):
    """Rows in COPY's binary format, and the names of their columns."""

    names: list[str]
    content: bytes


def read(database: Queryable, statement: str, /, **parameters: Any) -> dict[str, NDArray[Any]]:
    """The columns of a query, in no promised row order. None may hold NULL.

    They may be numbers, booleans, timestamps, or text without U+001F. A bytea column is taken for
    WKB points, and gives `x` and `y`.
    """
    return read_some(database, statement, (), parameters)


def read_some(
    database: Queryable, statement: str, left_out: Collection[str], parameters: Mapping[str, Any]
) -> dict[str, NDArray[Any]]:
    """As `read`, without some columns. Each costs the server 0.1 s for a million rows."""
    cursor = database.connection.cursor(binary=True)
    if statement not in database.result_types:
        cursor.execute(f"SELECT * FROM ({statement}) AS result LIMIT 0", parameters)
        described = cursor.description or []
        database.result_types[statement] = {column.name: column.type_code for column in described}
    types = database.result_types[statement]
    names = [name for name in types if name not in left_out]
    aggregates = ", ".join(_packed(name, types[name]) for name in names)
    cursor.execute(f"SELECT {aggregates} FROM ({statement}) AS result", parameters)
    (buffers,) = cursor.fetchall()
    columns: dict[str, NDArray[Any]] = {}
    for name, buffer in zip(names, buffers, strict=True):
        columns |= _unpacked(name, types[name], buffer)
    return columns


def write(
    database: Queryable,
    table: str,
    batches: Iterable[Mapping[str, Column]],
    *,
    in_background: bool = False,
) -> None:
    """COPY batches of equally long columns into a table of the store.

    Numbers are cast to the types of the table's columns. A matrix is a column of arrays. A byte or
    record dtype, or a list of bytes, is sent as it is, which suits text and EWKB. A column of
    None is NULL in every row.

    Args:
        database: A database, in a writing transaction.
        table: The table's name.
        batches: Columns by name.
        in_background: Whether to make each batch while the server stores the one before. They
            then share one COPY, so making them must not use the database.
    """
    types = column_types(database, table)
    chunks_by_batch = (list(_chunks(batch, types)) for batch in batches)
    if in_background:
        _copy(database, table, _one_ahead(chunks_by_batch))
        return
    for chunks in chunks_by_batch:
        _copy(database, table, chunks)


def _chunks(batch: Mapping[str, Column], types: Mapping[str, int]) -> Iterator[_Chunk]:
    names = sorted(batch, key=lambda name: binary.varies_in_width(batch[name]))
    columns = [binary.cast(batch[name], types[name]) for name in names]
    rows = length(batch)
    for start in range(0, rows, ROWS_PER_CHUNK):
        stop = min(start + ROWS_PER_CHUNK, rows)
        yield _Chunk(names, binary.encode_rows(columns, start, stop))


def _one_ahead(chunks_by_batch: Iterator[list[_Chunk]]) -> Iterator[_Chunk]:
    with ThreadPoolExecutor(1) as background:
        chunks = next(chunks_by_batch, None)
        while chunks is not None:
            coming = background.submit(next, chunks_by_batch, None)
            yield from chunks
            chunks = coming.result()


def _copy(database: Queryable, table: str, chunks: Iterable[_Chunk]) -> None:
    # Rows written frozen spare their first reader, and later the vacuum, a rewrite of every page.
    may_freeze = table in database.unattached_partitions
    for names, alike in groupby(chunks, attrgetter("names")):
        statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT binary, FREEZE {})").format(
            statements.relation(table), statements.column_list(names), may_freeze
        )
        with database.connection.cursor().copy(statement) as copy:
            copy.write(binary.COPY_HEADER)
            for chunk in alike:
                copy.write(chunk.content)
            copy.write(binary.COPY_TRAILER)


def length(columns: Mapping[str, Column]) -> int:
    """The number of rows in a batch of equally long columns."""
    return next(len(column) for column in columns.values() if column is not None)


def literal(numbers: NDArray[Any]) -> str:
    """An array of numbers as a query's parameter. psycopg adapts a list ten times as slowly."""
    return "{" + str(numbers.tolist())[1:-1] + "}"


def column_types(database: Queryable, table: str) -> dict[str, int]:
    """The type OID of each column of a table of the store. An array gives that of its elements."""
    return dict(database.rows(query("database/column_types"), table=f"{STORE}.{table}"))


def points(lon: NDArray[np.float64], lat: NDArray[np.float64]) -> NDArray[np.void]:
    """EWKB points in EPSG:4326."""
    records = _ewkb(len(lon), WKB_POINT, [("lon", "<f8"), ("lat", "<f8")])
    records["lon"] = lon
    records["lat"] = lat
    return records


def polygons(rings: NDArray[np.float64]) -> NDArray[np.void]:
    """EWKB polygons in EPSG:4326, from closed rings shaped (polygon, vertex, lon and lat)."""
    body = [("rings", "<u4"), ("vertices", "<u4"), ("ring", "<f8", rings.shape[1:])]
    records = _ewkb(len(rings), WKB_POLYGON, body)
    records["rings"] = 1
    records["vertices"] = rings.shape[1]
    records["ring"] = rings
    return records


def to_degrees(database: Queryable, xy: NDArray[np.float64], srid: int) -> NDArray[np.float64]:
    """Reproject rows of x and y from `srid` to longitude and latitude."""
    return reprojected(database, xy, srid, WGS_84)


def reprojected(
    database: Queryable, xy: NDArray[np.float64], source: int, target: int
) -> NDArray[np.float64]:
    """Rows of x and y, moved from one CRS to another.

    PostGIS does it, so that they get the datum shift of all other data. They travel as lines,
    which is quicker than point by point.
    """
    statement = "SELECT ST_AsBinary(ST_Transform(ST_GeomFromWKB(%b, %s), %s::integer), 'NDR')"
    moved = np.empty((len(xy), 2))
    for start in range(0, len(xy), POINTS_PER_LINE):
        rows = slice(start, start + POINTS_PER_LINE)
        vertices = np.concatenate([xy[rows], xy[:1]], dtype="<f8")  # a line needs two
        header = np.array([(LITTLE_ENDIAN, WKB_LINE, len(vertices))], "u1, <u4, <u4").tobytes()
        line = header + vertices.tobytes()
        cursor = database.connection.execute(statement, [line, source, target], binary=True)
        (projected,) = cursor.fetchall()[0]
        moved[rows] = np.frombuffer(projected, "<f8", offset=len(header)).reshape(-1, 2)[:-1]
    return moved


def _ewkb(count: int, geometry_type: int, body: list[Any]) -> NDArray[np.void]:
    records = np.empty(count, [("byte_order", "u1"), ("type", "<u4"), ("srid", "<u4"), *body])
    records["byte_order"] = LITTLE_ENDIAN
    records["type"] = geometry_type | HAS_SRID
    records["srid"] = WGS_84
    return records


def _packed(name: str, oid: int) -> str:
    """The aggregate that gives a whole column as one value."""
    if oid == binary.BYTEA:
        return f"string_agg({name}, '')"
    if oid == binary.TEXT:
        return f"textsend(string_agg({name}, chr({TEXT_SEPARATOR})))"
    return f"array_send(array_agg({name}))"


def _unpacked(name: str, oid: int, buffer: bytes | None) -> dict[str, NDArray[Any]]:
    """`buffer` is None when the query gave no rows."""
    if oid == binary.BYTEA:
        coordinates = np.frombuffer(buffer or b"", POINT_RECORD)
        return {axis: coordinates[axis].astype(np.float64) for axis in "xy"}
    if oid == binary.TEXT:
        texts = [] if buffer is None else buffer.decode().split(chr(TEXT_SEPARATOR))
        return {name: np.array(texts, dtype=object)}
    if buffer is None:
        return {name: binary.decode_array(b"", oid)}
    return {name: binary.decode_array(buffer, binary.element_type(buffer))}
