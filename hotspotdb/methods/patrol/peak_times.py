"""The days and hours at which a place is busier than the whole area's rhythm explains."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from hotspotdb.methods.arrays import Flags, Floats
from hotspotdb.methods.patrol.week import HOURS, MINUTES_A_WEEK, Spans

# By the first weekday, from 0 for Monday, and the number of days.
DAYS = {
    "Mon": (0, 1),
    "Tue": (1, 1),
    "Wed": (2, 1),
    "Thu": (3, 1),
    "Fri": (4, 1),
    "Sat": (5, 1),
    "Sun": (6, 1),
    "Fri–Sat": (4, 2),
    "Sat–Sun": (5, 2),
    "Thu–Sat": (3, 3),
    "Fri–Sun": (4, 3),
    "Mon–Fri": (0, 5),
    "daily": (0, 7),
}
HOURS_LONG = (2, 3, 4, 6, 8)
LEVEL = 0.03
DRAWS = 300
# A place's pattern is drawn towards the area's as if it had this many more events like those.
PRIOR_EVENTS = 10
# A peak has this many times the place's mean rate.
LEAST_PEAK = 1.5
FEWEST_WEEKS = 4


@dataclass(frozen=True)
class Peak:
    """A part of the week, such as "Fri–Sat 22:00–02:00", and the share of events due in it."""

    words: str
    share: float


class Rhythm:
    """The whole area's events by hour of the week, against which a place's own are tested.

    Args:
        spans: All the area's events.
        has_hour: Whether they give the time of day. If not, a peak is of whole days.
    """

    def __init__(self, spans: Spans, has_hour: bool) -> None:
        self._events = len(spans)
        self.shares: Floats = spans.by_hour() / len(spans)
        # Filters leave hours empty, and those are no part of a peak or of the mean rate.
        is_open = self.shares > self.shares.max() / 100
        open_hours = self.shares.reshape(-1, 24).sum(axis=0) > 1e-9
        self._words, self._windows = _windows(open_hours & has_hour)
        self._usual = self._windows @ self.shares
        self._even = self._windows @ is_open / is_open.sum()
        self._thresholds: dict[int, float] = {}

    def own_peak(self) -> Peak | None:
        """The area's clearest peak, against an even rate."""
        events = self._usual * self._events
        scores = _scores(events, self._events, self._even)
        scores[self._usual < 1.2 * self._even] = 0
        best = int(scores.argmax())
        # With a thousand windows, chance seldom passes this.
        if scores[best] < np.log(len(scores) / LEVEL):
            return None
        return Peak(self._words[best], float(self._usual[best]))

    def peak_of(self, spans: Spans) -> Peak | None:
        """The clearest peak of a place with these events, or None if chance explains them all."""
        # Several reports in one hour are one occasion.
        spans = spans.where(np.unique(spans.start // 60, return_index=True)[1])
        if len(spans) < FEWEST_WEEKS:
            return None
        events = self._windows @ spans.by_hour()
        shares = (events + PRIOR_EVENTS * self._usual) / (len(spans) + PRIOR_EVENTS)
        scores = _scores(events, len(spans), self._usual)
        scores[shares < LEAST_PEAK * self._even] = 0
        best = int(scores.argmax())
        if scores[best] <= self._threshold(len(spans)):
            return None
        middles = spans.start + spans.minutes // 2
        is_inside = self._windows[best, middles % MINUTES_A_WEEK // 60] > 0
        if len(np.unique(middles[is_inside] // MINUTES_A_WEEK)) < FEWEST_WEEKS:
            return None
        return Peak(self._words[best], float(shares[best]))

    def _threshold(self, events: int) -> float:
        """The score that so many of the area's own events, drawn at random, seldom pass."""
        size = 2 ** int(np.clip(np.round(np.log2(events)), 2, 8))
        if size not in self._thresholds:
            shares = self.shares / self.shares.sum()
            drawn = np.random.default_rng(size).multinomial(size, shares, DRAWS)
            maxima = _scores(drawn @ self._windows.T, size, self._usual).max(axis=1)
            self._thresholds[size] = float(np.quantile(maxima, 1 - LEVEL))
        return self._thresholds[size]


def _windows(open_hours: Flags) -> tuple[list[str], Floats]:
    """Each window's words, and a row with 1 for its hours. It may run on past midnight.

    A window is of whole days, or else starts and ends in `open_hours` of the day.
    """
    hours = {"": (0, 24)}
    for length in HOURS_LONG:
        for start in range(24):
            if open_hours[start] and open_hours[(start + length - 1) % 24]:
                hours[f" {start:02}:00–{(start + length) % 24:02}:00"] = (start, length)
    words: list[str] = []
    windows = np.zeros((len(DAYS) * len(hours), HOURS))
    for day_words, (first_day, days) in DAYS.items():
        midnights = 24 * np.arange(first_day, first_day + days)
        for hour_words, (start, length) in hours.items():
            windows[len(words), (midnights[:, None] + start + np.arange(length)) % HOURS] = 1
            words.append(day_words + hour_words)
    return words, windows


@np.errstate(divide="ignore", invalid="ignore")
def _scores(events: Floats, total: int, shares: Floats) -> Floats:
    """The binomial log likelihood ratio of each window that has more than its share, or else 0."""
    due = total * shares
    others = np.maximum(total - events, 0)
    scores = xlogy(events, events / due) + xlogy(others, others / (total - due))
    return np.where((events > due + 1e-6) & np.isfinite(scores), scores, 0.0)
