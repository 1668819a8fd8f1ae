import itertools

import pytest

from locator.cli import main
from locator.derive.recording import record
from locator.store.tracking.sites import ensure_site
from locator.web.api import collect
from tests.stored_pages import HOME, link, page

READER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.fixture
def post(store, own):
    record(store, ensure_site(store, HOME).id, page(0, "ab"))

    def post(origin="https://www.news.example", **body):
        body = body or {"json": {"url": link("a")}}
        headers = {"User-Agent": READER} | ({"Origin": origin} if origin else {})
        return own.post("/collect/1", headers=headers, **body).status_code

    return post


def switch(store, state):
    assert main(["track", "clicks", "--db", str(store.path), "--live", state]) == 0


def total(client):
    return client.get("/api/articles/1").json()["clicks"]["total"]


def test_it_is_off_until_enabled(store, own, post):
    assert post() == 403
    switch(store, "on")
    assert post() == post() == 204
    switch(store, "off")
    assert (post(), total(own)) == (403, 2)


def test_only_the_sites_origin_and_only_a_click(store, own, post):
    switch(store, "on")
    origins = [None, "null", "http://news.example", "https://news.example:8443", "https://news.example.other.example"]
    assert {post(origin) for origin in origins} == {403}
    assert post(content="[") == post(json={"url": "javascript:1"}) == 422
    assert post(content=" " * 5000) == 413
    assert total(own) == 0


def test_a_reader_is_limited_until_the_next_minute(store, own, post, monkeypatch):
    switch(store, "on")
    monkeypatch.setattr(collect, "READER_LIMIT", 3)
    monkeypatch.setattr(collect, "monotonic", itertools.count(0, 15).__next__)
    assert [post() for _ in range(5)] == [204, 204, 204, 429, 204]
    assert total(own) == 4


def test_a_site_is_limited_however_many_readers_post(store, monkeypatch):
    monkeypatch.setattr(collect, "monotonic", lambda: 0)
    collector, site = collect.Collector(), ensure_site(store, HOME)
    assert sum(collector.admits(site, str(reader)) for reader in range(7000)) == collect.SITE_LIMIT


def test_a_removed_site_takes_no_more(store, own, post):
    switch(store, "on")
    assert main(["track", "remove", HOME, "--db", str(store.path)]) == 0
    assert (post(), total(own)) == (403, 0)
