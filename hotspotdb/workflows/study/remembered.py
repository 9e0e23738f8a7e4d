"""Keeps tallies of a whole dataset, which every analysis needs, until its rows next change."""

import hashlib
import json
from io import BytesIO
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotspotdb.db import arrays
from hotspotdb.db.session import Database


def read_remembered(
    database: Database, dataset_id: int, statement: str, /, **parameters: Any
) -> dict[str, NDArray[Any]]:
    """As `arrays.read`, for a query whose result depends only on the dataset's rows.

    A command that only reads uses a kept result, and keeps none.
    """
    question = json.dumps([statement, parameters], default=attrgetter("obj"))
    key = {"dataset_id": dataset_id, "digest": hashlib.sha256(question.encode()).hexdigest()}
    content = database.select_value("content", "tallies", **key)
    if content is not None:
        return _loaded(content)
    found = arrays.read(database, statement, **parameters)
    if database.is_writing:
        database.insert("tallies", **key, content=_saved(found))
    return found


def forget(database: Database, dataset_id: int) -> None:
    """Call this whenever the dataset gains or loses rows."""
    database.delete("tallies", dataset_id=dataset_id)


def _saved(columns: dict[str, NDArray[Any]]) -> bytes:
    """Text goes as the bytes of a JSON list, since NumPy would pickle it."""
    plain: dict[str, Any] = dict(columns)
    for name, column in columns.items():
        if column.dtype == object:
            plain[name] = np.bytes_(json.dumps(column.tolist()))
    buffer = BytesIO()
    np.savez_compressed(buffer, **plain)
    return buffer.getvalue()


def _loaded(content: bytes) -> dict[str, NDArray[Any]]:
    columns = dict(np.load(BytesIO(content), allow_pickle=False))
    for name, column in columns.items():
        if column.dtype.kind == "S":
            columns[name] = np.array(json.loads(column.item()), dtype=object)
    return columns
