"""Turning a template into a page, and values into the words that pages use."""

import re
import shlex
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse

from locator import times
from locator.history.article.spells import Spell
from locator.history.fronts import day_bounds
from locator.history.health import OVERDUE
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.news import lookups
from locator.store.pages import captures
from locator.store.tracking.sites import Site
from locator.templating import environment
from locator.text.plurals import counted
from locator.web.access import may_change
from locator.web.context import health_of
from locator.web.links import crop_path, link, tiles_of
from locator.web.signing_in import is_signed_in


class Words:
    """A template's `say`. Times are in the dashboard's zone."""

    def __init__(self, zone: tzinfo, db: str | None) -> None:
        self._zone, self._db, self.now = zone, db, times.now()
        self.zone = str(zone).replace("_", " ")

    iso = staticmethod(timestamp)
    count = staticmethod(counted)

    def command(self, *arguments: object) -> str:
        """A `locate track` command to paste, which works on the dashboard's store."""
        on_store = ["--db", self._db] if self._db else []
        return shlex.join(["locate", "track", *map(str, arguments), *on_store])

    def clock(self, moment: datetime) -> str:
        """Such as `08:15`."""
        return f"{moment.astimezone(self._zone):%H:%M}"

    def zone_at(self, moment: datetime) -> str:
        """The zone's short name at that time, such as `CET` or `UTC+04`."""
        name = moment.astimezone(self._zone).tzname() or ""
        return f"UTC{name}" if name.startswith(("+", "-")) else name

    def date(self, moment: datetime) -> str:
        """Such as `2027-01-04`."""
        return moment.astimezone(self._zone).date().isoformat()

    def day_bounds(self, moment: datetime) -> tuple[datetime, datetime]:
        """The first and the last second of that day."""
        return day_bounds(moment.astimezone(self._zone).date(), self._zone)

    def day(self, moment: datetime) -> str:
        """Such as `Mon 4 Jan`, with the year unless it is this one."""
        local = moment.astimezone(self._zone)
        return f"{local:%a} {local.day} {local:%b}" + (f" {local.year}" if local.year != self.now.year else "")

    def when(self, moment: datetime, beside: datetime | None = None) -> str:
        """The time, with the day unless that is today, or the day of `beside`."""
        same_day = self.date(moment) == self.date(beside or self.now)
        return self.clock(moment) if same_day else f"{self.day(moment)}, {self.clock(moment)}"

    def full(self, moment: datetime) -> str:
        """Such as `Mon 4 Jan, 08:15 CET`."""
        return f"{self.day(moment)}, {self.clock(moment)} {self.zone_at(moment)}"

    def tick(self, moment: datetime, beside: datetime) -> str:
        """A slider's label: like `when`, but without the weekday."""
        return self.when(moment, beside).split(" ", 1)[-1]

    def is_overdue(self, site: Site) -> bool:
        """Whether the site's next capture should have been made by now."""
        return bool(site.next_at and self.now - site.next_at > OVERDUE)

    def ago(self, moment: datetime) -> str:
        """Such as `2 h ago`."""
        seconds = (self.now - moment).total_seconds()
        if seconds >= 7 * 86400:
            return f"{self.count(int(seconds // 86400), 'day')} ago"
        return "just now" if seconds < 60 else f"{self.length(seconds)} ago"

    @staticmethod
    def length(seconds: float) -> str:
        """To the minute. No line breaks between a number and its unit."""
        minutes = round(seconds / 60)
        return re.sub(r"(?<=\d) ", "\u00a0", times.length(60 * minutes) if minutes else "0 min")

    def spells(self, spells: Sequence[Spell], latest_capture: datetime) -> tuple[str, str]:
        """How long they were observed, and what the captures leave open."""
        if not spells:
            return "Never", "in any capture"
        if least := sum(spell.min_seconds for spell in spells):
            observed = self.length(least)
        else:
            sightings = {moment for spell in spells for moment in (spell.first, spell.last)}
            observed = "Seen once" if len(sightings) == 1 else "Seen more than once"
        if spells[-1].last == latest_capture:
            bound = "and still at the last capture"
        elif any(spell.before is None for spell in spells):
            bound = "and perhaps later"
        elif any(spell.after is None for spell in spells):
            bound = "and perhaps earlier"
        else:
            bound = f"at most {self.length(sum(spell.max_seconds or 0 for spell in spells))}"
        if unobserved := sum(spell.unobserved_seconds for spell in spells):
            return observed, f"plus {self.length(unobserved)} unobserved, {bound}"
        return observed, bound

    @staticmethod
    def number(value: float) -> str:
        """Rounded, with commas between the thousands."""
        return f"{value:,.0f}"

    @staticmethod
    def address(url: str) -> str:
        """A URL as people say it.

        >>> Words.address("https://www.example.com/news/")
        'example.com/news'
        """
        return url.partition("://")[2].removeprefix("www.").rstrip("/") or url

    def name(self, site: Site) -> str:
        """What its homepage is called, on any device."""
        return site.name or self.address(site.url)

    @staticmethod
    def sentence(message: str) -> str:
        """A one-line message, with a capital and a full stop. An address at its start stays as it is."""
        start = message[:1].upper() if message.partition(" ")[0].isalpha() else message[:1]
        return f"{start}{message[1:].rstrip('.')}."

    @staticmethod
    def is_link(url: str) -> bool:
        """Whether it is safe to link to: a page's `javascript:` address is not."""
        return url.lower().startswith(("http://", "https://"))


def render(request: Request, name: str, status: int = 200, **values: Any) -> HTMLResponse:
    """The page `templates/web/NAME.html`."""
    state = request.app.state
    helpers = {"say": Words(state.zone, state.db), "link": link, "crop": crop_path, "tiles_of": tiles_of}
    context = {"signed_in": is_signed_in(request), "may_change": may_change(request), "is_tracking": state.is_tracking}
    page = environment.get_template(f"web/{name}.html").render(**helpers, **context, **values)
    return HTMLResponse(page, status)


def render_for_site(request: Request, site: Site, name: str, **values: Any) -> HTMLResponse:
    """One of a site's pages. `pinned` is the time that its links to the other tabs keep."""
    layouts = lookups.layouts_of(request.app.state.store, site)
    return render(request, name, **{"site": site, "layouts": layouts, "pinned": None, **values})


def render_no_capture(request: Request, store: BaseStore, site: Site, tab: str) -> HTMLResponse:
    """What a site's tab shows until its first capture."""
    has_history = any(captures.captures_before(store, each.id) for each in lookups.layouts_of(store, site))
    return render_for_site(request, site, "no_capture", tab=tab, health=health_of(store, site), has_history=has_history)
