"""Blocks and their links, with the reading taken as done."""

import numpy as np

from locator.model.geometry import Box
from locator.reading.blocks import Block
from locator.reading.finding import find_teasers
from locator.reading.ink import Look
from locator.reading.layout import Layout
from locator.reading.links import Link
from locator.reading.matching import match
from locator.reading.recognition import Line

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
    return Link(text, f"https://post.example/2027/01/04/story-{number}")


def test_a_short_headline_is_told_by_the_summary_below_it():
    link = story(f"Old lines {SUMMARY}")
    assert matched([line("Old lines", 100, 24), line(SUMMARY, 132)], [link]) == {"Old lines": link.url}
    assert matched([line("Old lines", 100, 24)], [link]) == {}


def test_a_credit_that_many_links_hold_points_to_none():
    links = [story(f"{text} The Evening Post", n) for n, text in enumerate(("Ferry returns", "Bus strike", "New dam"))]
    assert matched([line("The Evening Post", 100, 40)], links) == {}


def test_one_long_word_is_no_headline():
    assert matched([line("International", 100)], [story("An international court rules on the sea wall")]) == {}


def test_a_kicker_outside_the_link_is_parted_from_the_headline_inside_it():
    lines = (line("Weather and climate", 100), line("Counting the raindrops", 120))
    layout = Layout(np.full((400, 600, 3), 255, np.uint8), lines, (), all_is_likely)
    link = story(f"Counting the raindrops {SUMMARY}")
    assert [find.teaser.headline for find in find_teasers(layout, [link]) if find.tie] == ["Counting the raindrops"]


def test_a_credit_on_a_storys_picture_is_no_second_teaser():
    lines = (line("Sea wall is approved at last", 20, 24), line("County Sheriff Office", 380, 11))
    layout = Layout(np.full((420, 600, 3), 255, np.uint8), lines, (Box(10, 60, 500, 340),), all_is_likely)
    (find,) = find_teasers(layout, [story(each.text) for each in lines])
    assert (find.teaser.headline, find.teaser.picture_box) == (lines[0].text, layout.pictures[0])
