"""The tracked sites. A site is one homepage on one device."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlsplit

import sqlalchemy as sa

from locator import times, urls
from locator.errors import InputError
from locator.model.results import timestamp
from locator.privacy import without_passwords
from locator.store.base import BaseStore
from locator.store.database import SITES_LOCK
from locator.store.schedule import is_cron, next_slot
from locator.store.schema import sites

if TYPE_CHECKING:
    from locator.records import Wrapper

State = Literal["active", "paused", "archived"]  # archived: it has a history, but no schedule
MAX_URL = 2000


@dataclass(frozen=True)
class Plan:
    """What to capture, and how often."""

    url: str
    options: dict[str, Any] = field(
        default_factory=dict, repr=False
    )  # `CaptureOptions.to_dict()`, and a `wrapper` path
    every: str = "daily"
    ignore_robots: bool = False


@dataclass(frozen=True)
class Site:
    id: int
    key: str  # the same for all spellings of the address, and on all devices
    host: str
    url: str  # safe to show
    device: str
    state: State
    every: str
    timezone: str  # of a cron schedule
    ignore_robots: bool
    added_at: datetime
    due_at: datetime
    wait_until: datetime | None
    failures_in_a_row: int
    source: str = field(repr=False)  # `url` as given; this and `options` may hold passwords
    options: dict[str, Any] = field(repr=False)

    @property
    def label(self) -> str:
        return f"{self.url} ({self.device})"

    @property
    def next_at(self) -> datetime | None:
        """When it will next be captured."""
        return max(self.due_at, self.wait_until or self.due_at) if self.state == "active" else None

    @property
    def schedule(self) -> str | None:
        if self.state == "archived":
            return None
        return f"{self.every} ({self.timezone})" if is_cron(self.every) else self.every

    def to_dict(self) -> dict[str, Any]:
        proxy = self.options.get("proxy")
        return {
            "id": self.id,
            "site": self.url,
            **{name: getattr(self, name) for name in ("device", "state", "every", "timezone", "ignore_robots")},
            "next_capture": self.next_at and timestamp(self.next_at),
            "options": {**self.options, "proxy": proxy and without_passwords(proxy)},
        }


def add_sites(store: BaseStore, plans: Iterable[Plan]) -> list[Site]:
    """Start tracking all of these, or none. A site that is known keeps its history and takes the new settings."""
    rows = [checked(plan) for plan in plans]
    if any((row["options"].get("proxy") or "").startswith("socks4") and not row["ignore_robots"] for row in rows):
        raise InputError("robots.txt cannot be read through a socks4 proxy; use socks5 or http")
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)
        return [_save(connection, row) for row in rows]


def ensure_site(store: BaseStore, url: str, options: dict[str, Any] | None = None) -> Site:
    """The site to record into. One that is new gets no schedule; one that is known stays as it is."""
    row = {**checked(Plan(url, options or {})), "state": "archived"}
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)
        return _known(connection, row) or _save(connection, row)


def all_sites(store: BaseStore, *conditions: sa.ColumnElement[bool]) -> list[Site]:
    with store.reading() as connection:
        return [_site(row) for row in connection.execute(sa.select(sites).where(*conditions).order_by(sites.c.id))]


def get_site(store: BaseStore, site_id: int) -> Site | None:
    return next(iter(all_sites(store, sites.c.id == site_id)), None)


def known_site(store: BaseStore, url: str, device: str) -> Site | None:
    return next(iter(all_sites(store, sites.c.key == site_key(url), sites.c.device == device)), None)


def find_sites(store: BaseStore, name: str, device: str | None = None) -> list[Site]:
    """The sites that a user means by a number from the list, an address, or a host that has one tracked page."""
    on_device = [sites.c.device == device] if device else []
    if name.isdecimal() and len(name) < 10:
        found = all_sites(store, sites.c.id == int(name), *on_device)
    else:
        key = site_key(web_address(name))
        found = all_sites(store, sites.c.key == key, *on_device) or all_sites(store, sites.c.host == key, *on_device)
    if not found:
        wanted = without_passwords(name) + (f" on {device}" if device else "")
        raise InputError(f"{wanted} is not tracked; see: locate track list")
    if len({site.key for site in found}) > 1:
        raise InputError(f"{name} has several tracked pages; name one, such as {found[0].url}")
    return found


def set_state(store: BaseStore, chosen: Sequence[Site], state: State) -> None:
    with store.writing() as connection:
        connection.execute(sa.update(sites).where(sites.c.id.in_([site.id for site in chosen])).values(state=state))


def delete_sites(store: BaseStore, chosen: Sequence[Site]) -> None:
    """Delete sites with all their rows. `retention.tidy` then deletes their screenshots."""
    with store.writing() as connection:
        connection.execute(sa.delete(sites).where(sites.c.id.in_([site.id for site in chosen])))


def web_address(text: str) -> str:
    """The http(s) URL that a user means, who may have left the scheme out."""
    url = urls.with_scheme(text.strip())
    try:
        parts, host = urlsplit(url), urls.address(url).host
        named = "://" in text or any(mark in host.strip(".") for mark in ".:") or host == "localhost"
        if parts.scheme in ("http", "https") and host and named and url.isprintable() and " " not in parts.netloc:
            if len(url) > MAX_URL:
                raise InputError(f"a site's address may have {MAX_URL} characters at most")
            return url
    except ValueError:
        pass
    raise InputError(f"{without_passwords(text)[:200]!r} is not a web address such as https://example.com/")


def site_key(url: str) -> str:
    return str(urls.address(url))


def load_wrapper(path: str | None) -> Wrapper | None:
    if not path:
        return None
    from locator.records import Wrapper

    try:
        return Wrapper.load(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def checked(plan: Plan) -> dict[str, Any]:
    """A plan as a row. Raises InputError for a wrong address, schedule or wrapper."""
    url, now = web_address(plan.url), times.now()
    options = dict(plan.options)
    if options.get("timezone"):
        options["timezone"] = times.zone_name(options["timezone"])
    timezone = options.get("timezone") or (_local_zone() if is_cron(plan.every) else "UTC")
    next_slot(plan.every, timezone, now, now)
    load_wrapper(plan.options.get("wrapper"))
    return {
        "key": site_key(url),
        "host": urls.address(url).host,
        "url": url,
        "device": plan.options.get("device") or "desktop",
        "options": options,
        "state": "active",
        "every": " ".join(plan.every.lower().split()),
        "timezone": timezone,
        "ignore_robots": plan.ignore_robots,
        "added_at": now,
        "due_at": now,
        "failures_in_a_row": 0,
    }


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except LookupError, ValueError:
        raise InputError("this machine's time zone has no name; give the schedule one with --timezone") from None


def _save(connection: sa.Connection, row: dict[str, Any]) -> Site:
    known = _known(connection, row)
    if not known:
        return _site(connection.execute(sa.insert(sites).returning(sites), row).one())
    if known.state == "active" and (known.every, known.timezone) == (row["every"], row["timezone"]):
        row = {**row, "added_at": known.added_at, "due_at": row["due_at"] if known.failures_in_a_row else known.due_at}
    return _site(connection.execute(sa.update(sites).filter_by(id=known.id).returning(sites), row).one())


def _known(connection: sa.Connection, row: dict[str, Any]) -> Site | None:
    found = connection.execute(sa.select(sites).filter_by(key=row["key"], device=row["device"])).first()
    return _site(found) if found else None


def _site(row: sa.Row[Any]) -> Site:
    return Site(**{**row._asdict(), "url": without_passwords(row.url), "source": row.url})
