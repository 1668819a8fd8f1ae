"""Alerts through Apprise: the lead changed, a watched article left or fell, a site keeps failing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from locator import urls
from locator.alerts import outbox, word_watches
from locator.errors import InputError
from locator.history.changes import changes
from locator.history.latest import new_lead, pushed_below_fold
from locator.privacy import without_passwords
from locator.store import captures, identity
from locator.store.base import BaseStore
from locator.store.schema import alerts, watches
from locator.store.sites import Site, web_address

EVENTS = ("lead", "watched", "failing", "digest")
FAILING_AFTER = 3


@dataclass(frozen=True)
class Alert:
    id: int
    site_id: int | None  # None: every site
    target: str = field(repr=False)  # an Apprise URL; any part of it may be a token
    events: list[str]

    @property
    def service(self) -> str:
        return self.target.partition("://")[0]


def add_alert(store: BaseStore, target: str, site_id: int | None, events: Sequence[str]) -> int:
    """Returns its number. Adding the same target for the same site again changes its events."""
    if "://" not in target or not outbox.notifier(target):
        raise InputError("that is not an Apprise URL, such as ntfy://TOPIC, slack://TOKEN or mailto://USER:KEY@HOST")
    with store.writing() as connection:
        same = sa.update(alerts).filter_by(target=target, site_id=site_id).values(events=list(events))
        new = sa.insert(alerts).values(target=target, site_id=site_id, events=list(events))
        return int(
            connection.scalar(same.returning(alerts.c.id)) or connection.scalars(new.returning(alerts.c.id)).one()
        )


def all_alerts(store: BaseStore) -> list[Alert]:
    with store.reading() as connection:
        return [Alert(*row) for row in connection.execute(sa.select(alerts).order_by(alerts.c.id))]


def remove_alert(store: BaseStore, number: int) -> None:
    with store.writing() as connection:
        if not connection.execute(sa.delete(alerts).filter_by(id=number)).rowcount:
            raise InputError(f"there is no alert {number}; see: locate track alert list")


def watch(store: BaseStore, url: str) -> None:
    url = without_passwords(web_address(url))
    with store.writing() as connection:
        connection.execute(sa.delete(watches).filter_by(key=str(urls.address(url))))
        connection.execute(sa.insert(watches).values(key=str(urls.address(url)), url=url))


def unwatch(store: BaseStore, url: str) -> None:
    with store.writing() as connection:
        if not connection.execute(sa.delete(watches).filter_by(key=str(urls.address(web_address(url))))).rowcount:
            raise InputError(f"{without_passwords(url)} is not watched; see: locate track watch")


def watched(store: BaseStore) -> list[str]:
    with store.reading() as connection:
        return list(connection.scalars(sa.select(watches.c.url).order_by(watches.c.url)))


def after_capture(store: BaseStore, site: Site, capture_id: int) -> None:
    if listeners := _listeners(store, site):
        for event, title, body in _news(store, site, capture_id):
            announce(store, listeners, event, title, body)
        for title, body in word_watches.news(store, site, capture_id):
            announce(store, listeners, "watched", title, body)


def after_failure(store: BaseStore, site: Site, failures_in_a_row: int, cause: str) -> None:
    if failures_in_a_row == FAILING_AFTER:
        body = f"{failures_in_a_row} captures in a row failed. The last: {cause}"
        announce(store, _listeners(store, site), "failing", f"{site.label} keeps failing", body)


def _news(store: BaseStore, site: Site, capture_id: int) -> Iterator[tuple[str, str, str]]:
    if site.failures_in_a_row >= FAILING_AFTER:
        yield "failing", f"{site.label} works again", f"It was captured after {site.failures_in_a_row} failures."
    capture = captures.get_capture(store, capture_id)
    if not capture:
        return
    if leads := new_lead(store, capture):
        former, lead = leads
        yield "lead", f"New lead on {site.label}", f"{lead.headline}\n{lead.url}\nIt replaces: {former.headline}"

    links = watched(store)
    with store.reading() as connection:
        ids = set(identity.article_ids(connection, site.id, links).values())
    told = set()
    for change in changes(store, site.id, capture.captured_at, capture.captured_at) if ids else ():
        story = change.sighting
        if story.article_id in ids and change.before and change.kind in ("left", "demoted"):
            told.add(story.article_id)
            verb = f"fell from rank {change.before.rank} to {story.rank} on" if change.after else "left"
            yield "watched", f"A watched article {verb} {site.label}", f"{story.headline}\n{story.url}"
    for story in pushed_below_fold(store, capture) if ids else ():
        if story.article_id in ids - told:
            yield "watched", f"A watched article fell below the fold on {site.label}", f"{story.headline}\n{story.url}"


def _listeners(store: BaseStore, site: Site) -> list[Alert]:
    return [alert for alert in all_alerts(store) if alert.site_id in (None, site.id)]


def announce(store: BaseStore, listeners: Sequence[Alert], event: str, title: str, body: str) -> None:
    """Tell those of `listeners` that asked for this event, each target once."""
    by_target = {alert.target: alert.id for alert in listeners if event in alert.events}
    outbox.post(store, by_target.values(), title, body)
