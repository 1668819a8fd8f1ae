"""Labelled homepages as plain data, for fitting and judging the teaser rules.

Besides its placements, a labels.json may give each headline's `text`, the URLs that may count as the `lead`,
and URLs that are plainly `not_news`.
"""

import json
from dataclasses import dataclass

from locator import Locator
from locator.evaluation.measure import measure
from locator.evaluation.pages import find_pages
from locator.model.capture import Capture
from locator.model.geometry import Box
from locator.urls import article_key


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
    """Capture and measure every labelled page in or under a folder."""
    found, failures = find_pages([folder])
    if failures:
        raise failures[0].error
    with Locator() as locator:
        return [_page(locator, each) for each in found]


def _page(locator, page):
    with locator.open(page.source) as homepage:
        capture = homepage.tab.capture()
        labels = measure(homepage.tab, page.truth.labels, page.file)
    document = json.loads(page.file.read_text("utf-8-sig"))
    texts = [placement.get("text") for article in document["articles"] for placement in article["placements"]]
    teasers = [
        TrueTeaser(article_key(label.url), label.box, text)
        for label, text in zip(labels, texts, strict=True)
        if label.box
    ]
    not_news = None
    if "not_news" in document:
        not_news = set(map(article_key, document["not_news"])) - {teaser.key for teaser in teasers}
    return Page(page.site, capture, teasers, set(map(article_key, document.get("lead", ()))), not_news)
