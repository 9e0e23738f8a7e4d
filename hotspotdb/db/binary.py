"""PostgreSQL's binary format for rows and arrays, laid out as NumPy records.

A row is its number of fields, and then each field's size and bytes. All numbers are big-endian.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any] | list[bytes] | None

COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
COPY_TRAILER = b"\xff\xff"
NULL_SIZE = -1
EPOCH = np.datetime64("2000-01-01")
BYTEA = 17
TEXT = 25
TIMESTAMP = 1114
TYPE_OIDS = {"bool": 16, "int64": 20, "int16": 21, "int32": 23, "float32": 700, "float64": 701}
DTYPES = {oid: np.dtype(name) for name, oid in TYPE_OIDS.items()}
ARRAY_HEADER = np.dtype(
    [
        ("dimensions", ">i4"),
        ("has_nulls", ">i4"),
        ("oid", ">i4"),
        ("length", ">i4"),
        ("lower_bound", ">i4"),
    ]
)


def varies_in_width(column: Column) -> bool:
    """Whether the column is a list of bytes, and so cannot be a field of a record."""
    return isinstance(column, list)


def cast(column: Column, oid: int) -> Column:
    """The column as the numeric type `oid`. A column for any other type stays as it is."""
    if not isinstance(column, np.ndarray) or oid not in DTYPES:
        return column
    return column.astype(DTYPES[oid], casting="same_kind", copy=False)


def element_type(buffer: bytes) -> int:
    """The type OID of the elements in what array_send gave."""
    return int(np.frombuffer(buffer, ARRAY_HEADER, 1)["oid"][0])


def decode_array(buffer: bytes, oid: int) -> NDArray[Any]:
    """What array_send gives for one dimension of elements of the type `oid`, none of them NULL."""
    if oid == TIMESTAMP:
        microseconds = decode_array(buffer, TYPE_OIDS["int64"])
        return np.asarray(EPOCH + microseconds.astype("m8[us]"))
    body = memoryview(buffer)[ARRAY_HEADER.itemsize :]
    elements = np.frombuffer(body, _sized(DTYPES[oid]))
    return elements["value"].astype(DTYPES[oid])


def encode_rows(columns: list[Column], start: int, stop: int) -> bytes:
    """The rows from `start` up to `stop`, for a binary COPY. Columns of varying width come last."""
    rows = stop - start
    fields: list[NDArray[Any]] = [np.full(rows, len(columns), ">i2")]
    varying = []
    for column in columns:
        if column is None:
            fields.append(np.full(rows, NULL_SIZE, ">i4"))
        elif isinstance(column, list):
            varying.append(column[start:stop])
        else:
            values = _encode_values(column[start:stop])
            fields += [np.full(rows, values.itemsize, ">i4"), values]
    if not varying:
        return np.rec.fromarrays(fields).tobytes()
    # Each varying value follows a part of fixed width, which ends with its size.
    fixed_parts = [np.fromiter(map(len, column), ">i4", rows) for column in varying]
    fixed_parts[0] = np.rec.fromarrays([*fields, fixed_parts[0]])
    parts_per_row = 2 * len(varying)
    parts = [b""] * (parts_per_row * rows)
    for position, column in enumerate(varying):
        parts[2 * position :: parts_per_row] = _as_bytes(fixed_parts[position]).tolist()
        parts[2 * position + 1 :: parts_per_row] = column
    return b"".join(parts)


def _encode_values(column: NDArray[Any]) -> NDArray[Any]:
    if column.ndim == 2:
        return _as_bytes(_encode_arrays(column))
    if column.dtype.kind == "V":
        return _as_bytes(column)
    if column.dtype.kind == "M":
        microseconds = column.astype("M8[us]") - EPOCH
        return np.asarray(microseconds).astype(">i8")
    return column.astype(column.dtype.newbyteorder(">"))


def _encode_arrays(matrix: NDArray[Any]) -> NDArray[np.void]:
    rows, length = matrix.shape
    layout = [("header", ARRAY_HEADER), ("elements", _sized(matrix.dtype), (length,))]
    records = np.empty(rows, layout)
    records["header"] = (1, 0, TYPE_OIDS[matrix.dtype.name], length, 1)
    records["elements"]["size"] = matrix.itemsize
    records["elements"]["value"] = matrix
    return records


def _sized(dtype: np.dtype[Any]) -> np.dtype[np.void]:
    return np.dtype([("size", ">i4"), ("value", dtype.newbyteorder(">"))])


def _as_bytes(records: NDArray[Any]) -> NDArray[np.void]:
    return np.asarray(records).view(f"V{records.itemsize}")
