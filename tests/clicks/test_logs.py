import gzip
import json

import pytest

from locator.history.recording import record
from locator.store.sites import ensure_site
from tests.stored_pages import HOME, page

A = "/news/the-story-of-a"


def line(time="08:00:01", path=A, referrer=HOME, agent="Mozilla/5.0", status=200, method="GET"):
    return (
        f'203.0.113.77 - - [04/Jan/2027:{time} +0000] "{method} {path} HTTP/1.1" {status} 512 "{referrer}" "{agent}"\n'
    )


def test_only_pages_asked_for_from_the_homepage_count(run, clicks_of):
    others = [
        line(referrer="-"),
        line(referrer=f"{HOME}sport"),
        line(referrer="https://news.example.other.example/"),
        line(agent="Examplebot/2.1"),
        line(status=404),
        line(method="POST"),
        line(path=f"{A}.jpg"),
        line(path="/"),
        "not a request\n",
    ]
    code, said = run("".join([line(), line(), line(referrer="http://www.news.example/?utm_source=x"), *others]))
    assert code == 0 and "3 clicks, 3 of them new" in said
    assert clicks_of("a").total == 3


@pytest.mark.parametrize(
    "content",
    [
        "news.example:443 " + line().replace("08:00:01 +0000", "09:00:01 +0100").replace("\n", ' "10.0.0.1"\n'),
        json.dumps({"time_iso8601": "2027-01-04T09:00:01+01:00", "request": f"GET {A} HTTP/2", "http_referer": HOME}),
        json.dumps({"ts": 1799049601.5, "request": {"method": "GET", "uri": A, "headers": {"Referer": [HOME]}}}),
        f"#Version: 1.0\n#Fields: date time cs-uri-stem cs-uri-query cs(Referer)\n2027-01-04 08:00:01 {A} - {HOME}\n",
    ],
    ids=["virtual host", "nginx JSON", "Caddy", "W3C"],
)
def test_other_formats(run, clicks_of, content):
    assert run(content)[0] == 0
    assert clicks_of("a") == (1, {1: 1})


def test_a_log_without_referrers_says_so(run):
    code, said = run(line().partition(' "https')[0])
    assert code == 2 and "combined" in said


def test_a_grown_rotated_or_gzipped_log_adds_only_what_is_new(run, clicks_of):
    early, late = line() * 2, line() + line("08:20:00")
    run(early + late[:70])  # caught in the middle of a line
    assert "4 clicks, 2 of them new" in run(early + late)[1]
    assert "0 of them new" in run(gzip.compress((early + late).encode()))[1]
    assert "0 of them new" in run(late)[1]
    assert clicks_of("a").total == 4


def test_two_servers_add_up(run, clicks_of):
    run(line(agent="Mozilla/5.0 (one)"))
    run(line(agent="Mozilla/5.0 (other)"))
    assert clicks_of("a").total == 2


def test_a_redirect_and_its_sequel_are_one_click(run, clicks_of):
    run(line(path=f"{A}/", status=301) + line() + line(path="/news/the-story-of-b", status=302))
    assert (clicks_of("a").total, clicks_of("b").total) == (1, 1)


def test_phones_go_to_the_mobile_layout(run, store, clicks_of):
    mobile = ensure_site(store, HOME, {"device": "mobile"})
    record(store, mobile.id, page(0, "ba"))
    run(line() + line(agent="Mozilla/5.0 (iPhone) Mobile/15E148") * 2)
    assert (clicks_of("a").total, clicks_of("a", mobile.id).total) == (1, 2)


def test_nothing_about_the_reader_is_kept(run, store):
    assert "1 of them new" in run(line(path=f"{A}?email=reader-77", agent="Mozilla/5.0 (rare-phone)"))[1]
    stored = b"".join(file.read_bytes() for file in store.path.parent.glob("store.db*") if file.is_file())
    for secret in (b"203.0.113.77", bytes([203, 0, 113, 77]), b"reader-77", b"rare-phone"):
        assert secret not in stored
