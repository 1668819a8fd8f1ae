"""Alerts: the lead changed, a watch has news, there is something to move, a site keeps failing."""

from collections.abc import Iterator, Sequence

from locator.alerts import outbox, watches
from locator.alerts.watches import News
from locator.errors import InputError
from locator.history.health import remedy_for
from locator.history.latest import new_lead
from locator.reports.bulletin import Bulletin, Entry
from locator.reports.links import dashboard_links
from locator.store.base import BaseStore
from locator.store.news.advice import mark_as_sent
from locator.store.pages import captures
from locator.store.pages.captures import StoredCapture
from locator.store.tracking.alerts import Alert, all_alerts, save_alert
from locator.store.tracking.outbox import Message
from locator.store.tracking.sites import Site, all_sites, get_site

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
    for event, news in (("failing", _recovery), ("lead", _new_lead), ("watched", watches.news), ("advice", _advice)):
        if listening := receivers(store, site, event):
            for title, entries in news(store, site, capture):
                outbox.post_bulletin(store, listening, Bulletin(title, {"": entries}))


def after_failure(store: BaseStore, site: Site, failures_in_a_row: int, cause: str) -> None:
    if failures_in_a_row == FAILING_AFTER:
        remedy = remedy_for((get_site(store, site.id) or site).failure_kind or "other")
        label, view = f"The last of {failures_in_a_row} failures in a row", dashboard_links(store).health(site)
        bulletin = Bulletin(f"{site.title} keeps failing", {"": [Entry(label, cause, view=view, details=(remedy,))]})
        outbox.post_bulletin(store, receivers(store, site, "failing"), bulletin)


def receivers(store: BaseStore, site: Site | None, event: str) -> list[Alert]:
    """The alerts that take this event and are for all sites, or for this one. Each target comes once."""
    wanted = (None, site.id if site else None)
    listening = (alert for alert in all_alerts(store) if alert.site_id in wanted and event in alert.events)
    return list({alert.target: alert for alert in listening}.values())


def _recovery(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    if site.failures_in_a_row >= FAILING_AFTER:
        label, view = f"After {site.failures_in_a_row} failures", dashboard_links(store).front_page(site)
        yield f"{site.title} works again", [Entry(label, f"{capture.article_count} articles", view=view)]


def _new_lead(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    if leads := new_lead(store, capture):
        former, lead = leads
        view, details = dashboard_links(store).box(capture, lead), (f"It replaces: {former.title}",)
        yield f"New lead on {site.title}", [Entry("The lead", lead.title, lead.url, view, details)]


def _advice(store: BaseStore, site: Site, capture: StoredCapture) -> Iterator[News]:
    """Each piece once. A site that is tracked as somebody's rival gets none, unless it has an alert of its own."""
    from locator.reports.advice import advice
    from locator.reports.digest_forms import advice_entry

    has_own_alert = any(alert.site_id == site.id and "advice" in alert.events for alert in all_alerts(store))
    if not (has_own_alert or site.rivals) and any(site.key in other.rivals for other in all_sites(store)):
        return
    found = advice(store, site, capture.captured_at)
    if new := [each for each in found if mark_as_sent(store, site.id, each.kind, each.article_ids)]:
        yield f"What to move next on {site.title}", [advice_entry(each, dashboard_links(store)) for each in new]
