import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from locator.cli import main
from locator.derive import recording
from locator.store.tracking import sites
from locator.store_api import Store
from tests.stored_pages import HOME

_numbers = itertools.count()


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("LOCATOR_DB", raising=False)


@pytest.fixture(scope="session")
def postgres_port():
    """A real server, on loopback. It refuses to run as root."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    if not found[0]:
        pytest.skip("PostgreSQL is not installed")
    programs, user = Path(found[0]).parent, "nobody" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=locate", "--encoding=UTF8", "--locale=C")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        yield port
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def postgres(postgres_port):
    """The URL of an empty database."""
    import psycopg

    server, name = f"postgresql://locate:db-secret@127.0.0.1:{postgres_port}", f"test{next(_numbers)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


@pytest.fixture
def db(request, tmp_path):
    """SQLite, unless a test is marked with `pages.on_both_databases`."""
    kind = getattr(request, "param", "sqlite")
    return request.getfixturevalue("postgres") if kind == "postgres" else str(tmp_path / "store.db")


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    """The file of a new SQLite store. Copying it spares each test the migrations."""
    path = tmp_path_factory.mktemp("empty") / "store.db"
    Store(path, create=True).close()
    return path


@pytest.fixture
def store(db, empty_store):
    if not db.startswith("postgresql") and not Path(db).exists():
        shutil.copy(empty_store, db)
    with Store(db, create=True) as store:
        yield store


@pytest.fixture
def home(store):
    return sites.ensure_site(store, HOME)


@pytest.fixture
def record(store, home):
    return lambda *results: [recording.record(store, home.id, result) for result in results]


@pytest.fixture
def track(db, capsys):
    """Run `locate track ...`, check its exit code, and return its output."""

    def run(*arguments, code=0):
        returned = main(["track", "--db", db, *map(str, arguments)])
        output = capsys.readouterr()
        assert returned == code, output.err
        return output

    return run
