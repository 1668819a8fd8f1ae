"""Addresses without an id: a story that gets a new one, and one that gets a new story."""

from collections import Counter
from dataclasses import replace

import pytest
import sqlalchemy as sa

from locator.clicks import ledger
from locator.clicks.batch import SECOND, Batch, Series
from locator.clicks.report import article_clicks
from locator.derive import recording
from locator.derive.upgrading import identify_again
from locator.store import schema
from tests.stored_pages import HOME, at, on_both_databases, page

BRIDGE, OPEN = "Harbour bridge reopens after the storm", "Bridge is open again, says the mayor"
QUAKE = "Strong earthquake shakes Chile after midnight"
OLD, NEW = "2027/01/04/harbour-bridge-reopens", "2027/01/04/traffic-flows-over-the-river"
BRIEFING, QUIZ = "What you need to know this morning", "Take our news quiz and test yourself"
SAME, RETITLED, SWAPPED = [], ["retitled"], ["entered", "left"]


def showing(step, *stories):
    """A page with these stories under its lead. Each is a path, a headline and a picture."""
    headlines = {HOME + path: headline for path, headline, _ in stories}
    pictures = {HOME + path: picture and f"{HOME}{picture}.jpg" for path, _, picture in stories}
    return page(step, ["a", *headlines], headlines=headlines, pictures=pictures)


def told(store):
    return sorted(each.kind for each in store.changes())


def articles(store):
    return store.placements()["article_id"].to_pylist()


PAIRS = [
    ((OLD, BRIDGE, 1), (NEW, BRIDGE, 1), SAME),
    ((OLD, BRIDGE, None), (NEW, BRIDGE, None), SAME),
    ((OLD, BRIDGE, 1), (OLD + "-after-storm", BRIDGE, 2), SAME),
    ((OLD, BRIDGE, 1), (NEW, OPEN, 1), RETITLED),
    (("fire-at-port-3-hurt", "Fire at port: 3 hurt", 1), ("fire-at-port-5-hurt", "Fire at port: 5 hurt", 1), RETITLED),
    ((OLD, BRIDGE, 1), ("2027/01/04/quake-shakes-chile", QUAKE, 1), SWAPPED),
    (("ruiz-opens-clinic", "Ruiz opens new clinic", 1), ("ruiz-denies-claims", "Ruiz denies claims", 1), SWAPPED),
    ((OLD, BRIDGE, 1), (NEW, OPEN, 2), SWAPPED),
    ((OLD, BRIDGE, 1), ("opinion/" + NEW, OPEN, 1), SWAPPED),
    (("bridge-reopens-4471902", BRIDGE, 1), ("bridge-is-open-4471977", BRIDGE, 1), SWAPPED),
    (("the-briefing-monday", BRIEFING, 1), ("the-briefing-tuesday", BRIEFING, 1), SWAPPED),
    (("the-morning-briefing", BRIEFING, 1), ("the-morning-briefing-2", BRIEFING, 1), SWAPPED),
    (("letters-on-the-tram", "Letters to the editor", 1), ("letters-on-ferry-fares", "Letters to the editor", 1), SWAPPED),
    (("die-lage-putin-droht", "Die Lage", 1), ("die-lage-scholz-schweigt-weiter", "Die Lage", 1), SWAPPED),
    (("bridge-reopens", "Bridge reopens", None), ("bridge-reopens-after-storm", "Bridge reopens", None), SAME),
    (("pul-khula", "बंदरगाह का पुल फिर खुला", 1), ("pul-par-yatayat-shuru", "बंदरगाह के पुल पर यातायात शुरू, पुल खुला", 1), RETITLED),
    (("daqiao-chongkai", "海港大桥风暴后重新开放", 1), ("jiaotong-huifu-zhengchang-le", "海港大桥交通恢复正常", 1), RETITLED),
    (("article236544667/bridge-reopens.html", BRIDGE, 1), ("plus236544667/bridge-reopens.html", BRIDGE, 1), SAME),
    (("news-quiz-on-pandas", QUIZ, 1), ("news-quiz-on-storms-and-trams", QUIZ, 1), SWAPPED),
    (("news/bridge", BRIDGE, 1), ("news/bridge", OPEN, 2), RETITLED),
    (("top-story", BRIDGE, 1), ("top-story", QUAKE, 2), SWAPPED),
    (("live", BRIDGE, None), ("live", QUAKE, None), SWAPPED),
    (("cartoon-of-the-day", "Cartoon: the tram vote", 1), ("cartoon-of-the-day", "Cartoon: ferry fares", 2), SWAPPED),
    (("titelgeschichte", BRIDGE, 1), ("titelgeschichte", QUAKE, 2), SWAPPED),
    (("top-story", BRIDGE, 1), ("top-story", QUAKE, 1), SWAPPED),
    (("top-story", BRIDGE, 1), ("top-story", OPEN, 1), RETITLED),
    (("crossword-1201", "Crossword No 1201", 1), ("crossword-1202", "Crossword No 1202", 1), SWAPPED),
    (("stars-for-monday", "Your stars for Monday", 1), ("stars-for-tuesday", "Your stars for Tuesday", 1), SWAPPED),
    (("top-story", "Storm kills 3", 1), ("top-story", "Storm kills 5", 2), RETITLED),
    (("harbour-bridge-reopens", BRIDGE, 1), ("harbour-bridge-reopens", "Commuters cheer", 2), RETITLED),
    (("most-snova-otkryt", "Мост снова открыт", 1), ("most-snova-otkryt", "Водители рады", 2), RETITLED),
    (("n/4471902", BRIDGE, 1), ("n/4471902", "Commuters cheer", 2), RETITLED),
]  # fmt: skip


@pytest.mark.parametrize(("first", "second", "expected"), PAIRS)
def test_words_and_pictures_decide_where_the_address_has_no_id(store, record, first, second, expected):
    record(showing(0, first), showing(1, second))
    assert told(store) == expected


def test_a_story_that_moves_from_a_slot_to_its_own_address_has_not_left(store, record):
    record(showing(0, ("top-story", BRIDGE, 1)), showing(1, ("top-story", QUAKE, 2), (OLD, BRIDGE, 1)))
    assert [(each.kind, each.sighting.headline) for each in store.changes() if each.kind != "demoted"] == [
        ("entered", QUAKE)
    ]


def test_a_stock_picture_joins_nothing(store, record):
    headlines = ["Thieves empty a jeweller", "Police hunt a bank robber", "Police close the motorway"]
    record(*(showing(step, (each.replace(" ", "-"), each, 1)) for step, each in enumerate(headlines)))
    assert Counter(told(store)) == {"entered": 2, "left": 2}


def test_a_follow_up_with_the_same_picture_is_new_where_the_site_could_be_asked(store, home):
    for step, story in enumerate([(OLD, BRIDGE, 1), (NEW, OPEN, 1)]):
        recording.record(store, home.id, showing(step, story), slot=at(step))
    assert told(store) == SWAPPED


def test_a_partial_capture_between_does_not_part_the_two_slugs(store, record):
    record(showing(0, (OLD, BRIDGE, 1)), replace(showing(1), partial="data"), showing(2, (NEW, BRIDGE, 1)))
    assert told(store) == SAME


@on_both_databases
def test_a_slot_gives_its_latest_story_and_each_story_its_own_clicks(store, home, record):
    bridge, quake = ("top-story", BRIDGE, 1), ("top-story", QUAKE, 2)
    record(showing(2, quake), showing(0, bridge), showing(1, bridge))
    batch = Batch()
    for step, count in enumerate([1, 10, 100]):
        batch.add(Series(home.id, HOME + "top-story", "log", SECOND), int(at(step).timestamp()), count)
    ledger.save(store, batch)
    (latest,), (former,) = store.history("/top-story"), store.history(articles(store)[1])
    assert [life.points[0].sighting.headline for life in (former, latest)] == [BRIDGE, QUAKE]
    assert [article_clicks(store, life).total for life in (former, latest)] == [11, 100]


def test_an_upgrade_splits_a_slot_and_joins_two_slugs(store, home, record):
    record(showing(0, ("live", QUAKE, 3), (OLD, BRIDGE, 1)), showing(1, ("live", "City win", 4), (NEW, BRIDGE, 1)))
    assert articles(store) == [1, 2, 3, 1, 4, 3]
    with store.writing() as connection:  # as the URLs alone would have it
        for path, article_id in (("live", 2), (NEW, 4)):
            connection.execute(sa.update(schema.teasers).filter_by(url=HOME + path).values(article_id=article_id))
        identify_again(connection, home.id)
    assert articles(store) == [1, 2, 3, 1, 4, 3]
