"""What a terminal shows, however narrow and in any locale."""

import os
import subprocess
import sys

from hotspotdb.cli.main import run
from hotspotdb.cli.output import print_parts


def test_an_error_breaks_between_words(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run(["run", "no-such-study.txt"]) == 1
    assert capsys.readouterr().err == "Error:\nno-such-study.txt:\nNo such file or\ndirectory.\n"


def test_any_name_is_printed_in_an_ascii_locale(tmp_path):
    (path := tmp_path / "a.csv").write_text("lat,lon,date,Категория\n51.5,-0.1,2021-03-25,Theft\n", "utf-8")
    program = [sys.executable, "-c", "from hotspotdb.cli.main import main; main()"]
    command = [*program, "ingest", "events", path, "--dataset", "x", "--dry-run"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "category: Категория" in printed.decode()


def test_a_finding_goes_on_under_its_own_start(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_parts(["- Theft rose in the old town."])
    assert capsys.readouterr().out == "- Theft rose in the\n  old town.\n"
