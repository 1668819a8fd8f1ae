"""Labelled homepages as plain data, captured once and kept, for the benchmarks that need no browser.

Besides its placements, a labels.json may give each headline's `text`, the URLs that may count as the `lead`,
and URLs that are plainly `not_news`.
"""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

from locator import Locator
from locator.browser.capturing import survey_script
from locator.evaluation.measure import measure
from locator.evaluation.pages import find_pages
from locator.model.capture import Capture
from locator.model.geometry import Box
from locator.urls import article_key

KEPT = Path("out/captures")


@dataclass(frozen=True)
class TrueTeaser:
    key: str  # of its article
    box: Box
    text: str | None


@dataclass(frozen=True)
class Page:
    name: str
    capture: Capture
    teasers: list[TrueTeaser]
    leads: set[str]  # these two hold article keys
    not_news: set[str] | None  # None where nobody looked

    @property
    def outlet(self):
        """Pages whose names start alike, such as bbc-2020 and bbcuk-2026, are one outlet's."""
        return self.name[:3]


def labelled_pages(folder):
    """Every labelled page in or under a folder."""
    found, failures = find_pages([folder])
    if failures:
        raise failures[0].error
    kept = {each.site: KEPT / f"{each.site.replace('/', '-')}-{_digest(each)}" for each in found}
    if missing := [each for each in found if not kept[each.site].with_suffix(".json").exists()]:
        KEPT.mkdir(parents=True, exist_ok=True)
        with Locator() as locator:
            for each in missing:
                _keep(locator, each, kept[each.site])
    return [_page(each, kept[each.site]) for each in found]


def _digest(page):
    return hashlib.sha256(page.file.read_bytes() + survey_script().encode()).hexdigest()[:12]


def _keep(locator, page, stem):
    with locator.open(page.source) as homepage:
        homepage.tab.capture().save(stem.with_suffix(".zip"))
        labels = measure(homepage.tab, page.truth.labels, page.file)
    stem.with_suffix(".json").write_text(json.dumps([(each.url, each.box, each.entry) for each in labels if each.box]))


def _page(page, stem):
    document = json.loads(page.file.read_text("utf-8-sig"))
    teasers = []
    for url, box, entry in json.loads(stem.with_suffix(".json").read_text()):
        article, placement = map(int, re.findall(r"\d+", entry))
        text = document["articles"][article]["placements"][placement].get("text")
        teasers.append(TrueTeaser(article_key(url), Box(*box), text))
    not_news = None
    if "not_news" in document:
        not_news = set(map(article_key, document["not_news"])) - {teaser.key for teaser in teasers}
    leads = set(map(article_key, document.get("lead", ())))
    return Page(page.site, Capture.load(stem.with_suffix(".zip")), teasers, leads, not_news)
