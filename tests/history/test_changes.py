import random
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate

import pytest

from locator.history.changes import changes
from locator.history.coverage import gaps_between, late_waits
from locator.history.latest import new_lead
from locator.model.geometry import Box
from locator.store.pages import writing
from locator.store.pages.captures import get_capture
from tests.stored_pages import HOME, at, link, on_both_databases, page, scored, unlocated

TEN = "abcdefghij"


@pytest.fixture
def seen(store, home, record):
    """Record pages, and tell the changes as "step kind story"."""

    def tell(*pages, since=None):
        record(*pages)
        found = changes(store, home.id, since)
        return sorted(f"{(each.at - at(0)) // (at(1) - at(0))} {each.kind} {each.sighting.url[-1]}" for each in found)

    return tell


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (page(1, "abcd"), []),
        (page(1, "abce"), ["1 entered e", "1 left d"]),
        (page(1, "bacd"), ["1 demoted a", "1 promoted b"]),
        (page(1, "abdc"), ["1 demoted c", "1 promoted d"]),
        (page(1, "abcd", headlines={"c": "Other words"}), ["1 retitled c"]),
        (page(1, "abcd", ad=1200, height=4200), []),
        (page(1, "abcdb"), []),
        (unlocated(page(1, "abc"), "d"), []),
    ],
)
def test_changes_between_two_captures(seen, later, expected):
    assert seen(page(0, "abcd"), later) == expected


@on_both_databases
def test_the_order_of_recording_does_not_matter(seen):
    assert seen(page(2, "ac"), page(0, "ab"), page(1, "abc")) == ["1 entered c", "2 left b", "2 promoted c"]


def test_a_story_that_slides_one_place_far_down_is_not_demoted(seen):
    found = seen(page(0, TEN, height=4000), page(1, "abcdefgxhij", height=4000))
    assert found == ["1 entered x"]


def test_a_small_move_is_no_promotion_when_most_other_stories_were_replaced(seen):
    found = seen(page(0, "abcdefghijkl", height=4000), page(1, "amnopqrstulk", height=4000))
    assert [each for each in found if "moted" in each] == []


def test_a_story_that_keeps_its_slot_is_not_promoted_by_its_neighbours(seen):
    later = page(1, "abcd")
    a, b, c, d = later.articles
    moved = [replace(each, placements=(replace(each.placements[0], rank=rank),)) for each, rank in ((c, 4), (d, 3))]
    assert seen(page(0, "abcd"), replace(later, articles=(a, b, *moved))) == []


def test_a_demotion_that_the_rank_does_not_explain_is_marked_as_smaller(store, home, record):
    later = page(1, "abcd")
    a, b, c, d = later.articles
    small = replace(c, placements=(replace(c.placements[0], box=Box(20, 700, 200, 30)),))
    record(page(0, "abcd"), scored(replace(later, articles=(a, b, small, d))))
    assert [(each.kind, each.resized) for each in changes(store, home.id)] == [("demoted", "smaller")]


def test_a_failed_capture_is_a_gap_and_no_removal(store, home, seen):
    with store.writing() as connection:
        writing.record_failure(connection, home.id, at(1), "HTTP 503")
        writing.record_failure(connection, home.id, at(3), "timed out")
    assert seen(page(0, "ab"), page(2, "ab")) == []
    assert gaps_between(store, home.id, None, None) == [(at(0), at(2), "HTTP 503"), (at(2), None, "timed out")]


def test_a_missed_slot_is_a_gap_but_a_change_of_pace_is_not(store, home, record):
    record(*(page(step, "a") for step in (-384, -288, -192, -96, 0, 1, 2, 3, 4, 5, 7, 8, 9)))
    assert gaps_between(store, home.id, None, None) == [(at(5), at(7), "no capture was made")]


@pytest.mark.parametrize(
    ("seconds", "late"),
    [
        ([540, 10], []),
        ([3000, 10, 10, 10, 10, 10], []),
        ([120, 540, 60], []),
        ([86400, 10] * 4, []),
        ([900, 2700], [1]),
        ([36000, 10], [0]),
        ([60, 60, 540, 60, 60], [2]),
    ],
)
def test_a_few_quick_captures_set_no_pace(seconds, late):
    assert late_waits([at(0) + timedelta(seconds=each) for each in accumulate(seconds, initial=0)]) == late


@pytest.mark.parametrize("flagged", [True, False])
def test_stories_neither_leave_nor_enter_because_a_page_was_cut_short(seen, flagged):
    assert seen(page(0, TEN), page(1, "abcd", cut=flagged, height=1300), page(2, TEN)) == []


def test_a_story_that_went_while_the_page_was_cut_leaves_with_the_next_whole_page(seen):
    cut = [page(step, "abcd", cut=True, height=1300) for step in range(1, 7)]
    assert seen(page(0, TEN), *cut, page(7, "abcdefghix"), since=at(7)) == ["7 entered x", "7 left j"]


def test_a_story_can_leave_the_top_of_an_endless_feed(seen):
    found = seen(page(0, TEN, cut=True), page(1, "axcdefghyz", cut=True))
    assert found == ["1 entered x", "1 left b"]


def test_a_page_that_stays_short_has_lost_its_stories(seen):
    found = seen(page(0, "abcdef"), page(1, "abcd", height=1300), page(2, "abcd", height=1300))
    assert found == ["2 left e", "2 left f"]


def test_a_rewritten_slug_is_the_same_story(seen):
    assert seen(page(0, ["a", f"{HOME}fire-at-port-7654321"]), page(1, ["a", f"{HOME}three-hurt-7654321"])) == [
        "1 retitled 1"
    ]


def test_stories_that_share_a_number_or_a_path_stay_apart(seen):
    shared = [f"{HOME}topic/7654321/story-{name}" for name in "xy"] + [f"{HOME}the-live-blog#post-{n}" for n in "12"]
    found = seen(page(0, ["a", *shared]), page(1, ["a", *shared[:3], f"{HOME}the-live-blog#post-3"]))
    assert found == ["1 entered 3", "1 left 2"]


def test_the_old_and_the_new_slug_on_one_page_are_one_story(seen):
    old, new = f"{HOME}7654321/fire-at-port", f"{HOME}7654321/three-hurt"
    same = {"headlines": {old: "Fire", new: "Fire"}}
    assert seen(page(0, ["a", old], **same), page(1, ["a", new, old], **same), page(2, ["a", new], **same)) == []


def test_a_list_that_still_has_the_old_slug_and_headline_splits_no_story(seen):
    old, new = f"{HOME}fire-at-port-7654321", f"{HOME}three-hurt-7654321"
    assert seen(page(0, ["a", old]), page(1, ["a", new, old])) == []


def altered(result, index, **changes):
    """The same page, with one teaser changed."""
    articles = list(result.articles)
    articles[index] = replace(articles[index], placements=(replace(articles[index].placements[0], **changes),))
    return replace(result, articles=tuple(articles))


def test_a_card_that_is_cut_to_a_small_link_is_demoted_even_if_it_is_read_earlier(store, home, record):
    card = altered(page(0, "abcdefg"), 6, box=Box(688, 558, 176, 196), prominence=13.4, picture="g.jpg")
    small = altered(page(1, "agbcdef"), 1, box=Box(131, 452, 246, 32), prominence=11, headline="Related: other words")
    record(card, small)
    found = [(each.kind, each.resized) for each in changes(store, home.id) if each.sighting.url.endswith("g")]
    assert found == [("demoted", "smaller"), ("retitled", None)]


def test_a_box_that_differs_by_a_pixel_is_not_smaller(seen):
    assert seen(page(0, "abcd"), altered(page(1, "abcd"), 2, box=Box(20, 1500, 400, 199), prominence=5)) == []


def test_a_label_in_a_strip_of_topics_is_no_new_headline(seen):
    before = page(0, "abc", headlines={"c": "Harbour bridge reopens after the storm"})
    after = altered(page(1, "abc"), 2, box=Box(20, 2000, 120, 20), headline="Harbour bridge")
    assert "1 retitled c" not in seen(before, after)


def test_a_longer_headline_in_the_same_type_is_no_promotion(seen):
    before = altered(page(0, "abc"), 2, box=Box(20, 700, 120, 20), font_size=16)
    after = altered(page(1, "abc"), 2, box=Box(20, 700, 400, 40), font_size=16, headline="Many more words than before")
    assert seen(before, after) == ["1 retitled c"]


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Har\xadbour bridge\xa0reopens after ‘3 days’", []),
        ("HARBOUR BRIDGE REOPENS AFTER '3 DAYS'", []),
        ("Harbour bridge reopens…", []),
        ("Harbour bridge reopens after '4 days'", ["1 retitled b"]),
        ("Harbour bridge reopens", ["1 retitled b"]),
    ],
)
def test_typesetting_is_no_new_headline(seen, headline, expected):
    before = page(0, "ab", headlines={"b": "Harbour bridge reopens after '3 days'"})
    assert seen(before, page(1, "ab", headlines={"b": headline})) == expected


def test_a_partial_page_causes_no_change_lead_or_alert(store, home, record, seen):
    _, partial = record(page(0, "abcd"), replace(page(1, "dx"), partial="its style sheet failed"))
    assert store.status()[0].lead.url.endswith("a") and new_lead(store, get_capture(store, partial)) is None
    assert seen(page(2, "abc")) == ["2 left d"]
    assert gaps_between(store, home.id, None, None) == [(at(0), at(2), "the page was partial: its style sheet failed")]
    assert [spell[1:3] for spell in store.history(link("a"))[0].lead] == [(at(0), at(2))]
    assert store.history(link("d"))[0].lead == [] and len(store.history(link("x"))[0].points) == 1


def old(result):
    return replace(result, rules=1)


def test_new_rules_make_no_news(store, record, seen):
    before = altered(page(0, "abcd", headlines={"b": "Iran Headline b"}), 2, headline="A. Photographer", font_size=9)
    after = altered(altered(page(1, "abcdx"), 0, lead=False), 1, lead=True)
    after = replace(after, articles=after.articles[:3] + after.articles[4:])
    _, capture = record(old(before), after)
    assert seen() == [] and new_lead(store, get_capture(store, capture)) is None
    (kicked,), (former_lead,), (dropped,) = (store.history(link(name)) for name in "bad")
    assert [each.value for each in kicked.headlines] == ["Headline b"]
    assert (kicked.lead[0].after, former_lead.lead[0].before, dropped.on_page[0].before) == (None, None, None)


def test_news_in_one_slot_is_told_across_new_rules(store, record, seen):
    _, capture = record(old(page(0, "abc")), page(1, "xbc", headlines={"c": "Quite other words", "x": "Breaking"}))
    assert seen() == ["1 entered x", "1 left a", "1 retitled c"]
    assert [each.url for each in new_lead(store, get_capture(store, capture))] == [link("a"), link("x")]


def test_a_new_story_with_the_picture_of_its_slot_is_told_across_new_rules(store, record, seen):
    pictures = dict.fromkeys("ax", "lead.jpg")
    later = page(1, "xbc", headlines={"x": "Breaking"}, pictures=pictures)
    _, capture = record(old(page(0, "abc", pictures=pictures)), later)
    assert seen() == ["1 entered x", "1 left a"] and new_lead(store, get_capture(store, capture))


def test_new_rules_that_take_another_link_of_a_card_for_its_headline_make_no_news(seen):
    pictures = dict.fromkeys("bx", "card.jpg")
    later = altered(page(1, "axc", headlines={"x": "Breaking"}, pictures=pictures), 1, kicker="Headline b")
    assert seen(old(page(0, "abc", pictures=pictures)), later) == []


@pytest.mark.parametrize("seed", range(3))
def test_the_period_asked_for_does_not_alter_its_changes(store, home, record, seed):
    chance, stories = random.Random(seed), list("abcdef")
    for step in range(14):
        stories.insert(chance.randrange(4), chance.choice([each for each in TEN if each not in stories]))
        stories.pop(chance.randrange(7))
        record(replace(page(step, stories), partial=chance.choice([None, None, None, "data"])))
    one_by_one = [each for step in range(14) for each in changes(store, home.id, at(step), at(step))]
    assert one_by_one and one_by_one == list(changes(store, home.id))
