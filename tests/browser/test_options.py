import base64
import json

import pytest

from locator.errors import InputError
from locator.model.options import CaptureOptions, parse_viewport
from tests.browser.pages import CARD, STORY, document, picture_top

SHOW_PLAN = "<script>document.title = localStorage.getItem('plan')</script>"
RESPONSIVE = "<meta name=viewport content='width=device-width, initial-scale=1'>"


def test_options_survive_json():
    options = CaptureOptions(device="mobile", viewport=(400, 800), hide=(".a", ".b"), timeout=5)
    assert CaptureOptions.from_dict(json.loads(json.dumps(options.to_dict())) | {"later": 1}) == options


@pytest.mark.parametrize(
    "values",
    [
        {"device": "watch"},
        {"viewport": (10, 10)},
        {"timeout": 0},
        {"timeout": float("nan")},
        {"locale": "de DE"},
        {"proxy": "ftp://a"},
    ],
)
def test_wrong_options_are_refused(values):
    with pytest.raises(InputError):
        CaptureOptions(**values)


@pytest.mark.parametrize("text", ["800x600", "800X600", " 800 × 600"])
def test_viewport_spellings(text):
    assert parse_viewport(text) == (800, 600)


@pytest.mark.parametrize(
    ("options", "tag", "size"),
    [
        ({}, "", (1366, 900)),
        ({"viewport": (800, 600)}, "", (800, 600)),
        ({"device": "tablet"}, RESPONSIVE, (820, 1180)),
        ({"device": "mobile"}, RESPONSIVE, (390, 844)),
        ({"device": "mobile"}, "", (980, 2121)),
    ],
)
def test_the_page_is_laid_out_for_the_device(visit, options, tag, size):
    tab = visit(f"{tag}<div style='height: 100vh'></div>{CARD}", **options)
    assert (tab.viewport, picture_top(tab), tab.screenshot().shape[1]) == (size, size[1], size[0])
    traits = "[navigator.userAgent.includes('Mobile'), matchMedia('(pointer: coarse)').matches, innerWidth]"
    assert tab.evaluate(traits) == [options.get("device") == "mobile", "device" in options, size[0]]


def test_locale_and_time_zone_reach_the_page(visit):
    tab = visit(CARD, locale="de-DE", timezone="Asia/Tokyo")
    assert tab.evaluate("[navigator.language, new Date(0).getHours()]") == ["de-DE", 9]


def test_a_saved_login_is_used_for_that_page_alone(browser, site, tmp_path):
    url = site.add("/", lambda request: document(f"{CARD}<p>{request.headers['Cookie']}{SHOW_PLAN}"))
    login, stored = tmp_path / "login.json", {"origin": site.url, "localStorage": [{"name": "plan", "value": "gold"}]}
    login.write_text(
        json.dumps(
            {
                "cookies": [{"name": "member", "value": "yes", "url": url, "expires": -1, "sameSite": "Lax"}],
                "origins": [stored],
            }
        )
    )
    with browser.open(url, CaptureOptions(storage_state=login)) as member, browser.open(url) as guest:
        assert ("member=yes" in member.html(), "member=yes" in guest.html()) == (True, False)
        assert (member.evaluate("document.title"), guest.evaluate("document.title")) == ("gold", "null")
        asked = site.add("/members", lambda request: (302, {"Location": f"/{request.headers['Cookie']}"}, ""))
        assert member.follow(asked) == [f"{site.url}/member=yes"]


@pytest.mark.parametrize("content", ["", "[]", '{"cookies": [{"name": 1}]}'])
def test_a_wrong_login_file_is_refused(visit, tmp_path, content):
    (tmp_path / "login.json").write_text(content)
    with pytest.raises(InputError, match="storage state"):
        visit(CARD, storage_state=tmp_path / "login.json")


def test_the_proxy_carries_the_page(browser, site):
    def proxy(request):
        if request.headers["Proxy-Authorization"] == "Basic " + base64.b64encode(b"me:p@ss").decode():
            return (302, {"Location": STORY}, "") if "short" in request.path else document(CARD)
        return 407, {"Proxy-Authenticate": 'Basic realm="proxy"'}, ""

    site.add("http://courier.invalid/", proxy)
    site.add("http://courier.invalid/short", proxy)
    with browser.open("http://courier.invalid/", CaptureOptions(proxy=site.url.replace("//", "//me:p%40ss@"))) as tab:
        assert STORY in tab.html()
        assert tab.follow("http://courier.invalid/short") == [f"http://courier.invalid{STORY}"]
