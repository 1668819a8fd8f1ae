"""A link that stands for weeks while the page turns over is no news, if the rules were unsure of it."""

import random

import pytest

from tests.derive.surveyed import USUAL, url
from tests.derive.test_any_order import check_every_way
from tests.stored_pages import HOME, at

PROMOTION = f"{HOME}sail-with-us"
WEEK = 7 * 24 * 4  # steps
FIRST, LATER = "bridge tram ferry roof", "bridge quake potato cinema"


@pytest.fixture
def week(surveyed):
    def week(number, names=LATER, words="Sail with Captain Lee"):
        return surveyed(number * WEEK, names, tail=f'<h2><a href="{PROMOTION}">{words}</a></h2>')

    return week


def weeks_with(store, link):
    rows = store.placements().to_pylist()
    return sorted((row["captured_at"] - at(0)).days / 7 for row in rows if row["url"] == link)


def test_it_goes_after_three_weeks_and_has_not_left(store, record, week):
    record(week(0, FIRST), week(1, FIRST), week(2), week(3), week(4))
    assert weeks_with(store, PROMOTION) == [0, 1, 2]
    assert weeks_with(store, url("bridge")) == [0, 1, 2, 3, 4]
    assert {each.at for each in store.changes(HOME, "2020-01-01")} == {at(2 * WEEK)}


def test_the_users_word_keeps_it(store, record, week):
    record(week(0, FIRST), week(1), week(2), week(3))
    store.correct(HOME, news=PROMOTION)
    assert weeks_with(store, PROMOTION) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "series",
    [
        [(0, USUAL), (1, USUAL), (2, USUAL), (3, USUAL)],
        [(0, FIRST), (1, LATER, "Fish with Captain Lee"), (2,), (3,)],
        [(0, FIRST), (2,), (3,)],
    ],
    ids=["the whole page stands still", "its words change", "a week was not seen"],
)
def test_it_stays(store, record, week, series):
    record(*(week(*each) for each in series))
    assert weeks_with(store, PROMOTION)[-1] == 3


def test_it_depends_on_the_captures_alone(store, week):
    reworded = week(0.5, FIRST, "Fish with Captain Lee")
    results = [week(0, FIRST), reworded, week(1, FIRST), week(2), week(3), week(3.6), week(4)]
    check_every_way(store, results, random.Random(0))
    assert 3 < weeks_with(store, PROMOTION)[-1] < 4
