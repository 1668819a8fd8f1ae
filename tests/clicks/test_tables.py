import gzip

import pytest

from locator.derive.recording import record
from locator.store.tracking.sites import ensure_site
from tests.stored_pages import HOME, link, on_both_databases, page

A, B = "/news/the-story-of-a", "/news/the-story-of-b"
BERLIN = "--timezone", "Europe/Berlin"
CLEAN = f"time,url,count\n2027-01-04T08:00:00Z,{link('a')},1234\n2027-01-04T08:00:00Z,{link('b')},7\n"
# Each says: 1,234 clicks on a and 7 on b, in the hour from 08:00 UTC.
EXPORTS = {
    "clean": (CLEAN, ()),
    "gzipped": (gzip.compress(CLEAN.encode()), ()),
    "no header": (CLEAN.partition("\n")[2], ()),
    "scientific notation": (CLEAN.replace("1234", "1.234E+03"), ()),
    "the rest of today, with no clicks": (CLEAN + f"2027-01-06T23:00:00Z,{A},0\n", ()),
    "one day, with no date": (f"Hour,Page,Clicks\n9,{A},1234\n9,{B},7\n", (*BERLIN, "--day", "2027-01-04")),
    "pasted twice": (CLEAN + CLEAN, ()),
    "rows pasted twice": (CLEAN + CLEAN.partition("\n")[2], ()),
    "Google Analytics 4": (
        "# ----------------------------------------\n# News\n# Free form 1\n# 20270104-20270104\n"
        "# ----------------------------------------\n\n"
        "Date + hour (YYYYMMDDHH),Page path and screen class,Page referrer,Active users,Views\n,,,950,1741,Grand total\n"
        f"2027010409,{A},{HOME},800,1234\n2027010409,{A},https://search.example/,140,490\n"
        f"2027010409,{B},{HOME}?utm_source=x,5,7\n(other),(other),(other),5,10\n",
        BERLIN,
    ),
    "link events with date and hour apart": (
        "Date,Hour,Event name,Page location,Link URL,Event count\n"
        f"20270104,9,click,{HOME},{link('a')},1234\n20270104,09,click,{HOME},{link('b')},7\n"
        f"20270104,9,click,{HOME}sport,{link('b')},50\n20270104,9,hover,{HOME},{link('b')},60\n",
        (*BERLIN, "--where", "event name=click"),
    ),
    "Adobe Data Warehouse": (
        f'Date,Page URL,Visits,Page Views\n"January 4, 2027, Hour 3",{link("a")},9,1234.000000\n'
        f'"January 4, 2027, Hour 3",{link("b")},2,7.000000\n',
        ("--timezone", "america/new_york"),
    ),
    "Adobe Workspace": (
        '\ufeff#=====\n# Freeform\n# Report suite: News\n"# Date: Jan 4, 2027 - Jan 4, 2027"\n#=====\n\n'
        f"######\n# Freeform table\n######\n,,Page Views\nPage URL,,1241\n{link('a')},,1234\n{link('a')},Hour,1234\n"
        f"{link('a')},09:00 2027-01-04,1234\n{link('b')},,7\n{link('b')},09:00 2027-01-04,7\n",
        BERLIN,
    ),
    "a German spreadsheet": (
        f"Klicks im Januar;;;\r\n;;;\r\nDatum;Uhrzeit;Seite;Aufrufe\r\n04.01.2027;09:00;{A};1.234\r\n"
        f"04.01.2027;09:00;{B}/;7\r\nSumme;;;1.241\r\n".encode("cp1252"),
        BERLIN,
    ),
    "an American spreadsheet": (
        f'URL,Clicks,Time\n{A},"1,234",1/4/27 3:00 AM\nwww.news.example{B},7,1/4/27 3:00 AM\nTotal,"1,241",\n',
        ("--month-first", "--timezone", "-05:00"),
    ),
    "zone in the header": (f"Time (UTC)\tPath\tClicks\n2027-01-04 08:00\t{A}\t1 234\n2027/01/04 08\t{B}\t7\n", ()),
    "zone in a comment": (f"# Time zone: Europe/Berlin\nhour,page,n\n2027010409,{A},1234\n2027010409,{B},7\n", ()),
    "epoch and GMT+1": (f"ts,url,count\n1799049600000,{A},1234\n4 Jan 2027 09:00 GMT+1,{B},7\n", ()),
    "split by tracking parameters": (
        f"time,url,count\n1799049600,{A}?utm_medium=x,1000\n1799049600,{A},234\n1799049600,{B}#top,7\n",
        (),
    ),
}


@pytest.mark.parametrize(("content", "options"), EXPORTS.values(), ids=EXPORTS)
def test_an_export_reads_as_the_clean_file_does(run, clicks_of, content, options):
    code, said = run(content, *options)
    assert code == 0, said
    assert (clicks_of("a").total, clicks_of("b").total) == (1234, 7)
    assert clicks_of("a").by_rank == {1: pytest.approx(1234)}
    assert "1,241 clicks, 0 of them new" in run(CLEAN)[1]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Label,Unique Pageviews,Pageviews,Avg. time on page,Metadata: url\n"
        f"2027-01-04,{A},20,30,08:01:30,{link('a')}\n".encode("utf-16"),
        f"date,hostname,page,visits,visitors,pageviews\n2027-01-04,news.example,{A},9,8,30\n"
        f"2027-01-04,other.example,{A},9,8,99\n",
        f"date,url,count\n2027-01-03 00:00:00,{A},10\n2027-01-04 00:00:00,{A},20\n",
    ],
    ids=["Matomo", "Plausible", "midnights"],
)
def test_a_whole_day_counts_for_the_article_only(run, clicks_of, content):
    code, said = run(content, "--timezone", "UTC")
    assert code == 0 and "no position" in said
    assert clicks_of("a")[:2] == (30, {})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,age\n", "no rows with a time and a URL"),
        (b"PK\x03\x04rest", "workbook"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short"),
        (f"Page path,Views\n{A},3\n", "export it with the date and hour"),
        (f"time,url,count\n2027-01-04 09:00,{A},3\n", "--timezone"),
        (f"time,url,count\n04/01/2027 09:00Z,{A},3\n", "--day-first or --month-first"),
        (f"time,url,count\n2027-01-04 09:00 IST,{A},3\n", "line 2"),
        (f"time,url,count\n2031-01-04T09:00Z,{A},3\n", "in the future"),
        (CLEAN + f"2027-01-06T11:00Z,{A},3\n", "line 4: '2027-01-06T11:00Z' is in the future"),
        (CLEAN + f"2027-02-30T09:00Z,{A},3\n", "line 4"),
        (CLEAN + f"2027-01-04T09:00Z,{A},1.2k\n", "line 4: '1.2k' is not a whole number"),
        (CLEAN + f"2027-01-04T09:00Z,{A},-3\n", "line 4"),
        (CLEAN + f"2027-01-04T09:00Z,{A},1,234\n", "line 4: more cells"),
        (CLEAN + f"2027-01-04T09:00Z,{A},99999999999\n", "over the limit"),
        (f"time,url,count\n2027-01-04T09:00Z,{A},12.000\n", "may be thousands"),
        (CLEAN + f"\n# Another table\ntime,url,visits\n2027-01-04T08:00Z,{A},9\n", "line 7: a second table"),
        (f'Date,url,count\n"2026-12-28,2027-01-03",{A},4\n', "is not a time"),
        (f"time,url,one,other\n2027-01-04T09:00Z,{A},3,4\n", "--count-column"),
        (f"time,url,user_id\n2027-01-04T09:00Z,{A},81234\n", "--count-column none"),
        (f"time,from,to,count\n2027-01-04T09:00Z,{A},{B},4\n", "--url-column"),
        (f"time,event,url,count\n2027-01-04T09:00Z,click,{A},4\n2027-01-04T09:00Z,scroll,{A},4\n", "--where"),
    ],
)
def test_doubt_gets_one_line_and_stores_nothing(run, clicks_of, content, message):
    code, said = run(content)
    assert (code, said.count("\n")) == (2, 1)
    assert message in said
    assert clicks_of("a").total == 0


def test_without_a_count_each_row_is_a_click(run, clicks_of):
    run("time,url\n" + f"2027-01-04T08:00:05Z,{A}\n" * 3)
    assert clicks_of("a")[:2] == (3, {1: 3})


def test_one_date_can_settle_the_order_of_all(run, clicks_of):
    run(f"time,url,count\n04/01/2027 08:10,{A},3\n30/12/2026 08:10,{A},2\n", "--timezone", "UTC")
    assert clicks_of("a")[:2] == (5, {1: 3})


def test_devices_go_to_their_own_layouts(run, store, clicks_of):
    mobile = ensure_site(store, HOME, {"device": "mobile"})
    record(store, mobile.id, page(0, "ba"))
    assert "--device desktop or --device mobile" in run(CLEAN)[1]
    run(f"time,url,Device category,count\n2027-01-04T08:01Z,{A},mobile,5\n2027-01-04T08:01Z,{A},desktop,2\n")
    assert (clicks_of("a")[:2], clicks_of("a", mobile.id)[:2]) == ((2, {1: 2}), (5, {2: 5}))


def test_the_devices_that_are_not_tracked_add_up_on_the_one_that_is(run, clicks_of):
    for device, count in (("desktop", 100), ("mobile", 80), ("mobile", 80)):
        said = run(f"time,url,count\n2027-01-04T08:00Z,{A},{count}\n", "--device", device)[1]
    assert "mobile is not tracked" in said and clicks_of("a").total == 180
    run(f"time,url,count\n2027-01-04T08:00Z,{A},180\n")
    assert clicks_of("a").total == 180


@on_both_databases
def test_clicks_move_to_a_layout_that_is_added_later(run, store, clicks_of):
    export = f"time,url,device,count\n2027-01-04T08:00Z,{A},mobile,5\n2027-01-04T08:00Z,{A},desktop,2\n"
    run(export)
    mobile = ensure_site(store, HOME, {"device": "mobile"})
    record(store, mobile.id, page(0, "ba"))
    assert "7 clicks, 0 of them new" in run(export)[1]
    assert (clicks_of("a").total, clicks_of("a", mobile.id).total) == (2, 5)


def test_a_file_of_one_day_is_given_its_date(run, clicks_of):
    export = f"Label,Unique Pageviews,Pageviews,Avg. time on page,Metadata: url\n{A},20,30,00:00:30,{link('a')}\n"
    assert "--day" in run(export.encode("utf-16"))[1]
    assert run(export.encode("utf-16"), "--day", "2027-01-04", *BERLIN)[0] == 0
    assert clicks_of("a")[:2] == (30, {})
    assert "dates of its own" in run(CLEAN, "--day", "2027-01-04")[1]


def test_paths_need_the_site_named_when_several_are_tracked(run, store, clicks_of):
    ensure_site(store, "https://other.example/")
    paths = CLEAN.replace(HOME, "/")
    assert "--site" in run(paths)[1]
    assert run(CLEAN)[0] == run(paths, "--site", "news.example")[0] == 0
    assert clicks_of("a").total == 1234
