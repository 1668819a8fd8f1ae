"""Prominence, share and the lead."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.model.geometry import Box
from locator.model.results import Placement
from locator.pipeline.prominence import standings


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
