import io
import json
from datetime import datetime
from email.utils import format_datetime
from urllib.parse import parse_qsl, quote_plus, urlsplit

import pytest
from warcio import StatusAndHeaders, WARCWriter

from eval.tracking_rig import count, edition
from locator.model.results import timestamp
from locator.service import cdx
from locator.store import captures, sites
from locator.times import moment
from tests.stored_pages import HOME, at


def saved(folder, step, url=HOME):
    path = folder / f"{step}.mhtml"
    head = f"Snapshot-Content-Location: {url}\nDate: {format_datetime(at(step))}\nMIME-Version: 1.0\n"
    part = f"Content-Type: text/html\nContent-Transfer-Encoding: binary\nContent-Location: {url}\n\n{edition(step)}"
    text = f'{head}Content-Type: multipart/related; type="text/html"; boundary="b"\n\n--b\n{part}\n--b--\n'
    path.write_text(text, newline="\r\n")
    return path


def times_of(store):
    return [[each.captured_at for each in captures.captures_between(store, site.id)] for site in sites.all_sites(store)]


def test_pages_are_imported_at_their_own_times_once_and_a_bad_one_stops_nothing(track, store, tmp_path):
    pages = saved(tmp_path, 2), saved(tmp_path, 0, f"{HOME}front"), tmp_path / "missing.mhtml", saved(tmp_path, 1)
    output = track("import", *pages, "--site", HOME, code=2)
    assert output.out == "3 imported, 0 already there, 1 failed\n" and "missing.mhtml" in output.err
    assert times_of(store) == [[at(0), at(1), at(2)]]
    before = track("export").out
    assert track("import", pages[0], pages[3]).out == "0 imported, 2 already there, 0 failed\n"
    assert track("export").out == before
    assert sites.all_sites(store)[0].next_at is None  # an import starts no schedule


def test_a_page_that_names_no_site_needs_one(track, store, tmp_path):
    (tmp_path / "2024-03-01.html").write_text(edition(1))
    assert "--site" in track("import", tmp_path / "2024-03-01.html", code=2).err
    track("import", tmp_path / "2024-03-01.html", "--site", HOME)
    assert all(each.url.startswith(HOME) for each in captures.sightings(store, 1))
    assert "1 already there" in track("import", tmp_path / "2024-03-01.html", "--site", HOME).out


def test_a_page_can_be_given_its_time(track, store, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(edition(1))
    assert "one by one" in track("import", page, page, "--at", "2024-03-01", code=2).err
    track("import", page, "--site", HOME, "--at", "2024-03-01T09:00+01:00")
    assert times_of(store) == [[moment("2024-03-01T08:00")]]


def test_another_page_of_the_same_second_is_not_passed_over_in_silence(track, tmp_path):
    first = saved(tmp_path, 0)
    other = tmp_path / "other.mhtml"
    other.write_bytes(first.read_bytes().replace(b"Council meets", b"Council votes"))
    assert "a different page" in track("import", first, other, code=2).err


def test_every_visit_in_a_warc_is_imported(track, store, tmp_path):
    with (tmp_path / "crawl.warc.gz").open("wb") as file:
        writer = WARCWriter(file)
        for step in (1, 0):
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            date = {"WARC-Date": timestamp(at(step))}
            body = io.BytesIO(edition(step).encode())
            writer.write_record(
                writer.create_warc_record(HOME, "response", body, http_headers=headers, warc_headers_dict=date)
            )
    track("import", f"{tmp_path}/crawl.warc.gz#{HOME}", "--site", "renamed.example")
    assert times_of(store) == [[at(0), at(1)]]
    assert [captures.sightings(store, number)[0].headline[-1] for number in (1, 2)] == ["0", "1"]


STAMPS = ["20261231230000", "20270101060000", "20270101180000", "20270102060000", "20270103060000"]


@pytest.fixture
def archive(site, monkeypatch):
    """A stand-in that follows the CDX server's documentation, two rows to a page. It is busy the first time."""
    monkeypatch.setattr(cdx, "PAGE_SIZE", 2)

    def index(request):
        if len(site.requests) == 1:
            return 429, {"Retry-After": "0"}, ""
        query = dict(parse_qsl(urlsplit(request.path).query))
        assert (query["url"], query["output"]) == (HOME, "json")
        after = query.get("resumeKey", "").removeprefix("example,news)/ ")
        left = [each for each in STAMPS if query["from"] <= each <= query["to"] and each > after]
        shown = left[: int(query["limit"])]
        rows = [["example,news)/", each, HOME, "text/html", "200", "ABC", "99"] for each in shown]
        more = [[], [quote_plus(f"example,news)/ {shown[-1]}!")]] if left != shown else []
        header = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]
        return json.dumps([header, *rows, *more] if rows else [])

    site.add("/cdx/search/cdx", index)
    for stamp in STAMPS:
        body = edition(stamp).replace('href="/', f'href="/web/{stamp}/{HOME}')
        headers = {"Memento-Datetime": format_datetime(stamped(stamp), usegmt=True)}
        for mode in ("", "if_"):
            site.add(f"/web/{stamp}{mode}/{HOME}", (200, headers, body))
    return site


def stamped(stamp):
    return moment(datetime.strptime(stamp, "%Y%m%d%H%M%S").isoformat())


def test_backfill_records_the_snapshots_in_the_range_and_resumes(track, store, archive):
    arguments = "backfill", HOME, "--from", "2027-01-01", "--to", "2027-01-02", "--archive", archive.url
    track(*arguments, "--every", "daily")
    assert times_of(store) == [[stamped(STAMPS[1]), stamped(STAMPS[3])]]
    archive.requests.clear()
    assert track(*arguments).out == "1 imported, 2 already there, 0 failed\n"
    assert not any(f"/web/{STAMPS[1]}" in path for path in archive.requests)
    assert count(store, "articles") == 8
    assert all(each.url.startswith(HOME) for each in captures.sightings(store, 1))


def test_backfill_of_an_empty_range_and_of_a_broken_index(track, archive):
    arguments = "backfill", HOME, "--from", "2020-01-01", "--to", "2020-01-02", "--archive", archive.url
    assert track(*arguments).out.startswith("0 imported")
    archive.add("/cdx/search/cdx", "<h1>Temporarily offline</h1>")
    assert "other than its index" in track(*arguments, code=3).err
