"""Prominence, share and the lead."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.model.geometry import Box
from locator.model.results import Placement
from locator.pipeline.prominence import standings
from tests.pages import OTHER_TITLES, OTHERS, card, page


def placed(x, y, width, height, font_size=None, rank=1):
    return Placement(Box(x, y, width, height), "", 1, "ncc", rank, True, font_size=font_size)


@pytest.mark.parametrize(
    ("teasers", "lead"),
    [
        ([placed(0, 20, 300, 20, 14), placed(0, 500, 800, 450, 32)], 1),  # below a ticker
        ([placed(0, 200, 900, 130, 56), placed(1000, 200, 320, 300, 18)], 0),  # a banner headline beside a picture
        ([placed(0, 100, 300, 950, 14), placed(0, 1100, 1366, 900, 64)], 0),  # a feature far down
    ],
)
def test_the_lead(teasers, lead):
    assert standings(teasers, 1366, 900)[lead].lead


@given(
    st.lists(st.builds(placed, *[st.integers(0, 5000)] * 2, *[st.integers(1, 1400)] * 2), max_size=12),
    st.integers(1, 3000),
)
def test_pushing_the_whole_page_down_changes_no_prominence(teasers, ad):
    pushed = [replace(each, box=each.box.moved(0, ad)) for each in teasers]
    assert standings(pushed, 1366, 900) == standings(teasers, 1366, 900)
    assert all(0 <= each.prominence <= 100 for each in standings(teasers, 1366, 900))


def lead_of(teasers, unusual=()):
    (lead,) = [index for index, each in enumerate(standings(teasers, 1366, 900, unusual)) if each.lead]
    return lead


def test_nothing_leads_from_a_screen_below_a_larger_headline():
    below = placed(0, 1100, 900, 500, 20)
    assert lead_of([placed(0, 100, 300, 30, 28), below]) == 0
    assert lead_of([placed(0, 100, 300, 30, 14), below]) == 1  # a ticker, and then an ad


def test_a_card_that_fills_the_screen_leads():
    cover = replace(placed(0, 700, 300, 30, 20), card=Box(0, 0, 1366, 950))
    assert lead_of([cover, placed(0, 1000, 900, 500, 20)]) == 0


def test_a_headline_set_as_an_image_counts_as_large_type():
    assert lead_of([placed(0, 100, 700, 44), placed(800, 100, 300, 24, 20)]) == 0


def test_what_may_be_a_promotion_leads_only_by_a_wide_margin():
    news = placed(700, 100, 300, 200, 18)
    assert lead_of([placed(0, 100, 400, 250, 20), news], unusual=[True, False]) == 1
    assert lead_of([placed(0, 100, 680, 600, 48), news], unusual=[True, False]) == 0


def test_a_larger_promotion_does_not_take_the_lead_on_a_page(read):
    promotion = card("/club", "Come and work with us on the islands this year").replace(
        "300 height=160", "400 height=200"
    )
    articles = read(page(f'<div style="float:right;width:400px">{promotion}</div>{OTHERS}{card()}'))
    leads = {each.headline: each.lead for article in articles for each in article.placements}
    assert (leads["Come and work with us on the islands this year"], leads[OTHER_TITLES[0]]) == (False, True)


@given(
    st.lists(
        st.builds(placed, *[st.integers(0, 5000)] * 2, *[st.integers(1, 1400)] * 2, st.integers(8, 90)), min_size=1
    )
)
def test_one_teaser_leads_and_the_shares_make_a_whole(teasers):
    found = standings(teasers, 1366, 900)
    assert sum(each.lead for each in found) == 1
    assert sum(each.share for each in found) == pytest.approx(1, abs=0.001)
