"""How each site is doing, and what to try where it is doing badly."""

from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from locator import times
from locator.errors import FailureKind
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.pages.captures import Failure, Sighting, StoredCapture
from locator.store.tracking.schedule import CLOCK_SLACK
from locator.store.tracking.site_states import site_states
from locator.store.tracking.sites import Site, all_sites

OVERDUE = timedelta(minutes=10)
Condition = Literal["ok", "new", "partial", "misdated", "failing", "overdue", "paused", "archived"]

_REMEDIES: dict[FailureKind, str] = {
    "unreachable": "Check the address, and that this machine can reach the site.",
    "slow": "If the site opens in your own browser, give it a longer timeout.",
    "certificate": "Check the address. If it is right, the site's owner must mend its certificate.",
    "proxy": "Check the proxy's address and login.",
    "login": "Put user:password@ before the host in its address, or give it a saved login.",
    "blocked": "The site turns this machine away. Visit it less often, or ask its owner to let the machine in.",
    "missing": "Check the address: the page may have moved.",
    "server": "The fault is the site's. It is tried again by itself.",
    "robots": "If the site is yours, set it to ignore robots.txt. Otherwise ask its owner.",
    "not_homepage": "Check that the address opens the front page, with no login or consent form before it.",
    "browser": "Check that Chromium is installed and has memory enough, as the manual's install page says.",
    "settings": "Mend that setting of the site.",
    "store": "Check that the store and its screenshots can be reached, and have room.",
    "other": "Open the address in your own browser to see what it shows.",
}


class Health(NamedTuple):
    site: Site
    condition: Condition
    last_capture: StoredCapture | None
    lead: Sighting | None  # of the last capture that was not partial
    last_failure: Failure | None  # it may be older than the last capture
    misdated: StoredCapture | None  # a capture that is dated in the future

    @property
    def is_troubled(self) -> bool:
        return self.condition in ("partial", "misdated", "failing", "overdue")

    @property
    def cause(self) -> str | None:
        """What is wrong with a troubled site, as a clause."""
        match self.condition:
            case "failing":
                return self.last_failure.cause if self.last_failure else "its last capture failed"
            case "partial" if self.last_capture:
                return f"the last capture lacks a part of the page: {self.last_capture.partial}"
            case "misdated":
                ahead = self.misdated.captured_at if self.misdated else self.site.scheduled_at
                return f"a visit is dated {ahead:%Y-%m-%d %H:%M} UTC, which is in the future by this clock"
            case "overdue":
                return f"a capture has been due since {self.site.next_at:%Y-%m-%d %H:%M} UTC"
        return None

    @property
    def remedy(self) -> str | None:
        """What to try for a troubled site, as a sentence."""
        match self.condition:
            case "failing":
                return remedy_for(self.site.failure_kind or "other")
            case "partial":
                return "It is left out of comparisons. If the next is partial too, check that the part loads for you."
            case "misdated" if self.misdated:
                return f"If the clock is right, delete that capture: locate track captures delete {self.misdated.id}"
            case "misdated":
                return "Check this machine's clock. The site is captured as soon as the tracker runs."
            case "overdue":
                return "Is `locate track run` or `locate serve --track` running?"
        return None

    def to_dict(self) -> dict[str, Any]:
        site, capture, failure = self.site, self.last_capture, self.last_failure
        return {
            "id": site.id,
            "site": site.url,
            **{name: getattr(site, name) for name in ("device", "name", "every", "state", "rivals")},
            "condition": self.condition,
            "cause": self.cause,
            "remedy": self.remedy,
            "next_capture": site.next_at and timestamp(site.next_at),
            "last_capture": capture and timestamp(capture.captured_at),
            "articles": capture and capture.article_count,
            "partial": capture and capture.partial,
            "lead": self.lead and self.lead.to_dict(),
            "failures_in_a_row": site.failures_in_a_row,
            "last_failure": failure
            and {"at": timestamp(failure.failed_at), "cause": failure.cause, "kind": site.failure_kind or "other"},
        }


def health(store: BaseStore) -> list[Health]:
    """Every site's latest state."""
    now, states, report = times.now(), site_states(store), []
    for site in all_sites(store):
        capture, misdated = states.last_capture.get(site.id), states.misdated.get(site.id)
        condition = _condition(site, capture, misdated, now)
        report.append(
            Health(site, condition, capture, states.lead.get(site.id), states.last_failure.get(site.id), misdated)
        )
    return report


def remedy_for(kind: FailureKind) -> str:
    return _REMEDIES[kind]


def _condition(site: Site, capture: StoredCapture | None, misdated: StoredCapture | None, now: datetime) -> Condition:
    if site.state != "active":
        return site.state
    if site.failures_in_a_row:
        return "failing"
    if site.next_at and now - site.next_at > OVERDUE:
        return "overdue"
    if misdated or site.scheduled_at > now + CLOCK_SLACK:
        return "misdated"
    if not capture:
        return "new"
    return "partial" if capture.partial else "ok"
