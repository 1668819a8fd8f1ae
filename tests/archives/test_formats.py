import gzip
import os
import zipfile
from compression import zstd

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from locator.archives import resolve
from locator.archives.crawls import listing, members, warc
from locator.archives.kinds import is_archive_file, is_page_file
from locator.errors import InputError
from locator.model.faults import Faults, Mishap
from tests.archives import made
from tests.archives.made import HOME, MONDAY, STYLE, entry, front, har, response, visit, wacz, zipped

CSS = f"{HOME}s.css"
PAGES = (HOME, front()), (CSS, STYLE)
ATTACHED = har(entry(HOME, {"_file": "a.html"}), entry(CSS, {"_file": "b.css"}))
FORMS = {
    "ARC": lambda: b"".join(made.arc(*PAGES)),
    "ARC, gzipped": lambda: made.warc(*made.arc(*PAGES)),
    "ARC, gzipped whole": lambda: gzip.compress(b"".join(made.arc(*PAGES))),
    "WARC, gzipped in blocks": lambda: made.warc(response(f"{HOME}a.png", "x"), b"".join(visit())),
    "WARC, a Zstandard frame a record": lambda: made.warc_zstd(*visit()),
    "WARC, Zstandard as a whole": lambda: zstd.compress(b"".join(visit())),
    "WARC, Zstandard with a dictionary": lambda: made.warc_zstd(*visit(), pack_dictionary=bytes),
    "WARC, Zstandard with a packed dictionary": lambda: made.warc_zstd(*visit(), pack_dictionary=zstd.compress),
    "WARC, Zstandard in a ZIP": lambda: zipped({"a.warc.zst": made.warc_zstd(*visit())}),
    "WACZ, deflated": lambda: wacz(made.warc(*visit()), b"", compression=zipfile.ZIP_DEFLATED),
    "WACZ of WACZs": lambda: zipped({"a.wacz": wacz(made.warc(visit()[0])), "b.wacz": wacz(made.warc(visit()[1]))}),
    "WACZ in a ZIP from a Mac": lambda: zipped(
        {"a.wacz": wacz(made.warc(*visit())), "__MACOSX/._a.wacz": b"\0\5"}, zipfile.ZIP_DEFLATED
    ),
    "HAR, gzipped": lambda: gzip.compress(har(*(entry(url, {"text": body}) for url, body in PAGES))),
    "HAR, zipped by Playwright": lambda: zipped(
        {"har.har": ATTACHED, "a.html": front(), "b.css": STYLE}, zipfile.ZIP_DEFLATED
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_visit(opened, form):
    source = opened(FORMS[form]())
    assert (source.location, f"{source.captured_at:%FT%TZ}") == (HOME, MONDAY)
    assert [source.replay("GET", url).body.decode() for url, _ in PAGES] == [front(), STYLE]
    assert source.replay("GET", f"{HOME}never.js") is None
    assert (source.faults, source.flaws) == (Faults(), {})


SELF_EXTRACTING = b"<!DOCTYPE html><html data-sfz><body hidden><script>unpack()</script><!--", b"--></body></html>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("page.zip", made.singlefile()),
        ("page.zip", made.singlefile("1709539200000_7/")),
        ("page.zip.html", made.singlefile("", *SELF_EXTRACTING)),
        ("page.html", made.singlefile().join(SELF_EXTRACTING)),
    ],
    ids=["ZIP", "in a folder", "self-extracting", "with offsets from the ZIP's start"],
)
def test_singlefile_s_packed_forms_give_the_page_and_its_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    source = resolve(tmp_path / name)
    assert (source.url, f"{source.captured_at:%FT%TZ}", source.is_dated) == (HOME, MONDAY, True)
    assert [source.replay("GET", url).body.decode() for url, _ in PAGES] == [front(), STYLE]
    assert source.replay("GET", f"{HOME}never.js") is None
    assert is_page_file(tmp_path / name) and not is_archive_file(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        made.singlefile("", *SELF_EXTRACTING)[:400],
        made.warc_zstd(*visit(), pack_dictionary=lambda dictionary: dictionary[8:]),
        made.warc_zstd(visit()[0]) + b"no frame" * 9,
    ],
    ids=["SingleFile", "a dictionary", "a frame"],
)
def test_a_damaged_package_is_refused(tmp_path, content):
    (tmp_path / "package").write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        resolve(tmp_path / "package")


def test_a_har_reads_the_bodies_beside_it_and_nothing_outside_its_folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.html").write_text(front())
    (tmp_path / "b.css").write_text(STYLE)
    (tmp_path / "in/page.har").write_bytes(ATTACHED.replace(b"b.css", b"../b.css"))
    source = resolve(tmp_path / "in/page.har")
    assert (source.replay("GET", HOME).body.decode(), source.replay("GET", CSS).body) == (front(), b"")


@pytest.mark.parametrize(
    "pack", [made.warc, made.warc_zstd, lambda *all: b"".join(all), lambda *all: gzip.compress(b"".join(all))]
)
@given(share=st.floats(0.05, 0.98))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_file_cut_anywhere_gives_what_is_whole_and_never_passes_a_part_for_the_whole(opened, pack, share):
    style = STYLE + "".join(f".a{n * n}{{top:{n}px}}" for n in range(200))
    content = pack(response(HOME, front()), response(CSS, style))
    length = int(share * len(content))
    assume(abs(length - len(pack(response(HOME, front())))) > 25)  # cut between two records, a file looks whole
    try:
        source = opened(content[:length])
    except InputError:
        assert share < 0.5
        return
    page, sheet = source.replay("GET", HOME), source.replay("GET", CSS)
    assert page.body.decode() == front() or source.faults.mishaps
    assert (sheet and sheet.body.decode() == style) or CSS in source.flaws


def test_a_record_cut_before_its_length_is_not_taken_for_an_empty_one(opened):
    head, name, _ = response(CSS, STYLE).partition(b"Content-Length: ")
    source = opened(response(HOME, front()) + head + name)
    source.replay("GET", CSS)
    assert CSS in source.flaws


@pytest.mark.parametrize(
    "content",
    [
        made.warc(response(HOME, front(), about={"WARC-Truncated": "length"})),
        made.warc(response(HOME, front(), headers={"Content-Length": 9000})),
        made.warc(response(HOME, f"2000\r\n{front()}", headers={"Transfer-Encoding": "chunked"})),
        har(entry(HOME, {"text": front(), "size": 9000})),
        har(entry(HOME, {"text": front().ljust(1 << 20), "size": 1 << 20})),
    ],
    ids=["by the crawler", "by the connection", "in a chunk", "by the browser", "by Firefox"],
)
def test_a_body_that_was_cut_makes_the_page_partial(opened, content):
    assert opened(content).faults.mishaps == {Mishap.ARCHIVE_CUT_OFF}


def test_packing_past_the_limits_is_refused(opened, monkeypatch):
    nested = wacz(made.warc(*visit()))
    for _ in range(3):
        nested = zipped({"inner.wacz": nested})
    with pytest.raises(InputError, match="more than 3 deep"):
        opened(nested)
    monkeypatch.setattr(members, "_ALWAYS_UNPACKED", 1000)
    with pytest.raises(InputError, match="200 times its size"):
        opened(gzip.compress(b"".join(visit()) + response(CSS, " " * 1_000_000)))


def test_a_large_file_is_read_through_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCATOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(listing, "KEPT_FROM_BYTES", 0)
    readings, records = [], warc.records
    monkeypatch.setattr(warc, "records", lambda member: readings.append(member) or records(member))
    path = tmp_path / "crawl.wacz"
    path.write_bytes(wacz(made.warc(*visit(), *made.exchange(f"{HOME}login", "ok", method="POST", sent="pin=secret"))))
    assert [resolve(path).replay("POST", f"{HOME}login", b"pin=secret").body for _ in range(2)] == [b"ok", b"ok"]
    (kept,) = (tmp_path / "cache/archives").iterdir()
    assert len(readings) == 1 and "secret" not in kept.read_text()

    os.utime(kept, (0, 0))
    path.write_bytes(wacz(made.warc(*visit(topic="the-docks"))))
    assert resolve(path).replay("GET", HOME).body.decode() == front("the-docks")
    assert not kept.exists()
