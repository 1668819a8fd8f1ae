from dataclasses import replace

import pytest

from locator.alerts import alerts, watches
from locator.cli.track.history import is_url
from locator.store.pages.captures import get_capture
from tests.rival_pages import OURS, show


def test_words_alert_when_an_article_comes_or_takes_the_lead_and_not_again(store, track, inbox):
    target, received = inbox
    alerts.add_alert(store, target, None, ["watched"])
    assert track("watch", "western", "PORTS").out == "western PORTS\n"
    assert track("watch", "ports western").out == "ports western\n"
    pages = [["bank"], ["bank", "storm"], ["bank", "storm"], ["bank"], ["bank", "storm"], ["storm", "bank"], ["storm"]]
    told = []
    for step, names in enumerate(pages):
        capture_id = show(store, OURS, step, names)
        alerts.after_capture(store, store.sites()[0], capture_id)
        told += [(step, message["title"]) for message in received[len(told) :]]
    assert told == [(1, "“ports western” is on news.example"), (5, "“ports western” leads news.example")]
    assert received[0]["message"].startswith("- No. 2: Storm closes ports along the western seaboard")
    assert track("watch", "--remove", "Western", "ports").out == ""
    assert "is not watched" in track("watch", "--remove", "ports", code=2).err


@pytest.mark.parametrize("typed", ["https://a.example", "<http://a.example/x>", "www.a.example/x", "localhost:8000/x", "/news/1", "a.example?p=1"])  # fmt: skip
def test_a_url_is_not_taken_for_words(typed):
    assert is_url(typed)


@pytest.mark.parametrize("typed", ["Trump", "9/11", "AC/DC", "Booking.com", "U.S.", "3.5/10", "北京"])
def test_words_are_not_taken_for_a_url(typed):
    assert not is_url(typed)


def test_a_partial_page_leaves_the_news_to_the_next_whole_one(store):
    watches.watch_words(store, "storm")
    partial = show(store, OURS, 0, ["storm"], change=lambda result: replace(result, partial="a style sheet is missing"))
    whole = show(store, OURS, 1, ["storm"])
    news = [list(watches.news(store, store.sites()[0], get_capture(store, each))) for each in (partial, whole)]
    assert list(map(len, news)) == [0, 1]
