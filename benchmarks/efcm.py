"""EFCM's speed: one iteration beside scikit-fuzzy and R's e1071, then whole fits.

Run with `python -m benchmarks.efcm`. It needs the `peers` extra; R is left out where it is missing.
"""

import shutil
import subprocess
from functools import partial

import numpy as np
import shapely
import skfuzzy  # type: ignore[import-untyped]

from benchmarks import efcm_maps as maps
from benchmarks import real_series
from benchmarks.timing import DATA, best_seconds, print_table
from hotspotdb.methods.cores import SharedCores
from hotspotdb.methods.efcm.circles import Sample, find_circles
from hotspotdb.methods.efcm.settings import PAPER, EfcmSettings
from hotspotdb.methods.efcm.whole_map.locations import collapse
from hotspotdb.methods.efcm.whole_map.merging import rules_for
from hotspotdb.methods.efcm.whole_map.search import search, seed_circles, start

POINTS, CLUSTERS, ITERATIONS = 200_000, 20, 10
# The difference between a long and a short run leaves out what R spends on setting up.
E1071 = f"""
points <- as.matrix(read.table(file("stdin")))
run <- function(iterations) min(replicate(2, system.time(e1071::cmeans(
    points, points[1:{CLUSTERS}, ], iter.max = iterations,
    control = list(reltol = 1e-300)))[["elapsed"]]))
cat((run({ITERATIONS + 1}) - run(1)) / {ITERATIONS})
"""


def own_iteration(sample: Sample) -> float:
    """Circles, memberships and similarity on every location, on one core. Nothing merges."""
    settings = EfcmSettings(initial_clusters=CLUSTERS, merge_threshold=1)
    spots = collapse(sample.x, sample.y, sample.weights, SharedCores())
    rules = rules_for(settings)
    state = start(spots.blocks, seed_circles(spots, settings), rules)
    return best_seconds(partial(search, spots.blocks, state, rules, ITERATIONS)) / ITERATIONS


def scikit_fuzzy_iteration(sample: Sample) -> float:
    run = partial(skfuzzy.cmeans, np.array([sample.x, sample.y]), CLUSTERS, 2, error=0, seed=0)
    long = best_seconds(partial(run, maxiter=ITERATIONS + 1), 2)
    short = best_seconds(partial(run, maxiter=1), 2)
    return (long - short) / ITERATIONS


def e1071_iteration(sample: Sample) -> float:
    rows = "".join(f"{x} {y}\n" for x, y in zip(sample.x, sample.y, strict=True))
    return float(
        subprocess.check_output(
            ["Rscript", "-e", E1071.replace("\n    ", "")], input=rows, text=True
        )
    )


def print_iterations() -> None:
    sample = maps.noise(POINTS, seed=0)
    seconds = {
        "hotspotdb, one core": own_iteration(sample),
        "scikit-fuzzy": scikit_fuzzy_iteration(sample),
    }
    if shutil.which("Rscript"):
        seconds["R e1071"] = e1071_iteration(sample)
    print_table(
        [f"one iteration, {POINTS:,} points, {CLUSTERS} clusters", "ms", "times as long"],
        (
            [name, f"{taken * 1000:.2f}", f"{taken / min(seconds.values()):.0f}"]
            for name, taken in seconds.items()
        ),
    )


def generated(samples: int, points: int) -> list[Sample]:
    """Twelve planted clusters and their noise, every location distinct."""
    each = round(points / 12 / 1.2)
    return [maps.planted(12, seed, events=(each, each)).sample for seed in range(samples)]


def real(all_series: list[real_series.Series]) -> list[Sample]:
    samples = []
    for number, series in enumerate(all_series):
        samples += [maps.sample_of(points, number) for points in series.frames.values()]
    return samples


def whole_fits(name: str, samples: list[Sample], area: shapely.Geometry) -> list[str]:
    row = [name, str(len(samples))]
    for settings in EfcmSettings(), PAPER:
        seconds = best_seconds(partial(find_circles, samples, area, settings), 2)
        row.append(f"{seconds:.2f}")
    return row


def print_fits() -> None:
    rows = []
    for samples, points in (1, 100_000), (1, 1_000_000), (1, 10_000_000), (50, 20_000):
        name = f"{points:,} generated points"
        rows.append(whole_fits(name, generated(samples, points), maps.SQUARE))
    if DATA.is_dir():
        cities = {
            "London by year": real_series.london(),
            "Boston by quarter": real_series.boston("quarter"),
        }
        for name, series in cities.items():
            rows.append(whole_fits(name, real(series), series[0].city.outline))
    print_table(["whole fits", "samples", "defaults, s", "paper preset, s"], rows)


def main() -> None:
    print_iterations()
    print_fits()


if __name__ == "__main__":
    main()
