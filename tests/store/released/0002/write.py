"""How the dumps in this folder were made. It runs with the interpreter of commit 5688ae4, not with today's:

    python write.py STORE

Then `sqlite3 STORE .dump`, or `pg_dump --inserts --no-owner`. It also writes the last page, and that release's export.
"""

import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from locator.tracking.store import Store

from locator import Article, Locator
from locator.cli import main
from locator.samples import BROADSHEET
from locator.tracking import identity, recording, sites

HERE, HOME = Path(__file__).parent, f"{BROADSHEET.url}/"
START = datetime(2027, 1, 3, 8, tzinfo=UTC)
# By place on the page: a path and a headline for the first two editions, and another for the last two.
SWAPS = {
    1: [("/france/040127/le-budget-est-vote", "Budget passes after a long night"),
        ("/monde/040127/seisme-au-chili", "Strong earthquake shakes northern Chile")],
    2: [("/article.php?ref=101", "Library opens on Sundays from May"),
        ("/article.php?ref=102", "Zoo welcomes two red pandas")],
    3: [("/local/fire-at-the-port-7654321", "Fire breaks out at the port"),
        ("/local/three-hurt-in-blaze-7654321", "Three hurt in warehouse blaze")],
    4: [("/local/mayor-may-step-down", "Mayor may step down, aides say"),
        ("/local/city-hall-shock-resignation", "Shock at city hall as leader quits")],  # the first redirects
    5: [("/read.php;jsessionid=5D1A90C4E7B2436F8A01?id=7", "Ferry fares will rise in the spring"),
        ("/read.php;jsessionid=C3F07B19A64D48E2B755?id=7", "Ferry fares will rise in the spring")],
}  # fmt: skip


def track(*words):
    assert main(["track", "--db", sys.argv[1], *map(str, words)]) == 0


with Store(sys.argv[1]) as store, Locator() as locator, tempfile.TemporaryDirectory() as folder:
    site = sites.ensure_site(store, HOME)
    for edition in range(4):
        stories = list(BROADSHEET.stories)
        for place, pair in SWAPS.items():
            path, headline = pair[edition // 2]
            stories[place] = replace(stories[place], path=path, headline=headline, id=900 + 10 * place + edition // 2)
        (HERE / "page.html").write_text(BROADSHEET.render(stories), encoding="utf-8")
        result = replace(locator.locate(HERE / "page.html"), captured_at=START + timedelta(hours=edition))
        if edition == 1:
            *others, last = result.articles
            unsure = Article(last.url, "not_located"), Article(f"{HOME}news/never-had-a-box", "not_located")
            result = replace(result, articles=(*others, *unsure))
        old, new = (BROADSHEET.url + path for path, _ in SWAPS[4])
        renamed = {new: identity.find_articles(store, old)[0].id} if edition == 2 else {}
        recording.record(store, site.id, result, renamed=renamed)
    with store.writing() as connection:
        recording.record_failure(connection, site.id, START + timedelta(minutes=30), "HTTP 503")

    rows = [
        f"2027-01-03 {8 + 2 * half:02}:00,{BROADSHEET.url}{path},{10 * place + half}"
        for place, pair in SWAPS.items()
        for half, (path, _) in enumerate(pair)
    ]
    Path(folder, "clicks.csv").write_text("\n".join(["time,url,clicks", *rows]))
    track("clicks", Path(folder, "clicks.csv"), "--site", HOME, "--per", "hour", "--timezone", "UTC")
    track("alert", "add", "json://127.0.0.1:9/", "--on", "lead", "--on", "watched")
    for path, _ in (SWAPS[1][1], SWAPS[5][1]):
        track("watch", BROADSHEET.url + path)
    track("export", "-o", HERE / "export.csv")
