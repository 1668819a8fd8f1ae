"""A page that lacks a part says so. A page that only lacks a tracker does not."""

import threading
import time

import pytest

from locator.browser.settle import late_content, loading, traffic
from tests.browser.pages import CARD, OTHERS, STORY, document, mhtml, picture_top

FILL = "then(r => r.ok ? r.text() : '').then(t => slot.innerHTML = t)"
LOADER = f"<div id=slot></div><script>fetch('/top').{FILL}</script>"
CLASSED = "".join(f"<div class='row{n}'><a class='t{n}' href=/2027/03/09/s-{n}>Another story of the day, number {n}</a></div>" for n in range(9))  # fmt: skip
FAILS = (500, {}, "")
CSS, JS = {"Content-Type": "text/css"}, {"Content-Type": "text/javascript"}

PARTIAL = {
    "fetch": LOADER,
    "await": "<div id=slot></div><script>(async () => { slot.innerHTML = await (await fetch('/top')).text() })()</script>",
    "caught first": f"<div id=slot></div><script>fetch('/top').catch(() => null).{FILL}</script>",
    "XMLHttpRequest": "<script>x = new XMLHttpRequest; x.open('GET', '/top'); x.addEventListener('load', Object); x.send()</script>",
    "script": "<script src=/top></script>",
    "an error page in place of JSON": "<script>fetch('/garbled').then(r => r.json())</script>",
    "data under a misleading name, and an empty main column": f"<main id=slot></main><script>fetch('/api/collect').{FILL}</script>",
    "style sheet": "<link rel=stylesheet href=/top>",
    "frame": "<iframe src=/top width=800 height=600></iframe>",
    "data on another host, and an empty main column": f"<main id=slot></main><script>fetch('@OTHER/top').{FILL}</script>",
    "data on another host, and an empty slot on a sparse page": f"<div id=slot></div><script>fetch('@OTHER/top').{FILL}</script>",
    "data that is redirected to an error page": "<script>fetch('/moved').then(r => r.json())</script>",
    "a stream for an empty slot": "<div id=slot></div><script>new EventSource('/top')</script>",
    "a socket for the main column": "<main></main><script>new WebSocket('ws://' + location.host + '/socket')</script>",
    "an error page in a frame": "<iframe src=/garbled width=800 height=600></iframe>",
    "no content for an empty slot": f"<div id=slot></div><script>fetch('/nothing').{FILL}</script>",
    "data under a tag": f"<div id=slot></div><script>fetch('/api/tag/politics').{FILL}</script>",
    "data that is named like a report": f"<div id=slot></div><script>fetch('/api/events').{FILL}</script>",
    "styles on another host, and an unstyled page": f"<link rel=stylesheet href=@OTHER/top>{CLASSED}",
}
WHOLE = {
    "dead pixel": "<img src=/top style='width: 1px; height: 1px'>",
    "beacon": "<script>navigator.sendBeacon('/top'); fetch('/top').catch(Object); fetch('/top?2', {keepalive: true}).then(Object)</script>",
    "unread XMLHttpRequest": "<script>x = new XMLHttpRequest; x.open('GET', '/top'); x.send()</script>",
    "own statistics": "<script src=/js/stats.js></script><script>fetch('/api/collect', {method: 'POST'}).then(r => r.text())</script>",
    "others' files": "<link rel=stylesheet href=@OTHER/top><script src=@OTHER/top></script><script>fetch('@OTHER/t').then(Object)</script>",
    "old plug-in": "<script src=/js/lightbox.js></script><link rel=stylesheet href=/css/lightbox.css>",
    "a socket for updates": "<script>new WebSocket('ws://' + location.host + '/live')</script>",
    "a worker that is done": "<script>new Worker('/worker.js')</script>",
    "print styles": "<link rel=stylesheet media=print href=/top>",
    "hidden frame": "<iframe hidden src=/top></iframe>",
    "poll that has worked before": "<script>fetch('/once?_=' + Date.now()).then(() => fetch('/once?_=' + (Date.now() + 1))).then(Object)</script>",
}  # fmt: skip


@pytest.fixture(autouse=True)
def _no_pause(monkeypatch):
    monkeypatch.setattr(loading, "RETRY_PAUSE", 0)


def in_turn(*answers):
    waiting = list(answers)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


@pytest.mark.parametrize("name", PARTIAL | WHOLE)
def test_a_failure_counts_when_it_costs_a_part_of_the_page(visit, site, name):
    for path in (
        "/top",
        "/api/collect",
        "/api/events",
        "/api/tag/politics",
        "/error",
    ):
        site.add(path, FAILS)
    site.add("/garbled", "<h1>Sorry</h1>")
    site.add("/moved", (302, {"Location": "/error"}, ""))
    site.add("/nothing", (204, {}, ""))
    site.add("/worker.js", (200, JS, "postMessage(1)"))
    site.add("/once", in_turn("", FAILS))
    tab = visit(OTHERS + (PARTIAL | WHOLE)[name].replace("@OTHER", site.url.replace("127.0.0.1", "localhost")))
    assert bool(tab.partial) == (name in PARTIAL), tab.partial
    assert site.requests.count("/") == (2 if name in PARTIAL else 1)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<div id=column style='height: 500px'></div><script src=/js/column.js></script>", "its script 127.0.0.1/js/column.js answered HTTP 404"),
        ("<ul id=list></ul><script src=/js/column.js></script>", "its script 127.0.0.1/js/column.js answered HTTP 404"),
        ("<div id=ad-top style='height: 500px'></div><script src=/js/column.js></script>", None),
        ("<main><a href='/2027/03/09/riv", "its markup breaks off"),
    ],
)  # fmt: skip
def test_a_lasting_flaw_is_not_tried_again(visit, site, body, expected):
    assert (visit(OTHERS + body).partial, site.requests.count("/")) == (expected, 1)


def test_a_second_try_may_bring_the_whole_page(visit, site):
    site.add("/top", in_turn((429, {"Retry-After": "0"}, ""), CARD))
    tab = visit(LOADER + OTHERS)
    assert (tab.partial, picture_top(tab)) == (None, 0)


def test_a_server_that_asks_for_a_long_wait_is_not_tried_again(visit, site):
    site.add("/top", (429, {"Retry-After": "600"}, ""))
    assert visit(LOADER + OTHERS).partial == "its data 127.0.0.1/top answered HTTP 429"
    assert site.requests.count("/") == 1


@pytest.mark.parametrize("body", [LOADER, "<script src=/top></script>"])
def test_a_request_without_an_answer_is_a_loss(visit, site, monkeypatch, body):
    monkeypatch.setattr(traffic, "_PATIENCE", dict.fromkeys(traffic._PATIENCE, 1))
    monkeypatch.setattr(late_content, "_SLOW_REQUEST", 1)
    released = threading.Event()
    site.add("/top", lambda _: released.wait() and "")
    try:
        assert visit(OTHERS + body).partial.endswith("/top got no answer in time")
    finally:
        released.set()


ICONS = "<svg viewBox='0 0 1 1'></svg>" * 90
SAVED_WITHOUT_SHEET = {
    "many classes": (False, document(CLASSED)),
    "no rule at all": (False, OTHERS),
    "icons that would make it too high": (False, ICONS + OTHERS),
    "rules for the first screen only": (False, "<style>a { color: #111 } .row0, .t0 { margin: 0 }</style>" + CLASSED),
    "rules for all": (True, "<style>a { color: #111 }" + "".join(f".row{n}, .t{n} {{ margin: 0 }}" for n in range(9)) + "</style>" + CLASSED),
    "rules without classes": (True, document(OTHERS)),
}  # fmt: skip


@pytest.mark.parametrize("name", SAVED_WITHOUT_SHEET)
def test_a_page_that_was_saved_without_its_styles_has_no_layout(browser, tmp_path, name):
    has_layout, body = SAVED_WITHOUT_SHEET[name]
    (tmp_path / "page.html").write_text(f"<link rel=stylesheet href=/site.css>{body}")
    with browser.open(tmp_path / "page.html") as tab:
        assert (tab.capture().has_layout, tab.partial, tab.cut) == (has_layout, None, False)


def test_mhtml_without_its_styles_has_no_layout(browser, tmp_path):
    (tmp_path / "page.mhtml").write_bytes(mhtml(f"<link rel=stylesheet href=/site.css>{CLASSED}"))
    with browser.open(tmp_path / "page.mhtml") as tab:
        assert (tab.has_layout, tab.partial) == (False, None)


def test_an_article_that_is_not_seen_on_a_partial_page_is_unknown(locator, site):
    site.add("/top", FAILS)
    result = locator.locate(site.add("/", OTHERS + LOADER), [STORY, "/2027/03/09/other-1"], method="dom")
    assert [article.status for article in result.articles] == ["unknown", "found"]
    assert result.articles[0].reason == f"the page is partial: {result.partial}"


MANY = "".join(f"<p><a href=/2027/03/09/s-{n}>Another story of the day, number {n}</a>" for n in range(15))
APPEND = "then(r => r.json()).then(list => document.body.append(...list))"
BY_XHR = (
    "x = new XMLHttpRequest; x.open('GET', '/data'); x.onload = () => slot.append(JSON.parse(x.response)); x.send()"
)
ELSEWHERE = {
    "data for a slot": (True, f"<div id=slot></div><script>fetch('@OTHER/v2/blocks').{FILL}</script>"),
    "data for a slot that says so": (True, "<div id=slot>Loading</div><script>fetch('@OTHER/v2/blocks').then(r => r.json())</script>"),
    "stories for the list": (True, f"<script>fetch('@OTHER/v2/stories').{APPEND}</script>"),
    "the main script": (True, "<div class=top></div><script defer src=@OTHER/assets/main.3f2a.js></script>"),
    "data of the main script": (True, "<div id=slot></div><script src=@OTHER/asks/app.js></script>"),
    "another firm's script": (False, "<div id=slot></div><script async src=@OTHER/assets/main.3f2a.js></script>"),
    "data of another firm's script": (False, "<div id=slot></div><script async src=@OTHER/asks/app.js></script>"),
    "an advert": (False, f"<div id=slot></div><script>fetch('@OTHER/ads/top').{FILL}</script>"),
    "data for an advert's slot": (False, "<div id=ad-1></div><script>fetch('@OTHER/v2/blocks').then(r => r.json())</script>"),
    "a report": (False, "<div id=slot></div><script>fetch('@OTHER/v2/in', {method: 'POST'}).then(r => r.json())</script>"),
}  # fmt: skip


@pytest.mark.parametrize("name", ELSEWHERE)
def test_another_hosts_failure_counts_on_a_full_page_if_the_file_is_the_sites(visit, site, name):
    is_partial, body = ELSEWHERE[name]
    other = site.url.replace("127.0.0.1", "localhost")
    site.add("/asks/app.js", (200, JS, f"fetch('{other}/v2/blocks').{FILL}"))
    assert bool(visit(MANY + body.replace("@OTHER", other)).partial) == is_partial


def test_slow_stories_from_another_host_are_waited_for(visit, site, monkeypatch):
    monkeypatch.setitem(traffic._PATIENCE, "fetch", 0.1)
    site.add("/top", lambda _: time.sleep(1.5) or (200, {"Access-Control-Allow-Origin": "*"}, CARD))
    tab = visit(LOADER.replace("/top", site.url.replace("127.0.0.1", "localhost") + "/top") + MANY)
    assert (tab.partial, picture_top(tab)) == (None, 0)


SHEET, SCRIPT = "<link rel=stylesheet href=/site.css>", "<div id=slot></div><script src=/app.js></script>"
DATA = f"<div id=slot></div><script>fetch('/data').{FILL}</script>"
ERROR_PAGE = "<!doctype html><h1>Sorry</h1>"
USELESS = {
    "an empty sheet": (SHEET, CSS, "", None),
    "half a sheet": (SHEET, CSS, "p { margin: 0 } a { col", "breaks off"),
    "a page for a sheet": (SHEET, CSS, ERROR_PAGE, "was garbled"),
    "an empty script": (SCRIPT, JS, "", "was empty"),
    "half a script": (SCRIPT, JS, "slot.innerHTML = `<a", "was garbled"),
    "a page for a script": (SCRIPT, {}, ERROR_PAGE, "was garbled"),
    "a page for a module": (SCRIPT.replace("<script", "<script type=module"), {}, ERROR_PAGE, "was garbled"),
    "half a script on another host": (SCRIPT.replace("/app", "@OTHER/app"), JS, "slot.innerHTML = `<a", "could not be run"),
    "empty data": (DATA, {}, "\n", "was empty"),
    "half the data": (f"<div id=slot></div><script>{BY_XHR}</script>", {}, '[{"url": "/a"}, {"url": "/b"}', "breaks off"),
    "a page for data": (f"<div id=slot></div><script>{BY_XHR}</script>", {}, ERROR_PAGE, "had no links"),
    "an empty list for the main column": ("<main></main><script>fetch('/data').then(r => r.json())</script>", {}, '{"items": []}', "listed nothing"),
    "an error in the data": ("<div id=slot></div><script>fetch('/data').then(r => r.json())</script>", {}, '{"errors": ["busy"], "data": null}', "reported an error"),
    "a sheet with only a comment": (SHEET, CSS, "/* Put your { rules here */", None),
    "a script with a fault of its own": (SCRIPT, JS, "JSON.parse(localStorage.settings)", None),
    "an empty list of breaking news": ("<div id=slot></div><script>fetch('/data').then(r => r.json())</script>", {}, "[]", None),
    "a page for an old plug-in": ("<script src=/app.js></script>", {}, ERROR_PAGE, None),
    "an empty receipt": ("<script>fetch('/data').then(r => r.text())</script>", {}, "", None),
}  # fmt: skip


@pytest.mark.parametrize("name", USELESS)
def test_an_answer_of_no_use_is_a_loss(visit, site, name):
    body, headers, answer, cause = USELESS[name]
    for path in ("/site.css", "/app.js", "/data"):
        site.add(path, (200, headers, answer))
    partial = visit(MANY + body.replace("@OTHER", site.url.replace("127.0.0.1", "localhost"))).partial
    assert (partial and partial.split(maxsplit=4 if "sheet" in name else 3)[-1]) == cause
