"""Describes any item, and lists them all."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from hotspotdb.db.session import Database, query
from hotspotdb.wording import plural
from hotspotdb.workflows import catalog
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.describe.parts import Part, Table, extent
from hotspotdb.workflows.kinds import kind_named
from hotspotdb.workflows.kinds.record import StoredRun
from hotspotdb.workflows.streets.describe import describe_streets

NAMES_SHOWN = 12
# Of a parameter that lists categories or weights.
ENTRIES_SHOWN = 30


class _Entry(NamedTuple):
    kind: str
    name: str
    content: str
    state: str


class _Layer(NamedTuple):
    kind: str
    srid: int | None
    features: int
    names: list[str]
    fields: list[str]


class _Grid(NamedTuple):
    boundary: str
    shape: str
    cells: int
    cell_size_m: float
    srid: int
    streets: str | None
    max_distance_m: float | None


class _Definition(NamedTuple):
    name: str
    definition: str


class _Variable(NamedTuple):
    name: str
    grid: str
    kind: str
    definition: str
    total: float


class _VariableClass(NamedTuple):
    class_: int
    phrase: str
    cells: int


def list_items(database: Database) -> Table:
    """A line for every item, by kind and name."""
    entries = database.records(_Entry, query("catalog/list_items"))
    entries.sort(key=lambda entry: (catalog.KINDS.index(entry.kind), entry.name))
    rows = []
    for entry in entries:
        content = f"({entry.state}) {entry.content}" if entry.state else entry.content
        rows.append((entry.kind, entry.name, content))
    return Table("", ["kind", "name", "content"], rows)


def show(database: Database, name: str, kind: str | None = None) -> list[Part]:
    """Describe everything of that name, or only what is of that `kind` too, in full."""
    parts: list[Part] = []
    with database.reading():
        for item in catalog.find_any(database, name, kind):
            parts += _in_full(database, item)
    return parts


def describe(database: Database, item: Item) -> list[Part]:
    """What the command that made the item prints."""
    from_kind = {
        "dataset": _dataset,
        "layer": _layer,
        "grid": _grid,
        "variable": _variable,
        "run": _run,
    }
    with database.reading():
        return list(from_kind[item.kind](database, item))


def _in_full(database: Database, item: Item) -> Iterator[Part]:
    if catalog.is_stale(database, item):
        yield (
            f"The {item} is stale: its input has changed since. "
            "Run `hotspotdb refresh` to bring it up to date."
        )
    yield from describe(database, item)
    if item.kind == "run":
        yield _parameters(database.select_one(StoredRun, "hotspot.runs", id=item.id))


def _parameters(run: StoredRun) -> Table:
    parameters = run.parameters | {"version": run.software_version}
    rows = [
        (name, _parameter_text(value))
        for name, value in sorted(parameters.items())
        if value is not None
    ]
    return Table("Parameters", ["name", "value"], rows)


def _parameter_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, list | dict) or len(value) <= ENTRIES_SHOWN:
        return json.dumps(value, ensure_ascii=False)
    first = list(value)[:ENTRIES_SHOWN]
    shown = {key: value[key] for key in first} if isinstance(value, dict) else first
    return f"{_parameter_text(shown)} and {len(value) - ENTRIES_SHOWN:,} more, in hotspot.runs"


def _run(database: Database, item: Item) -> Iterator[Part]:
    run = database.select_one(StoredRun, "hotspot.runs", id=item.id)
    yield from kind_named(run.kind).summary(database, run)


def _dataset(database: Database, item: Item) -> Iterator[Part]:
    from hotspotdb.workflows.describe.datasets import describe_dataset

    return describe_dataset(database, item)


def _layer(database: Database, item: Item) -> Iterator[Part]:
    layer = database.record(_Layer, query("layers/facts"), layer_id=item.id, shown=NAMES_SHOWN)
    if layer.kind == "streets":
        facts = [describe_streets(database, item)]
    else:
        features = plural(layer.features, layer.kind.removesuffix("s"))
        facts = [f"Layer {item.name!r} holds {features}: {_first_names(layer)}."]
    facts.append(extent(*database.row(query("layers/bounds"), layer_id=item.id)))
    if layer.srid:
        facts.append(f"Measured in EPSG:{layer.srid}.")
    if layer.fields:
        facts.append(f"Fields: {', '.join(layer.fields)}.")
    yield "\n".join(facts)


def _first_names(layer: _Layer) -> str:
    has_commas = any("," in name for name in layer.names)
    separator = "; " if has_commas else ", "
    names = separator.join(layer.names)
    if layer.features > NAMES_SHOWN:
        names += f" and {layer.features - NAMES_SHOWN:,} more"
    return names


def _grid(database: Database, item: Item) -> Iterator[Part]:
    grid = database.select_one(_Grid, "hotspot.grids", id=item.id)
    noun = "hexagon" if grid.shape == "hexagon" else "cell"
    cells = f"{plural(grid.cells, noun)} of {grid.cell_size_m:g} m"
    if grid.streets:
        cells = f"{plural(grid.cells, 'street segment')} of {grid.streets!r}"
    yield f"Grid {item.name!r} has {cells} over the layer {grid.boundary!r}, in EPSG:{grid.srid}."
    if grid.streets:
        yield f"An event counts on the nearest segment within {grid.max_distance_m:g} m."
    variables = database.select(_Definition, "variables", order_by="name", grid_id=item.id)
    if variables:
        yield Table("Variables", ["name", "definition"], variables)


def _variable(database: Database, item: Item) -> Iterator[Part]:
    variable = database.record(_Variable, query("variables/facts"), id=item.id)
    text = f"Variable {variable.name!r} of grid {variable.grid!r}: {variable.definition}."
    if variable.kind in ("events", "count", "sum"):
        total = f"{variable.total:,.0f}" if abs(variable.total) >= 1000 else f"{variable.total:g}"
        text += f" The cells add up to {total}."
    yield text
    classes = database.select(
        _VariableClass, "variable_classes", order_by="class", variable_id=item.id
    )
    yield Table("", ["class", "range", "cells"], classes)
