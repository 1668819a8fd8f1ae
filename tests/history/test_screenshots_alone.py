"""History from captures that were read from pixels."""

import json
import random
from dataclasses import replace
from itertools import permutations

import cv2
import numpy as np
import pytest

from locator.derive.recording import redate_capture
from locator.model.geometry import Box
from locator.model.results import Article, TextPlace
from locator.store.pages.fingerprints import fingerprint, same_picture
from tests.derive.test_any_order import check_every_way
from tests.stored_pages import at, link, on_both_databases, page, scored

HEADLINES = {
    "a": "Harbour bridge reopens after 10 days of repairs",
    "b": "Council votes on a new tram line",
    "c": "Orchestra names its next conductor",
    "d": "Ferry fares will rise in the spring",
    "x": "School roof repairs are delayed again",
}


def photo(seed, width=240, height=160):
    blots = np.random.default_rng(seed).integers(0, 256, (6, 9, 3), np.uint8)
    return cv2.resize(blots, (width, height), interpolation=cv2.INTER_CUBIC)


def shot(step, stories, *, texts=None, photos=None, missed="", links=None, **options):
    """`photos` has a seed for each story with a picture. `links` names the stories in the page's link list."""
    whole = page(step, stories, headlines=HEADLINES | (texts or {}), **options)
    pixels, articles = np.full((whole.height, 300, 3), 255, np.uint8), []
    for name, article in zip(stories, whole.articles, strict=True):
        teaser = replace(article.placements[0], method="ocr", font_size=18)
        if name in (photos or {}):
            top = int(teaser.box.y)
            pixels[top : top + 160, 20:260] = photo(photos[name])
            teaser = replace(teaser, picture_box=Box(20, top, 240, 160))
        if name not in missed:
            articles.append(Article(article.url if links else None, "found", (teaser,)))
    articles += [Article(link(name), "not_located") for name in links or "" if name not in stories or name in missed]
    return replace(whole, articles=tuple(articles), screenshot=pixels)


@pytest.fixture
def seen(store, record):
    def tell(*shots):
        record(*shots)
        return sorted(f"{each.kind} {each.sighting.headline.split()[0]}" for each in store.changes(1))

    return tell


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Harbour brldge reopens after l0 days of repalrs", []),
        ("Harbour bridgereopens after 10 days of repairs.", []),
        ("Harbour bridge reopens after 10 days", []),
        ("Harbour bridge 10 days of repairs", []),
        ("TRANSPORT Harbour bridge reopens after 10 days of repairs", []),
        ("Harbour bridge reopens after 12 days of repairs", ["retitled Harbour"]),
        ("Harbour bridge shuts after 10 days of repairs", ["retitled Harbour"]),
        ("Drivers cheer as the crossing is back", ["entered Drivers", "left Harbour"]),
    ],
)
def test_a_teaser_is_followed_by_its_words(seen, text, expected):
    assert seen(shot(0, "abc"), shot(1, "abc", texts={"a": text})) == expected


@on_both_databases
def test_a_rewritten_headline_is_followed_by_its_picture(seen, store, track):
    rewritten = {"a": "Drivers cheer as the crossing is back"}
    shots = shot(0, "ab", photos={"a": 1}), shot(1, "ab", photos={"a": 1}, texts=rewritten)
    assert seen(*shots, shot(2, "ab", photos={"a": 2}, texts=rewritten)) == ["retitled Drivers"]
    (change,) = json.loads(track("changes", 1, "--json").out)["sites"][0]["changes"]
    (life,) = json.loads(track("history", "--id", change["article_id"], "--json").out)["sites"]
    assert (life["urls"], len(life["headlines"]), len(life["pictures"])) == ([], 2, 2)
    assert set(store.placements()["url"].to_pylist()) == {None}


@pytest.mark.parametrize(
    ("text", "is_new"),
    [("Drivers cheer as the crossing is back", True), ("After 10 days of repairs, bridge is open", False)],
)
def test_a_picture_in_another_slot_under_other_words_is_a_follow_up(seen, text, is_new):
    after = shot(1, "ab", photos={"a": 1}, texts={"a": text})
    first, second = after.articles
    teaser = replace(first.placements[0], box=first.placements[0].box.moved(700, 0))
    after = replace(after, articles=(replace(first, placements=(teaser,)), second))
    assert any(each.startswith("entered") for each in seen(shot(0, "ab", photos={"a": 1}), after)) == is_new


def test_a_picture_that_two_stories_share_joins_nothing(seen):
    logo = dict.fromkeys("abx", 1)
    assert seen(shot(0, "ab", photos=logo), shot(1, "ax", photos=logo)) == ["entered School", "left Council"]


def test_a_series_of_like_headlines_is_not_one_story(seen):
    before, after = ({"b": f"Horoscope for {day}"} for day in ("Monday", "Sunday"))
    assert seen(shot(0, "ab", texts=before), shot(1, "ab", texts=after)) == ["entered Horoscope", "left Horoscope"]


@pytest.mark.parametrize("missed_in", [0, 1, 2])
def test_a_teaser_that_reading_missed_once_neither_left_nor_entered(seen, store, missed_in):
    assert seen(*(shot(step, "abcd", missed="d" if step == missed_in else "") for step in range(3))) == []
    assert len(set(store.placements()["article_id"].to_pylist())) == 4


def with_text(result, *others):
    """The same screenshot, on which its headlines and some other texts were read."""
    headlines = [each.headline for article in result.articles for each in article.placements]
    return replace(result, text="\n".join([*headlines, *others]))


IN_A_LIST = "Most read Harbour brldge reopens after 10 days of repairs Ten walks for the weekend"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_story_that_moved_into_other_text_has_not_left(seen, order):
    shots = with_text(shot(0, "bca")), *(with_text(shot(step, "bcx"), IN_A_LIST) for step in (1, 2))
    assert seen(*(shots[each] for each in order)) == ["entered School"]


@on_both_databases
def test_such_a_story_stays_one_article_and_leaves_with_its_words(seen, store):
    listed = [with_text(shot(step, "bc"), IN_A_LIST) for step in range(1, 7)]
    gone = [with_text(shot(step, "bc"), "Most read Ten walks for the weekend") for step in (8, 9)]
    assert seen(with_text(shot(0, "bca")), *listed, with_text(shot(7, "bca")), *gone) == ["left Harbour"]
    assert [change.at for change in store.changes(1)] == [at(8)]
    assert len(set(store.placements()["article_id"].to_pylist())) == 3


def test_a_picture_that_is_paired_with_another_headline_retitles_nothing(seen):
    before, after = shot(0, "ba", photos={"a": 1}), shot(1, "bx", photos={"x": 1})
    assert seen(with_text(before), with_text(after, HEADLINES["a"])) == ["entered School"]


def test_a_summary_that_is_taken_for_the_headline_retitles_nothing(seen):
    summary = {"a": "Drivers cheered as the first bus crossed"}
    before, after = shot(0, "ab", links="ab"), shot(1, "ab", links="ab", texts=summary)
    assert seen(with_text(before, summary["a"]), with_text(after, HEADLINES["a"])) == []


def test_a_new_number_in_a_headline_is_still_a_new_title(seen):
    later = {"a": "Harbour bridge reopens after 12 days of repairs"}
    assert seen(with_text(shot(0, "ab")), with_text(shot(1, "ab", texts=later))) == ["retitled Harbour"]


def unsure(result):
    """The same screenshot, with its first headline hard to read."""
    first, *rest = result.articles
    teaser = replace(first.placements[0], unsure_words=True)
    return replace(result, articles=(replace(first, placements=(teaser,)), *rest))


@pytest.mark.parametrize("garbled", ["Hnrhaur bridge rcapcus after 18 days of repairs", "reopcns afler 10 days"])
@pytest.mark.parametrize("step", range(3))
def test_a_headline_that_was_hard_to_read_is_still_the_same(seen, store, garbled, step):
    shots = [shot(each, "abc") for each in range(3)]
    shots[step] = unsure(shot(step, "abc", texts={"a": garbled}))
    assert seen(*map(with_text, shots)) == []
    assert len(set(store.placements()["article_id"].to_pylist())) == 3


def test_a_story_that_is_shown_twice_stays_one_if_one_teaser_is_garbled(seen):
    twice = {"x": HEADLINES["a"]}
    garbled = twice | {"a": "Hnrhaur bridge rcapcus after 18 days of repairs"}
    shots = shot(0, "abx", texts=twice), unsure(shot(1, "abx", texts=garbled)), shot(2, "abx", texts=twice)
    assert seen(*map(with_text, shots)) == []


def test_another_story_is_one_even_if_it_was_hard_to_read(seen):
    assert seen(with_text(shot(0, "ab")), with_text(unsure(shot(1, "xb")))) == ["entered School", "left Harbour"]


def with_unread_line(result, teaser, scale=1):
    line = TextPlace(teaser.box._replace(height=20), scale * teaser.font_size)
    return replace(with_text(result), unread_lines=(line,))


@on_both_databases
@pytest.mark.parametrize("unread_in", [(0, 1), (1, 2), (2, 3)])
def test_unread_text_in_a_storys_place_is_no_proof_of_a_change(seen, unread_in):
    shots = [with_text(shot(step, "abc")) for step in range(4)]
    teaser = shots[0].articles[2].placements[0]
    for step in unread_in:
        shots[step] = with_unread_line(shot(step, "abc", missed="c"), teaser)
    assert seen(*shots) == []


@pytest.mark.parametrize("unread_in", [0, 1])
def test_the_next_story_is_not_promoted_while_the_lead_is_unread(seen, unread_in):
    shots = [with_text(shot(step, "abc")) for step in range(2)]
    without_lead = scored(shot(unread_in, "abc", missed="a"))
    assert without_lead.articles[0].placements[0].lead
    shots[unread_in] = with_unread_line(without_lead, shots[0].articles[0].placements[0])
    assert seen(*shots) == []


def test_unread_small_print_does_not_keep_a_story(seen):
    first = with_text(shot(0, "abc"))
    later = (with_unread_line(shot(step, "ab"), first.articles[2].placements[0], scale=0.6) for step in (1, 2))
    assert seen(first, *later) == ["left Orchestra"]


@on_both_databases
@pytest.mark.parametrize(("seed", "expected"), [(1, []), (2, ["left Orchestra"])])
def test_a_story_has_not_left_while_its_picture_is_there(seen, seed, expected):
    first = with_text(shot(0, "abc", photos={"c": 1}))
    slot = first.articles[2].placements[0].picture_box
    later = (shot(step, "abc", photos={"c": seed}, missed="c") for step in (1, 2))
    assert seen(first, *(replace(with_text(each), loose_pictures=(slot,)) for each in later)) == expected


def test_a_summary_that_stands_in_for_a_covered_headline_retitles_nothing(seen):
    summary = {"a": "Drivers cheered as the first bus crossed"}
    before, after = shot(0, "ab", photos={"a": 1}), shot(1, "ab", photos={"a": 1}, texts=summary)
    assert seen(with_text(before, summary["a"]), with_text(after)) == []


def test_the_order_of_import_does_not_matter(seen):
    assert seen(shot(2, "xab"), shot(0, "abc"), shot(1, "abc")) == [
        "demoted Council",
        "demoted Harbour",
        "entered School",
        "left Orchestra",
    ]


def test_what_lies_below_a_first_screen_has_not_left(seen, store):
    first_screen = {"cut": True, "height": 1000}
    assert seen(shot(0, "abcd"), shot(1, "xbc", **first_screen), shot(2, "xbc", **first_screen)) == ["entered School"]
    (life,) = store.history(1)
    assert (life.on_page[0].before, life.lead[0].before) == (None, at(1)) and life.last_seen < life.captures[
        -1
    ].captured_at


@pytest.mark.parametrize(("links", "left"), [("xbca", []), ("xbc", ["left Harbour"])])
def test_a_link_list_tells_whether_a_story_is_still_below_the_first_screen(seen, links, left):
    first_screen = {"cut": True, "height": 1000}
    found = seen(shot(0, "abc", links="abc", **first_screen), shot(1, "xbc", links=links, **first_screen))
    assert found == ["entered School", *left]


def test_a_story_comes_into_view_anywhere_on_a_first_screen_but_not_below_it(seen):
    first_screen = {"cut": True, "height": 900}
    shots = shot(0, "abc", **first_screen), shot(1, "abx", **first_screen), shot(2, "abxcd", cut=True, height=1700)
    assert shots[1].articles[2].placements[0].box.bottom > 450 and shots[2].articles[4].placements[0].box.y > 900
    assert seen(*map(with_text, shots)) == ["entered School"]


def wordless(result):
    """The same screenshot, with its lead's headline out of sight."""
    first, *rest = result.articles
    teaser = replace(first.placements[0], headline="")
    return replace(result, articles=(replace(first, placements=(teaser,)), *rest))


def test_a_lead_without_words_is_followed_by_its_picture(store, record):
    shots = [shot(step, "ab", photos={"a": seed}) for step, seed in enumerate((1, 1, 1, 2))]
    record(wordless(shots[0]), shots[1], wordless(shots[2]), wordless(shots[3]))
    told = [(each.kind, each.at, each.sighting.lead) for each in store.changes(1)]
    assert told == [("entered", at(3), True), ("left", at(3), True)]


def denser(result, scale):
    def scaled(each):
        return replace(each, box=each.box.scaled(scale))

    articles = tuple(replace(each, placements=tuple(map(scaled, each.placements))) for each in result.articles)
    sizes = {name: scale * getattr(result, name) for name in ("width", "height", "fold")}
    return replace(result, articles=articles, **sizes)


def test_another_density_of_pixels_moves_nothing(seen):
    assert seen(shot(0, "abcd"), denser(shot(1, "abcd"), 2), shot(2, "abcd")) == []


DAY = 96  # steps
NEW = {"a": "Comet passes close by", "b": "Bakers win a prize", "c": "Zoo gets two otters", "d": "Snow shuts the pass"}


@pytest.mark.parametrize(
    ("days", "texts", "photos", "times_listed"),
    [(4, NEW, {}, 0), (2, NEW, {}, 3), (4, {}, {}, 3), (4, NEW, {"x": 1}, 3)],
    ids=["it is furniture", "too soon to tell", "the whole page stands still", "it has a picture"],
)
def test_a_text_that_outlasts_all_the_news_in_its_place(store, days, texts, photos, times_listed):
    steps = (0, {}), (1, {}), (days * DAY, texts)
    shots = [with_text(shot(step, "abcdx", texts=own, photos=photos)) for step, own in steps]
    check_every_way(store, shots, random.Random(0))
    assert store.placements(1)["headline"].to_pylist().count(HEADLINES["x"]) == times_listed


def test_a_story_is_one_with_its_url_and_without(seen, store):
    assert seen(shot(0, "abc"), shot(1, "abc", links="abc"), shot(2, "abc"), page(3, "abc", headlines=HEADLINES)) == []
    assert len(store.history(link("b"))[0].points) == 4


@pytest.mark.parametrize("seed", range(20))
def test_a_fingerprint_outlives_resizing_and_compression(seed):
    def of(pixels):
        return fingerprint(pixels, Box(0, 0, pixels.shape[1], pixels.shape[0]))

    small = cv2.imdecode(cv2.imencode(".jpg", photo(seed, 120, 80), [cv2.IMWRITE_JPEG_QUALITY, 50])[1], 1)
    assert same_picture(of(photo(seed, 600, 400)), of(small))
    assert not same_picture(of(photo(seed)), of(photo(seed + 1)))
    assert of(np.full((80, 80, 3), seed, np.uint8)) is None


@on_both_databases
def test_a_capture_that_is_redated_joins_the_stories_of_its_new_neighbours(store, record):
    between = [shot(step, "cd") for step in range(1, 12)]
    misread = {name: HEADLINES[name].replace("i", "l", 1) for name in "ab"}
    *_, misdated = record(shot(0, "ab"), *between, shot(12, "ab", texts=misread))

    def article_count():
        return len(set(store.placements()["article_id"].to_pylist()))

    assert article_count() == 6
    redate_capture(store, misdated, at(-1))
    assert article_count() == 4
    redate_capture(store, misdated, at(12))
    assert article_count() == 6
