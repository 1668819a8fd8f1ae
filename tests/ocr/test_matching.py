"""Blocks and their links, with the reading taken as done."""

import numpy as np

from locator.model.geometry import Box
from locator.ocr.layout.blocks import Block
from locator.ocr.layout.ink import Look
from locator.ocr.layout.lines import Line
from locator.ocr.layout.page_layout import Layout
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.links.matching import match
from locator.ocr.teasers.finding import find_teasers

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
SUMMARY = "Knotty problems of today lead back to a distant border"


def line(text, y, size=16):
    width = len(text) * size // 2
    look = Look(Box(20, y, width, size), y + 0.74 * size, size, 0.5, size / 8, BLACK, WHITE, 1, False)
    return Line(look, text, 1, tuple(np.linspace(24, 16 + width, len(text))))


def matched(lines, links):
    blocks = [Block((each,)) for each in lines]
    ties = match(blocks, [0.5] * len(blocks), links)
    return {blocks[position].text: tie.link.url for position, tie in ties.items()}


def all_is_likely(question, cases):
    return [0.9] * len(cases)


def story(text, number=1):
    return ListedLink(text, f"https://post.example/2027/01/04/story-{number}")


def test_one_long_word_is_no_headline():
    assert matched([line("International", 100)], [story("An international court rules on the sea wall")]) == {}


def test_a_kicker_outside_the_link_is_parted_from_the_headline_inside_it():
    lines = (line("Weather and climate", 100), line("Counting the raindrops", 120))
    layout = Layout(600, 400, lines, judge=all_is_likely)
    link = story(f"Counting the raindrops {SUMMARY}")
    assert [find.teaser.headline for find in find_teasers(layout, [link]) if find.tie] == ["Counting the raindrops"]


def test_a_credit_on_a_storys_picture_is_no_second_teaser():
    lines = (line("Sea wall is approved at last", 20, 24), line("County Sheriff Office", 380, 11))
    layout = Layout(600, 420, lines, (Box(10, 60, 500, 340),), judge=all_is_likely)
    (find,) = find_teasers(layout, [story(each.text) for each in lines])
    assert (find.teaser.headline, find.teaser.picture_box) == (lines[0].text, layout.pictures[0])


FERRY = "Ferry returns to the island today"
OTHERS = ("Nurses accept the pay offer at last", "Library opens on Sunday mornings")


def urls_of(lines, links):
    """The URL of each line's link, from the top down: empty for a link with none, and None for no link."""
    ties = match([Block((each,)) for each in lines], [0.5] * len(lines), links)
    return [ties[each].link.url if each in ties else None for each in range(len(lines))]


def test_a_headline_that_two_articles_share_gets_no_url():
    links = [story(FERRY, 1), story(FERRY, 2)]
    assert urls_of([line(FERRY, 100)], links) == [""]
    assert urls_of([line(FERRY, 100), line(FERRY, 900)], links) == ["", ""]


def test_two_addresses_of_one_article_are_no_rivals():
    links = [
        ListedLink(FERRY, f"https://post.example/{section}/ferry-returns-4471902") for section in ("local", "travel")
    ]
    assert urls_of([line(FERRY, 100)], links)[0] in {link.url for link in links}


def test_rectangles_decide_between_two_articles_with_one_headline():
    low, high = story(FERRY, 1)._replace(box=Box(20, 940, 200, 20)), story(FERRY, 2)._replace(box=Box(20, 60, 200, 20))
    assert urls_of([line(FERRY, 100), line(FERRY, 900)], [low, high]) == [high.url, low.url]


def test_so_do_the_neighbours_in_the_list():
    menu = [ListedLink("Sport", "https://post.example/sport")] * 20
    links = [story(FERRY, 1), *menu, story(OTHERS[0], 2), story(OTHERS[1], 3), story(FERRY, 4)]
    lines = [line(OTHERS[0], 100), line(OTHERS[1], 140), line(FERRY, 180)]
    assert urls_of(lines, links) == [link.url for link in links[-3:]]


def test_an_empty_link_serves_a_headline_that_another_link_spells_out():
    links = [story(""), story(FERRY)]
    assert urls_of([line(FERRY, 100), line(FERRY, 900), line(OTHERS[0], 500)], links) == [links[0].url] * 2 + [None]


def test_a_reworded_headline_is_matched_by_the_rare_words_of_a_slug():
    slugs = [f"council-budget-{topic}-plan-under-review" for topic in ("tram-depot", "school", "parks", "roads")]
    links = [ListedLink("", f"https://post.example/2027/01/04/{slug}") for slug in slugs]
    lines = [line("Depot for the tram may never be built", 100), line("Council budget is late again", 500)]
    assert urls_of(lines, links) == [links[0].url, None]


def test_a_headline_stays_whole_when_its_link_serves_another_teaser():
    wrapped = [line(text, top + y) for top in (100, 300) for text, y in (("Ferry is back", 0), (FERRY, 20))]
    layout = Layout(600, 400, tuple(wrapped), judge=all_is_likely)
    finds = find_teasers(layout, [story(f"Ferry is back {FERRY}")])
    assert [find.teaser.headline for find in finds] == [f"Ferry is back {FERRY}"] * 2


def test_a_headline_with_an_unread_line_has_unsure_words():
    unread = Line(line("after nine days in dock", 120).look)
    lines = (line(FERRY, 100), unread, line(OTHERS[0], 300))
    finds = find_teasers(Layout(600, 400, lines, judge=all_is_likely))
    assert [(find.teaser.headline, find.teaser.unsure_words) for find in finds] == [(FERRY, True), (OTHERS[0], False)]
