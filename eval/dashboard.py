"""How fast the dashboard answers on a year of captures at 15-minute intervals, and how a 30,000 px page scrolls."""

import argparse
import io
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import numpy as np
import sqlalchemy as sa
from PIL import Image
from playwright.sync_api import sync_playwright

from locator import times
from locator.browser.driver.executable import find_executables
from locator.clicks.batch import COUNT
from locator.derive import recording
from locator.model.geometry import Box
from locator.model.reading import teaser_key
from locator.model.results import Article, Placement, Result, timestamp
from locator.samples import BROADSHEET
from locator.store import schema
from locator.store.clicks import clicks, links
from locator.store.news import identity
from locator.store.tracking.sites import ensure_site
from locator.store_api import Store
from locator.web.app import create_app
from locator.web.server import Server

HOME = "https://year.example/"
TEASERS = 100  # on each capture. One stands all year; a new story comes with each capture, and pushes the rest down
TALL = 30_000
SCROLL = """async () => {
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); scrollY + innerHeight < document.body.scrollHeight - 1;) {
    scrollBy(0, 60);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""


def url(article):
    return f"{HOME}news/the-story-numbered-{article}x"


def fill_year(store, days):
    """Rows are written in bulk, since recording 35,000 captures one by one would take an hour."""
    site = ensure_site(store, HOME)
    count = days * 96
    start = int(times.now().timestamp()) // 3600 * 3600 - count * 900
    ids = range(1, count + TEASERS + 1)
    names = {each: identity.names_of(url(each)) for each in ids}
    chance = np.random.default_rng(0)
    with store.writing() as connection:
        connection.execute(sa.insert(schema.articles), [{"id": n, "site_id": site.id, "url": url(n)} for n in ids])
        connection.execute(sa.insert(schema.aliases), [{"name": m, "article_id": n} for n in ids for m in names[n]])
        wordings = [
            {"id": n, "site_id": site.id, "article_id": n, "url": url(n), "headline": f"Story {n} of the year"}
            for n in ids
        ]
        for each in wordings:
            first_seen = datetime.fromtimestamp(start + 900 * max(1, each["id"] - TEASERS), UTC)
            key = teaser_key(each["url"], each["headline"], None)
            each |= {"words": each["headline"].lower(), "key": key, "first_seen": first_seen}
        connection.execute(sa.insert(schema.teasers), wordings)
        connection.exec_driver_sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
            "INSERT INTO captures (id, site_id, captured_at, width, height, fold, cut, article_count) "
            "SELECT i, ?, ? + 900 * i, 1366, 9000, 900, 0, ? FROM n",
            (count, site.id, start, TEASERS),
        )
        connection.exec_driver_sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) "
            "INSERT INTO placements (capture_id, standing, teaser_id, rank, x, y, width, height, above_fold, "
            "prominence, share, score, method) "
            "SELECT c.id, i, iif(i = ?1, 1, c.id + ?1 + 1 - i), i, 20 + (i - 1) % 4 * 330, "
            "200 + (i - 1) / 4 * 340 + c.id * 37 % 250, 300, 300, i <= 8, 60.0 / (1 + i / 4.0), "  # ads vary
            "0.08 / (1 + i / 4.0), 1, 'auto' FROM captures c CROSS JOIN n",
            (TEASERS,),
        )
        rows = [{"id": n, "site_id": site.id, "address": names[n][0], "key": names[n][1]} for n in ids]
        connection.execute(sa.insert(links), rows)
        # Clicks for every story in every hour. The last two days have about 400,000 each, timed to the second.
        for hour in range(count // 4):
            rows = []
            for place, link in enumerate([*range(4 * hour + TEASERS, 4 * hour + 1, -1), 1], 1):
                total = 1 + chance.poisson(3200 / place) if hour >= count // 4 - 48 else 1
                records = np.zeros(total, COUNT)
                records["second"], records["count"] = chance.integers(0, 3600, total) if total > 1 else 0, 1
                rows.append((site.id, start + 3600 * hour, link, "log", 1, total, records.tobytes()))
            connection.exec_driver_sql(f"INSERT INTO {clicks.name} VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    return site, count


def add_tall_page(store):
    """A screenshot that is pictures from top to bottom, with a box on each."""
    pictures = [Image.open(io.BytesIO(story.picture())).resize((320, 214)) for story in BROADSHEET.stories[:7]]
    page, articles = Image.new("RGB", (1366, TALL), "white"), []
    for index in range(TALL // 250 * 4):
        box = Box(10 + index % 4 * 340, 10 + index // 4 * 250, 320, 214)
        page.paste(pictures[index % 7], (box.x, box.y))
        placement = Placement(box, f"Story {index}", 1, "auto", index + 1, box.y < 900)
        articles.append(Article(url(index), "found", (placement,)))
    site = ensure_site(store, "https://tall.example/")
    pixels = np.asarray(page)[..., ::-1]
    recording.record(store, site.id, Result(site.url, times.now(), 1366, TALL, 900, tuple(articles), pixels))
    return site


def time_pages(base, site, count):
    long_ago = timestamp(times.now() - timedelta(minutes=15 * count // 2))
    front = f"/sites/{site.id}"
    paths = {
        "Sites": "/",
        "Front page": front,
        "Front page, half a year ago": f"{front}?at={long_ago}",
        "Two moments": f"{front}?beside=earlier&against={long_ago}",
        "Headline search": f"{front}?q=story+1234",
        "Correcting": f"{front}?correct=true",
        "What to move next": f"{front}/next",
        "Clicks": f"{front}/clicks",
        "Health": f"{front}/health",
        "Settings": f"{front}/settings",
        "Corrections": f"{front}/corrections",
        "Alerts": "/alerts",
        "Rivals": f"{front}/rivals",
        "Wall": "/wall",
        "Stories": "/stories",
        "Search": "/search?q=1234",
        "Digest": "/digest",
        "Article": f"/articles/{count - 50}",
        "  its chart": f"/articles/{count - 50}/chart.svg",
        "Article that stood all year": "/articles/1",
        "  its whole life, on request": "/articles/1?whole=true",
        "  the chart of that": "/articles/1/chart.svg?whole=true",
        "Picture of a front page": f"/api{front}/picture.png",
        "Contact sheet of a day": f"/api{front}/sheet.jpg",
        "API: sites": "/api/sites",
        "API: front page": f"/api{front}/front-page",
        "API: a day's captures": f"/api{front}/captures",
        "API: clicks": f"/api{front}/clicks",
        "API: position": f"/api/position?url={url(1)}&at={long_ago}",
        "API: a whole year's life": "/api/articles/1?whole=true",
        "API: a day's changes": f"/api{front}/changes",
    }
    print(f"{'':32}first  median  CPU (ms)")
    with httpx.Client(base_url=base, timeout=120, trust_env=False) as client:
        for name, path in paths.items():
            cpu = time.process_time()
            took = [client.get(path).raise_for_status().elapsed.total_seconds() * 1000 for _ in range(5)]
            cpu = (time.process_time() - cpu) * 1000 / len(took)
            print(f"{name:32}{took[0]:5.0f}{statistics.median(took):8.0f}{cpu:5.0f}", flush=True)


def time_corrections(base, count):
    """Until the answer, which comes when the latest captures obey."""
    on_teaser = {"capture_id": count, "article_id": count + 50}
    corrections = {
        "Not news": {"kind": "not_news", **on_teaser},
        "Not news, of all the year": {"kind": "not_news", "capture_id": count, "article_id": 1},
        "This is the lead": {"kind": "lead", **on_teaser},
        "This is news": {"kind": "news", "site_id": 1, "url": "/tides"},
        "Join": {"kind": "join", "article_id": count + 50, "other_id": count - 100},
    }
    print(f"{'':32} make    undo (ms)")
    with httpx.Client(base_url=f"{base}/api/corrections", timeout=120, trust_env=False) as client:
        for name, correction in corrections.items():
            made = client.post(f"{base}/api/corrections", json=correction).raise_for_status()
            undone = client.delete(str(made.json()[0]["id"])).raise_for_status()
            print(f"{name:32}{made.elapsed.total_seconds() * 1000:5.0f}{undone.elapsed.total_seconds() * 1000:8.0f}")


def time_scrolling(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_executables()[0]).new_page()
        page.goto(address, wait_until="networkidle")
        frames = np.array(page.evaluate(SCROLL))
    median, slow = np.percentile(frames, [50, 99])
    print(f"Scrolling {TALL:,} px: {len(frames)} frames, median {median:.1f} ms, 99th percentile {slow:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    days = parser.parse_args().days
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "year.db", create=True) as store:
        site, count = fill_year(store, days)
        tall = add_tall_page(store)
        print(f"{count:,} captures of {TEASERS} teasers, with clicks")
        with Server(create_app(store)) as server:
            time_pages(server.url, site, count)
            time_scrolling(f"{server.url}/sites/{tall.id}")
            time_corrections(server.url, count)


if __name__ == "__main__":
    main()
