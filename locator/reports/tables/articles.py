"""The tables that follow each article through its life: its spells, and its changes of headline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from locator.history import moves
from locator.history.article import versions
from locator.history.article.life import by_position
from locator.history.article.spells import CaptureSeries
from locator.reports.tables.listings import Rows
from locator.store.base import BaseStore
from locator.store.news.identity import batches
from locator.store.pages.captures import (
    Sighting,
    captures_between,
    captures_without_box,
    failures_between,
    sightings_of,
)
from locator.store.research.exports import articles_between, reworded_articles
from locator.store.tracking.sites import Site

ARTICLES_PER_BATCH = 100


def spell_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    """By site and article. A spell that reaches into the period is given whole."""
    for site in sites:
        for series, shown, unlocated in _lives(store, site, articles_between(store, site.id, since, until)):
            for name, spells in series.spells(shown, unlocated)._asdict().items():
                for spell in spells:
                    if (since or spell.first) <= spell.last and spell.first <= (until or spell.last):
                        teaser = shown[series.position_at(spell.first)][0]
                        article = teaser.article_id, teaser.url, teaser.headline
                        times = spell.after, spell.first, spell.last, spell.before
                        lengths = spell.min_seconds, spell.unobserved_seconds, spell.max_seconds
                        yield site.url, site.device, *article, name, *times, *lengths


def headline_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    """By site, article and time."""
    for site in sites:
        reworded = reworded_articles(store, site.id)
        chosen = [each for each in articles_between(store, site.id, since, until) if each in reworded]
        for series, shown, _ in _lives(store, site, chosen):
            seen = [(series.captures[index], teasers) for index, teasers in shown.items()]
            tests = [each for each in versions.headlines(seen) if each.possible_test]
            for (earlier, before), (later, after) in pairwise(seen):
                old, new, at = before[0], after[0], later.captured_at
                if (since or at) <= at <= (until or at) and moves.is_retitled(before, after, earlier, later):
                    is_test = any(each.first == at for each in tests)
                    lead = new.lead if later.has_layout else None
                    change = earlier.captured_at, at, old.headline, new.headline, is_test, new.rank, lead
                    yield site.url, site.device, new.article_id, new.url, *change


def _lives(
    store: BaseStore, site: Site, article_ids: Sequence[int]
) -> Iterator[tuple[CaptureSeries, dict[int, list[Sighting]], set[int]]]:
    """For each article, the site's captures and the arguments of their `spells`. Partial captures are left out."""
    series = CaptureSeries(store, captures_between(store, site.id), failures_between(store, site.id))
    for batch in batches(article_ids, ARTICLES_PER_BATCH):
        sightings = defaultdict(list)
        for sighting in sightings_of(store, batch):
            sightings[sighting.article_id].append(sighting)
        unlocated = captures_without_box(store, batch)
        for article_id in batch:
            if shown := by_position(series, sightings[article_id]):
                yield series, shown, unlocated[article_id]
