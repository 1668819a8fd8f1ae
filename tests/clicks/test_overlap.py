import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from locator.clicks.batch import DAY, HOUR, MINUTE, SECOND
from locator.clicks.overlap import Counts, counted_once

CLICKS = st.lists(st.tuples(st.integers(1, 3), st.integers(100, 3 * HOUR)), min_size=1, max_size=60)


def source(clicks, span=SECOND, delay=0, offset=0):
    article, time = np.array(clicks).T
    start = (time + delay - offset) // span * span + offset + DAY
    return Counts(article, start, np.full(len(time), span), np.ones(len(time)))


@settings(derandomize=True, max_examples=200)
@given(CLICKS, st.integers(1, 60), st.sampled_from([0, 1800]))
def test_the_same_clicks_count_once_however_they_were_counted(clicks, seen, offset):
    part = source(clicks[:seen], delay=2)
    for sources in (
        [part, source(clicks)],
        [source(clicks), source(clicks, MINUTE)],
        [source(clicks[:seen]), source(clicks, HOUR, offset=offset), source(clicks, DAY, offset=offset)],
    ):
        assert counted_once(sources).clicks.sum() == len(clicks)


def test_another_articles_clicks_are_no_overlap():
    assert counted_once([source([(1, 500)]), source([(2, 500)]), source([(3, 500)], HOUR)]).clicks.sum() == 3
