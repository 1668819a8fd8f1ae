from dataclasses import replace

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from locator.browser.driver.executable import find_executables
from locator.clicks import ledger
from locator.clicks.batch import SECOND, Batch, Series
from locator.derive.recording import record
from locator.store.pages.writing import record_failure
from locator.store.tracking.sites import ensure_site
from locator.store_api import Store
from locator.web.app import create_app
from locator.web.server import Server
from tests.derive.surveyed import surveyed  # noqa: F401
from tests.stored_pages import HOME, at, link, page

expect.set_options(timeout=30_000)


def fill(store):
    """Desktop from 08:00 to 09:00, an outage, and 11:00; mobile at 11:00. Articles a to f have the ids 1 to 6."""
    desktop, mobile = (ensure_site(store, HOME, {"device": device}) for device in ("desktop", "mobile"))
    pictures = {"a": "https://news.example/a.jpg"}
    for step in range(5):
        result = page(step, "abcdef", pictures=pictures)
        screenshot = np.full((3000, 1366, 3), 200, np.uint8)
        screenshot[100:380, 20:920] = 0, 0, 255  # the lead is red
        record(store, desktop.id, replace(result, screenshot=screenshot))
    with store.writing() as connection:
        record_failure(connection, desktop.id, at(5), "the server answered <b>503</b>")
    record(
        store, desktop.id, page(12, "bagdf", headlines={"a": "Café <img src=x onerror=alert(1)>"}, pictures=pictures)
    )
    record(store, mobile.id, page(12, "ab"))
    batch = Batch()
    for step in range(5):
        for name, count in zip("abcdef", (400, 150, 15, 80, 400, 50), strict=True):
            batch.add(Series(desktop.id, link(name), "log", SECOND), int(at(step).timestamp()), count)
    ledger.save(store, batch)


@pytest.fixture(scope="session")
def dashboard(tmp_path_factory):
    """The address of a dashboard with a morning in it. Tests only read it."""
    with Store(tmp_path_factory.mktemp("dashboard") / "store.db", create=True) as store:
        fill(store)
        with Server(create_app(store)) as server:
            yield server.url


@pytest.fixture
def client(dashboard):
    with httpx.Client(base_url=dashboard, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store.db", create=True) as store:
        yield store


@pytest.fixture
def own(store):
    """A client of a dashboard on `store`, which starts empty."""
    with Server(create_app(store)) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_executables()[0])


@pytest.fixture
def tab(browser):
    tab, errors = browser.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert errors == []
