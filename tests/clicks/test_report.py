import numpy as np
import pytest
from scipy.stats import spearmanr

from locator.clicks import ledger
from locator.clicks.batch import SECOND, Batch, Series
from locator.clicks.report import page_report
from locator.derive.recording import record
from locator.store.pages.captures import captures_before, get_capture
from locator.store.tracking.sites import ensure_site
from tests.stored_pages import HOME, at, link, on_both_databases, page

APPEAL = dict(zip("abcdefgh", [0.5, 2.0, 0.8, 1.0, 0.65, 1.55, 1.25, 0.4], strict=True))
PULL = [1, 0.3, 0.4, 0.15, 0.1, 0.12, 0.05, 0.03]


def simulate(store, scale, appeal=APPEAL):
    """Six hours in which neighbours swap places, and the traffic triples."""
    site, batch, chance = ensure_site(store, HOME, {"device": "tablet"}), Batch(), np.random.default_rng(3)
    order = list(appeal)
    for step in range(24):
        place = step % 7
        order[place : place + 2] = order[place + 1], order[place]
        record(store, site.id, page(step, order, height=2600))
        for name, pull in zip(order, PULL, strict=True):
            if count := chance.poisson(scale * (1 + step / 12) * pull * appeal[name]):
                batch.add(Series(site.id, link(name), "log", SECOND), int(at(step).timestamp()) + 1, count)
    ledger.save(store, batch)
    return page_report(store, captures_before(store, site.id)[0])


def test_it_recovers_the_order_of_appeal_where_raw_clicks_do_not(store):
    stories = simulate(store, 500).stories
    truth = [APPEAL[story.sighting.url[-1]] for story in stories]
    assert truth == sorted(truth, reverse=True)
    assert spearmanr([story.clicks for story in stories], truth)[0] < 0.8
    verdicts = {story.sighting.url[-1]: story.verdict for story in stories}
    assert (verdicts["b"], verdicts["h"], verdicts["d"]) == ("promote", "demote", "in_place")


def test_equal_stories_get_no_advice(store):
    report = simulate(store, 500, dict.fromkeys(APPEAL, 1))
    assert report.enough and not {story.verdict for story in report.stories} & {"promote", "demote"}


def test_it_says_when_there_is_too_little_data(store):
    report = simulate(store, 1)
    assert not report.enough and 0 < report.placed < 200
    assert {(story.verdict, story.ratio) for story in report.stories} == {("too_little_data", None)}


def test_a_story_that_the_source_never_saw_is_not_demoted(store):
    last = simulate(store, 500, {**APPEAL, "a": 0}).stories[-1]
    assert (last.sighting.url, last.verdict) == (link("a"), "too_little_data")


@on_both_databases
def test_the_heat_is_that_of_the_captures_own_time_and_teasers_share_it(run, store):
    capture = get_capture(store, record(store, 1, page(9, "aba", height=1000)))
    record(store, 1, page(10, "ab", height=1000))
    rows = [("10:07", "a", 100), ("10:08", "a", 30), ("10:22", "b", 5), ("10:23", "b", 100)]
    run("time,url,count\n" + "".join(f"2027-01-04T{time}Z,{link(name)},{count}\n" for time, name, count in rows))
    heat = page_report(store, capture).heat
    assert heat[2] == 5 and heat[1] + heat[3] == pytest.approx(30) and heat[1] > heat[3] > 0


def test_no_clicks_and_no_stories(store):
    assert page_report(store, captures_before(store, 1)[0]).heat == {1: 0, 2: 0, 3: 0}
    assert page_report(store, get_capture(store, record(store, 1, page(9, "")))).stories == []
