import shutil

import pytest

from locator.cli import main
from locator.clicks.report import article_clicks
from locator.derive.recording import record
from locator.history.article.life import history
from locator.store.news.identity import find_articles
from locator.store.tracking.sites import ensure_site
from locator.store_api import Store
from tests.stored_pages import HOME, link, page


def record_morning(db):
    """From 08:00 to 09:00 the order is a, b, c; from 09:15 to 10:00 it is b, a, c."""
    with Store(db, create=True) as store:
        site = ensure_site(store, HOME)
        for step in range(9):
            record(store, site.id, page(step, "abc" if step <= 4 else "bac", height=1000))


@pytest.fixture(scope="session")
def morning_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("morning")
    record_morning(folder / "store.db")
    return folder


@pytest.fixture
def store(db, morning_folder, tmp_path):
    if db.startswith("postgresql"):
        record_morning(db)
    else:
        shutil.copytree(morning_folder, tmp_path, dirs_exist_ok=True)
    with Store(db) as store:
        yield store


@pytest.fixture
def run(store, db, tmp_path, capsys, monkeypatch):
    """Import a file with this content. Returns the exit code and all that was printed."""
    monkeypatch.setattr("locator.times.now", lambda: page(200, "").captured_at)

    def run(content, *options):
        file = tmp_path / "clicks"
        file.write_bytes(content.encode() if isinstance(content, str) else content or b"")
        code = main(["track", "clicks", *([] if content is None else [str(file)]), "--db", db, *options])
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def clicks_of(store):
    def clicks_of(name, site_id=1):
        [article] = find_articles(store, link(name), site_id)
        return article_clicks(store, history(store, article))

    return clicks_of
