"""Links from a message to the dashboard's views."""

from typing import NamedTuple
from urllib.parse import urlsplit

from locator.errors import InputError
from locator.model.results import timestamp
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.tracking.sites import Site

_PUBLIC, _SERVED = "dashboard_public_url", "dashboard_url"  # the names of settings


class Links(NamedTuple):
    """Each link is None while no dashboard has been served on the store."""

    address: str | None  # without a slash at its end

    def front_page(self, site: Site | None) -> str | None:
        """Without a site, those of all."""
        return self._to(f"/sites/{site.id}" if site else "/")

    def box(self, capture: StoredCapture, teaser: Sighting) -> str | None:
        return self._to(f"/sites/{capture.site_id}?at={timestamp(capture.captured_at)}#box-{teaser.standing}")

    def article(self, article_id: int) -> str | None:
        return self._to(f"/articles/{article_id}")

    def health(self, site: Site) -> str | None:
        return self._to(f"/sites/{site.id}/health")

    def _to(self, path: str) -> str | None:
        return None if self.address is None else self.address + path


def dashboard_links(store: BaseStore) -> Links:
    return Links(store.setting(_PUBLIC) or store.setting(_SERVED))


def remember_dashboard(store: BaseStore, served_at: str, public_url: str | None = None) -> None:
    """Note where the dashboard is. A `public_url` goes before `served_at` from then on, until an empty one ends it."""
    if public_url and urlsplit(public_url).scheme not in ("http", "https"):
        raise InputError("the dashboard's public address must look like https://locate.example.com")
    store.set_setting(_SERVED, served_at.rstrip("/"))
    if public_url is not None:
        store.set_setting(_PUBLIC, without_passwords(public_url).rstrip("/") or None)
