"""Which teasers are one article, as captures come in and when all is derived again."""

import random
from collections import defaultdict

import pytest
import sqlalchemy as sa

from locator.derive.upgrading import identify_again
from locator.store import schema
from tests.stored_pages import HOME, link, page


def groups(store):
    """The URLs of each article."""
    found = defaultdict(set)
    for row in store.placements().to_pylist():
        found[row["article_id"]].add(row["url"])
    return dict(found)


def derive(store, home):
    with store.writing() as connection:
        identify_again(connection, home.id)


PAIRS = [
    # The first URL and headline, the second, and whether they are one article.
    ("storm-hits-the-coast-04012027", "Storm hits the coast", "city-win-the-cup-04012027", "City win", False),
    ("f/040127/le-budget-est-vote", "Le budget est voté", "m/040127/seisme-au-chili", "Séisme au Chili", False),
    ("article.php?ref=101", "Library opens", "article.php?ref=102", "Zoo gets pandas", False),
    ("2027/01/04/the-morning-briefing", "Morning briefing", "2027/01/05/the-morning-briefing", "Morning briefing", False),
    ("local/bridge-reopens-4471902", "Bridge reopens", "traffic/queues-at-last-4471902", "Queues are back", True),
    ("n/44719/harbour-bridge-shut", "Harbour bridge shut", "n/44719/harbour-bridge-stays-shut", "Still shut", True),
    ("read.php;jsessionid=5D1A90C4?id=7", "Fares rise", "read.php;jsessionid=C3F07B19?id=7", "Fares up", True),
]  # fmt: skip


@pytest.mark.parametrize(("first", "headline", "second", "new_headline", "is_one"), PAIRS)
def test_recording_and_deriving_again_agree(store, home, record, first, headline, second, new_headline, is_one):
    first, second = HOME + first, HOME + second
    headlines = {first: headline, second: new_headline}
    record(page(0, ["a", first], headlines=headlines), page(1, ["a", second], headlines=headlines))
    recorded = groups(store)
    assert ({first, second} in recorded.values()) == is_one
    assert {store.history(url)[0].article.id for url in headlines} == set(recorded) - {1}

    with store.writing() as connection:  # as rules would have it that merge too much
        connection.execute(sa.update(schema.teasers).where(schema.teasers.c.url == second).values(article_id=2))
    derive(store, home)
    assert list(groups(store).values()) == list(recorded.values())
    assert groups(store)[2] == recorded[2]


def test_deriving_again_changes_nothing_in_a_long_history(store, home, record):
    chance, stories = random.Random(1), dict.fromkeys(range(8), 0)
    for step in range(25):
        del stories[chance.choice(list(stories))]
        stories[100 + step] = 0
        stories[chance.choice(list(stories))] += 1
        headlines = {f"{HOME}slug-number-{slug}-{7_100_001 + n}": f"Story {n}.{slug}" for n, slug in stories.items()}
        record(page(step, list(headlines), headlines=headlines))
    before = store.placements()
    assert len(groups(store)) == 7 + 25
    derive(store, home)
    assert store.placements() == before


def test_a_capture_can_be_deleted_or_moved_in_time(store, record, track):
    record(page(-9, "ab"), page(-8, "ba", shade=3), page(-7, "xab", shade=5))
    track("captures", "redate", 3, "2020-01-03T08:00")
    assert store.status()[0].lead.url == link("b")
    assert "already has capture 3" in track("captures", "redate", 1, "2020-01-03T08:00", code=2).err
    assert "future" in track("captures", "redate", 1, "2999-01-01", code=2).err
    track("captures", "delete", 3)
    assert [line.split()[0] for line in track("captures", "list").out.splitlines()] == ["Number", "1", "2"]
    assert store.history(link("x")) == [] and len(store.history(link("a"))[0].points) == 2
    assert sum(map(len, store.screenshots.folders())) == 4
    assert "no capture 3" in track("captures", "delete", 3, code=2).err
