"""NumPy arrays through PostgreSQL's binary format, against psycopg's own conversion."""

import numpy as np
import pytest
import shapely
from pyproj import Transformer

from hotspotdb.db import arrays

ROWS = 25
NUMBERS = {
    "bool": "bool",
    "int16": "int2",
    "int32": "int4",
    "int64": "int8",
    "float32": "float4",
    "float64": "float8",
}


@pytest.fixture
def stored(shared, monkeypatch):
    """Writes batches to a new table, in several chunks, and gives a column of it back."""
    monkeypatch.setattr(arrays, "ROWS_PER_CHUNK", 7)

    def stored(definition, columns, expression="*"):
        shared.database.execute(
            "DROP TABLE IF EXISTS hotspot_store.trial; "
            f"CREATE TABLE hotspot_store.trial ({definition})"
        )
        arrays.write(
            shared.database,
            "trial",
            [{name: each[:0] for name, each in columns.items() if each is not None}, columns],
        )
        return shared.database.rows(f"SELECT {expression} FROM hotspot_store.trial")

    return stored


@pytest.mark.parametrize("dtype", NUMBERS)
def test_numbers_and_matrices_go_both_ways(shared, stored, dtype):
    matrix = (np.random.default_rng(0).integers(-2, 3, (3, ROWS)) * 1234.5).astype(dtype).T
    rows = stored(
        f"one {NUMBERS[dtype]}, all_three {NUMBERS[dtype]}[]",
        {"one": matrix[:, 0], "all_three": matrix},
    )
    assert rows == [(each[0], each) for each in matrix.tolist()]
    back = arrays.read(shared.database, "SELECT one FROM hotspot_store.trial")["one"]
    assert back.dtype == dtype and sorted(back) == sorted(matrix[:, 0])


def test_no_rows_are_empty_arrays_of_the_right_type(shared):
    found = arrays.read(
        shared.database, "SELECT 1 AS id, 0.5::float8 AS share WHERE %(any)s", any=False
    )
    assert {name: (column.dtype.name, len(column)) for name, column in found.items()} == {
        "id": ("int32", 0),
        "share": ("float64", 0),
    }


def test_texts_of_any_length_and_times_on_both_sides_of_2000(stored):
    texts = ["", "Кража\t\\N", "x" * 70_000, "\n", "end "] * 5
    times = np.datetime64("1960-01-01T00:00:00.000001") + np.arange(ROWS) * np.timedelta64(
        1000, "D"
    )
    encoded = [text.encode() for text in texts]
    rows = stored("a text, at timestamp, b text", {"a": encoded, "at": times, "b": encoded[::-1]})
    assert rows == list(zip(texts, times.tolist(), texts[::-1], strict=True))


def test_a_column_of_none_is_null(stored):
    columns = {"gap": None, "number": np.arange(ROWS), "words": [b"x"] * ROWS}
    rows = stored("number int4, gap timestamp, words text", columns)
    assert rows == [(number, None, "x") for number in range(ROWS)]


def test_points_and_polygons(stored):
    rings = np.random.default_rng(0).uniform(-80, 80, (ROWS, 3, 2))[:, [0, 1, 2, 0]]
    columns = {"point": arrays.points(*rings[:, 0].T), "polygon": arrays.polygons(rings)}
    rows = stored("point geometry(Point, 4326), polygon geometry(Polygon, 4326)", columns)
    expected = np.column_stack([shapely.points(rings[:, 0]), shapely.polygons(rings)])
    assert shapely.equals_exact(shapely.from_wkb(rows), expected).all()


def test_times_and_points_are_read_back(shared):
    statement = (
        "SELECT TIMESTAMP '1999-12-31 23:30' AS at, ST_AsBinary(ST_Point(-1.5, 53), 'NDR') AS point"
    )
    found = {
        name: column.item() for name, column in arrays.read(shared.database, statement).items()
    }
    assert found == {"at": np.datetime64("1999-12-31T23:30").item(), "x": -1.5, "y": 53}


@pytest.mark.parametrize("points", [1, ROWS])
def test_reprojection_equals_pyproj(shared, monkeypatch, points):
    monkeypatch.setattr(arrays, "POINTS_PER_LINE", 6)
    xy = np.random.default_rng(0).uniform((300e3, 4e6), (700e3, 6e6), (points, 2))
    expected = Transformer.from_crs(32630, 4326, always_xy=True).transform(*xy.T)
    assert arrays.to_degrees(shared.database, xy, 32630) == pytest.approx(
        np.column_stack(expected), abs=1e-9
    )
