"""Finds the rows whose point is only where a geocoder put what it could not place."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from hotspotdb.db import arrays
from hotspotdb.feedback import note
from hotspotdb.methods.arrays import Floats
from hotspotdb.methods.places.default_points import (
    default_points,
    on_crowded_points,
    unknown_addresses,
)
from hotspotdb.methods.places.repeat_points import distinct_points
from hotspotdb.readers.event_table import EventTable
from hotspotdb.workflows.exclusions import marking
from hotspotdb.workflows.exclusions.records import (
    MANY_ADDRESSES,
    UNKNOWN_ADDRESS,
    Exclusion,
    exclusions_of,
    summary,
)
from hotspotdb.workflows.screening.changes import Changes
from hotspotdb.workflows.study.rows import (
    all_rows,
    read_columns,
    rows_with_ids,
    statement_on,
)

POINT = ["x", "y"]
STREETS = pl.Schema({"x": pl.Float64, "y": pl.Float64, "street": pl.Int64})
TEXT = {"address": pl.String}
HOUSE_NUMBERS = "0123456789 "
# Listing more points than this costs more than looking at them all.
MOST_POINTS_LISTED = 100_000
# Findings beyond these limits are how the publisher places all its events, such as by zone.
MOST_POINTS = 10
MOST_SHARE = 0.2
MOST_SHARE_ON_FEW_POINTS = 0.9
ROUNDED_DECIMALS = 3  # about 100 m, which takes in several streets


def update(changes: Changes) -> None:
    """Add and remove automatic exclusions, and say which now cover more events."""
    before = exclusions_of(changes.database, changes.dataset.id)
    has_addresses = any(source.address_positions for source in changes.sources)
    if not has_addresses and not before:
        return
    _add_unknown_addresses(changes, before)
    _judge_points(changes, before)
    marking.forget_empty(changes.database, changes.dataset)
    for reason in (UNKNOWN_ADDRESS, MANY_ADDRESSES):
        _suspend_if_usual(changes, reason)
    _announce(changes)


def _add_unknown_addresses(changes: Changes, known: list[Exclusion]) -> None:
    if changes.came is None:
        return
    if changes.tables and not _has_unknown_addresses(changes.tables):
        return
    columns = read_columns(changes.database, changes.came, "screening/distinct_addresses")
    addresses = pl.DataFrame(dict(columns), schema_overrides=TEXT)["address"]
    found = set(unknown_addresses(addresses))
    found -= {each.value for each in known if each.reason == UNKNOWN_ADDRESS}
    added = [
        marking.add(changes.database, changes.dataset, UNKNOWN_ADDRESS, value=address)
        for address in sorted(found)
    ]
    marking.cover(changes.database, changes.dataset, added, changes.came)


def _judge_points(changes: Changes, known: list[Exclusion]) -> None:
    database = changes.database
    touched = None
    if not changes.is_whole:
        changed = changes.changed.select(POINT).drop_nans()
        points, _ = distinct_points(changed["x"].to_numpy(), changed["y"].to_numpy())
        touched = pl.DataFrame(points, POINT, orient="row")
    found = _default_points(changes, touched)
    for exclusion in known:
        point = (exclusion.longitude, exclusion.latitude)
        if exclusion.reason != MANY_ADDRESSES:
            continue
        if point in found:
            found.remove(point)
        elif exclusion.state != "overruled" and _is_among(point, touched):
            database.delete("exclusions", id=exclusion.id)
    added = [
        marking.add(database, changes.dataset, MANY_ADDRESSES, longitude=x, latitude=y)
        for x, y in sorted(found)
    ]
    marking.cover(database, changes.dataset, added, all_rows(changes.dataset.id))


def _is_among(point: tuple[float | None, float | None], touched: pl.DataFrame | None) -> bool:
    return touched is None or not touched.filter(x=point[0], y=point[1]).is_empty()


def _default_points(changes: Changes, touched: pl.DataFrame | None) -> set[tuple[float, float]]:
    """Those among the touched points, or among all. Hashes of the streets rule most points out."""
    found = pl.concat([_stored_streets(changes, touched), _streets_in(changes.tables)])
    x, y, street = (column.to_numpy() for column in found)
    crowded, _ = distinct_points(*np.compress(on_crowded_points(x, y, street), [x, y], axis=1))
    if len(crowded) == 0 or _are_rounded(crowded):
        return set()
    rows = all_rows(changes.dataset.id)
    listed = _listed(pl.DataFrame(crowded, POINT, orient="row"))
    addresses = read_columns(changes.database, rows, "screening/addresses_on_points", **listed)
    return set(default_points(pl.DataFrame(dict(addresses), schema_overrides=TEXT)))


def _stored_streets(changes: Changes, touched: pl.DataFrame | None) -> pl.DataFrame:
    """`x`, `y` and `street` of the rows on the touched points, but for those of files at hand.

    SQL hashes a street in another way, so one may count twice. That only rules fewer points out.
    """
    if changes.is_whole and changes.tables:
        return STREETS.to_frame()
    listed: Mapping[str, str | None] = dict.fromkeys(POINT)
    if touched is not None and touched.height <= MOST_POINTS_LISTED:
        listed = _listed(touched)
    rows = changes.not_at_hand()
    found = read_columns(changes.database, rows, "screening/streets_on_points", **listed)
    return pl.DataFrame(dict(found)).cast(STREETS)


def _listed(points: pl.DataFrame) -> dict[str, str]:
    return {axis: arrays.literal(points[axis].to_numpy()) for axis in POINT}


def _are_rounded(points: Floats) -> bool:
    """One default point may well be a round number, but many mean that all points are."""
    is_round = np.allclose(points, points.round(ROUNDED_DECIMALS), rtol=0, atol=1e-9)
    return is_round and len(points) > MOST_POINTS


def _has_unknown_addresses(tables: Sequence[EventTable]) -> bool:
    addresses = pl.concat([table.events["address"] for table in tables]).unique()
    return bool(unknown_addresses(addresses.drop_nulls().cast(pl.String)))


def _streets_in(tables: Sequence[EventTable]) -> pl.DataFrame:
    """`x`, `y` and `street` of the files' rows that have all three."""
    if not tables:
        return STREETS.to_frame()
    rows = pl.concat([table.events["lon", "lat", "address"] for table in tables]).drop_nulls()
    addresses = rows["address"].unique()
    codes = addresses.to_physical().to_numpy()
    street_of_code = np.zeros(codes.max(initial=0) + 1, np.int64)
    streets = addresses.cast(pl.String).str.strip_chars(HOUSE_NUMBERS)
    street_of_code[codes] = streets.hash().reinterpret(signed=True)
    street = street_of_code[rows["address"].to_physical().to_numpy()]
    return pl.DataFrame([rows["lon"], rows["lat"], pl.Series(street)], STREETS)


def _suspend_if_usual(changes: Changes, reason: str) -> None:
    database = changes.database
    exclusions = [
        each
        for each in exclusions_of(database, changes.dataset.id)
        if each.reason == reason and each.state != "overruled"
    ]
    located = sum(source.located - source.replaced_located for source in changes.sources)
    events = sum(each.events for each in exclusions)
    is_usual = events > MOST_SHARE_ON_FEW_POINTS * located
    if events > MOST_SHARE * located and not is_usual:
        is_usual = _points_of(changes, exclusions) > MOST_POINTS
    marking.set_state(database, exclusions, "suspended" if is_usual else "active")
    if is_usual and changes.came is not None:
        note(
            f"{summary(exclusions)} That is too many to be default points, so they keep their "
            "locations. `hotspotdb exclude` sets any of them aside."
        )


def _points_of(changes: Changes, exclusions: list[Exclusion]) -> int:
    ids = marking.covered_ids(changes.database, exclusions)
    rows = rows_with_ids(changes.dataset.id, ids)
    return int(changes.database.value(statement_on(rows, "screening/count_points")))


def _announce(changes: Changes) -> None:
    if changes.came is None:
        return
    exclusions = exclusions_of(changes.database, changes.dataset.id)
    for reason in (UNKNOWN_ADDRESS, MANY_ADDRESSES):
        active = [each for each in exclusions if (each.reason, each.state) == (reason, "active")]
        if active:
            note(
                f"{summary(active)} They count as events without a location. "
                "`hotspotdb exclude` lists them, and with --clear takes them back."
            )
