"""Topics, badges, desks' names and counters lead to articles, but are not their headlines."""

from dataclasses import replace

import pytest

from locator.teasers.catalogue import read_teasers
from tests.pages import OTHER_TITLES, OTHERS, STORY, TITLE, card, page
from tests.teasers.pieces import LONG, PHOTO, headlines, links

TOPICS = ["Seal Island", "Budget talks", "What you need to know"]
STRIP = f'<ul style="display:flex;gap:40px;font-size:20px">{links(TOPICS)}<li><a href="{STORY}">Sea travel</a></ul>'
APART = '<div style="height:300px"></div>'


def test_a_strip_of_topics_gives_no_place_or_wording(read):
    articles = read(page(STRIP + OTHERS + card()))
    assert headlines(articles) == [*OTHER_TITLES, TITLE]
    assert articles[0].placements[0].rank == 1


def test_nor_does_it_without_its_styles(captured):
    capture = replace(captured(page(f"<ul>{links(TOPICS)}</ul>{OTHERS}")), has_layout=False)
    assert [teaser.headline for teaser in read_teasers(capture).news] == OTHER_TITLES


def test_a_topic_is_found_by_its_url_where_its_article_has_no_teaser(read):
    topic, story = read(page(STRIP + OTHERS + card()), ["/2027/01/01/story-number-2", STORY])
    assert headlines([topic, story]) == [TOPICS[2], TITLE]
    assert not topic.placements[0].prominence


@pytest.mark.parametrize(
    ("markup", "titles"),
    [(f"<p>{links(LONG, '{} ')}</p>", LONG), (links(TOPICS, "<h3>{}</h3>"), TOPICS)],
    ids=["a row of headlines", "a column of short titles"],
)
def test_other_lists_above_the_stories_are_news(read, markup, titles):
    assert headlines(read(page(f"<div>{markup}</div>{OTHERS}"))) == [*titles, *OTHER_TITLES]


LABELS = {
    "a badge": f'<h2><a href="{STORY}">Breaking</a></h2>',
    "a desk's name": f'<nav><a href="/sea">Meri</a></nav>{APART}<h2><a href="{STORY}">Meri</a></h2>',
    "a counter that several articles have": "".join(f'<h3><a href="{STORY}-{n}">{n}7 lukijaa nyt</a></h3>' for n in (1, 2, 3)),
    "a section with a number, over a headline that has no link": f'<article>{PHOTO}<a href="/shows/4471902">Tonight</a><h2>{TITLE}</h2></article>',
}  # fmt: skip


@pytest.mark.parametrize("markup", LABELS.values(), ids=LABELS)
def test_it_is_not_listed(read, markup):
    assert headlines(read(page(OTHERS + markup))) == OTHER_TITLES


def test_a_counter_far_from_its_headline_is_no_second_teaser(read):
    counter = f'<h3><a href="{STORY}">4378 people reacting</a></h3>'
    assert headlines(read(page(card() + APART + counter + OTHERS))) == [TITLE, *OTHER_TITLES]


def test_a_short_title_with_a_number_is_no_counter(read):
    assert headlines(read(page(f'{OTHERS}<h3><a href="{STORY}">10 island walks</a></h3>')))[-1] == "10 island walks"
