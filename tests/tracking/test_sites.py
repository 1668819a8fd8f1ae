import json
from dataclasses import replace

import pytest

from locator.errors import InputError
from locator.store.tracking.sites import change_site, rivals_of
from tests.stored_pages import HOME, on_both_databases, page

PANEL = """Site;URL;Country;Language;Groups;Rivals
Le Matin;matin.example;FR;fr;"daily; tabloid";Élan
Élan;elan.example;FR;fr;weekly;
Blatt;blatt.example;DE;de;Daily;
"""


@pytest.fixture
def panel(track, tmp_path):
    (tmp_path / "sites.csv").write_text(PANEL)
    track("add", tmp_path / "sites.csv")


def test_adding_again_changes_only_what_is_given(track, store):
    url = "http://desk:secret@www.news.example/"
    track("add", url, "--every", "1m", "--ignore-robots", "--locale", "de-DE", "--name", "News")
    (before,) = store.sites()
    assert "1m --ignore-robots --locale de-DE --hide .advert\n" in track("add", "news.example", "--hide", ".advert").out
    (after,) = store.sites()
    assert after.options == {**before.options, "hide": [".advert"]}
    assert vars(after) == {**vars(before), "options": after.options}


def test_a_setting_can_be_dropped(track, store):
    track("add", HOME, "--hide", ".advert", "--timeout", "9", "--ignore-robots", "--group", "daily", "--name", "News")
    dropped = [f"--without={name}" for name in ("hide", "timeout", "ignore-robots", "group")]
    assert track("add", HOME, *dropped).out.endswith(": daily\n")
    assert [(site.name, site.groups) for site in store.sites()] == [("News", [])]


def test_describing_a_site_neither_resumes_it_nor_starts_its_tracking(track, store, home):
    assert change_site(store, home, name="News").state == "archived"
    assert "Not tracking" in track("add", HOME, "--country", "IE", "--every", "never").out
    assert "Tracking" in track("add", HOME).out
    track("pause", "news")
    assert "Still paused" in track("add", HOME, "--every", "5m").out


@on_both_databases
def test_sites_are_chosen_by_country_language_and_group(track, store, panel):
    def names(*options):
        return [site["name"] for site in json.loads(track("list", "--json", *options).out)["sites"]]

    assert names("--country", "fr") == ["Le Matin", "Élan"]
    assert names("--group", "DAILY") == ["Le Matin", "Blatt"]
    assert names("--group", "weekly", "--group", "daily", "--language", "de") == ["Blatt"]
    assert "no site is filed under IT" in track("list", "--country", "IT", code=2).err
    assert track("status", "--language", "de").out.startswith("https://blatt.example (desktop): new\n  Next")
    assert "daily, tabloid" in track("list").out
    assert store.sites(group="weekly") == store.sites("élan")


def test_all_devices_share_a_homepages_description(track, store, panel):
    track("add", "matin.example", "--device", "mobile", "--country", "BE")
    assert [(site.title, site.country, site.rivals) for site in store.sites("Le Matin")] == [
        ("Le Matin", "BE", ["elan.example"]),
        ("Le Matin (mobile)", "BE", ["elan.example"]),
    ]


def test_rivals_are_remembered_and_are_all_others_until_chosen(track, store, panel):
    def rivals(name):
        return [site.name for site in rivals_of(store, store.sites(name)[0])]

    assert (rivals("Le Matin"), rivals("Blatt")) == (["Élan"], ["Le Matin", "Élan"])
    with pytest.raises(InputError, match="is not tracked"):
        change_site(store, store.sites("Blatt")[0], name="Lost", rivals=["nobody.example"])
    track("add", "matin.example", "--without", "rival")
    assert rivals("Le Matin") == ["Élan", "Blatt"]


@on_both_databases
def test_a_site_whose_last_capture_is_partial_is_not_healthy(track, store, record):
    track("add", HOME)
    record(page(0, "ab"), replace(page(1, "ba"), partial="a style sheet answered 503"))
    (health,) = store.status()
    assert (health.condition, health.lead.headline) == ("partial", "Headline a")
    assert "lacks a part of the page: a style sheet answered 503" in track("status").out
