"""Against a stand-in that behaves as the Wayback Machine is documented to, and against a real pywb."""

import json
import os
import socket
import subprocess
from contextlib import suppress
from email.utils import format_datetime
from pathlib import Path
from urllib.parse import parse_qsl, quote_plus, urlsplit

import httpx
import pytest

from eval.tracking_rig import ROOT, running, wait_for
from locator.archives.wayback import parse_stamp
from locator.importing import backoff, cdx
from locator.store.pages import captures
from locator.store.tracking import sites
from locator.times import moment
from tests.archives import made
from tests.archives.made import HOME, MONDAY, STYLE, TUESDAY, WEDNESDAY, front, response, revisit, visit, warc

MORNING, EVENING, NEXT_DAY = "20240101060000", "20240101180000", "20240102060000"
PYWB = Path(os.environ.get("PYWB_ENVIRONMENT") or ROOT / ".venv/pywb") / "bin"


def stored(store):
    return [each for site in sites.all_sites(store) for each in captures.captures_between(store, site.id)]


def stamps(store):
    return [f"{each.captured_at:%Y%m%d%H%M%S}" for each in stored(store)]


class Wayback:
    def __init__(self, site):
        self.site, self.rows = site, []
        site.add("/cdx/search/cdx", self.index)

    def index(self, request):
        query = dict(parse_qsl(urlsplit(request.path).query))
        assert (query["url"], query["output"]) == (HOME, "json")
        after = query.get("resumeKey", "").removeprefix("example,courier)/ ")
        left = [row for row in self.rows if query["from"] <= row[0] <= query["to"] and row[0] > after]
        shown = left[: int(query["limit"])]
        more = [[], [quote_plus(f"example,courier)/ {shown[-1][0]}!")]] if left != shown else []
        return json.dumps([["timestamp", "original", "statuscode", "digest"], *shown, *more] if shown else [])

    def add(self, stamp, status="200", digest=None, answer=None, style=None):
        self.rows.append([stamp, HOME, status, digest or stamp])
        self.site.add(f"/web/{stamp}/{HOME}s.css", style or (200, {"Content-Type": "text/css"}, STYLE))
        page = front().replace('href="/', f'href="/web/{stamp}/{HOME}')
        return self.site.add(f"/web/{stamp}/{HOME}", answer or (200, memento(stamp), page))


def memento(stamp):
    return {"Memento-Datetime": format_datetime(parse_stamp(stamp), usegmt=True)}


def notice(stamp):
    onward = f"/web/{stamp}/{HOME}"
    script = f"<script>setTimeout(() => document.location.href = '{onward}', 5000)</script>"
    return f"{script}<p>Got an HTTP 301 response at crawl time<p><a href='{onward}'>Impatient?</a>"


def in_turn(*answers):
    """A route that gives each answer once, and then stays with the last."""
    left = list(answers)

    def route(request):
        answer = left.pop(0) if len(left) > 1 else left[0]
        return answer(request) if callable(answer) else answer

    return route


def drop(request):
    request.connection.shutdown(socket.SHUT_RDWR)
    return ""


@pytest.fixture
def wayback(site, monkeypatch):
    monkeypatch.setattr(cdx, "PAGE_SIZE", 2)
    monkeypatch.setattr(backoff, "FIRST_WAIT", 0)
    monkeypatch.setattr(backoff, "RETRIES", 2)
    site.server.handle_error = lambda *_: None  # `drop` makes it fail
    return Wayback(site)


@pytest.fixture
def backfill(track, site):
    span = "--from", "2024-01-01", "--to", "2024-01-02"
    return lambda *more, code=0: track("backfill", HOME, *span, "--archive", site.url, *more, code=code)


def test_backfill_records_the_snapshots_in_the_range_and_resumes(backfill, store, wayback, site):
    for stamp in ("20231231230000", MORNING, EVENING, NEXT_DAY, "20240103060000"):
        wayback.add(stamp)
    backfill("--every", "daily")
    assert stamps(store) == [MORNING, NEXT_DAY]
    site.requests.clear()
    assert backfill().out == "1 imported, 2 already there, 0 failed\n"
    assert not any(f"/web/{MORNING}" in path for path in site.requests)
    assert all(each.url.startswith(HOME) for each in captures.sightings(store, 1))


def test_revisits_of_the_page_count_and_rows_that_make_no_sense_do_not(wayback, site):
    rows = [(MORNING, "200", "A"), ("20240101241623", "200", "B"), (NEXT_DAY, "0", "A")]
    rows += [
        ("20240103000000", "301", "C"),
        ("20240104000000", "-", "C"),
        ("20240104120000", "0", "C"),
        ("20240105000000", "-", "D"),
    ]
    wayback.rows = [[stamp, HOME, status, digest] for stamp, status, digest in rows]
    site.add("/cdx/search/cdx", in_turn(drop, (429, {"Retry-After": "0"}, ""), wayback.index))
    found = cdx.snapshots(f"{site.url}/web/", HOME, moment("2024-01-01"), moment("2025-01-01"))
    assert [each.url for each in found] == [
        f"{site.url}/web/{each}/{HOME}" for each in (MORNING, NEXT_DAY, rows[-1][0])
    ]


def test_backfill_of_an_empty_range_and_of_a_broken_index(backfill, wayback, site):
    assert backfill().out.startswith("0 imported")
    site.add("/cdx/search/cdx", "<h1>Temporarily offline</h1>")
    assert "other than its index" in backfill(code=3).err


def test_a_throttled_style_sheet_and_a_dropped_connection_are_waited_out(backfill, store, wayback):
    wayback.add(MORNING)
    wayback.add(EVENING, style=in_turn((429, {}, ""), drop, (200, {"Content-Type": "text/css"}, STYLE)))
    assert backfill().err.count("trying again") == 2
    first, second = ([each.box for each in captures.sightings(store, capture.id)] for capture in stored(store))
    assert first == second and not any(each.partial for each in stored(store))


@pytest.mark.parametrize("blocked", [{"answer": drop}, {"style": (429, {}, "")}])
def test_an_archive_that_blocks_us_ends_the_run_and_nothing_is_stored(backfill, store, wayback, site, blocked):
    wayback.add(MORNING, **blocked)
    wayback.add(EVENING)
    assert "run the same command later" in backfill(code=3).err
    assert not stored(store) and not any(EVENING in path for path in site.requests if path.startswith("/web"))


def test_an_error_that_the_site_gave_is_not_retried_and_the_period_takes_its_next_snapshot(backfill, store, wayback):
    wayback.add(MORNING, "-", answer=(503, memento(MORNING), "Busy"))
    wayback.add(EVENING)
    assert "trying again" not in backfill("--every", "daily", code=3).err
    assert stamps(store) == [EVENING]


def test_the_notice_of_an_archived_redirect_is_followed(locator, wayback):
    wayback.add(EVENING)
    result = locator.locate(wayback.add(MORNING, answer=(200, memento(MORNING), notice(EVENING))))
    assert (result.home, result.captured_at, len(result.articles)) == (HOME, parse_stamp(EVENING), 6)


@pytest.mark.parametrize(
    ("recorded", "data", "is_partial"),
    [
        (MORNING, made.teasers("docks"), False),
        (NEXT_DAY, made.teasers("docks"), True),
        (NEXT_DAY, "<a href='/sport'>Sport</a>", False),
    ],
    ids=["news of the visit", "news of another day", "a menu of another day"],
)
def test_news_that_the_archive_has_only_from_another_time_make_the_page_partial(
    locator, wayback, site, recorded, data, is_partial
):
    feed = site.add(f"/web/{MORNING}/{HOME}a1", (200, memento(recorded), data))
    script = f"<script>fetch('{feed}').then(r => r.text()).then(t => document.body.innerHTML += t)</script>"
    page = front(extra=script).replace('href="/', f'href="/web/{MORNING}/{HOME}')
    result = locator.locate(wayback.add(MORNING, answer=(200, memento(MORNING), page)))
    assert bool(result.partial) == is_partial


def test_a_redirect_out_of_the_range_is_left_out(backfill, store, wayback):
    wayback.add(MORNING, answer=(302, {"Location": f"/web/20250101000000/{HOME}"}, ""))
    wayback.add("20250101000000")
    assert "outside the range" in backfill().err and not stored(store)


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    """Three visits, of which the second is a revisit. The last is built by a script."""
    built = front().replace(made.teasers("mayor"), "") + (
        "<script>fetch('/feed').then(r => r.text()).then(t => document.querySelector('main').innerHTML = t)</script>"
    )
    last = response(HOME, built, WEDNESDAY), response(f"{HOME}feed", made.teasers("docks"), WEDNESDAY, headers={"Content-Type": "text/plain"})  # fmt: skip
    path = tmp_path_factory.mktemp("pywb") / "crawl.warc.gz"
    original = {"WARC-Refers-To-Target-URI": HOME, "WARC-Refers-To-Date": MONDAY}
    path.write_bytes(warc(*visit(), revisit(HOME, front(), TUESDAY, original), *last))
    return path


@pytest.fixture(scope="module")
def pywb(crawl):
    """The address of a collection in a real pywb, on loopback. `make test` installs it."""
    if not PYWB.exists():
        pytest.skip("pywb is not installed")
    for arguments in (["init", "news"], ["add", "news", crawl]):
        subprocess.run([PYWB / "wb-manager", *arguments], cwd=crawl.parent, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def answers():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/")

    with running([PYWB / "wayback", "-b", "127.0.0.1", "-p", str(port), "-d", crawl.parent], crawl.with_name("log")):
        wait_for(answers)
        yield f"http://127.0.0.1:{port}/news"


def shown(result):
    return result.home, result.captured_at, [(each.url, each.placements[0].box) for each in result.articles]


@pytest.mark.parametrize(
    ("asked", "day"), [("20240305130000/", "20240305"), ("2024030409mp_/", "20240304"), ("", "20240306")]
)
def test_pywb_gives_the_same_time_links_and_boxes_as_the_file(locator, pywb, crawl, asked, day):
    from_file = locator.locate(f"{crawl}#{day}08/{HOME}")
    log = crawl.with_name("log")
    earlier = len(log.read_text())
    assert shown(locator.locate(f"{pywb}/{asked}{HOME}")) == shown(from_file) and len(from_file.articles) == 6
    assert log.read_text()[earlier:].count(f"mp_/{HOME} ") == 1  # the page made no attempt to return to its frame


def test_backfill_reads_the_index_of_pywb(track, store, pywb, monkeypatch):
    monkeypatch.setattr(cdx, "PAGE_SIZE", 2)
    track("backfill", HOME, "--from", "2024-03-01", "--archive", pywb)
    assert [each.captured_at for each in stored(store)] == list(map(moment, (MONDAY, TUESDAY, WEDNESDAY)))
    assert "3 already there" in track("backfill", HOME, "--from", "2024-03-01", "--archive", f"{pywb}/cdx").out
