"""Turning a template into a page, and values into the words that pages use."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse

from locator import times
from locator.history.life import Spell
from locator.model.results import timestamp
from locator.templating import environment
from locator.web.fronts import crop_path


class Words:
    """A template's `say`. Times are in the dashboard's zone."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone, self.now = zone, times.now()
        self.zone = str(zone).replace("_", " ")

    iso = staticmethod(timestamp)
    argument = staticmethod(shlex.quote)  # for commands to paste

    def clock(self, moment: datetime) -> str:
        return f"{moment.astimezone(self._zone):%H:%M}"

    def zone_at(self, moment: datetime) -> str:
        name = moment.astimezone(self._zone).tzname() or ""
        return f"UTC{name}" if name.startswith(("+", "-")) else name

    def date(self, moment: datetime) -> str:
        return moment.astimezone(self._zone).date().isoformat()

    def day(self, moment: datetime) -> str:
        local = moment.astimezone(self._zone)
        return f"{local:%a} {local.day} {local:%b}" + (f" {local.year}" if local.year != self.now.year else "")

    def when(self, moment: datetime, beside: datetime | None = None) -> str:
        """The time, with the day unless that is today, or the day of `beside`."""
        same_day = self.date(moment) == self.date(beside or self.now)
        return self.clock(moment) if same_day else f"{self.day(moment)}, {self.clock(moment)}"

    def full(self, moment: datetime) -> str:
        return f"{self.day(moment)}, {self.clock(moment)} {self.zone_at(moment)}"

    def ago(self, moment: datetime) -> str:
        seconds = (self.now - moment).total_seconds()
        return "just now" if seconds < 60 else f"{self.length(seconds)} ago"

    @staticmethod
    def length(seconds: float) -> str:
        minutes = round(seconds / 60)
        days, hours = divmod(minutes // 60, 24)
        parts = [(days, "d"), (hours, "h")] if days else [(hours, "h"), (minutes % 60, "min")]
        return " ".join(f"{count}\u00a0{unit}" for count, unit in parts if count) or "0\u00a0min"

    def spells(self, spells: Sequence[Spell]) -> tuple[str, str]:
        """How long they lasted for sure, and what the captures leave open."""
        if not spells:
            return "Never", "in any capture"
        least = sum(spell.min_seconds for spell in spells)
        sure = self.length(least) if least else "Seen once" if len(spells) == 1 else f"Seen {len(spells)} times"
        if spells[-1].before is None:
            return sure, "and still at the last capture"
        if spells[0].after is None:
            return sure, "and perhaps earlier"
        return sure, f"at most {self.length(sum(spell.max_seconds or 0 for spell in spells))}"

    @staticmethod
    def number(value: float) -> str:
        return f"{value:,.0f}"

    @staticmethod
    def address(url: str) -> str:
        return url.partition("://")[2].removeprefix("www.").rstrip("/") or url

    @staticmethod
    def is_link(url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


def link(path: str, **query: object) -> str:
    values = {name: timestamp(each) if isinstance(each, datetime) else each for name, each in query.items() if each}
    return f"{path}?{urlencode(values, safe=':')}" if values else path


def render(request: Request, name: str, status: int = 200, **values: Any) -> HTMLResponse:
    template = environment.get_template(f"web/{name}.html")
    return HTMLResponse(template.render(say=Words(request.app.state.zone), link=link, crop=crop_path, **values), status)
