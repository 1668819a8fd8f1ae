"""Alerts through Apprise: the lead changed, a watched article left or fell, a site keeps failing."""

from collections.abc import Iterator, Sequence

from locator.alerts import outbox, watches
from locator.errors import InputError
from locator.history.latest import new_lead
from locator.store import captures
from locator.store.alerts import Alert, all_alerts, save_alert
from locator.store.base import BaseStore
from locator.store.outbox import Message
from locator.store.sites import Site

EVENTS = ("lead", "watched", "advice", "failing", "digest")
FAILING_AFTER = 3


def add_alert(store: BaseStore, target: str, site_id: int | None = None, events: Sequence[str] = EVENTS) -> int:
    """Returns its number. Adding the same target for the same site again changes its events."""
    if "://" not in target or not outbox.notifier(target):
        raise InputError("that is not an Apprise URL, such as ntfy://TOPIC, slack://TOKEN or mailto://USER:KEY@HOST")
    if not events or not set(events) <= set(EVENTS):
        raise InputError(f"an alert needs one or more of the events {', '.join(EVENTS)}")
    return save_alert(store, target, site_id, events)


def send_test(alert: Alert) -> bool:
    """Send a test message now. Returns whether it was delivered."""
    return outbox.send(alert.target, Message("locate", "This is a test. Alerts reach you here."))


def after_capture(store: BaseStore, site: Site, capture_id: int) -> None:
    """Tell what a site's new capture brings. `site` is as it was before that capture."""
    capture = captures.get_capture(store, capture_id)
    if not capture:
        return
    if site.failures_in_a_row >= FAILING_AFTER:
        body = f"It was captured after {site.failures_in_a_row} failures."
        outbox.post(store, receivers(store, site, "failing"), Message(f"{site.label} works again", body))
    for event, news in (("lead", _new_lead), ("watched", watches.news)):
        if listening := receivers(store, site, event):
            for message in news(store, site, capture):
                outbox.post(store, listening, message)


def after_failure(store: BaseStore, site: Site, failures_in_a_row: int, cause: str) -> None:
    if failures_in_a_row == FAILING_AFTER:
        body = f"{failures_in_a_row} captures in a row failed. The last: {cause}"
        outbox.post(store, receivers(store, site, "failing"), Message(f"{site.label} keeps failing", body))


def receivers(store: BaseStore, site: Site | None, event: str) -> list[Alert]:
    """The alerts that take this event and are for all sites, or for this one. Each target comes once."""
    wanted = (None, site.id if site else None)
    listening = (alert for alert in all_alerts(store) if alert.site_id in wanted and event in alert.events)
    return list({alert.target: alert for alert in listening}.values())


def _new_lead(store: BaseStore, site: Site, capture: captures.StoredCapture) -> Iterator[Message]:
    if leads := new_lead(store, capture):
        former, lead = leads
        yield Message(f"New lead on {site.label}", f"{lead.headline}\n{lead.url}\nIt replaces: {former.headline}")
