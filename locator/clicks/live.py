"""Clicks that readers' browsers post as they happen."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlsplit

from locator import times
from locator.clicks import ledger
from locator.clicks.batch import SECOND, Batch, Series, is_robot, layout_for
from locator.clicks.cells import clicked_url, page_key
from locator.store import schema
from locator.store.base import BaseStore
from locator.store.sites import Site, all_sites


def is_enabled(store: BaseStore, site: Site) -> bool:
    return store.setting(f"live_clicks_{site.id}") is not None


def set_enabled(store: BaseStore, sites: Sequence[Site], enabled: bool) -> None:
    for site in sites:
        store.set_setting(f"live_clicks_{site.id}", "on" if enabled else None)


def is_own_origin(site: Site, origin: str) -> bool:
    """The site's scheme, host and port. `www.` may come or go, and http may have become https."""
    scheme, _, host = origin.partition("://")
    return scheme in ("https", urlsplit(site.url).scheme) and "@" not in host and page_key(origin) == site.host


def record_click(store: BaseStore, site: Site, url: str, agent: str) -> None:
    """Count a click now, on the tracked device that is nearest to the reader's."""
    if (link := clicked_url(url, site.url)) and not is_robot(agent):
        layout = layout_for(all_sites(store, schema.sites.c.key == site.key), agent)
        batch = Batch()
        batch.add(Series(layout.id, link, "live", SECOND), int(times.now().timestamp()))
        ledger.save(store, batch)
