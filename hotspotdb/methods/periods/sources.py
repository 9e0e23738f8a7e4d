"""Stretches for which one force, district or series of files is missing while the rest go on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hotspotdb.methods.arrays import Flags, Floats, Integers, distinct
from hotspotdb.methods.periods.frames import EVENTS_EXPECTED_IN_A_GAP, frame_edges
from hotspotdb.methods.periods.shortfalls import MONTH, THIN_SHARE, YEAR, Cause, Series, Shortfall

Stretch = tuple[int, int]  # a first day, and the day after the last

# A silence is judged against this many days beside it.
REFERENCE_DAYS = 91
# Smaller ones are corrections, late additions or codes such as "External", which come and go.
LEAST_SHARES = {"force": 0, "district": 0.01, "files": 0.05}
# Another source has taken over if it gains this share of the silent one's events. A newcomer
# needs less, since it may start just as crime falls.
SHARE_ABSORBED = 0.5
SHARE_OF_A_SUCCESSOR = 0.1
NEWCOMER_GROWTH = 3
DEVIATIONS = 4
TAPERED_SHARE = 0.5
MONTH_NAMES = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
DATE_IN_A_NAME = re.compile(
    r"\d{6,}|(\d\d[-.]\d\d[-.])?(19|20)\d\d([-_.]\d\d?(?!\d)){0,2}"
    rf"|(?<![a-z])(({MONTH_NAMES})|(q|w|wk|week)[-_ ]?\d\d?)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sources:
    """A dataset's events, divided in one way: by force, by district or by series of files.

    The arrays have an entry for each source and day, in order of day. `source` indexes `names`.
    `kind` is force, district or files. Events that name none have a blank name.
    """

    kind: str
    names: Sequence[str]
    source: Integers
    day: Integers
    events: Integers

    def between(self, start: int, end: int) -> "Sources":
        """The entries of the days from `start` to the one before `end`."""
        return self.where(slice(*np.searchsorted(self.day, [start, end])))

    def where(self, rows: Flags | slice) -> "Sources":
        return replace(self, source=self.source[rows], day=self.day[rows], events=self.events[rows])

    def rates(self, start: int, end: int) -> Floats:
        """Each source's events a day."""
        within = self.between(start, end)
        return np.bincount(within.source, within.events, len(self.names)) / (end - start)


def file_series(file: str) -> str:
    """What the files of one series share: their name without its dates.

    >>> file_series("2024-03/north_2024-03.csv"), file_series("District 12 Jan 2024.csv")
    ('*/north_*.csv', 'District 12 *.csv')
    """
    starred = DATE_IN_A_NAME.sub("*", file)
    return re.sub(r"\*([-_. ]*\*)+", "*", starred)


def missing_sources(sources: Sources, whole: Series) -> Iterator[Shortfall]:
    """Where a source falls short while the dataset as a whole, `whole`, has data.

    A source that another takes over from is not missing: files are renamed, and districts merged.
    Each shortfall's share is that of the whole dataset's events which remain.
    """
    with_data = np.flatnonzero(whole.has_data)
    calendar = whole.calendar[with_data[0] : with_data[-1] + 1]
    sources = sources.between(calendar[0], calendar[-1] + 1)
    present = distinct(sources.source).tolist()
    if len(present) < 2:
        return
    for source in present:
        if not sources.names[source]:
            continue
        is_own = sources.source == source
        days = sources.day[is_own]
        events = sources.events[is_own]
        alongside = sources.between(days[0], days[-1] + 1).events.sum()
        if sources.kind == "files" and events.sum() == alongside:
            continue  # one of a run of exports, whose gaps are the whole dataset's
        own = Series(calendar, days, events, whole.precision)
        suspects = [*own.gaps(), *own.late_reports()]
        if sources.kind == "force":
            suspects += [*own.thin_months(), *own.thin_ends()]
        for suspect in suspects:
            yield from _confirmed(suspect, sources, source, own)


def _confirmed(
    suspect: Shortfall, sources: Sources, source: int, own: Series
) -> Iterator[Shortfall]:
    """The shortfall, if it is one as seen from each side on which the source has data."""
    shares = []
    for beside, within in _sides(suspect, own):
        if not _is_missing(suspect, sources, source, own, beside, within):
            return
        usual = sources.rates(*beside)
        during = sources.rates(*within)
        shares.append((usual[source] - during[source]) / usual.sum())
    if shares:
        remaining = 1 - max(float(min(shares)), 0)
        yield replace(suspect, share=remaining, source=sources.names[source])


def _sides(suspect: Shortfall, own: Series) -> Iterator[tuple[Stretch, Stretch]]:
    """Before and after the shortfall: days with data, and the nearest of the shortfall's own."""
    reach = REFERENCE_DAYS
    if own.precision == "year":
        reach = 366
    start = suspect.start
    end = suspect.end
    with_data = own.calendar[own.has_data]
    before = with_data[(with_data < start) & (with_data >= start - reach)]
    after = with_data[(with_data >= end) & (with_data < end + reach)]
    if len(before):
        beside = _in_whole_units(before[0], start, own)
        yield beside, _in_whole_units(start, min(end, start + reach), own)
    if len(after):
        beside = _in_whole_units(end, after[-1] + 1, own)
        yield beside, _in_whole_units(max(start, end - reach), end, own)


def _in_whole_units(start: int, end: int, own: Series) -> Stretch:
    """Events known by month are dated on its first day, so a stretch must not cut one."""
    if own.has_days:
        return int(start), int(end)
    edges = frame_edges(own.precision, int(start), int(end) - 1)
    return int(edges[0]), int(edges[-1])


def _is_missing(
    suspect: Shortfall,
    sources: Sources,
    source: int,
    own: Series,
    beside: Stretch,
    within: Stretch,
) -> bool:
    usual = sources.rates(*beside)
    during = sources.rates(*within)
    others = np.arange(len(usual)) != source
    if not during[others].any() or usual[source] < LEAST_SHARES[sources.kind] * usual.sum():
        return False
    if sources.kind == "files" and (_tapers(own, beside, suspect) or _recurs(own, suspect)):
        return False
    trend = _common_trend(usual[others], during[others])
    if during[source] >= THIN_SHARE * usual[source] * trend:
        return False
    rate = _rate_of_occasions(own, beside) * min(trend, 1)
    expected = rate * (suspect.end - suspect.start)
    if suspect.cause is Cause.NO_EVENTS and expected < EVENTS_EXPECTED_IN_A_GAP:
        return False
    if sources.kind == "force":
        return True
    days = within[1] - within[0]
    due = usual[others] * trend * days
    gain = during[others] * days - due
    lost = usual[source] * min(trend, 1) * days
    is_clear = gain > DEVIATIONS * np.sqrt(due)
    is_new = gain > NEWCOMER_GROWTH * due
    has_successor = gain[is_clear & is_new].sum() >= SHARE_OF_A_SUCCESSOR * lost
    return not has_successor and gain[is_clear].sum() < SHARE_ABSORBED * lost


def _tapers(own: Series, beside: Stretch, suspect: Shortfall) -> bool:
    """Whether the source dwindled on its way to the shortfall, as a seasonal category does."""
    daily = own.during(*beside)
    if beside[0] < suspect.start:
        daily = daily[::-1]
    return bool(daily[:MONTH].mean() < TAPERED_SHARE * daily.mean())


def _recurs(own: Series, suspect: Shortfall) -> bool:
    """Whether the source has a separate silence at that time of the year before or after."""
    if suspect.end - suspect.start >= YEAR:
        return False
    for other in own.gaps():
        for shift in (-YEAR, YEAR):
            shared = min(other.end, suspect.end + shift) - max(other.start, suspect.start + shift)
            if shared > (suspect.end - suspect.start) / 3 and other.end - other.start < YEAR:
                return True
    return False


def _common_trend(usual: Floats, during: Floats) -> float:
    """How the sources that carried on changed. One or two cannot tell a rise from a takeover."""
    carried_on = (usual > 0) & (during > 0)
    if not carried_on.any():
        return 1
    ratios = during[carried_on] / usual[carried_on]
    trend = float(np.quantile(ratios, 0.5, weights=usual[carried_on], method="inverted_cdf"))
    if carried_on.sum() < 3:
        return min(trend, 1)
    return trend


def _rate_of_occasions(own: Series, beside: Stretch) -> float:
    """Events a day, or fewer if they come in clumps, which leave more days empty."""
    daily = own.during(*beside)
    empty = np.mean(daily == 0)
    if not own.has_days or empty == 0:
        return float(daily.mean())
    return float(min(daily.mean(), -np.log(empty)))
