import json

import pytest
from msgspec import Struct

from gpucards.cli.main import main


class Ran(Struct):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "cards.db"


@pytest.fixture
def run(db, capsys):
    def running(*arguments):
        status = main(["--db", str(db), *map(str, arguments)])
        return Ran(status, *capsys.readouterr())

    return running
