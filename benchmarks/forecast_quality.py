"""The forecast's hit rate beside all-history counts and Gi*: python -m benchmarks.forecast_quality"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from benchmarks.forecast_series import Source, boston, london, other_cities
from benchmarks.timing import print_table
from hotspotdb.methods.forecast import forecast
from hotspotdb.methods.gistar import GiStarScorer
from hotspotdb.methods.lattice import Floats
from hotspotdb.methods.scoring import score_map

COVERAGES = (0.01, 0.05)
SCORED_FRAMES = 4
FEWEST_EVENTS = 100
DESIGN_WINDOW = "2016–19"
DESIGN_CATEGORIES = {
    "2016–17": {"Drug Violation", "Medical Assistance", "Simple Assault", "Verbal Disputes"},
    "2018": {"Aggravated Assault", "Commercial Burglary", "Larceny From Motor Vehicle", "Robbery"},
}
FORECAST, ALONE, HISTORY, GISTAR = range(4)


@dataclass(frozen=True)
class Result:
    """One series. `hit_rates[method, coverage]` is a mean over the frames; the totals hold one per frame."""

    source: Source
    category: str
    hit_rates: Floats
    expected: Floats
    actual: Floats

    @property
    def group(self) -> str:
        window = self.source.window
        if self.source.city not in ("Boston", "London"):
            return "Other cities, held out"
        designed = window == DESIGN_WINDOW or self.category in DESIGN_CATEGORIES.get(window, ())
        return f"{self.source.city}, {'design' if designed else 'held out'}"

    def ratios(self, method: int, baseline: int) -> Floats:
        """NaN where the baseline caught nothing, which leaves an endless gain out of the means."""
        caught = self.hit_rates[baseline]
        return self.hit_rates[method] / np.where(caught > 0, caught, np.nan)


def backtest(source: Source, category: str, frames: range) -> Result:
    lattice, counts = source.lattice, source.counts[category]
    related = sum(source.counts.values()) - counts if len(source.counts) > 1 else None
    gistar = GiStarScorer(lattice)
    hit_rates, expected = [], []
    for frame in frames:
        past, timeline, actual = counts[:frame], source.timeline[: frame + 1], counts[frame].toarray()
        full = forecast(lattice, past, timeline, None if related is None else related[:frame]).expected
        alone = full if related is None else forecast(lattice, past, timeline).expected
        history = past.sum(axis=0)
        rankings = full, alone, history, gistar.score(history, is_count=False).z
        hit_rates.append([score_map(lattice, ranking, actual, COVERAGES).hit_rate for ranking in rankings])
        expected.append(full.sum())
    return Result(
        source, category, np.mean(hit_rates, axis=0), np.array(expected), counts.sum(axis=1)[frames]
    )


def backtests(sources: Iterable[Source]) -> Iterator[Result]:
    for source in sources:
        frames = range(1, len(source.timeline))[-SCORED_FRAMES:]
        for category, counts in source.counts.items():
            if counts[frames.start :].sum() >= FEWEST_EVENTS:
                yield backtest(source, category, frames)


def by_coverage(values: Floats) -> str:
    return " / ".join("–" if np.isnan(value) else f"{value:.2f}" for value in values)


def summary_row(name: str, results: list[Result]) -> list[object]:
    def mean_ratio(method: int, baseline: int) -> str:
        return by_coverage(np.exp(np.nanmean(np.log([each.ratios(method, baseline) for each in results]), 0)))

    lowest = np.nanmin([each.ratios(FORECAST, HISTORY) for each in results], axis=0)
    expected = np.concatenate([each.expected for each in results])
    actual = np.concatenate([each.actual for each in results])
    gains = mean_ratio(FORECAST, HISTORY), by_coverage(lowest), mean_ratio(FORECAST, GISTAR)
    totals = f"{expected.sum() / actual.sum():.2f}", f"{np.abs(expected - actual).sum() / actual.sum():.0%}"
    return [name, len(results), *gains, mean_ratio(ALONE, HISTORY), *totals]


def series_row(result: Result) -> list[object]:
    name = f"{result.source.city} {result.source.window}, {result.category.lower()}"
    ratios = (by_coverage(result.ratios(FORECAST, baseline)) for baseline in (HISTORY, GISTAR))
    return [name, f"{result.actual.sum():,}", by_coverage(result.hit_rates[FORECAST]), *ratios]


def main() -> None:
    results = backtests([*boston("3mo"), *london("3mo"), *other_cities("1mo")])
    ordered = sorted(results, key=lambda result: result.group)
    groups = {name: list(members) for name, members in groupby(ordered, key=lambda result: result.group)}
    print_table(
        [
            "group",
            "series",
            "× history",
            "lowest",
            "× Gi*",
            "× history, alone",
            "total ÷ actual",
            "total's error",
        ],
        [summary_row(name, members) for name, members in groups.items()],
    )
    for name, members in groups.items():
        print(f"### {name}\n")
        print_table(["series", "events", "hit rate", "× history", "× Gi*"], map(series_row, members))


if __name__ == "__main__":
    main()
