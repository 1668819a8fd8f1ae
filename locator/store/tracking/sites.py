"""The tracked sites. A site is one homepage on one device."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlsplit

import sqlalchemy as sa

from locator import times, urls
from locator.errors import FailureKind, InputError
from locator.model.options import CaptureOptions
from locator.model.results import timestamp
from locator.privacy import without_controls, without_passwords
from locator.store.base import BaseStore
from locator.store.database import SITES_LOCK
from locator.store.schema import former_addresses, sites
from locator.store.tracking.schedule import CLOCK_SLACK, NEVER, is_cron, next_slot

if TYPE_CHECKING:
    from locator.records import Wrapper

State = Literal["active", "paused", "archived"]  # archived: it has a history, but no schedule
MAX_URL = 2000
MAX_LABEL = 100  # characters of a name, a country, a language or a group
OF_THE_HOMEPAGE = ("name", "country", "language", "groups", "rivals")  # all of its devices share these


@dataclass(frozen=True)
class Plan:
    """What to capture, how often, and what to call it.

    A site that is known keeps each setting that is None here, and each option that is not named. An empty value drops
    the setting.
    """

    url: str
    options: dict[str, Any] = field(default_factory=dict, repr=False)  # those of `CaptureOptions`, and a `wrapper` path
    every: str | None = None  # a new site's is daily; with `never`, it is only described
    ignore_robots: bool | None = None
    name: str | None = None
    country: str | None = None
    language: str | None = None
    groups: Sequence[str] | None = None
    rivals: Sequence[str] | None = None  # other sites, as `find_sites` takes them

    @property
    def device(self) -> str:
        return self.options.get("device") or CaptureOptions.device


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
    scheduled_at: datetime  # what the clock said when `due_at` was set
    wait_until: datetime | None
    failures_in_a_row: int
    failure_kind: FailureKind | None  # of the last failure
    name: str | None
    country: str | None
    language: str | None
    groups: list[str]
    rivals: list[str]  # their keys: see `rivals_of`
    source: str = field(repr=False)  # `url` as given; this and `options` may hold passwords
    options: dict[str, Any] = field(repr=False)

    @property
    def label(self) -> str:
        return f"{self.url} ({self.device})"

    @property
    def title(self) -> str:
        """What people call it: its name, or else example.com/sport. Any device but the desktop is added."""
        homepage = self.name or self.url.partition("://")[2].removeprefix("www.").rstrip("/")
        return homepage if self.device == "desktop" else f"{homepage} ({self.device})"

    @property
    def next_at(self) -> datetime | None:
        """When it will next be captured."""
        if self.state != "active":
            return None
        if self.scheduled_at > times.now() + CLOCK_SLACK:
            return times.now()
        return max(self.due_at, self.wait_until or self.due_at)

    @property
    def schedule(self) -> str | None:
        if self.state == "archived":
            return None
        return f"{self.every} ({self.timezone})" if is_cron(self.every) else self.every

    def to_dict(self) -> dict[str, Any]:
        proxy = self.options.get("proxy")
        plain = ("device", "state", "every", "timezone", "ignore_robots", *OF_THE_HOMEPAGE)
        return {
            "id": self.id,
            "site": self.url,
            **{name: getattr(self, name) for name in plain},
            "next_capture": self.next_at and timestamp(self.next_at),
            "options": {**self.options, "proxy": proxy and without_passwords(proxy)},
        }


@dataclass(frozen=True)
class Panel:
    """A choice of sites. Each list that is not empty must hold one of a site's values, in any letter case."""

    countries: Sequence[str] = ()
    languages: Sequence[str] = ()
    groups: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.countries or self.languages or self.groups)

    def __contains__(self, site: Site) -> bool:
        return (
            _has_one_of(self.countries, [site.country or ""])
            and _has_one_of(self.languages, [site.language or ""])
            and _has_one_of(self.groups, site.groups)
        )

    def among(self, candidates: Iterable[Site]) -> list[Site]:
        """Those that belong to it. A choice that leaves none is an InputError."""
        chosen = [site for site in candidates if site in self]
        if self and not chosen:
            wanted = " and ".join(" or ".join(each) for each in (self.countries, self.languages, self.groups) if each)
            raise InputError(f"no site is filed under {wanted}; see: locate track list")
        return chosen


def _has_one_of(wanted: Sequence[str], own: Sequence[str]) -> bool:
    return not wanted or any(each.strip().casefold() == value.casefold() for each in wanted for value in own)


def all_sites(store: BaseStore, *conditions: sa.ColumnElement[bool]) -> list[Site]:
    with store.reading() as connection:
        return _sites(connection, *conditions)


def get_site(store: BaseStore, site_id: int) -> Site | None:
    return next(iter(all_sites(store, sites.c.id == site_id)), None)


def known_site(store: BaseStore, url: str, device: str) -> Site | None:
    with store.reading() as connection:
        return next((each for each in _homepage(connection, site_key(url)) if each.device == device), None)


def find_sites(store: BaseStore, name: str, device: str | None = None) -> list[Site]:
    """The sites that a user means by a number from the list, a name, an address, or a host with one tracked page."""
    with store.reading() as connection:
        return _meant(connection, name, device)


def rivals_of(store: BaseStore, site: Site) -> list[Site]:
    """The rivals that were chosen for a site, or else all other homepages; on all of their devices."""
    chosen = all_sites(store, sites.c.key.in_(site.rivals)) if site.rivals else []
    return chosen or all_sites(store, sites.c.key != site.key)


def add_sites(store: BaseStore, plans: Iterable[Plan]) -> list[Site]:
    """Track all of these, or none. A site that is known keeps its history, and whatever its plan does not name."""
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)
        saved = [(_save(connection, plan), plan) for plan in plans]
        for site, plan in saved:  # only now, since a rival may come later in the same list
            if plan.rivals is not None:
                keys = {_meant(connection, name)[0].key for name in plan.rivals} - {site.key}
                connection.execute(sa.update(sites).filter_by(key=site.key).values(rivals=sorted(keys)))
        return [_sites(connection, sites.c.id == site.id)[0] for site, _ in saved]


def change_site(store: BaseStore, site: Site, **settings: Any) -> Site:
    """Change some of a site's settings, which are named as in `Plan`. Only `every` can start or end its tracking."""
    plan = Plan(site.source, **{"every": NEVER if site.state == "archived" else None, **settings})
    return add_sites(store, [replace(plan, options={**plan.options, "device": site.device})])[0]


def ensure_site(store: BaseStore, url: str, options: dict[str, Any] | None = None) -> Site:
    """The site to record into. One that is new gets no schedule; one that is known stays as it is."""
    plan = Plan(url, options or {}, NEVER)
    key = checked(plan)["key"]
    with store.writing() as connection:
        store.lock(connection, SITES_LOCK)
        layouts = _homepage(connection, key)
        known = next((each for each in layouts if each.device == plan.device), None)
        if layouts and layouts[0].key != key:  # a former address
            plan = replace(plan, url=layouts[0].source)
        return known or _save(connection, plan)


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


def checked(plan: Plan, known: Site | None = None) -> dict[str, Any]:
    """The row that a plan makes of a new site, or of a known one. Raises InputError for a wrong setting."""
    url, options = _address(plan, known), _options(plan, known)
    ignore_robots = bool(known and known.ignore_robots) if plan.ignore_robots is None else plan.ignore_robots
    return {
        "key": site_key(url),
        "host": urls.address(url).host,
        "url": url,
        "device": plan.device,
        "options": options,
        "ignore_robots": ignore_robots,
        **_schedule(plan, known, options["timezone"]),
        **_description(plan),
    }


def _address(plan: Plan, known: Site | None) -> str:
    """Naming a tracked site by its host, or as it is shown, changes neither its scheme nor its login."""
    url = web_address(plan.url)
    if known and known.state != "archived" and "@" not in url and ("://" not in plan.url or url == known.url):
        return known.source
    return url


def _options(plan: Plan, known: Site | None) -> dict[str, Any]:
    merged = {**(known.options if known else {}), **plan.options}
    options = {name: value for name, value in merged.items() if value not in (None, "")}
    if "timezone" in options:
        options["timezone"] = times.zone_name(options["timezone"])
    load_wrapper(plan.options.get("wrapper"))
    return {**options, **CaptureOptions.from_dict(options).to_dict(), "wrapper": options.get("wrapper")}


def _schedule(plan: Plan, known: Site | None, reader_zone: str | None) -> dict[str, Any]:
    """A schedule that stays the same keeps its slots. A new one, like a new try at a failing site, starts now."""
    every, now = " ".join((plan.every or "").lower().split()), times.now()
    state = "paused" if known and known.state == "paused" else "active"
    if every == NEVER:
        state, every = "archived", ""
    every = every or (known.every if known else "daily")
    if known and known.every == every and "timezone" not in plan.options:
        timezone = known.timezone
    else:
        timezone = reader_zone or (_local_zone() if is_cron(every) else "UTC")
    next_slot(every, timezone, now, now)
    row: dict[str, Any] = {"state": state, "every": every, "timezone": timezone}
    if not known or (known.state, known.every, known.timezone) != (state, every, timezone):
        return row | {"added_at": now, "due_at": now, "scheduled_at": now, "failures_in_a_row": 0}
    return row | {"due_at": now, "scheduled_at": now} if known.failures_in_a_row else row


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except LookupError, ValueError:
        raise InputError("this machine's time zone has no name; give the schedule one with --timezone") from None


def _description(plan: Plan) -> dict[str, Any]:
    """As much of the name, country, language and groups as the plan gives."""
    given = {"name": plan.name, "country": plan.country, "language": plan.language}
    row: dict[str, Any] = {column: _label(text) or None for column, text in given.items() if text is not None}
    if plan.groups is not None:
        row["groups"] = list(dict.fromkeys(filter(None, map(_label, plan.groups))))
    return row


def _label(text: str) -> str:
    label = " ".join(without_controls(text).split())
    if len(label) > MAX_LABEL:
        raise InputError(f"a name, country, language or group may have {MAX_LABEL} characters: {label[:30]}…")
    return label


def _save(connection: sa.Connection, plan: Plan) -> Site:
    layouts = _sites(connection, sites.c.key == site_key(web_address(plan.url)))
    known = next((site for site in layouts if site.device == plan.device), None)
    row = checked(plan, known)
    if row["state"] != "archived" and not row["ignore_robots"] and (row["options"]["proxy"] or "").startswith("socks4"):
        raise InputError("robots.txt cannot be read through a socks4 proxy; use socks5 or http")
    if description := _description(plan):
        connection.execute(sa.update(sites).filter_by(key=row["key"]).values(description))
    if known:
        return _site(connection.execute(sa.update(sites).filter_by(id=known.id).returning(sites), row).one())
    shared = {name: getattr(layouts[0], name) for name in OF_THE_HOMEPAGE} if layouts else {}
    return _site(connection.execute(sa.insert(sites).returning(sites), shared | row).one())


def _meant(connection: sa.Connection, name: str, device: str | None = None) -> list[Site]:
    on_device = [sites.c.device == device] if device else []
    found = _sites(connection, sites.c.id == int(name), *on_device) if name.isdecimal() and len(name) < 10 else []
    found = found or _at_address(connection, name, on_device) or _named(connection, name, on_device)
    if not found:
        wanted = without_passwords(name)[:200] + (f" on {device}" if device else "")
        raise InputError(f"{wanted} is not tracked; see: locate track list")
    if len({site.key for site in found}) > 1:
        raise InputError(f"{name} has several tracked pages; name one, such as {found[0].url}")
    return found


def _at_address(connection: sa.Connection, typed: str, conditions: list[sa.ColumnElement[bool]]) -> list[Site]:
    try:
        key = site_key(web_address(typed))
    except InputError:
        return []
    return _homepage(connection, key, *conditions) or _sites(connection, sites.c.host == key, *conditions)


def _homepage(connection: sa.Connection, key: str, *conditions: sa.ColumnElement[bool]) -> list[Site]:
    """The layouts of the homepage with this key, or else of the one that it was joined to."""
    heirs = sites.alias()
    joined = sa.select(heirs.c.key).join_from(former_addresses, heirs).where(former_addresses.c.key == key)
    own = _sites(connection, sites.c.key == key, *conditions)
    return own or _sites(connection, sites.c.key.in_(joined), *conditions)


def _named(connection: sa.Connection, typed: str, conditions: list[sa.ColumnElement[bool]]) -> list[Site]:
    named = _sites(connection, sites.c.name.is_not(None), *conditions)  # SQLite folds the case of ASCII alone
    return [site for site in named if _has_one_of([typed], [site.name or ""])]


def _sites(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Site]:
    return [_site(row) for row in connection.execute(sa.select(sites).where(*conditions).order_by(sites.c.id))]


def _site(row: sa.Row[Any]) -> Site:
    return Site(**{**row._asdict(), "url": without_passwords(row.url), "source": row.url})
