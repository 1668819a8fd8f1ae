"""Search on 5 million placements, the pages across 100 outlets, and the grouping of 20,000 headlines.

python -m eval.stories [--db PATH_OR_URL] [--only search|outlets|grouping]

The store has 100 sites of 100 teasers, captured every 15 minutes: for five days, or for `outlets` one day. Its
headlines are made of the sample papers' words. A store that is given and already filled is used as it is.
"""

import argparse
import csv
import random
import sys
import tempfile
import time
from datetime import timedelta
from itertools import islice
from pathlib import Path

import httpx
import sqlalchemy as sa

from eval.tracking_scale import START, measure, milliseconds
from locator.derive.sketching import NewTeasers
from locator.samples import BROADSHEET, COURIER, TABLOID
from locator.store import schema
from locator.store.news.search import indexed_words
from locator.store.tracking import sites
from locator.store_api import Store
from locator.web.app import create_app
from locator.web.server import Server

SITES, CAPTURES, PER_PAGE = 100, 500, 100
# Subjects that are planted in the headlines, with the share of all teasers that hold each.
SUBJECTS = {"Łódź": 0.0005, "北京市": 0.002, "Tariffs": 0.01, "Trump": 0.05}
HEADLINES = 20_000
WORDS = [
    word
    for paper in (BROADSHEET, TABLOID, COURIER)
    for story in paper.stories
    for word in f"{story.headline} {story.summary}".split()
]


def headlines(chance):
    """Events of one to twelve headlines, each with most of its event's words and as many others."""
    while True:
        event = chance.sample(WORDS, 7)
        for _ in range(chance.choice([1, 1, 1, 2, 3, 3, 5, 12])):
            yield " ".join(chance.sample(event, 6) + chance.sample(WORDS, 7))


def fill(store, captures=CAPTURES):
    """Each capture has one new story on top, so a story stays 25 hours."""
    chance, per_site = random.Random(1), captures + PER_PAGE
    told = list(islice(headlines(chance), SITES * per_site))
    chance.shuffle(told)
    for number in range(SITES):
        site = sites.ensure_site(store, f"https://outlet-{number}.example/")
        articles, teasers = [], []
        for key in range(number * per_site + 1, (number + 1) * per_site + 1):
            planted = [word for word, share in SUBJECTS.items() if chance.random() < share]
            headline, summary = " ".join([*planted, told[key - 1]]), " ".join(chance.sample(WORDS, 15))
            articles.append({"id": key, "site_id": site.id, "url": f"{site.url}news/{key}"})
            wording = {"headline": headline, "summary": summary, "words": indexed_words(headline, summary)}
            first_seen = START + timedelta(seconds=900 * max(1, key - number * per_site - PER_PAGE) + site.id)
            teasers.append({**articles[-1], "article_id": key, "first_seen": first_seen, **wording})
        with store.writing() as connection:
            connection.execute(sa.insert(schema.articles), articles)
            connection.execute(sa.insert(schema.teasers), teasers)

    def numbers(name, count):
        return f"{name}(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM {name} WHERE n < {count})"

    with store.writing() as connection:
        connection.exec_driver_sql(
            f"WITH RECURSIVE {numbers('c', captures)} INSERT INTO captures "
            "(id, site_id, captured_at, width, height, fold, cut, article_count) "
            f"SELECT (n - 1) * {SITES} + id, id, {int(START.timestamp())} + 900 * n + id, 1366, 9000, 900, false, "
            f"{PER_PAGE} FROM c CROSS JOIN sites"
        )
        connection.exec_driver_sql(
            f"WITH RECURSIVE {numbers('p', PER_PAGE)} INSERT INTO placements "
            "(capture_id, standing, teaser_id, rank, x, y, width, height, above_fold, prominence, score, method, share)"
            f" SELECT id, n, (site_id - 1) * {per_site} + (id - 1) / {SITES} + 1 + {PER_PAGE} - n, n, 0, n * 80, 400, "
            "70, n < 9, 60.0 / n, 0.99, 'ncc', 0.193 / n FROM captures CROSS JOIN p"
        )
    if not store.path:  # as autovacuum would have by then
        with sa.create_engine(store.url, isolation_level="AUTOCOMMIT").connect() as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")


def time_search(location):
    with Store(location, create=True) as store:
        if not store.sites():
            fill(store)
            store.close()  # folds the write-ahead log into the file
        print(f"{SITES * CAPTURES * PER_PAGE:,} placements, {store.url.get_backend_name()}")
        for words in ("volcano", "lodz", "北京市", "tariffs", "trump", "the"):
            found = store.search(words).article_count
            wall, cpu = milliseconds(lambda words=words: store.search(words), 5)
            print(f"search for {words}, {found:,} articles: {wall:.0f} ms ({cpu:.0f} ms of CPU in this process)")


def time_outlets(location):
    """Each page's first request. The headlines are sketched beforehand, as a tracker does when they come."""
    with Store(location, create=True) as store:
        if not store.sites():
            new_teasers = NewTeasers(store)
            fill(store, captures=96)
            start = time.process_time()
            list(new_teasers.sketch())
            print(f"sketching a day's headlines: {time.process_time() - start:.0f} s of CPU")
        with Server(create_app(store)) as server, httpx.Client(timeout=600, trust_env=False) as client:
            for path in ("/wall", "/sites/1/rivals", "/digest?site_id=1", "/digest", "/stories"):
                start, cpu = time.perf_counter(), time.process_time()
                client.get(server.url + path).raise_for_status()
                print(f"{path}: {time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU)")


def time_grouping(folder):
    chance = random.Random(1)
    told = enumerate(islice(headlines(chance), HEADLINES))
    rows = [(f"outlet-{chance.randrange(SITES)}", f"https://outlet.example/{n}", each) for n, each in told]
    table = folder / "headlines.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("site", "url", "headline"), *rows])
    start = time.perf_counter()
    ((cpu, peak),) = measure([[str(Path(sys.executable).with_name("locate")), "stories", str(table), "--json"]])
    print(f"{HEADLINES:,} English headlines: {time.perf_counter() - start:.0f} s ({cpu:.0f} s of CPU), {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", help="build the store here, or use the one that is here")
    parser.add_argument("--only", choices=("search", "outlets", "grouping"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only in (None, "search"):
            time_search(arguments.db or Path(folder) / "outlets.db")
        if arguments.only in (None, "outlets"):
            time_outlets((arguments.only and arguments.db) or Path(folder) / "day.db")
        if arguments.only in (None, "grouping"):
            time_grouping(Path(folder))


if __name__ == "__main__":
    main()
