import pytest

from locator.browser.requests import robots
from locator.model.options import CaptureOptions
from tests.browser.pages import CARD, STORY


@pytest.mark.parametrize(
    ("answer", "paths"),
    [
        ((301, {"Location": "/hop"}, ""), ["/hop", STORY]),
        (f"<link rel=canonical href={STORY}><img src=/picture>", [STORY]),
        (f"<meta http-equiv=refresh content='0; URL={STORY}'>", [STORY]),
        (f"<script>location.replace('{STORY}')</script>", [STORY]),
        ((404, {}, f"<link rel=canonical href={STORY}>"), []),
        ((302, {"Location": "/"}, ""), []),
        ((302, {"Location": "/short"}, ""), []),
        ((200, {"Content-Disposition": "attachment"}, "file"), []),
    ],
)
def test_follow_gives_redirects_and_the_canonical_address(visit, site, answer, paths):
    site.add("/hop", (302, {"Location": STORY}, ""))
    site.add(STORY, (403, {}, "Members only"))
    tab = visit(CARD)
    assert tab.follow(site.add("/short", answer)) == [site.url + path for path in paths]
    assert "/picture" not in site.requests


def test_a_short_link_leads_onto_the_site_but_no_request_leaves_it(visit, site):
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    site.add("/short", (302, {"Location": site.url + STORY}, ""))
    site.add(STORY, (302, {"Location": f"{elsewhere}/partner"}, ""))
    assert visit(CARD).follow(f"{elsewhere}/short") == [site.url + STORY, f"{elsewhere}/partner"]
    assert "/partner" not in site.requests


@pytest.mark.parametrize(("host", "is_followed"), [("127.0.0.1", True), ("localhost", False)])
def test_robots_txt_is_sought_on_the_site_alone(site, host, is_followed):
    site.add("/rules.txt", "User-agent: *\nDisallow: /")
    site.add("/robots.txt", (301, {"Location": site.url.replace("127.0.0.1", host) + "/rules.txt"}, ""))
    robots._rules.cache_clear()
    assert (robots.allows(site.url + "/", CaptureOptions()), "/rules.txt" in site.requests) == (
        not is_followed,
        is_followed,
    )
