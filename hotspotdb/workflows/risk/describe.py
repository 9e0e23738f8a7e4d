"""The summary of a `risk` run."""

import shlex
from collections.abc import Iterator

from hotspotdb.db.session import Database
from hotspotdb.workflows.describe.parts import Part, run_hint
from hotspotdb.workflows.grid_maps.describe import marked_cells, patch_tables
from hotspotdb.workflows.kinds.record import StoredRun
from hotspotdb.workflows.risk.rows import FactorRow, factors_of, ratio, without_effect


def describe_risk(database: Database, run: StoredRun) -> Iterator[Part]:
    """Each factor, the layers that are none, and how to hand the factors to `hot`."""
    factors = factors_of(database, run)
    yield marked_cells(run)
    for factor in factors:
        times = f"{ratio(factor.relative_risk)} times the risk elsewhere ({factor.interval})"
        yield f"{factor.where}: {times}. {factor.shares(run)}"
    left_out = without_effect(run, factors)
    if left_out:
        yield left_out
    yield from patch_tables(database, run)
    if len(factors) > 1:
        commands = [f"  {_variable_command(run, factor)}" for factor in factors]
        yield "\n".join(
            ["To see which of these combine, give `hot` a variable for each:", *commands]
        )
    yield run_hint(run.name, "risk_factors")


def _variable_command(run: StoredRun, factor: FactorRow) -> str:
    words = ["hotspotdb", "variable", str(run.grid), f"near-{factor.layer}"]
    words += ["--distance", factor.layer, "--breaks", f"{factor.within_m:g}"]
    return shlex.join(words)
