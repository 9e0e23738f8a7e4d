"""Every test that needs a database gets its own, cloned on a real PostGIS server.

That is an embedded server in a temporary home, or the superuser's URL in HOTSPOTDB_TEST_URL.
"""

import gc
import os
import shutil
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO

import pytest

from hotspotdb.cli import common, main
from hotspotdb.db import migrate
from hotspotdb.db.connect import connect_unchecked
from hotspotdb.db.embedded import server
from hotspotdb.db.embedded.home import Home
from hotspotdb.db.schema_files import scratch_database

SERVER_URL = os.environ.get("HOTSPOTDB_TEST_URL")


def pytest_configure(config):
    os.environ.pop("HOTSPOTDB_URL", None)
    os.environ.pop("HOTSPOTDB_DEBUG", None)
    # The workers have a core each, so BLAS's idle threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Parallel workers inherit the home, and so share its server.
    if not hasattr(config, "workerinput"):
        os.environ["HOTSPOTDB_HOME"] = tempfile.mkdtemp(prefix="hotspotdb-tests-")
        home = Home()
        config.add_cleanup(lambda: remove_home(home))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "empty_template" in getattr(item, "fixturenames", ()):
            item.add_marker("database")


def pytest_collection_finish():
    # As the program does: searching the imported libraries for cycles is waste.
    gc.freeze()
    gc.set_threshold(200_000)


def remove_home(home):
    server.stop(home)
    for folder in (home.server.resolve(), home.path):
        shutil.rmtree(folder, ignore_errors=True)


@dataclass
class Outcome:
    code: int
    out: str
    err: str


class Cli:
    """Runs commands in this process, against one database."""

    def __init__(self, database):
        self.database = database

    def attempt(self, *arguments):
        out = StringIO()
        err = StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setenv("HOTSPOTDB_URL", self.database.url)
            code = main.run([str(argument) for argument in arguments])
        return Outcome(code, out.getvalue(), err.getvalue())

    def __call__(self, *arguments):
        outcome = self.attempt(*arguments)
        assert outcome.code == 0, outcome.err
        return outcome

    def refuses(self, *arguments):
        """The message of a command that must fail in an orderly way."""
        outcome = self.attempt(*arguments)
        assert outcome.code != 0
        assert "fault in hotspotdb" not in outcome.err and "The database refused" not in outcome.err
        return outcome.err


class StudyCli(Cli):
    """Its commands use the test's connection, as those of a study file share one.

    A new connection, with PostGIS and PROJ to load, takes longer than most commands.
    """

    def attempt(self, *arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(common, "open_database", lambda: self.database)
            patch.setattr(main, "close_shared_database", common.shared_database.cache_clear)
            return super().attempt(*arguments)


def cli_for(request, database):
    """Tests of running a server connect as users do."""
    is_about_servers = request.path.parent.name == "operations"
    return Cli(database) if is_about_servers else StudyCli(database)


@contextmanager
def template(parent, fill):
    """The name of a filled database. Cloning needs it to have no open connection."""
    with scratch_database(SERVER_URL, parent) as database:
        fill(database)
        name = database.connection.info.dbname
        database.connection.close()
        yield name


@pytest.fixture(scope="session")
def empty_template():
    if SERVER_URL is None:
        # The temporary server need not survive a power cut, nor tidy databases that soon go.
        with connect_unchecked(None) as temporary:
            temporary.execute("ALTER SYSTEM SET fsync = off")
            temporary.execute("ALTER SYSTEM SET autovacuum = off")
            temporary.execute("SELECT pg_reload_conf()")
    with template("template1", migrate.upgrade) as name:
        yield name


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="session")
def demo_template(empty_template, demo_folder):
    def run_demo(database):
        Cli(database)("demo", "--out", demo_folder)

    with template(empty_template, run_demo) as name:
        yield name


@pytest.fixture
def database(empty_template):
    """An empty, migrated database."""
    with scratch_database(SERVER_URL, empty_template) as clone:
        yield clone


@pytest.fixture
def cli(request, database):
    return cli_for(request, database)


@pytest.fixture
def demo(request, demo_template):
    """Commands on a database that holds the demo's study. `demo.database` queries it."""
    with scratch_database(SERVER_URL, demo_template) as clone:
        yield cli_for(request, clone)
