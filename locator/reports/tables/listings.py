"""The tables that list what the store holds, as it holds it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from locator.reports.audit import judgements
from locator.store.base import BaseStore
from locator.store.pages.captures import StoredCapture, captures_between, failures_between
from locator.store.pages.corrections import all_corrections
from locator.store.research.audits import all_questions
from locator.store.tracking.sites import Site

type Rows = Iterator[tuple[Any, ...]]


def capture_fields(site: Site, capture: StoredCapture) -> dict[str, Any]:
    """A row of the table of captures, with its columns' names."""
    return {
        "capture_id": capture.id,
        "captured_at": capture.captured_at,
        "site": site.url,
        "device": site.device,
        "page_width": capture.width if capture.has_layout else None,
        "page_height": capture.height if capture.has_layout else None,
        "fold": capture.fold if capture.has_layout else None,
        "page_cut": capture.cut,
        "page_partial": capture.partial,
        "source": capture.source,
        "rules": capture.rules,
        "from_pixels": capture.from_pixels,
        "articles": capture.article_count,
        "has_layout": capture.has_layout,
        "page_corrected": capture.corrected,
        "settings": capture.settings,
    }


def capture_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    for site in sites:
        for capture in captures_between(store, site.id, since, until):
            yield tuple(capture_fields(site, capture).values())


def failure_rows(store: BaseStore, sites: Sequence[Site], since: datetime | None, until: datetime | None) -> Rows:
    for site in sites:
        for failure in failures_between(store, site.id, since, until):
            yield site.url, site.device, failure.failed_at, failure.cause


def correction_rows(store: BaseStore, sites: Sequence[Site], *_period: datetime | None) -> Rows:
    for site in sites:
        for each in all_corrections(store, site.id):
            about = each.url, each.headline, each.new_headline, ";".join(map(str, each.article_ids)) or None
            yield each.id, site.url, site.device, each.made_at, each.kind, *about


def audit_rows(store: BaseStore, sites: Sequence[Site], *_period: datetime | None) -> Rows:
    questions = all_questions(store)
    for site in sites:
        for each in (each for each in questions if each.site_id == site.id):
            teaser = (None, None) if each.kind == "screen" else (each.teasers[0].url, each.teasers[0].headline)
            for measure, *counts in judgements(each):
                yield each.seed, site.url, site.device, each.captured_at, each.rules, measure, *teaser, *counts


def site_rows(_store: BaseStore, sites: Sequence[Site], *_period: datetime | None) -> Rows:
    """Of a proxy, a login and a wrapper it only says that they are used, since they name secrets and files."""
    for site in sites:
        option = site.options.get
        viewport = "x".join(map(str, option("viewport") or ())) or None
        selectors = ("\n".join(option(name) or ()) or None for name in ("hide", "click"))
        uses = (bool(option(name)) for name in ("proxy", "storage_state", "wrapper"))
        yield site.url, site.device, site.schedule, viewport, option("locale"), option("timezone"), *selectors, *uses
