"""How often a profile claims a change, a peak or a trait on data in which no place has one.

It deals a file's locations out again among its rows, loads it, and profiles circles around
events taken at random.

    python -m benchmarks.profile_chance FILE.csv LONGITUDE_COLUMN LATITUDE_COLUMN [PROFILES]
"""

import csv
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import empty_database
from hotspotdb.workflows import catalog
from hotspotdb.workflows.ingest import ingest_events
from hotspotdb.workflows.profile import profile_place

DATASET = "shuffled-places"
RADII_M = (100, 200, 400, 800)
CLAIMS = """
    SELECT
        coalesce(change <> 'steady', false) AS change,
        coalesce(outpaces_city, false) AS change_beyond_the_city,
        peak_times IS NOT NULL AS peak,
        EXISTS (SELECT FROM hotspot.profile_attributes WHERE run = %(run)s)
            OR EXISTS (SELECT FROM hotspot.profile_categories WHERE run = %(run)s AND stands_out)
            AS trait
    FROM hotspot.profiles
    WHERE run = %(run)s
"""
POINTS = """
    SELECT ST_X(geom), ST_Y(geom) FROM hotspot.events
    WHERE dataset = %(dataset)s AND geom IS NOT NULL ORDER BY line
"""


def write_shuffled(source, target, columns):
    with source.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    positions = [header.index(column) for column in columns]
    donors = [list(row) for row in rows]
    random.shuffle(donors)
    for row, donor in zip(rows, donors, strict=True):
        for position in positions:
            row[position] = donor[position]
    with target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def main(source, longitude, latitude, profiles=100):
    random.seed(0)
    claims = Counter()
    with empty_database() as database, TemporaryDirectory() as folder:
        path = Path(folder) / "shuffled.csv"
        write_shuffled(Path(source), path, [longitude, latitude])
        ingest_events(database, [path], DATASET)
        for point in random.sample(database.rows(POINTS, dataset=DATASET), int(profiles)):
            radius = random.choice(RADII_M)
            run = profile_place(database, DATASET, at=list(point), radius=radius)
            found = database.row(CLAIMS, run=run.name)
            claims.update(found._asdict())
            claims["any"] += any(found)
        catalog.drop(database, DATASET, "dataset", cascade=True)
    for claim, count in claims.items():
        print(f"{claim}: {int(count)} of {profiles}")


if __name__ == "__main__":
    main(*sys.argv[1:])
