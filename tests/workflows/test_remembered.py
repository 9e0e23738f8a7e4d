"""A dataset's tallies are kept by commands that write, and only until its rows change."""

from hotspotdb.workflows import catalog
from hotspotdb.workflows.study.remembered import read_remembered
from tests.workflows.exports import export

BY_YEAR = """
    SELECT to_char(occurred_at, %(form)s) AS year, count(*) AS events
    FROM hotspot.events WHERE dataset = %(name)s GROUP BY 1
"""


def by_year(dataset, transaction, form='YYYY "г."'):
    database = dataset.cli.database
    item = catalog.find(database, "dataset", dataset.name)
    with transaction():
        found = read_remembered(database, item.id, BY_YEAR, name=dataset.name, form=form)
    return dict(zip(found["year"].tolist(), found["events"].tolist(), strict=True))


def kept(dataset):
    return len(dataset.cli.database.select_column("digest", "tallies"))


def test_they_follow_each_load_and_undo(own_dataset):
    database = own_dataset.cli.database
    own_dataset.load(export(30, "2022-01-01", "2022-12-31"))
    assert by_year(own_dataset, database.reading) == {"2022 г.": 30}
    assert kept(own_dataset) == 0
    assert by_year(own_dataset, database.writing) == {"2022 г.": 30}
    assert by_year(own_dataset, database.reading) == {"2022 г.": 30}
    assert by_year(own_dataset, database.writing, form="YY") == {"22": 30}
    assert kept(own_dataset) == 2

    own_dataset.load(export(20, "2023-01-01", "2023-12-31", seed=1))
    assert by_year(own_dataset, database.writing) == {"2022 г.": 30, "2023 г.": 20}
    own_dataset.cli("undo", own_dataset.name)
    assert by_year(own_dataset, database.writing) == {"2022 г.": 30}
