"""Finding the stories that seem to have left only because their address changed."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from rapidfuzz import fuzz

from locator import urls
from locator.errors import CaptureError
from locator.model.results import Result
from locator.store import captures, identity
from locator.store.base import BaseStore
from locator.store.captures import Sighting

MAX_FOLLOWED = 25
MAX_SECONDS = 15


def renamed(store: BaseStore, site_id: int, result: Result, follow: Callable[[str], list[str]]) -> dict[str, int]:
    """The new URLs in `result` to which a story that has just gone redirects, each with that story's id.

    `follow` costs the site a request, so the stories that most resemble a new one go first, and few are tried.
    """
    with store.reading() as connection:
        known = identity.article_ids(connection, site_id, (each.url for each in result.articles if each.url))
    new = [article for article in result.articles if article.url not in known]
    staying = set(known.values())
    gone = {
        sighting.article_id: sighting
        for capture in captures.captures_before(store, site_id, result.captured_at)
        for sighting in reversed(captures.sightings(store, capture.id))
        if sighting.article_id not in staying
    }
    unclaimed = {urls.article_key(article.url): article.url for article in new if article.url}
    arrivals = [placement for article in new for placement in article.placements]

    def likeness(old: Sighting) -> float:
        return max(
            (
                fuzz.ratio(old.headline, each.headline)
                + 100 * (bool(old.picture) and old.picture == each.picture)
                + 30 * old.box.iou(each.box)
                for each in arrivals
            ),
            default=0,
        )

    found, deadline = {}, time.monotonic() + MAX_SECONDS
    for old in sorted(gone.values(), key=likeness, reverse=True)[:MAX_FOLLOWED]:
        if not unclaimed or time.monotonic() > deadline:
            break
        with suppress(CaptureError, ValueError):
            for target in follow(old.url) if old.url else ():
                if url := unclaimed.pop(urls.article_key(target), None):
                    found[url] = old.article_id
    return found
