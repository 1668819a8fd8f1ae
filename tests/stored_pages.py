"""Made-up captures for the tests of the store."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from locator.model.geometry import Box
from locator.model.results import Article, Placement, Result
from locator.pipeline.prominence import standings

HOME = "https://news.example/"
START = datetime(2027, 1, 4, 8, tzinfo=UTC)
FOLD = 900
on_both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)


def at(step):
    return START + timedelta(minutes=15 * step)


def link(name):
    return name if "/" in name else f"{HOME}news/the-story-of-{name}"


def page(step, stories, *, ad=0, cut=False, height=3000, headlines=None, pictures=None, shade=200):
    """A column of stories, 300 px apart, with a large one on top."""
    found = {}
    for index, name in enumerate(stories):
        y = 100 + ad + 300 * index
        box = Box(20, y, 400, 200) if index else Box(20, y, 900, 280)
        headline = (headlines or {}).get(name, f"Headline {name}")
        placement = Placement(box, headline, 1.0, "ncc", index + 1, y < FOLD, (pictures or {}).get(name))
        found.setdefault(link(name), []).append(placement)
    articles = tuple(Article(url, "found", tuple(placements)) for url, placements in found.items())
    pixels = np.full((height, 16, 3), shade, np.uint8)
    return scored(Result(HOME, at(step), 1366, height, FOLD, articles, pixels, cut))


def scored(result):
    """The same page, with the lead and the prominence that follow from its boxes."""
    shown = sorted((each for article in result.articles for each in article.placements), key=lambda each: each.rank)
    found = dict(zip(shown, standings(shown, result.width, result.fold), strict=True))
    articles = [
        replace(article, placements=tuple(replace(each, **found[each]._asdict()) for each in article.placements))
        for article in result.articles
    ]
    return replace(result, articles=tuple(articles))


def unlocated(result, name):
    """The same page, with one more story that is linked but has no box."""
    return replace(result, articles=(*result.articles, Article(link(name), "not_located")))
