"""Writes a QGIS project whose layers read the database. It holds no password."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from psycopg import sql

from hotspotdb.db.names import PUBLIC
from hotspotdb.db.session import Database, query
from hotspotdb.errors import HotspotError
from hotspotdb.feedback import note
from hotspotdb.files import check_free, write_atomically
from hotspotdb.report.qgis import documents
from hotspotdb.report.qgis.documents import Extent
from hotspotdb.report.qgis.layers import Group, Layer, showing_first
from hotspotdb.workflows.gis_layers import View, public_views, run_group
from hotspotdb.workflows.kinds import kind_named
from hotspotdb.workflows.kinds.record import MapChoice, StoredRun
from hotspotdb.workflows.refresh import note_stale_runs
from hotspotdb.workflows.study.filter_text import parse_period
from hotspotdb.workflows.study.runs import find_runs


def write_project(
    database: Database,
    runs: Sequence[str],
    path: Path,
    *,
    categories: Sequence[str] | None = None,
    date: str | None = None,
    user: str | None = None,
    replace: bool = False,
) -> None:
    """Write a project with a group of layers for each run, of which the first is shown.

    Args:
        database: An open database.
        runs: The names of runs of any kinds.
        path: The .qgz or .qgs file to write.
        categories: Of a run that holds many maps, show those of these categories.
        date: Of such a run, show the frame that holds this date.
        user: The login for QGIS to use. By default it asks.
        replace: Replace the file if it exists.
    """
    suffix = path.suffix.lower()
    if suffix not in (".qgz", ".qgs"):
        raise HotspotError(f"--out must end in .qgz or .qgs, unlike {path.name!r}.")
    check_free(path, replace)
    day = parse_period(date, "--date")[0] if date else None
    choice = MapChoice(categories or (), day)
    with database.reading():
        found = find_runs(database, runs)
        _check_choice(found, choice)
        groups = [run_group(database, run, choice) for run in found]
        root = Group(", ".join(run.name for run in found), showing_first(groups))
        source_of = partial(_source, _connection(database, user), public_views(database))
        extent = _opening_extent(database, found, groups)
    note_stale_runs(found, "the project shows its old results")
    text = documents.project(root, source_of, extent)
    write_atomically(path, documents.zipped(text) if suffix == ".qgz" else text.encode())
    asked = "a login. `hotspotdb db add-analyst NAME` makes one."
    if user:
        asked = f"that of {user}."
    note(f"The project holds no password, so QGIS asks for {asked}")


def _check_choice(runs: list[StoredRun], choice: MapChoice) -> None:
    has_many_maps = any(kind_named(run.kind).has_many_maps for run in runs)
    if choice != MapChoice() and not has_many_maps:
        raise HotspotError(
            "--category and --date choose among the maps of a run that holds many, "
            "such as a hotspots run, and none was named."
        )


def _opening_extent(
    database: Database, runs: list[StoredRun], groups: list[Group]
) -> Extent | None:
    """The ground of the first run that has any, or else of its first layer that has shapes."""
    for run, group in zip(runs, groups, strict=True):
        grounds: list[sql.Composable] = [sql.SQL(query("qgis/study_area")).format(run_id=run.id)]
        for layer in group.layers():
            if layer.style is not None:
                view = sql.Identifier(PUBLIC, layer.view)
                shapes = sql.SQL(query("qgis/layer_shapes"))
                grounds.append(shapes.format(view=view, srid=run.srid, where=_condition(layer)))
        for ground in grounds:
            statement = sql.SQL(query("qgis/extent")).format(ground=ground, srid=run.srid)
            extent = database.optional_record(Extent, statement)
            if extent is not None:
                return extent
    return None


def _connection(database: Database, user: str | None) -> str:
    """Built from named parts, so that nothing secret in the URL can reach the file."""
    info = database.connection.info
    parts = {
        "dbname": info.dbname,
        "host": info.host,
        "port": str(info.port),
        "user": user,
        "sslmode": info.get_parameters().get("sslmode"),
    }
    settings = []
    for key, value in parts.items():
        if value:
            escaped = value.replace("\\", "\\\\").replace("'", "\\'")
            settings.append(f"{key}='{escaped}'")
    return " ".join(settings)


def _source(connection: str, views: dict[str, View], layer: Layer) -> str:
    """Naming the key, CRS and type spares QGIS a scan of every run to find them."""
    view = views[layer.view]
    table = f'table="{PUBLIC}"."{layer.view}"'
    if not view.has_id:
        # QGIS opens no view without a key.
        table = f'table="(SELECT row_number() OVER () AS id, * FROM {PUBLIC}.{layer.view})"'
    if layer.style:
        table = f"srid=4326 type={view.geometry_type} {table} (geom)"
    condition = _condition(layer).as_string()
    return f"{connection} key='id' checkPrimaryKeyUnicity='0' {table} sql={condition}"


def _condition(layer: Layer) -> sql.Composed:
    equalities = [
        sql.SQL("{} = {}").format(sql.Identifier(column), value)
        for column, value in layer.where.items()
    ]
    return sql.SQL(" AND ").join(equalities)
