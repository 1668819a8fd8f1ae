"""A page that came without its style sheets is read from its markup."""

from dataclasses import replace

import pytest

from locator.teasers.catalogue import read_teasers
from tests.pages import OTHER_TITLES, OTHERS, STORY, TITLE, photo, photo_url
from tests.teasers.pieces import LINKED, LONG, SUMMARY, links

ICON = '<svg viewBox="0 0 1 1"><circle r="1"/></svg>'  # as wide as the page, until a style sheet sizes it
KICKER = "A long winter without a boat is over"


def in_heading(markup, label=""):
    return f'<h2><a href="{STORY}" title="{label}">{markup}</a></h2>'


CARDS = {
    "an empty link that should cover the card": f'<a href="{STORY}"></a><div>{TITLE}</div><p>{SUMMARY}</p>',
    "a link that repeats the heading": f'<p>Transport</p><h3>{TITLE}</h3><p>{SUMMARY}</p><a href="{STORY}">{TITLE}</a>',
    "a huge icon between the links": f'{LINKED}{ICON}<a href="{STORY}">{ICON} Read on about the ferry</a>',
    "a small heading over its summary": f'<a href="{STORY}"><h6>{TITLE}</h6><p>Islanders have waited for nine long months</p></a>',
    "spans with classes of style only": in_heading(f'<span class="red">Transport</span><span class="big">{TITLE}</span> <span class="grey">vor 3 Min</span>'),
    "a long kicker, and the title in the label": in_heading(f'<span class="a">{KICKER}</span><span class="b">{TITLE}</span>', TITLE),
    "a long kicker, and both in the label": in_heading(f'<span class="a">{KICKER}</span><span class="b">{TITLE}</span>', f"{KICKER}: {TITLE}"),
    "a badge with no space after it": in_heading(f"<b>EXCLUSIVE</b>{TITLE}"),
    "words for screen readers": in_heading(f'<span class="visually-hidden">{TITLE}. Video, 3 minutes</span><span>{TITLE}</span>'),
    "a stressed word": in_heading('Ferry service <span class="red">returns</span> to the islands'),
}  # fmt: skip


@pytest.fixture
def news(captured):
    def news(body):
        return read_teasers(replace(captured(f"<!doctype html><meta charset=utf-8>{body}"), has_layout=False)).news

    return news


@pytest.mark.parametrize("markup", CARDS.values(), ids=CARDS)
def test_a_card_gives_its_headline_once_and_in_the_order_of_the_markup(news, markup):
    assert [each.headline for each in news(f"<article>{markup}</article>{OTHERS}")] == [TITLE, *OTHER_TITLES]


def test_a_card_keeps_its_image_but_takes_no_drawing_for_one(news):
    tall = photo(0, "width=1300 height=2000")
    first, second = news(f"<article>{tall}{ICON}{LINKED}</article><article>{ICON}{links(LONG[:1])}</article>")
    assert photo_url(0).startswith(first.picture)
    assert second.picture is None


def test_a_story_below_the_height_of_the_capture_is_read(captured):
    capture = captured(f"{OTHERS}{ICON}{LINKED}")
    short = capture.frames[0]._replace(clip=capture.frames[0].clip._replace(height=900))
    assert read_teasers(replace(capture, frames=(short,), has_layout=False)).news[-1].headline == TITLE
