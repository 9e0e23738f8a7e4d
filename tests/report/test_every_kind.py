"""Every registered kind of run goes through every command that takes runs."""

import shlex
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pyogrio

from hotspotdb.report.document import Section, Table
from hotspotdb.workflows import catalog, gis_layers, kinds
from hotspotdb.workflows.gis_layers import all_styles, public_views
from hotspotdb.workflows.kinds import FOLDERS, all_kinds
from hotspotdb.workflows.report import write
from tests.gis.support import count, qgis_probe

# On the demo's data. Each run is named after its kind, and may use those before it.
EXAMPLES = {
    "hotspots": "hotspots demo-city --areas demo-districts --category Robbery",
    "threshold": "threshold hexagons --target violence --hot 30 --potential 15",
    "gistar": "gistar hexagons --target violence",
    "hot": "hot hexagons --target violence",
    "compare": "compare hot gistar --land-use demo-parks",
    "kde": "kde hexagons --events demo-city --category Robbery",
    "trends": "trends hexagons --events demo-city --category Violence",
    "forecast": "forecast hexagons --events demo-city --category Robbery",
    "compstat": "compstat demo-city --areas demo-districts",
    "backtest": "backtest hexagons --events demo-city --category Robbery --last 2",
    "patrol": "patrol demo-city --category Robbery",
    "profile": "profile demo-city --run patrol --rank 1",
    "alerts": "alerts demo-city --areas demo-districts",
    "near-repeats": "near-repeats demo-city --category Robbery",
    "evaluate": "evaluate demo-city --treated demo-stations --start 2024-03 --areas demo-districts",
    "risk": "risk hexagons --target violence --near demo-bars demo-stations demo-parks",
}
SETUP = [
    "drop demo-grid --cascade",
    "drop demo-hotspots",
    "grid hexagons --boundary demo-districts --shape hexagon --cell-size 250",
    "variable hexagons violence --events demo-city --category Violence",
    "variable hexagons bars --count demo-bars",
    "variable hexagons station --distance demo-stations",
]
HEAVY = ("numba", "scipy", "numpy")


def test_every_kind_has_an_example():
    assert set(EXAMPLES) == set(FOLDERS)


def test_every_view_of_runs_belongs_to_a_kind_and_has_a_style_if_it_has_shapes(database):
    of_runs = database.column(
        "SELECT table_name::text FROM information_schema.columns "
        "WHERE table_schema = 'hotspot' AND column_name = 'run'"
    )
    declared = {view for kind in all_kinds().values() for view in kind.views + kind.event_views}
    # On streets, this takes the place of map_cells.
    declared.add("map_segments")
    assert declared == set(of_runs)
    views = public_views(database)
    spatial = {view for view in declared if views[view].geometry_type}
    assert spatial <= set(all_styles())


def test_every_kind_runs_shows_reports_exports_opens_and_refreshes(
    demo, demo_folder, visit, tmp_path
):
    for command in SETUP:
        demo(*shlex.split(command))
    for kind, command in EXAMPLES.items():
        demo(*shlex.split(command), "--name", kind)
    stored = demo.database.rows("SELECT name, kind FROM hotspot.runs")
    assert {(kind, kind) for kind in FOLDERS} <= set(stored)

    check_show(demo)
    check_report(demo, visit, tmp_path / "all.html")
    check_export(demo, tmp_path)
    load_more_events(demo, demo_folder / "demo-events.csv", tmp_path / "more.csv")
    check_stale_files(demo, tmp_path)
    check_refresh(demo)
    check_qgis(demo, tmp_path)


def check_show(demo):
    """In a new process, to see what it imports."""
    script = (
        "import sys; from hotspotdb.cli.main import run\n"
        f"for name in {list(EXAMPLES)}: assert run(['--url', sys.argv[1], 'show', name]) == 0\n"
        "assert run(['--url', sys.argv[1], 'list']) == 0\n"
        f"print('Loaded:', [name for name in {HEAVY} if name in sys.modules])"
    )
    shown = subprocess.check_output([sys.executable, "-c", script, demo.database.url], text=True)
    assert shown.endswith("Loaded: []\n")
    assert shown.count("\nParameters\n") == len(EXAMPLES)


def check_report(demo, visit, path):
    printed = demo("report", *EXAMPLES, "--out", path).out
    page = visit(path).page
    limits = page.locator("#about").inner_text()
    for number, name in enumerate(EXAMPLES, start=1):
        assert f"Run {name!r}\n- " in printed
        section = page.locator(f"#run-{number}")
        assert section.locator("figure").count() > 0, name
        assert section.locator(".drawing svg").count() == section.locator(".drawing").count(), name
        assert all_kinds()[name].limits[0] in limits


def check_export(demo, folder):
    for name, kind in all_kinds().items():
        path = folder / f"{name}.gpkg"
        demo("export", name, "--out", path)
        main_view = kind.views[0]
        rows = count(demo.database, main_view, f"run = '{name}'")
        assert pyogrio.read_info(path, layer=main_view)["features"] == rows > 0, name
        assert set(kind.views) <= set(pyogrio.list_layers(path)[:, 0])


def load_more_events(demo, original, path):
    """Every tenth event again, a little to the east, so that every period changes."""
    events = pl.read_csv(original).gather_every(10)
    moved = events.with_columns(pl.col("incident_id") + "9", pl.col("longitude") + 0.0002)
    moved.write_csv(path)
    demo("ingest", "events", path, "--dataset", "demo-city", "--append")


def check_stale_files(demo, folder):
    exported = demo("export", *EXAMPLES, "--table", "runs", "--out", folder / "runs.csv").err
    project = demo("qgis", *EXAMPLES, "--out", folder / "stale.qgs").err
    for name in EXAMPLES:
        assert f"The run {name!r} is stale" in exported
        assert f"The run {name!r} is stale" in project
    assert pl.read_csv(folder / "runs.csv")["is_stale"].all()


def check_refresh(demo):
    before = {name: catalog.find(demo.database, "run", name).id for name in EXAMPLES}
    demo("refresh")
    for name, old_id in before.items():
        run = demo.database.row("SELECT * FROM hotspot.runs WHERE name = %(name)s", name=name)
        assert (run.kind, run.is_stale) == (name, False)
        assert run.id != old_id


def check_qgis(demo, folder):
    probe = qgis_probe(demo.database.url)
    assert "stale" not in demo("qgis", *EXAMPLES, "--out", folder / "all.qgz").err
    layers = probe(project=folder / "all.qgz", picture=folder / "map.png")["layers"]
    for layer in layers:
        assert layer["is_valid"], layer
        assert layer["count"] == count(demo.database, layer["view"], layer["filter"]), layer
    for name, kind in all_kinds().items():
        if kind.runs_shown is None:
            own = [layer for layer in layers if f"\"run\" = '{name}'" in layer["filter"]]
            assert any(layer["count"] for layer in own), name


def test_show_cuts_a_long_list_of_parameters_short(demo):
    demo.database.execute(
        "UPDATE hotspot_store.runs SET parameters = parameters || jsonb_build_object("
        "'categories', ARRAY(SELECT 'Kind ' || generate_series(1, 50000)))"
    )
    shown = demo("show", "demo-trends").out
    assert '["Kind 1", "Kind 2", ' in shown
    assert "49,970" in shown
    assert len(shown) < 5000


def test_a_kind_without_geometry_needs_only_its_record(demo, monkeypatch, tmp_path):
    """Its view has no id either, and its section one table."""
    table = Table("Counts", "", ["Area"], [["North"]])
    section = Section(title="Plain", subtitle="", findings=[], blocks=[table])
    plain = replace(
        kinds.kind_named("trends"), views=("frames",), layers=None, section=lambda *_: section
    )
    for module in (gis_layers, write):
        monkeypatch.setattr(module, "kind_named", lambda _: plain)
    demo.database.execute("UPDATE hotspot_store.runs SET grid_id = NULL, parameters = '{}'")
    demo("report", "demo-trends", "--out", tmp_path / "plain.html")
    assert "North" in (tmp_path / "plain.html").read_text("utf-8")
    demo("qgis", "demo-trends", "--out", tmp_path / "plain.qgs")
    probe = qgis_probe(demo.database.url)
    (layer,) = probe(project=tmp_path / "plain.qgs", picture=tmp_path / "map.png")["layers"]
    assert layer["is_valid"]
    assert layer["count"] == count(demo.database, "frames", "run = 'demo-trends'") > 0
