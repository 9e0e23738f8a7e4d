"""Makes the runs of a briefing, and keeps the reason for each one that cannot be made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from typing import Any

from hotspotdb.db.session import Database
from hotspotdb.errors import HotspotError, UnsupportedError
from hotspotdb.feedback import note, silenced
from hotspotdb.workflows import catalog
from hotspotdb.workflows.alerts import find_alerts
from hotspotdb.workflows.catalog import Item
from hotspotdb.workflows.compstat import compstat
from hotspotdb.workflows.layers import find_layer
from hotspotdb.workflows.near_repeats import find_near_repeats
from hotspotdb.workflows.patrol import plan_patrol
from hotspotdb.workflows.recipes import checked_arguments, recipe_of
from hotspotdb.workflows.study.as_of import select_up_to_date
from hotspotdb.workflows.study.selection import select

TITLES = {
    "compstat": "recent counts",
    "alerts": "alerts",
    "patrol": "patrol list",
    "near-repeats": "near repeats",
}
# Older events say little about what follows one today, and cost as much to pair.
NEAR_REPEAT_HISTORY = timedelta(days=730)
LONGEST_STEM = 150


@dataclass(frozen=True)
class Request:
    """What a briefing is of. The fields are the arguments of `write_briefing`."""

    dataset: str
    filters: Mapping[str, Any]
    areas: str | None = None
    streets: str | None = None
    as_of: str | date | None = None
    per: str | None = None
    places: int = 20
    radius: float = 100.0
    pool: bool = False


@dataclass(frozen=True)
class Parts:
    """A briefing's runs.

    Attributes:
        last_day: The day that they end on. None for events without dates.
        runs: The name of the run of each kind that was made.
        reasons: For each kind that was not, a line that says why.
    """

    last_day: date | None
    runs: dict[str, str] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)

    def note_reasons(self) -> None:
        """Tell the user which parts were left out."""
        for line in self.reasons:
            note(line)


def make_parts(
    database: Database,
    request: Request,
    stem: str | None = None,
    leaves_out: type[HotspotError] = UnsupportedError,
) -> Parts:
    """Make each run that the data supports. Wrong options stop them all.

    Args:
        database: The database, in a writing transaction.
        request: What the briefing is of.
        stem: How the runs' names start. By default, with the dataset and the last day.
        leaves_out: The kind of error that leaves one part out, and does not stop the others.
    """
    last_day = _last_day(database, request)
    parts = Parts(last_day)
    stem = stem or "-".join(map(str, filter(None, [request.dataset[:LONGEST_STEM], last_day])))
    for kind, (workflow, arguments) in _calls(request, last_day).items():
        try:
            with silenced():
                run = _run_once(database, f"{stem}-{kind}", workflow, request.dataset, arguments)
        except leaves_out as error:
            reason = str(error).partition(". ")[0].rstrip(".")
            parts.reasons.append(f"No {TITLES[kind]}: {reason[0].lower()}{reason[1:]}.")
        else:
            parts.runs[kind] = run.name
    return parts


def _last_day(database: Database, request: Request) -> date | None:
    """All the parts end on one day. Finding it here checks the filters, and says so once."""
    within = find_layer(database, request.areas).item if request.areas else None
    with silenced():
        selection = select(database, request.dataset, request.filters, needs_dates=False)
    if not selection.has_dates and request.as_of is None:
        return None
    try:
        latest = select_up_to_date(
            database, request.dataset, request.filters, request.as_of, within=within
        )
    except UnsupportedError:
        return selection.last_day_of_data
    return latest.selection.last


def _calls(
    request: Request, last_day: date | None
) -> dict[str, tuple[Callable[..., Item], dict[str, Any]]]:
    weighted = {name: value for name, value in request.filters.items() if value and name != "end"}
    weighted |= {"areas": request.areas, "as_of": last_day}
    # Their tests are on counts.
    counted = {name: value for name, value in weighted.items() if not name.startswith("weight")}
    counted["pool"] = request.pool
    recent = {"start": last_day - NEAR_REPEAT_HISTORY} if last_day else {}
    places = {"streets": request.streets, "places": request.places, "radius": request.radius}
    return {
        "compstat": (compstat, weighted | {"per": request.per}),
        "alerts": (find_alerts, counted),
        "patrol": (plan_patrol, weighted | places),
        "near-repeats": (find_near_repeats, recent | counted),
    }


def _run_once(
    database: Database,
    stem: str,
    workflow: Callable[..., Item],
    dataset: str,
    arguments: dict[str, Any],
) -> Item:
    """Make the run, unless it is there and fresh. One with other options keeps its name."""
    for number in count(1):
        name = stem if number == 1 else f"{stem}-{number}"
        named = arguments | {"name": name, "replace": True}
        existing = catalog.lookup(database, "run", name)
        if existing is None:
            break
        recipe = recipe_of(workflow, [dataset], checked_arguments(workflow, named))
        if database.select_value("recipe", "items", id=existing.id) == recipe:
            if not catalog.is_stale(database, existing):
                return existing
            break
    return workflow(database, dataset, **named)
