"""Search on a store with 5 million placements, and the grouping of 20,000 headlines.

python -m eval.stories [--db PATH_OR_URL] [--only search|grouping]

The store has 100 sites of 100 teasers, captured every 15 minutes for five days. Its headlines are made of the sample
papers' words. A store that is given and already filled is used as it is.
"""

import argparse
import csv
import random
import sys
import tempfile
import time
from pathlib import Path

import sqlalchemy as sa

from eval.tracking_scale import START, measure, milliseconds
from locator.samples import BROADSHEET, COURIER, TABLOID
from locator.store import schema, sites
from locator.store.search import indexed_words
from locator.store_api import Store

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


def fill(store):
    """Each capture has one new story on top, so a story stays 25 hours."""
    chance, per_site = random.Random(1), CAPTURES + PER_PAGE
    for number in range(SITES):
        site = sites.ensure_site(store, f"https://outlet-{number}.example/")
        articles, teasers = [], []
        for key in range(number * per_site + 1, (number + 1) * per_site + 1):
            planted = [word for word, share in SUBJECTS.items() if chance.random() < share]
            headline, summary = " ".join(planted + chance.sample(WORDS, 10)), " ".join(chance.sample(WORDS, 15))
            articles.append({"id": key, "site_id": site.id, "url": f"{site.url}news/{key}"})
            wording = {"headline": headline, "summary": summary, "words": indexed_words(headline, summary)}
            teasers.append({**articles[-1], "article_id": key, **wording})
        with store.writing() as connection:
            connection.execute(sa.insert(schema.articles), articles)
            connection.execute(sa.insert(schema.teasers), teasers)

    def numbers(name, count):
        return f"{name}(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM {name} WHERE n < {count})"

    with store.writing() as connection:
        connection.exec_driver_sql(
            f"WITH RECURSIVE {numbers('c', CAPTURES)} INSERT INTO captures "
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


def time_grouping(folder):
    """Events of one to twelve headlines, each with most of its event's words and as many others."""
    chance, rows = random.Random(1), []
    while len(rows) < HEADLINES:
        event = chance.sample(WORDS, 7)
        for _ in range(chance.choice([1, 1, 1, 2, 3, 3, 5, 12])):
            headline = " ".join(chance.sample(event, 6) + chance.sample(WORDS, 7))
            rows.append((f"outlet-{chance.randrange(SITES)}", f"https://outlet.example/{len(rows)}", headline))
    table = folder / "headlines.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("site", "url", "headline"), *rows[:HEADLINES]])
    start = time.perf_counter()
    ((cpu, peak),) = measure([[str(Path(sys.executable).with_name("locate")), "stories", str(table), "--json"]])
    print(f"{HEADLINES:,} English headlines: {time.perf_counter() - start:.0f} s ({cpu:.0f} s of CPU), {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", help="build the store here, or use the one that is here")
    parser.add_argument("--only", choices=("search", "grouping"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only != "grouping":
            time_search(arguments.db or Path(folder) / "outlets.db")
        if arguments.only != "search":
            time_grouping(Path(folder))


if __name__ == "__main__":
    main()
