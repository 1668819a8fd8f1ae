"""What is news to a desk, and what is not."""

import pytest

from locator.alerts import alerts, watches
from locator.derive import recording
from locator.reports.links import remember_dashboard
from tests.derive.surveyed import surveyed, url  # noqa: F401
from tests.stored_pages import HOME, link, page


@pytest.fixture
def told(store, home, inbox):
    """Record a capture as the tracker does, and return the titles of the alerts that it brings."""
    target, received = inbox
    alerts.add_alert(store, target)

    def told(result, **how):
        before = len(received)
        alerts.after_capture(store, home, recording.record(store, home.id, result, **how))
        return [message["title"].removesuffix(" news.example") for message in received[before:]]

    return told


def test_two_layouts_by_turns_alert_once(store, told):
    for name in "abe":
        watches.watch_article(store, link(name))
    watches.watch_words(store, "headline b")
    news = [told(page(step, "bcdae" if step % 2 else "abcde")) for step in range(7)]
    assert news[1] == ["New lead on", "A watched article fell on", "“headline b” leads"]
    assert news[2:] == [[]] * 5
    digest = store.digest(HOME)
    assert digest.moves == [] and "possible test" in digest.text()
    assert told(page(7, "fabcd")) == ["New lead on", *["A watched article fell on"] * 2, "A watched article left"]


def test_corrections_rereading_and_other_settings_are_no_news(store, told, surveyed):  # noqa: F811
    for name in ("bridge", "tram", "choir"):
        watches.watch_article(store, url(name))
    watches.watch_words(store, "island")
    assert told(surveyed(0), settings="a") == told(surveyed(1), settings="a") == []
    corrections = {"not_news": url("bridge"), "lead": url("roof"), "headline": (url("ferry"), "Island fares will rise")}
    for step, (kind, article) in enumerate(corrections.items(), 2):
        store.correct(HOME, **{kind: article})
        assert told(surveyed(step), settings="a") == []
    for correction in reversed(store.corrections()):
        store.undo(correction)
    store.reread()
    assert told(surveyed(5), settings="a") == []
    assert told(surveyed(6, "tram ferry roof"), settings="with --hide") == []
    assert "New lead on" in told(surveyed(7, "quake ferry roof"), settings="with --hide")


def test_a_move_has_the_same_numbers_in_the_alert_the_digest_and_the_commands(store, told, inbox, track):
    remember_dashboard(store, "http://127.0.0.1:8377")
    watches.watch_article(store, link("b"))
    told(page(0, "abcdefgh"))
    told(page(1, "acdefghb"))
    (change,) = (each for each in store.changes(HOME) if each.sighting.url == link("b"))
    before, after = f"no. {change.before.place}", f"no. {change.after.place}"
    message = inbox[1][-1]["message"]
    assert f"From {before} to {after}" in message
    assert link("b") in message and f"http://127.0.0.1:8377/articles/{change.after.article_id}" in message
    assert f"from {before} to {after}" in track("digest").out
    assert f"{before} -> {after}" in track("changes", HOME).out


def test_the_digest_of_pages_without_layout_tells_what_came_and_went(store, record, surveyed):  # noqa: F811
    record(surveyed(0, has_layout=False), surveyed(1, "quake ferry roof", has_layout=False))
    text = store.digest().text()
    assert "new at no. 1: Strong earthquake" in text and "All changes: 3 left, 1 entered." in text
