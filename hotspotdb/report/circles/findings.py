"""What a `hotspots` run found, in plain words."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from hotspotdb.report.document import Finding
from hotspotdb.report.results import CircleResults, Row
from hotspotdb.report.wording import change, joined, percent, plural, rounded

POOLED = "All"
CLEAR, FAIR = 0.8, 0.6
MANY_CATEGORIES = 20
LEAST_SHARE_LEFT_OUT = 0.05


def findings(results: CircleResults) -> list[Finding]:
    return [_hottest(results), *_busiest_area(results), *_changes(results), *_reliability(results)]


def cautions(results: CircleResults) -> Iterator[str]:
    facts, fits = results.run.facts, results.fits
    if facts.parameters["all_hot"]:
        yield "Every circle is marked hot, as in the paper, even where events are no denser than elsewhere."
    if facts.parameters["frame"] != "year" and any(fit.change in ("rose", "fell") for fit in fits):
        yield f"A rise or a fall from one {facts.parameters['frame']} to the next may be no more than the season."
    tested = sum(fit.change is not None for fit in results.fits_in(results.latest).values())
    if tested >= MANY_CATEGORIES:
        yield f"Of {tested:,} categories, up to one in twenty may seem to rise or fall by chance alone."
    if too_few := sum(fit.circles is None for fit in fits):
        yield (
            f"{too_few:,} of the {plural(len(fits), 'map')} had under {facts.parameters['min_events']} events, "
            "and so no result. That is not a strength of 0."
        )
    if unsettled := sum(fit.converged is False for fit in fits):
        yield f"The circles of {plural(unsettled, 'map')} had not settled when the fit stopped."
    left_out = facts.summary["events_outside"] + facts.summary["events_without_location"]
    if left_out > LEAST_SHARE_LEFT_OUT * (recorded := left_out + facts.summary["events"]):
        share = percent(left_out / recorded)
        yield f"{share} of the events are not mapped: they have no location or lie outside the areas."


def hot_circles(results: CircleResults) -> list[tuple[Row, str]]:
    """Those of the latest frame, the busiest first, each with the area that holds its centre."""
    placed = zip(results.circles, results.circle_areas, strict=True)
    latest = [each for each in placed if each[0].is_hot and each[0].frame_start == results.latest.frame_start]
    return sorted(latest, key=lambda each: -each[0].events)


def _named(category: str) -> str:
    return "All events" if category == POOLED else category


def _hottest(results: CircleResults) -> Finding:
    label, circles = results.latest.label, hot_circles(results)
    if not any(fit.circles for fit in results.fits_in(results.latest).values()):
        return Finding("No map", f"Too few events to map in {label}", "Use a longer frame, or pool the categories.")
    if not circles:
        return Finding("None", f"No hot spot in {label}", "No circle held enough events to stand out from chance.")
    (top, area), others = circles[0], circles[1:]
    detail = (
        f"{_named(top.category)}: {plural(top.events, 'event')} within {top.radius_m:,.0f} m in {label}, "
        f"{rounded(float(f'{top.density_ratio:.2g}'))} times the average density."
    )
    if elsewhere := list(dict.fromkeys(name for _, name in others if name != area))[:2]:
        detail += f" Next come hot spots in {joined(elsewhere)}."
    return Finding(f"{top.events:,}", f"The busiest hot spot is in {area}", detail, "hot")


def _busiest_area(results: CircleResults) -> Iterator[Finding]:
    events: Counter[str] = Counter()
    for row in results.latest_strength:
        events[row.area] += row.events
    total = sum(fit.events for fit in results.fits_in(results.latest).values())
    if len(events) > 1 and total:
        (area, most), (second, next_most) = events.most_common(2)
        detail = f"{most:,} of {plural(total, 'event')} in {results.latest.label}. {second} had {next_most:,}."
        verb = "has the most events" if most > next_most else "is among the busiest areas"
        yield Finding(percent(most / total), f"{area} {verb}", detail)


def _changes(results: CircleResults) -> Iterator[Finding]:
    fits, before = results.fits_in(results.latest).values(), results.frame_before
    if before is None or all(fit.change is None for fit in fits):
        yield Finding("–", "No test of change", "That needs two complete frames in a row, ending with the latest.")
    elif moves := [*_moves(results, before, "rose"), *_moves(results, before, "fell")]:
        yield from moves
    else:
        detail = f"Every difference between {before.label} and {results.latest.label} could be chance."
        yield Finding("Steady", "No clear rise or fall", detail)


def _moves(results: CircleResults, before: Row, verdict: Literal["rose", "fell"]) -> Iterator[Finding]:
    """The largest change that passed the test: across the study area if there is one, or else in one area."""
    earlier = {category: fit.events for category, fit in results.fits_in(before).items()}
    overall = [fit for fit in results.fits_in(results.latest).values() if fit.change == verdict]
    overall.sort(key=lambda fit: -abs(fit.events - earlier[fit.category]))
    local = [row for row in results.latest_strength if row.change == verdict]
    local.sort(key=lambda row: -abs(row.events - row.previous_events))
    if overall:
        top, then, where = overall[0], earlier[overall[0].category], ""
    elif local:
        top, then, where = local[0], local[0].previous_events, f" in {local.pop(0).area}"
    else:
        return
    detail = f"From {then:,} in {before.label} to {top.events:,} in {results.latest.label}, more than chance explains."
    if results.length_ratio != 1 and then:
        detail += " The percentage is of events a day."
    if overall[1:]:
        detail += f" {joined((fit.category for fit in overall[1:]), most=3)} also {verdict}."
    if local and len(results.areas.names) > 1:
        row = local[0]
        detail += (
            f" {'Largest in one area' if overall else 'Next'}: {_named(row.category)} in {row.area}, "
            f"{row.previous_events:,} to {row.events:,}."
        )
    headline = f"{_named(top.category)} {verdict}{where}"
    yield Finding(
        change(then, top.events, results.length_ratio), headline, detail, "rise" if verdict == "rose" else "fall"
    )


def _reliability(results: CircleResults) -> Iterator[Finding]:
    fits = [fit for fit in results.fits_in(results.latest).values() if fit.reliability is not None]
    if hot_circles(results):
        mean = sum(fit.reliability * fit.events for fit in fits) / sum(fit.events for fit in fits)
        weakest = min(fits, key=lambda fit: fit.reliability)
        verdict = "well defined" if mean >= CLEAR else "fairly well defined" if mean >= FAIR else "blurred"
        detail = f"Reliability in {results.latest.label} is {mean:.2f}, where 0 is blurred and 1 is sharp."
        detail += f" The lowest is {weakest.reliability:.2f}, for {weakest.category}." if len(fits) > 1 else ""
        yield Finding(f"{mean:.2f}", f"The circles are {verdict}", detail)
