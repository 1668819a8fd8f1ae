import os
import shutil
from email.utils import format_datetime

import pytest

from eval.tracking_rig import edition
from locator.api import Locator
from locator.derive import recording
from locator.store.pages import captures
from locator.store.tracking import sites
from locator.times import moment
from tests.archives import made
from tests.archives.made import MONDAY, TUESDAY, WEDNESDAY, front, response, revisit, visit, warc
from tests.stored_pages import HOME, at

RIVAL = "https://rival.example/"
DEDUPLICATED = response(made.HOME, front(), TUESDAY), revisit(f"{made.HOME}s.css", made.STYLE)


@pytest.fixture
def folder(tmp_path):
    """Write files into a folder, and return it."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "saved" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(made.as_bytes(content))
        return tmp_path / "saved"

    return write


def forbid_rendering(monkeypatch):
    monkeypatch.setattr(Locator, "open", lambda *_, **__: pytest.fail("a page was rendered"))


def stored(store):
    return [each for site in sites.all_sites(store) for each in captures.captures_between(store, site.id)]


def boxes(store, capture):
    return [each.box for each in captures.sightings(store, capture.id)]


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


def test_a_page_is_imported_again_with_other_settings(track, store, tmp_path):
    page = saved(tmp_path, 0)
    track("import", page)
    for outcome in ("1 imported", "0 imported, 1 already there"):
        assert track("import", page, "--hide", "article:last-child").out.startswith(outcome)
        assert [each.article_count for each in stored(store)] == [7]


def test_a_time_in_the_future_is_pointed_out(track, tmp_path):
    assert "future" not in track("import", saved(tmp_path, 0), "--at", "2024-03-01").err
    assert "captures redate 2 TIME" in track("import", saved(tmp_path, 1), "--at", "2099-03-01").err


def test_another_page_of_the_same_second_is_not_passed_over_in_silence(track, tmp_path):
    first = saved(tmp_path, 0)
    other = tmp_path / "other.mhtml"
    other.write_bytes(first.read_bytes().replace(b"Council meets", b"Council votes"))
    assert "a different page" in track("import", first, other, code=2).err


def test_another_visit_of_the_same_second_is_reported_and_a_copy_counts_once(track, folder):
    files = {"a.warc.gz": warc(*visit()), "a.wacz": made.wacz(warc(*visit())), "b.warc.gz": warc(*visit(topic="docks"))}
    output = track("import", folder(files), code=2)
    assert output.out == "1 imported, 0 already there, 1 failed\n" and "a different page" in output.err


def test_a_page_s_time_comes_from_the_page_or_its_name_and_never_from_the_file_s_date(track, store, folder):
    note = f"<!-- Page saved with SingleFile url: {HOME} saved date: Fri Mar 01 2024 09:00:00 GMT+0100 -->"
    pages = folder({"2020-01-01.html": note + edition(1), "2024-03-02 09.30.html": edition(2), "old.html": edition(3)})
    output = track("import", pages, "--site", HOME, "--timezone", "Europe/Berlin", code=2)
    assert "old.html" in output.err and "--at" in output.err
    assert times_of(store) == [[moment("2024-03-01T08:00"), moment("2024-03-02T08:30")]]


def test_a_folder_is_imported_whole_and_then_skipped_without_rendering(track, store, folder, monkeypatch):
    own = f"<link rel=canonical href={HOME}>"
    pages = folder(
        {
            "a/later.warc.gz": warc(*DEDUPLICATED),
            "b/crawl.wacz": made.wacz(warc(*visit())),
            "2024-03-01.html": own + edition(1),
            "2024-03-01_files/advert.html": "<a href=/buy>Buy a boat</a>",
            "notes.txt": "not a page",
        }
    )
    output = track("import", pages)
    assert output.out == "3 imported, 0 already there, 0 failed\n" and "[3/3]" in output.err
    _, monday, tuesday = stored(store)
    assert boxes(store, monday) == boxes(store, tuesday) and not tuesday.partial

    recording.delete_capture(store, monday.id)
    assert track("import", pages).out == "1 imported, 2 already there, 0 failed\n"
    forbid_rendering(monkeypatch)
    moved = shutil.move(pages, pages.with_name("moved"))
    os.utime(moved / "2024-03-01.html", (0, 0))
    assert track("import", moved).out == "0 imported, 3 already there, 0 failed\n"


def test_a_capture_that_lacked_an_original_is_partial_until_its_file_is_given(track, store, folder, monkeypatch):
    files = folder({"monday.warc.gz": warc(*visit()), "tuesday.warc.gz": warc(*DEDUPLICATED)})
    assert "partial" in track("import", files / "tuesday.warc.gz").err
    with monkeypatch.context() as patch:
        forbid_rendering(patch)
        track("import", files / "tuesday.warc.gz")
    assert track("import", files).out.startswith("2 imported")
    monday, tuesday = stored(store)
    assert boxes(store, monday) == boxes(store, tuesday) and not tuesday.partial


def test_every_site_of_an_archive_is_imported_and_site_only_chooses(track, store, folder):
    crawl = folder({"crawl.warc.gz": warc(*visit(), *visit(home=RIVAL, topic="rival"))}) / "crawl.warc.gz"
    assert RIVAL in track("import", crawl, "--site", "third.example", code=2).err
    assert "no page at" in track("import", crawl, "--site", f"{RIVAL}sport", code=2).err
    assert not sites.all_sites(store)
    assert track("import", crawl, "--site", "www.rival.example").out.startswith("1 imported")
    assert track("import", crawl).out == "1 imported, 1 already there, 0 failed\n"
    track("import", f"{crawl}#{RIVAL}", "--site", "renamed.example")
    assert [site.host for site in sites.all_sites(store)] == ["rival.example", "courier.example", "renamed.example"]


def test_site_takes_no_other_outlet_s_page_from_a_folder(track, folder, monkeypatch):
    forbid_rendering(monkeypatch)
    pages = folder({"2024-03-01.html": f"<link rel=canonical href={RIVAL}>{edition(1)}"})
    assert f"holds no page of {HOME}" in track("import", pages, "--site", HOME, code=2).err


def test_a_recorded_error_is_not_retried(track, folder):
    records = response(RIVAL, "Busy", status=503), *visit(), response(made.HOME, "Busy", TUESDAY, 503)
    output = track("import", folder({"crawl.warc.gz": warc(*records)}), code=3)
    assert output.out == "1 imported, 0 already there, 1 failed\n"
    assert "HTTP 503" in output.err and "trying again" not in output.err


def test_a_visit_that_was_no_homepage_is_reported_again_without_rendering(track, folder, monkeypatch):
    check = "<title>Just a moment...</title><h1>Verify you are human</h1><p>Checking your browser"
    crawl = folder(
        {"crawl.warc.gz": warc(response(RIVAL, "Busy", status=503), *visit(), response(made.HOME, check, TUESDAY))}
    )
    assert "as before" not in track("import", crawl, code=3).err
    forbid_rendering(monkeypatch)
    output = track("import", crawl, code=3)
    assert output.out == "0 imported, 1 already there, 2 failed\n"
    assert "HTTP 503" in output.err and "bot check" in output.err and output.err.count("as before") == 2


@pytest.mark.parametrize("kind", ["archive", "saved page"])
def test_a_failure_is_tried_again_with_other_options_or_a_further_file(track, folder, kind):
    shell = f"<link rel=canonical href={made.HOME}><body><script src=/parts/news.js></script>"
    script = f"document.write({made.teasers('mayor')!r})"
    first, further = {"2024-03-01.html": shell}, {"parts/news.js": script}
    if kind == "archive":
        first = {"a.warc.gz": warc(response(made.HOME, shell))}
        further = {"b.warc.gz": warc(response(f"{made.HOME}parts/news.js", script, WEDNESDAY))}
    track("import", folder(first), code=3)
    assert "as before" in track("import", folder(first), code=3).err
    assert "as before" not in track("import", folder(first), "--hide", "aside", code=3).err
    assert track("import", folder(further), "--hide", "aside").out.startswith("1 imported")


def test_a_failure_that_may_pass_is_tried_again(track, folder, monkeypatch):
    crawl = folder({"crawl.warc.gz": warc(*visit())})
    with monkeypatch.context() as patch:
        patch.setenv("LOCATOR_BROWSER", str(crawl / "no-such-browser"))
        track("import", crawl, code=3)
    assert track("import", crawl).out.startswith("1 imported")


def test_a_crawl_that_was_stopped_gives_what_it_has_until_a_whole_copy_comes(track, store, folder):
    content = warc(*visit(), *visit(TUESDAY), response(made.HOME, front(), WEDNESDAY))
    assert "cut off" in track("import", folder({"crawl.warc.gz.open": content[:-250]})).err
    assert [each.captured_at for each in stored(store) if not each.partial] == [moment(MONDAY), moment(TUESDAY)]
    assert track("import", folder({"crawl.warc.gz": content}) / "crawl.warc.gz").out.startswith("1 imported, 2 already")
    assert [each.partial for each in stored(store)] == [None] * 3


def test_damage_in_the_middle_of_an_archive_is_a_failure(track, folder):
    content = warc(*visit()) + b"\xff" * 100 + warc(response(f"{RIVAL}a.png", os.urandom(9000)), *visit(TUESDAY))
    output = track("import", folder({"crawl.warc.gz": content}), code=2)
    assert output.out.startswith("1 imported") and "damaged after" in output.err
