"""Made-up captures for the tests of the store."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from locator.model.geometry import Box
from locator.model.results import Article, Placement, Result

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
    return Result(HOME, at(step), 1366, height, FOLD, articles, np.full((height, 16, 3), shade, np.uint8), cut)


def unlocated(result, name):
    """The same page, with one more story that is linked but has no box."""
    return replace(result, articles=(*result.articles, Article(link(name), "not_located")))
