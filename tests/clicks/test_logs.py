import gzip
import json
from urllib.parse import quote

import pytest

from locator.cli import main
from locator.clicks.live import record_click
from locator.derive.recording import record
from locator.model.options import AGENT
from locator.store.tracking.sites import ensure_site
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


TIME, EPOCH = "2027-01-04T09:00:01+01:00", 1799049601
W3C = ["date", "time", "cs-method", "cs-uri-stem", "cs-uri-query", "sc-status", "cs(Referer)", "cs(User-Agent)"]


def w3c_values(status, agent):
    return ["2027-01-04", "08:00:01", "GET", A, "-", str(status), HOME, quote(agent, safe="/();")]


FORMATS = {
    "virtual host": lambda status, agent: "news.example:443 " + line(status=status, agent=agent).replace("08:00:01 +0000", "09:00:01 +0100").replace("\n", ' "10.0.0.1"'),
    "nginx": lambda status, agent: {"time_iso8601": TIME, "request": f"GET {A} HTTP/2", "upstream_status": "200", "status": str(status), "http_referer": HOME, "http_user_agent": agent},
    "nginx with spaces": lambda status, agent: f'{{ "time_local": "04/Jan/2027:08:00:01 +0000", "request_uri": "{A}", "status": {status}, "http_referer": "{HOME}", "http_user_agent": "{agent}" }}',
    "Caddy": lambda status, agent: {"ts": EPOCH + 0.5, "request": {"method": "GET", "uri": A, "headers": {"Referer": [HOME], "User-Agent": [agent]}}, "status": status},
    "Traefik": lambda status, agent: {"StartUTC": TIME, "RequestMethod": "GET", "RequestPath": A, "OriginStatus": 200, "DownstreamStatus": status, "request_Referer": HOME, "request_User-Agent": agent},
    "Cloudflare": lambda status, agent: {"EdgeStartTimestamp": EPOCH * 10**9, "ClientRequestMethod": "GET", "ClientRequestURI": A, "EdgeResponseStatus": status, "ClientRequestReferer": HOME, "ClientRequestUserAgent": agent},
    "Fastly": lambda status, agent: {"timestamp": TIME, "request_method": "GET", "url": A, "response_state": "HIT", "response_status": status, "request_referer": HOME, "request_user_agent": agent},
    "Google Cloud": lambda status, agent: {"timestamp": TIME, "httpRequest": {"requestMethod": "GET", "requestUrl": HOME + A[1:], "status": status, "referer": HOME, "userAgent": agent}},
    "Elastic": lambda status, agent: {"@timestamp": TIME, "url": {"original": A}, "http": {"request": {"method": "GET", "referrer": HOME}, "response": {"status_code": status}}, "user_agent": {"original": agent}},
    "CloudFront JSON": lambda status, agent: dict(zip(W3C, w3c_values(status, agent), strict=True)),
    "W3C": lambda status, agent: f"#Fields: {' '.join(W3C)}\n{' '.join(w3c_values(status, agent))}",
}  # fmt: skip
READER = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36"


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_tells_a_reader_from_robots_failures_and_the_tracker(run, clicks_of, name):
    agents = [READER, "Mozilla/5.0 (compatible; GoogleOther)", "curl/8.1", "", f"{READER} {AGENT}"]
    lines = [FORMATS[name](*each) for each in [(404, READER), (503, READER), *((200, agent) for agent in agents)]]
    code, said = run("\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines))
    assert code == 0 and "1 line: from the tracker's own visits" in said
    assert clicks_of("a")[:2] == (1, {1: 1})


@pytest.mark.parametrize(
    ("left_out", "message"),
    [("request_referer", "no referrers"), ("response_status", "no statuses"), ("request_user_agent", "no user agents"), ("url", "no line with")],
)  # fmt: skip
def test_a_log_that_cannot_tell_a_click_names_what_it_lacks(run, clicks_of, left_out, message):
    fields = FORMATS["Fastly"](200, READER)
    fields["unknown"] = fields.pop(left_out)
    code, said = run(json.dumps(fields))
    assert code == 2 and message in said and clicks_of("a").total == 0


@pytest.mark.parametrize("indent", [None, 2])
def test_a_log_viewers_export_is_read_as_its_lines(run, clicks_of, indent):
    export = json.dumps([FORMATS["Fastly"](status, READER) for status in (200, 404)], indent=indent)
    code, said = run(export[:-9])
    assert code == 2 and "cut short" in said
    assert run(export.replace('"GET"', '"get "'))[0] == 0 and clicks_of("a").total == 1


def test_a_common_log_is_told_to_become_a_combined_one(run):
    code, said = run(line().partition(' "https')[0])
    assert code == 2 and "no referrers" in said and "combined" in said


def test_a_log_that_lists_headers_needs_no_referrer_among_them(run):
    assert run(json.dumps({"ts": EPOCH, "request": {"method": "GET", "uri": A, "headers": {}}, "status": 200}))[0] == 0


def test_live_clicks_of_the_tracker_and_of_robots_do_not_count(store, clicks_of):
    for agent in (READER, f"{READER} {AGENT}", "python-requests/2.32"):
        record_click(store, ensure_site(store, HOME), HOME + A[1:], agent)
    assert clicks_of("a").total == 1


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
    assert "1 click, 1 of them new" in run(line(path=f"{A}?email=reader-77", agent="Mozilla/5.0 (rare-phone)"))[1]
    stored = b"".join(file.read_bytes() for file in store.path.parent.glob("store.db*") if file.is_file())
    for secret in (b"203.0.113.77", bytes([203, 0, 113, 77]), b"reader-77", b"rare-phone"):
        assert secret not in stored


def caddy(**headers):
    headers = {
        name.replace("_", "-"): [value] for name, value in {"Referer": HOME, "User-Agent": READER, **headers}.items()
    }
    return (
        json.dumps({"ts": 1799049601.5, "request": {"method": "GET", "uri": A, "headers": headers}, "status": 200})
        + "\n"
    )


def burst(time):
    return "".join(line(time, f"/news/the-story-of-{name}") for name in "abc")


LOAD = line("08:00:00", "/", referrer="-")


@pytest.mark.parametrize(
    "content",
    [
        caddy(Sec_Purpose="prefetch;prerender"),
        caddy(Next_Router_Prefetch="1"),
        caddy(Sec_Fetch_Dest="iframe"),
        caddy(Sec_Fetch_Dest="empty"),
        line().replace("\n", ' "prefetch"\n'),
        line(path=f"{A}?_rsc=1x9ab"),
        LOAD + burst("08:00:01") + burst("08:00:30"),
        line(path="/_next/image?url=a.jpg") + line(path=f"/embed{A}") + line(path="/weather/now?city=1"),
    ],
)
def test_prefetches_data_embeds_and_pictures_are_no_clicks(run, clicks_of, content):
    code, said = run(content)
    assert code == 0 and " 0 clicks, 0 of them new" in said and clicks_of("a").total == 0


@pytest.mark.parametrize(
    "content",
    [
        caddy(Sec_Fetch_Dest="document", Sec_Purpose=""),
        LOAD + line("08:00:02"),
        LOAD + burst("08:00:01") + line("08:00:04"),
        LOAD.replace("203.0.113.77", "203.0.113.78") + burst("08:00:01"),
        LOAD * 20 + burst("08:00:01"),
        line().replace("\n", ' "preview.news.example" 0.003\n'),
    ],
    ids=[
        "a navigation",
        "a quick click",
        "after a burst",
        "another reader's load",
        "a crowd behind one proxy",
        "a host's name",
    ],
)
def test_a_click_is_not_taken_for_a_prefetch(run, clicks_of, content):
    run(content)
    assert clicks_of("a").total == 1


def test_cloudfront_escapes_an_address_twice(run, store, clicks_of):
    path = "/news/ميناء-جديد-في-المدينة"
    record(store, 1, page(9, [HOME + path[1:]]))
    run(
        f"#Fields: date time cs-uri-stem cs(Referer) sc-status cs(User-Agent)\n2027-01-04\t10:15:00\t{quote(quote(path))}\t{HOME}\t200\tMozilla/5.0\n"
    )
    assert clicks_of(HOME + path[1:]).total == 1


def test_a_request_in_the_future_is_named_and_left_out(run, clicks_of):
    assert "1 line: in the future" in run(line() + line().replace("04/Jan", "07/Jan"))[1]
    assert clicks_of("a").total == 1


@pytest.mark.parametrize(
    ("first", "code"),
    [("", 0), ("\n", 0), (line(referrer="-"), 0), ("#Version: 1.0\n", 0), ("time,url,clicks\n", 0), ("not,a,log\n", 2)],
)
def test_no_file_stops_those_after_it(run, db, tmp_path, clicks_of, first, code):
    files = [tmp_path / "first.log", tmp_path / "second.log"]
    for file, content in zip(files, [first, line()], strict=True):
        file.write_text(content)
    assert main(["track", "clicks", *map(str, files), "--db", db]) == code
    assert clicks_of("a").total == 1
