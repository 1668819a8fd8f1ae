"""Clicks that readers' browsers post as they happen."""

from urllib.parse import urlsplit

from locator import times
from locator.clicks import ledger
from locator.clicks.batch import SECOND, Batch, Series, is_own_visit, is_robot, layout_for
from locator.clicks.sources.cells import clicked_url, page_key
from locator.store.base import BaseStore
from locator.store.news.lookups import layouts_of
from locator.store.tracking.sites import Site


def is_enabled(store: BaseStore, site: Site) -> bool:
    """Whether the site's homepage takes live clicks. That holds for all of its devices, also for one added later."""
    return any(store.setting(f"live_clicks_{each.id}") for each in layouts_of(store, site))


def set_enabled(store: BaseStore, site: Site, enabled: bool) -> None:
    """Start or stop taking live clicks from the site's homepage."""
    for each in layouts_of(store, site):
        store.set_setting(f"live_clicks_{each.id}", "on" if enabled else None)


def stop_if_removed(store: BaseStore, site: Site) -> None:
    """Take no more clicks from a homepage once the last of its devices has been removed."""
    if all(each.state == "archived" for each in layouts_of(store, site)):
        set_enabled(store, site, False)


def is_own_origin(site: Site, origin: str) -> bool:
    """The site's scheme, host and port. `www.` may come or go, and http may have become https."""
    scheme, _, host = origin.partition("://")
    return scheme in ("https", urlsplit(site.url).scheme) and "@" not in host and page_key(origin) == site.host


def record_click(store: BaseStore, site: Site, url: str, agent: str) -> None:
    """Count a click now, on the tracked device that is nearest to the reader's."""
    if (link := clicked_url(url, site.url)) and not is_own_visit(agent) and not is_robot(agent):
        layouts = layouts_of(store, site)
        layout = layout_for([each for each in layouts if each.state != "archived"] or layouts, agent)
        batch = Batch()
        batch.add(Series(layout.id, link, "live", SECOND), int(times.now().timestamp()))
        ledger.save(store, batch)
