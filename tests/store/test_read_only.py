import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from locator.store.database import StoreError
from locator.store_api import Store
from tests.stored_pages import HOME, page

# Root writes wherever it likes, unless it gives that power up.
BOUND_BY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
RUN_EACH = "import json, sys; from locator.cli import main; print([main(each) for each in json.loads(sys.argv[1])])"


@pytest.fixture
def db(tmp_path):
    folder = tmp_path / "shelf #1?"
    folder.mkdir()
    yield str(folder / "store.db")
    folder.chmod(0o755)


def track_read_only(db, *commands):
    """The exit codes, the output and the messages of `locate track` commands that may not write in the store's folder."""
    folder = Path(db).parent
    for path in (folder, *folder.iterdir()):
        path.chmod(0o555)
    before = sorted(folder.iterdir()), Path(db).read_bytes()
    arguments = json.dumps([["track", "--db", db, *map(str, each)] for each in commands])
    done = subprocess.run([*BOUND_BY_PERMISSIONS, sys.executable, "-c", RUN_EACH, arguments], capture_output=True, text=True)  # fmt: skip
    assert (sorted(folder.iterdir()), Path(db).read_bytes()) == before
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1]), done.stdout, done.stderr


@pytest.mark.parametrize("is_in_use", [False, True])
def test_it_is_queried_exported_and_copied_but_not_changed(db, store, record, tmp_path, is_in_use):
    record(page(0, "ab"), page(1, "ba"))
    if not is_in_use:
        store.close()
    asked = ["status"], ["search", "headline"], ["changes", HOME], ["export"], ["copy", tmp_path / "copy.db"]
    codes, printed, messages = track_read_only(
        db, *asked, ["export", "--package", tmp_path / "package"], ["pause", HOME]
    )
    assert codes == [0, 0, 0, 0, 0, 0, 2], messages
    assert "is read-only" in messages and printed.count("Z,https://news.example/,desktop") == 4
    with Store(tmp_path / "copy.db") as copy:
        assert not copy.read_only and copy.placements().num_rows == 4


def test_one_of_an_older_release_is_upgraded_in_a_temporary_copy(db, tmp_path):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((Path(__file__).with_name("released") / "0002/sqlite.sql").read_text(encoding="utf-8"))
    codes, printed, messages = track_read_only(db, ["export"], ["pause", "meridian.example"])
    assert codes == [0, 2], messages
    assert printed.count("Z,https://meridian.example") == 135


def test_a_write_during_a_read_without_locks_is_noticed(db, store, monkeypatch):
    store.close()
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        reader = Store(db)
    with reader, pytest.raises(StoreError, match="changed while it was read"), reader.reading(), Store(db) as owner:
        owner.set_setting("any", "thing")


def test_a_postgresql_role_that_may_only_select(postgres):
    with Store(postgres, create=True) as owner, owner.writing() as connection:
        connection.exec_driver_sql("CREATE ROLE reader LOGIN IN ROLE pg_read_all_data")
    with Store(postgres.replace("//locate:", "//reader:")) as store:
        assert (store.read_only, owner.read_only, store.placements().num_rows) == (True, False, 0)
