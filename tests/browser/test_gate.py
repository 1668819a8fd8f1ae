"""A public page reaches no private address. All servers here are on loopback, where one address counts as public."""

import pytest

from locator.browser.driver.gate import Gate
from locator.browser.requests import hosts, robots
from locator.errors import CaptureError
from locator.model.options import CaptureOptions
from tests.browser.pages import CARD, SVG, document, picture_top
from tests.conftest import serving

REACHING = """<img src=@/picture><iframe src=@/frame></iframe><script src=@/script></script><img src=/bounce>
    <link rel=stylesheet href=@/sheet><link rel=prefetch href=@/next><script>fetch('@/data', {mode: 'no-cors'});
    new WebSocket('@/socket'.replace('http', 'ws')); navigator.sendBeacon('@/beacon');
    new Worker(URL.createObjectURL(new Blob([`fetch('@/worker', {mode: 'no-cors'}).finally(() => postMessage(1))`])))</script>"""


@pytest.fixture
def public(site, monkeypatch):
    monkeypatch.setattr(hosts, "is_private_address", lambda address: address != "127.0.0.2")
    with serving("127.0.0.2") as public:
        public.add("/story.svg", SVG)
        public.add("/bounce", (302, {"Location": f"{site.url}/bounced"}, ""))
        yield public


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_public_page_loads_nothing_from_a_private_address(browser, public, site, host):
    private = site.url.replace("127.0.0.1", host)
    with browser.open(public.add("/", document(CARD + REACHING.replace("@", private)))) as tab:
        assert picture_top(tab) == 0
        assert tab.follow(f"{private}/story") == []
        assert (tab.ask(f"{private}/r/1"), tab.ask(f"{public.url}/bounce")) == (None, f"{site.url}/bounced")
    assert site.requests == []


def test_a_site_that_the_user_names_at_a_private_address_reaches_others(visit, site):
    with serving() as other:
        visit(CARD + REACHING.replace("@", other.url))
        assert {"/picture", "/frame", "/script", "/sheet", "/data", "/socket", "/worker"} <= set(other.requests)


@pytest.mark.parametrize("by_script", [False, True])
def test_a_redirect_to_a_private_address_fails_the_capture(browser, public, site, by_script):
    target = site.add("/", document(CARD))
    answer = f"<script>location = '{target}'</script>" if by_script else (302, {"Location": target}, "")
    with pytest.raises(CaptureError, match=r"leads to 127\.0\.0\.1, a private address"):
        browser.open(public.add("/", answer))
    assert site.requests == []


def test_a_site_that_is_held_to_public_addresses_may_not_be_private_itself(browser, site):
    home, options = site.add("/", document(CARD)), CaptureOptions(public_only=True)
    for ask in (browser.open, robots.require):
        with pytest.raises(CaptureError, match="a private address"):
            ask(home, options)
    assert site.requests == []


def test_a_public_server_that_is_down_is_named_so(browser, public):
    with serving("127.0.0.2") as gone:
        pass
    with pytest.raises(CaptureError, match="the connection was refused") as caught:
        browser.open(gone.url)
    assert caught.value.kind == "unreachable"


def test_the_same_holds_behind_a_proxy(browser, site):
    with serving() as proxy:
        proxy.add("http://courier.invalid/", document(CARD + REACHING.replace("@", site.url)))
        proxy.add("http://courier.invalid/bounce", (302, {"Location": f"{site.url}/bounced"}, ""))
        browser.open("http://courier.invalid/", CaptureOptions(proxy=proxy.url)).close()
    assert site.requests == [] and all("courier.invalid" in each for each in proxy.requests)


def test_a_socks_proxy_carries_the_page(browser, public):
    """A second gate serves as that proxy."""
    proxy = browser._loop.run(Gate.before(public.url, CaptureOptions()))
    with browser.open(public.add("/", document(CARD)), CaptureOptions(proxy=proxy.url)) as tab:
        assert picture_top(tab) == 0
    browser._loop._loop.call_soon_threadsafe(proxy.close)
