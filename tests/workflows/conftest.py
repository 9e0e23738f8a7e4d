"""Databases that a module's tests share, since loading one costs more than most tests do."""

import pytest

from hotspotdb.db.schema_files import scratch_database
from tests.conftest import SERVER_URL, StudyCli, template
from tests.workflows import town as generated
from tests.workflows import two_sides
from tests.workflows.exports import Dataset


@pytest.fixture(scope="module")
def shared(empty_template):
    """Commands on one database for the whole module. Each test names its own items."""
    with scratch_database(SERVER_URL, empty_template) as database:
        yield StudyCli(database)


@pytest.fixture
def dataset(shared, tmp_path):
    return Dataset(shared, tmp_path)


@pytest.fixture
def own_dataset(cli, tmp_path):
    """A dataset that is alone in its database."""
    return Dataset(cli, tmp_path)


@pytest.fixture(scope="session")
def town_template(empty_template, tmp_path_factory):
    with template(
        empty_template,
        lambda database: generated.load(StudyCli(database), tmp_path_factory.mktemp("town")),
    ) as name:
        yield name


@pytest.fixture(scope="module")
def town(town_template):
    """As `shared`, on a database that holds the generated town: see town.py."""
    with scratch_database(SERVER_URL, town_template) as database:
        yield StudyCli(database)


@pytest.fixture
def own_town(town_template):
    """The town, for a test that changes it."""
    with scratch_database(SERVER_URL, town_template) as database:
        yield StudyCli(database)


@pytest.fixture(scope="module")
def with_sides(shared, tmp_path_factory):
    """As `shared`, with the layers `both` and `west`: see two_sides.py."""
    folder = tmp_path_factory.mktemp("areas")
    for layer, sides in {"both": two_sides.CENTRES, "west": ["West"]}.items():
        path = two_sides.write_areas(folder / f"{layer}.geojson", sides)
        shared("ingest", "areas", path, "--layer", layer)
    return shared


@pytest.fixture
def study(with_sides, tmp_path):
    return two_sides.Study(with_sides, tmp_path)
