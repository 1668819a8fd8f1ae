import hashlib
import json
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.archives.crawls import posts
from locator.errors import InputError
from tests.archives import made
from tests.archives.made import (
    HOME,
    MONDAY,
    STYLE,
    TUESDAY,
    entry,
    exchange,
    front,
    har,
    response,
    revisit,
    visit,
    warc,
)

CSS, FEED, API = f"{HOME}s.css", f"{HOME}feed.json", f"{HOME}graphql"
TUESDAYS = f"20240305/{HOME}"
NEWS = made.teasers("monday")
PAGE = response(HOME, front(), TUESDAY)
REFERS = {"WARC-Refers-To-Target-URI": CSS, "WARC-Refers-To-Date": MONDAY}
REVISITS = {
    "by digest": revisit(CSS, STYLE),
    "by a digest in hex": revisit(CSS, "", about={"WARC-Payload-Digest": f"sha-1:{hashlib.sha1(STYLE.encode()).hexdigest()}"}),
    "by address and date": revisit(CSS, "", about=REFERS | {"WARC-Payload-Digest": None}),
    "without headers": made.record("revisit", CSS, TUESDAY, b"", {"WARC-Payload-Digest": made.digest(STYLE)}),
    "not modified": made.record("revisit", CSS, TUESDAY, made.http(CSS, status=304)),
    "a plain 304": response(CSS, "", TUESDAY, 304),
}  # fmt: skip


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("kind", REVISITS)
def test_a_revisit_finds_its_original_in_any_file(opened, kind, order):
    source = opened(*[warc(*visit()), warc(PAGE, REVISITS[kind])][::order], page=TUESDAYS)
    assert source.replay("GET", CSS) == (STYLE.encode(), {"content-type": "text/css"}, 200)
    assert not source.flaws


def test_an_original_may_have_another_address_or_no_digest(opened):
    elsewhere = warc(response("https://cdn.example/1.css", STYLE))
    for originals in (elsewhere, b"".join(made.arc((CSS, STYLE)))):
        source = opened(originals, warc(PAGE, revisit(CSS, STYLE)), page=TUESDAYS)
        assert source.replay("GET", CSS).body == STYLE.encode()


def test_another_version_does_not_stand_in_for_a_missing_original(opened):
    source = opened(warc(*visit()), warc(PAGE, revisit(CSS, "a new design")), page=TUESDAYS)
    assert source.replay("GET", CSS) is None and "none of the files" in source.flaws[CSS]


def test_a_page_whose_own_original_is_missing_says_so(opened):
    with pytest.raises(InputError, match="give that record's file too"):
        opened(warc(revisit(HOME, front())))


def test_a_visit_borrows_styles_but_never_the_news_of_another(opened):
    kept = response(f"{HOME}menu.json", NEWS, headers={"Cache-Control": "max-age=604800"})
    source = opened(warc(*visit(), response(FEED, NEWS), kept, PAGE, response(CSS, "", TUESDAY, 429)), page=TUESDAYS)
    assert source.replay("GET", CSS).body == STYLE.encode()
    assert source.replay("GET", f"{HOME}menu.json").body == NEWS.encode()
    assert source.replay("GET", FEED) is None
    assert list(source.flaws) == [FEED]


def test_data_that_failed_in_a_visit_fails_in_its_replay(opened):
    source = opened(warc(*visit(), response(FEED, NEWS), PAGE, response(FEED, "", TUESDAY, 503)), page=TUESDAYS)
    assert source.replay("GET", FEED).status == 503


def test_a_har_entry_from_the_cache_takes_the_earlier_body(opened):
    pages = [entry(HOME, {"text": front()}, at) for at in (MONDAY, TUESDAY)]
    cached = [entry(url, {"size": 500}, TUESDAY) for url in (CSS, FEED)]
    source = opened(har(*pages, entry(CSS, {"text": STYLE}), *cached), page=TUESDAYS)
    assert source.replay("GET", CSS).body == STYLE.encode()
    assert source.replay("GET", FEED) is None and FEED in source.flaws


def test_a_jsonp_answer_calls_the_function_that_is_asked_for(opened):
    source = opened(warc(*visit(), response(f"{HOME}a.js?callback=jQuery1_11", "jQuery1_11([])")))
    assert source.replay("GET", f"{HOME}a.js?callback=jQuery2_22").body == b"jQuery2_22([])"


BODIES = {
    "JSON": lambda name, noise: json.dumps({"query": "lists", "variables": {"name": name}}, indent=len(noise)),
    "JSON with a nonce": lambda name, noise: json.dumps({"nonce": noise, "variables": {"name": name}}),
    "a form with a clock": lambda name, noise: urlencode({"name": name, "at": 1709539200 + len(noise)}),
    "multipart": lambda name, noise: f"--{noise}\r\nContent-Disposition: form-data\r\n\r\n{name}\r\n--{noise}--\r\n",
}


@pytest.mark.parametrize("form", ["warc", "har"])
@pytest.mark.parametrize("kind", BODIES)
def test_posts_are_answered_by_what_they_send(opened, kind, form):
    calls = {BODIES[kind](name, name): made.teasers(name) for name in ("sport", "top")}
    if form == "warc":
        records = [each for sent, news in calls.items() for each in exchange(API, news, method="POST", sent=sent)]
        source = opened(warc(*visit(), *records))
    else:
        entries = [entry(API, {"text": calls[sent]}, request={"method": "POST", "postData": {"text": sent}}) for sent in calls]  # fmt: skip
        source = opened(har(entry(HOME, {"text": front()}), *entries))
    for name in ("top", "sport", "top"):
        assert source.replay("POST", API, BODIES[kind](name, "x").encode()).body.decode() == made.teasers(name)
    assert not source.flaws
    assert source.replay("POST", API, BODIES[kind]("arts", "x").encode()) is None and API in source.flaws


def test_equal_posts_are_answered_in_order_and_a_counter_s_receipt_is_no_flaw(opened):
    pages = [each for body in ("1", "2") for each in exchange(API, body, method="POST", sent="more")]
    source = opened(warc(*visit(), *pages, *exchange(f"{HOME}count", "ok", method="POST", sent="a=1")))
    assert [source.replay("POST", API, b"more").body for _ in range(2)] == [b"1", b"2"]
    assert source.replay("POST", f"{HOME}count", b"b=2") is None and not source.flaws


@given(st.lists(st.binary(min_size=1, max_size=40), min_size=1, max_size=5))
def test_any_body_matches_itself(bodies):
    recorded = [posts.signature(body) for body in bodies]
    assert all(position in posts.same_calls(each, recorded) for position, each in enumerate(recorded))
