"""A real browser, and databases that hold the small town."""

import base64
import gzip
import json
import re
import shutil
from dataclasses import dataclass, field

import pytest

from hotspotdb.db.schema_files import scratch_database
from tests.conftest import SERVER_URL, StudyCli, template
from tests.report.town import write_streets, write_town

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
]


@dataclass
class Visit:
    """An open report, with what the browser complained of and what it asked the network for."""

    page: object
    problems: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def wait(self):
        self.page.wait_for_selector("body[data-drawn]", timeout=120_000)

    def choose(self, **choices):
        for name, value in choices.items():
            self.page.select_option(f"select[name={name}]", value)
            self.page.wait_for_selector("#run-1[aria-busy=false]")

    def figure(self, title):
        heading = self.page.locator("h4", has_text=title)
        return self.page.locator("figure").filter(has=heading).first

    def header(self, title):
        return self.figure(title).locator("th").all_inner_texts()

    def rows(self, title):
        rows = self.figure(title).locator("tbody tr").all_inner_texts()
        return [row.split("\t") for row in rows]

    def popup(self):
        return self.page.inner_text(".leaflet-popup-content")

    def note_request(self, request):
        if request.url.startswith("http"):
            self.requests.append(request.url)


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a report, and at the end checks that the browser had nothing to complain of."""
    visits = []

    def open_report(path, width=1200, **device):
        page = browser.new_page(viewport={"width": width, "height": 900}, **device)
        opened = Visit(page)
        page.on("console", lambda message: opened.problems.append(message.text))
        page.on("pageerror", lambda error: opened.problems.append(error.stack))
        page.on("request", lambda request: opened.note_request(request))
        visits.append(opened)
        page.goto(path.as_uri())
        opened.wait()
        return opened

    yield open_report
    for opened in visits:
        opened.page.close()
        assert opened.problems == []


@pytest.fixture
def payload():
    """All the data that a report carries for its scripts."""

    def unpack(path):
        packed = re.search(r'id="payload"[^>]*>([^<]+)', path.read_text("utf-8"))[1]
        return json.loads(gzip.decompress(base64.b64decode(packed)))

    return unpack


@pytest.fixture(scope="package")
def town_template(empty_template, tmp_path_factory):
    town = write_town(tmp_path_factory.mktemp("town"))

    def study(database):
        cli = StudyCli(database)
        cli("ingest", "events", town.events, "--dataset", "town")
        cli("ingest", "areas", town.areas, "--layer", "halves")
        cli("hotspots", "town", "--areas", "halves", "--frame", "year", "--name", "spots")

    with template(empty_template, study) as name:
        yield name


@pytest.fixture
def town(tmp_path):
    return write_town(tmp_path)


@pytest.fixture
def town_cli(town_template):
    """Commands on a database that holds the town as `town`, `halves` and the run `spots`."""
    with scratch_database(SERVER_URL, town_template) as clone:
        yield StudyCli(clone)


@pytest.fixture(scope="package")
def town_page(town_template, tmp_path_factory):
    """The report of the run `spots`, with the town's streets."""
    folder = tmp_path_factory.mktemp("page")
    with scratch_database(SERVER_URL, town_template) as clone:
        cli = StudyCli(clone)
        cli("ingest", "streets", write_streets(folder), "--layer", "roads")
        cli("report", "spots", "--out", folder / "town.html")
    return folder / "town.html"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "report.html"
