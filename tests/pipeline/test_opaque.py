"""Links that hide their target, in searching and in tracking."""

from dataclasses import replace

import pytest

from locator.browser.requests import robots
from locator.history.changes import changes
from locator.importing.importer import Import, Importer
from locator.model.options import CaptureOptions
from locator.pipeline import opaque
from locator.store.pages import captures
from locator.tracking import redirects
from tests.pages import card, page
from tests.stored_pages import at

TITLES = {
    "/2027/01/04/library-opens-on-sundays": "Library opens its doors on Sundays",
    "/2027/01/04/farmers-count-the-cost": "Farmers count the cost of a dry spring",
    "/2027/01/04/school-meals-go-free": "School meals will be free from the autumn",
    "/2027/01/04/ferry-service-returns": "Ferry service returns to the islands",
}
*_, SCHOOL, FERRY = TITLES
ELSEWHERE = "/2027/01/04/lifeboat-gets-name"


@pytest.fixture
def locator(locator):
    """It remembers nothing of an earlier test's site, which may have had the same port."""
    locator._answers.clear()
    robots._rules.cache_clear()
    return locator


def serve(site, pattern="/r/Zk8{n}QmTx", answer=lambda path: (302, {"Location": path}, ""), extra=""):
    cards = ""
    for n, (path, title) in enumerate(TITLES.items()):
        site.add(pattern.format(n=n), answer(path))
        cards += card(pattern.format(n=n), title, n)
    return site.add("/", page(cards + extra))


def asked(site):
    return [path for path in site.requests if path not in ("/", "/robots.txt", "/favicon.ico", ELSEWHERE, FERRY)]


def status(locator, home, url):
    return locator.locate(home, url, method="dom").articles[0].status


@pytest.mark.parametrize(
    ("pattern", "answer"),
    [
        ("/r/Zk8{n}QmTx", lambda path: (302, {"Location": path}, "")),
        ("/click?c=7{n}", lambda path: f"<meta http-equiv=refresh content='0; url={path}'>"),
        ("/x/Zk8{n}QmTx", lambda path: f"<script>location.replace('{path}')</script>"),
        ("/node/447{n}", lambda path: f"<link rel=canonical href={path}>"),
    ],
)
def test_the_likeliest_link_is_asked_first_and_only_once(locator, site, pattern, answer):
    home = serve(site, pattern, answer)
    assert [status(locator, home, FERRY) for _ in range(2)] == ["found", "found"]
    assert asked(site) == [pattern.format(n=3)]


def test_adverts_and_other_hosts_are_never_asked(locator, site):
    other = site.url.replace("127.0.0.1", "localhost")
    extra = card("/ads/click?c=9", "Lifeboat gets a name in our sale") + card(
        f"{other}/a/Zk89QmTx", "Lifeboat gets a name at the quay"
    )
    assert status(locator, serve(site, extra=extra), ELSEWHERE) == "absent"
    assert len(asked(site)) == len(TITLES)


def test_links_that_lead_nowhere_else_are_soon_left_alone(locator, site):
    assert status(locator, serve(site, "/node/447{n}", lambda _: "<p>The story"), ELSEWHERE) == "absent"
    assert len(asked(site)) == 2


@pytest.mark.parametrize(("obstacle", "requests"), [("budget", 2), ("robots.txt", 0), ("busy", 1), ("gate", 4)])
def test_what_cannot_be_learnt_is_unknown(locator, site, monkeypatch, obstacle, requests):
    answers = {"busy": (429, {}, ""), "gate": (302, {"Location": "/before-you-go-on"}, "")}
    home = serve(site, answer=lambda path: answers.get(obstacle, (302, {"Location": path}, "")))
    if obstacle == "budget":
        monkeypatch.setattr(opaque, "MAX_REQUESTS", 2)
    if obstacle == "robots.txt":
        site.add("/robots.txt", "User-agent: *\nDisallow: /r/")
    assert (status(locator, home, ELSEWHERE), len(asked(site))) == ("unknown", requests)


@pytest.mark.parametrize("pattern", ["/r/Zk8{n}QmTx", "/r/{visit}k8{n}QmTx", "/x/{visit}k8{n}QmTx"])
def test_tracking_resolves_a_few_links_at_each_visit_and_sees_no_change(locator, site, store, monkeypatch, pattern):
    monkeypatch.setattr(opaque, "MAX_REQUESTS", 2)
    for step, visit in enumerate("ABC"):
        with locator.open(serve(site, pattern.replace("{visit}", visit))) as homepage:
            result = replace(redirects.all_news(store, homepage), captured_at=at(step))
        Importer(store).record(Import("page", lambda: None, CaptureOptions()), result)
    (last,) = captures.captures_before(store, 1)
    assert {each.url for each in captures.sightings(store, last.id)} == {site.url + path for path in TITLES}
    assert (list(changes(store, 1)), len(asked(site))) == ([], len(TITLES))
