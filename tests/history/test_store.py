"""`Store` takes the arguments that a notebook has at hand."""

from datetime import timedelta

import numpy as np
import pytest

from locator import InputError, times
from locator.derive import recording
from locator.store.tracking.sites import ensure_site
from tests.stored_pages import HOME, at, link, page

RIVAL, THIRD = "https://rival.example/", "https://third.example/"


@pytest.fixture(autouse=True)
def three_sites(store):
    for url in (HOME, RIVAL, THIRD):
        site = ensure_site(store, url)
        for step, stories in enumerate(["ab", "abc"]):
            recording.record(store, site.id, page(step, stories))


def test_a_list_names_several_sites_and_each_counts_once(store):
    home, rival, _ = store.sites()
    assert store.sites([home, "rival.example", np.int64(rival.id)]) == [home, rival]
    assert set(store.placements([HOME, RIVAL])["site"].to_pylist()) == {HOME, RIVAL}
    assert store.placements([]).num_rows == 0


def test_changes_cover_all_sites_unless_one_is_named(store):
    assert [each.site_id for each in store.changes()] == [site.id for site in store.sites()]
    assert len(store.changes(RIVAL)) == 1


def test_an_unknown_device_is_an_error_and_not_an_empty_table(store):
    with pytest.raises(InputError, match="unknown device 'phone'"):
        store.placements(device="phone")


def test_times_of_numpy_and_lengths_of_time(store, monkeypatch):
    monkeypatch.setattr(times, "now", lambda: at(2))
    for since in (np.datetime64("2027-01-04T08:15:00.000000000"), timedelta(minutes=20), at(1)):
        assert store.placements(HOME, since).num_rows == 3
    with pytest.raises(InputError, match="'2027' is not a time"):
        store.placements(since=2027)


def test_an_article_id_may_come_from_a_data_frame(store):
    (life,) = store.history(link("a"), HOME)
    for number in (np.int64(life.article.id), float(life.article.id)):
        assert store.history(number) == [life]
    for wrong in (None, float("nan"), 10**30):
        with pytest.raises(InputError, match="article_id"):
            store.history(wrong)
