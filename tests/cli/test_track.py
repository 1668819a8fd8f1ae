import json
import subprocess
import sys

import pytest
from PIL import Image

from eval.tracking_rig import count, edition
from locator.store.tracking import sites
from tests.stored_pages import HOME, link, on_both_databases, page


def listed(track, *names):
    return [tuple(site[name] for name in names) for site in json.loads(track("list", "--json").out)["sites"]]


@on_both_databases
def test_add_pause_resume_and_remove(track, store, record):
    record(page(0, "ab"))
    track("add", "www.news.example", "--every", "15m")
    track("add", HOME, "--device", "mobile")
    assert listed(track, "device", "every", "state") == [("desktop", "15m", "active"), ("mobile", "daily", "active")]
    track("pause", "news.example")
    track("resume", "2")
    assert listed(track, "state") == [("paused",), ("active",)]
    track("remove", HOME)
    assert (listed(track, "state"), count(store, "placements")) == ([("archived",)] * 2, 2)
    track("remove", HOME, "--device", "desktop", "--delete-history")
    assert (listed(track, "device"), count(store, "placements")) == ([("mobile",)], 0)


def test_an_empty_store_says_what_to_do(track):
    assert "track add" in track("list").err
    assert "track add" in track("status").err
    assert "track add" in track("changes", HOME, code=2).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "ftp://news.example/"], "not a web address"),
        (["add", "news"], "not a web address"),
        (["add", "sites.csv"], "No such file"),
        (["add", HOME, "--every", "10s"], "once a minute"),
        (["add", HOME, "--timezone", "Mars/Olympus"], "time zone"),
        (["pause", "other.example"], "not tracked"),
        (["changes", HOME, "--since", "soon"], "not a time"),
        (["changes", HOME, "--since", "1h", "--until", "2h"], "before it starts"),
        (["alert", "add", "nonsense://x"], "not an Apprise URL"),
        (["screenshots", "--keep", "3m"], "whole days"),
        (["screenshots", "--location", "nonsense://x"], "cannot keep screenshots"),
        (["screenshots", "--location", f"{__file__}/below-a-file"], "screenshots in"),
        (["add", HOME, "--proxy", "socks4://127.0.0.1:9"], "socks4"),
        (["export", "--site", HOME, "--device", "tablet"], "not tracked"),
        (["worker"], "postgresql://"),
        (["export", "-o", "placements.xlsx"], "cannot write .xlsx"),
        (["histroy"], "Did you mean 'history'"),
    ],
)
def test_wrong_input_gets_one_line(home, track, arguments, message):
    error = track(*arguments, code=2).err
    assert message in error and error.count("\n") == 1


@pytest.mark.parametrize(
    "content",
    [
        b"url,every,device\na.example,15m,mobile\nhttps://b.example/,,\n",
        "Our sites\r\n\r\nName;URL;Every;Device\r\nÄ;a.example;15M;Mobile\r\n;;;\r\nB;b.example;;\r\n".encode("utf-16"),
        b"\xef\xbb\xbfSite\tSchedule\tdevice\na.example\t15m\tmobile\nb.example\nb.example\n",
    ],
)
def test_sites_from_a_table_as_people_save_it(track, tmp_path, content):
    (tmp_path / "sites.csv").write_bytes(content)
    track("add", tmp_path / "sites.csv", "--every", "1h")
    assert listed(track, "every", "device") == [("15m", "mobile"), ("1h", "desktop")]


@pytest.mark.parametrize("row", ["b.example,often", "b.example,0 6,18 * * *", ",1h", "a.example,2h"])
def test_one_wrong_row_is_named_and_nothing_is_added(track, tmp_path, row):
    (tmp_path / "sites.csv").write_text(f"url,every\na.example,1h\n{row}\nc.example,1h\n")
    assert "line 3" in track("add", "--csv", tmp_path / "sites.csv", code=2).err
    assert listed(track, "id") == []


def test_secrets_are_never_shown(track, site, store):
    url = site.add("/", edition(1)).replace("://", "://user:site-secret@")
    outputs = [
        track("add", url),
        track("add", url, "--device", "mobile", "--proxy", site.url.replace("://", "://user:proxy-secret@")),
        track("pause", url, "--device", "mobile"),
        track("alert", "add", f"json://user:hook-secret@{site.url.partition('://')[2]}/hook-secret", "--on", "failing"),
        track("run", "--once"),
        *(track(*each.split()) for each in ("list", "list --json", "status", "status --json", "alert list", "export")),
        track("alert", "test", code=1),
    ]
    assert count(store, "placements") == 8
    assert "secret" not in str(outputs)


def test_run_once_exits_3_and_status_names_the_cause(track, site, store):
    site.add("/robots.txt", "User-agent: *\nDisallow: /")
    sites.add_sites(store, [sites.Plan(site.url)])
    track("run", "--once", code=3)
    track("run", "--once")
    track("run", "--once", "--now", code=3)
    status = track("status").out
    assert "failing" in status and "(2 in a row): robots.txt disallows" in status


def test_history_and_changes_as_text_json_and_picture(track, record, tmp_path):
    hostile = {"b": "\x1b[2J$5 or $\\frac"}
    record(
        page(0, "a"), page(1, "ba", headlines=hostile), page(2, "ab"), page(3, "ab", headlines=hostile), page(4, "a")
    )
    text = track("history", link("b"), "--plot", tmp_path / "b.png").out
    assert "30 min - 1 h" in " ".join(text.split()) and "[possible test]" in text and "\x1b" not in text
    assert Image.open(tmp_path / "b.png").width > 600
    (found,) = json.loads(track("history", link("b"), "--json").out)["sites"]
    assert (found["first_seen"], found["spells"]["lead"][0]["max_seconds"]) == ("2027-01-04T08:15:00Z", 1800)
    assert "No capture shows" in track("history", link("z"), code=1).err

    assert "lead -> no. 2" in track("changes", "news.example").out
    (found,) = json.loads(track("changes", HOME, "--since", "2027-01-04T08:40", "--json").out)["sites"]
    assert [change["kind"] for change in found["changes"]] == ["retitled", "left"]


def test_queries_load_no_heavy_library(db, record):
    record(page(0, "ab"))
    heavy = {"cv2", "playwright", "numpy", "alembic", "fsspec", "PIL", "httpx", "pyarrow"}
    queries = [
        ["track", *each, "--db", db] for each in (["list"], ["status"], ["history", link("a")], ["changes", HOME])
    ]
    script = f"import sys; from locator.cli import main; sys.exit(max(map(main, {queries})) or ' '.join({heavy} & set(sys.modules)) or 0)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_history_takes_a_path_as_the_search_does(track, record):
    record(page(0, "ab"))
    assert track("history", "/news/the-story-of-b").out == track("history", link("b")).out
    assert "one capture  -           start and end not seen" in track("history", link("b")).out
    track("history", "/news/the-story-of-z", code=1)


def test_a_time_zone_in_any_letter_case(track):
    track("add", HOME, "--timezone", "europe/berlin")
    ((schedule, options),) = listed(track, "timezone", "options")
    assert schedule == options["timezone"] == "Europe/Berlin"


def test_watching_a_url_that_was_never_shown_says_so(track, record):
    record(page(0, "ab"))
    assert "No capture" not in track("watch", link("a")).err
    assert "No capture has shown" in track("watch", link("typo")).err
