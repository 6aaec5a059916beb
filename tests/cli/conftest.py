import sys

import pytest

from spacy_argmine.cli.main import main


@pytest.fixture
def argmine(monkeypatch, capsys):
    """Runs the program, and returns its exit status, output and error lines."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["argmine", *map(str, arguments)])
        monkeypatch.setenv("COLUMNS", "200")
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code, out, err.splitlines()

    return run
