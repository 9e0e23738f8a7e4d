"""`risk` on the demo's city, in which violence gathers at the bars."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

NEAR = ("--near", "demo-bars", "demo-stations", "demo-parks")
GRIDS = {
    "squares": ("--cell-size", 200),
    "hexagons": ("--shape", "hexagon", "--cell-size", 200),
    "streets": ("--streets", "demo-streets"),
}


def make_grid(demo, shape):
    demo("grid", "g", "--boundary", "demo-districts", *GRIDS[shape])
    demo("variable", "g", "violence", "--events", "demo-city", "--category", "Violence")


def table(demo, statement):
    return pd.DataFrame(demo.database.rows(statement))


@pytest.mark.parametrize("shape", GRIDS)
def test_the_ratios_and_the_surface_equal_statsmodels(demo, shape):
    from hotspotdb.workflows.grids import find_grid

    make_grid(demo, shape)
    printed = demo("risk", "g", "--target", "violence", *NEAR, "--name", "risk").out
    factors = table(demo, "SELECT * FROM hotspot.risk_factors")
    assert (factors.layer[0], factors.low[0] > 1) == ("demo-bars", True)
    assert f"Within {factors.within_m[0]:g} m of demo-bars" in printed

    cells = table(demo, "SELECT * FROM hotspot.map_cells WHERE run = 'risk' ORDER BY cell_id")
    design = [np.ones(len(cells))]
    for factor in factors.itertuples():
        demo("variable", "g", "metres", "--distance", factor.layer, "--replace")
        statement = "SELECT * FROM hotspot.cell_values WHERE variable = 'metres' ORDER BY cell_id"
        design.append(table(demo, statement).value <= factor.within_m)
    sizes = find_grid(demo.database, "g").layout.sizes
    model = sm.GLM(
        cells.value, np.column_stack(design), sm.families.Poisson(), exposure=sizes
    ).fit()
    base, *ratios = np.exp(model.params)
    assert factors.relative_risk.tolist() == pytest.approx(ratios, rel=1e-5)
    assert cells.score.to_numpy() == pytest.approx(model.mu / sizes / base, rel=1e-5)
    assert cells.score[cells.is_hot].min() >= cells.score[~cells.is_hot].max()


def test_it_works_with_hot_compare_and_backtest(demo, tmp_path):
    make_grid(demo, "squares")
    assert "Name the kinds of place" in demo.refuses("risk", "g", "--target", "violence")
    for layer in ("demo-bars", "demo-stations"):
        demo("variable", "g", layer, "--distance", layer)
    assert "must count events" in demo.refuses("risk", "g", "--target", "demo-bars")
    assert "--distances" in demo.refuses("risk", "g", "--target", "violence", "--distances", "0,5")
    demo("hot", "g", "--target", "violence", "--name", "hot")
    demo("risk", "g", "--target", "violence", "--name", "risk")
    demo("compare", "hot", "risk", "--name", "both")
    demo("backtest", "g", "--events", "demo-city", "--category", "Violence", "--last", 1)
    hit_rate = demo.database.value(
        "SELECT hit_rate FROM hotspot.backtest WHERE method = 'risk' AND coverage = 0.05"
    )
    assert hit_rate > 0.15
    demo("report", "risk", "both", "demo-city-backtest", "--out", tmp_path / "report.html")
    assert "Which conditions combine" in (tmp_path / "report.html").read_text("utf-8")
    assert "demo-city-backtest" not in demo("drop", "risk", "--cascade").out
