import json
from typing import NamedTuple

import pytest

from rulebound.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(toy, capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")

    def run(line, *more):
        with pytest.raises(SystemExit) as exit:
            main([*line.split(), *map(str, more)])
        return Ran(exit.value.code, *capsys.readouterr())

    return run
