"""What rose or fell, by the stored tests of the counts."""

from collections.abc import Iterator
from dataclasses import dataclass

from hotspotdb.report.circles.words import category_name, change
from hotspotdb.report.document import Finding
from hotspotdb.report.results import CircleResults, Row
from hotspotdb.wording import MISSING, joined

LARGEST_P_VALUE = 0.05


@dataclass(frozen=True)
class Move:
    """A change that passed its test. A firm one would also pass with Bonferroni's allowance for the categories."""

    category: str
    area: str | None
    before: int
    after: int
    is_firm: bool

    @property
    def place(self) -> str:
        return f" in {self.area}" if self.area else ""


def changes(results: CircleResults) -> Iterator[Finding]:
    fits, before = results.fits_in(results.latest).values(), results.frame_before
    if before is None or all(fit.change is None for fit in fits):
        yield Finding(MISSING, "No test of change", "That needs two complete frames in a row, ending with the latest.")
        return
    moves = {verdict: _moves(results, verdict) for verdict in ("rose", "fell")}
    yield from (_finding(results, before, verdict, found) for verdict, found in moves.items() if found)
    if not any(moves.values()):
        detail = f"Every difference between {results.when(before)} and {results.when(results.latest)} could be chance."
        yield Finding("Steady", "No clear rise or fall", detail)


def _moves(results: CircleResults, verdict: str) -> list[Move]:
    """The firm ones first, then those across the study area, then the largest."""
    earlier, fits = results.fits_in(results.frame_before), results.fits_in(results.latest)
    counts = [(fit, None, earlier[category].events) for category, fit in fits.items()]
    if len(results.areas.names) > 1:
        counts += [(row, row.area, row.previous_events) for row in results.latest_strength]
    moves = [
        Move(row.category, area, before, row.events, row.change_p_value * len(fits) <= LARGEST_P_VALUE)
        for row, area, before in counts
        if row.change == verdict
    ]
    return sorted(moves, key=lambda move: (not move.is_firm, move.area is not None, -abs(move.after - move.before)))


def _finding(results: CircleResults, before: Row, verdict: str, moves: list[Move]) -> Finding:
    top, *others = moves
    detail = f"From {top.before:,} in {results.when(before)} to {top.after:,} in {results.when(results.latest)}"
    doubt = f". With {len(results.fits_in(results.latest)):,} categories tested, that may be chance."
    detail += ", more than chance explains." if top.is_firm else doubt
    if results.length_ratio != 1 and top.before:
        detail += " The percentage is of events a day."
    if overall := [move.category for move in others if move.is_firm and not move.area]:
        detail += f" {joined(overall, most=3)} also {verdict}."
    if local := next((move for move in others if move.is_firm and move.area), None):
        lead = "Next" if top.area else "Largest in one area"
        detail += f" {lead}: {category_name(local.category)}{local.place}, {local.before:,} to {local.after:,}."
    figure, name = change(top.before, top.after, results.length_ratio), category_name(top.category)
    if not top.is_firm:
        return Finding(figure, f"{name} may have {'risen' if verdict == 'rose' else 'fallen'}{top.place}", detail)
    return Finding(figure, f"{name} {verdict}{top.place}", detail, "rise" if verdict == "rose" else "fall")
