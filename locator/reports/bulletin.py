"""A list of stories for people, as text and as a page. Alerts and the digest are made of these."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from locator.privacy import without_controls
from locator.store.pages.captures import Sighting
from locator.templating import environment

MAX_LETTERS = 160  # of a headline or a detail in the text


class Entry(NamedTuple):
    label: str  # when, where and what
    headline: str
    url: str | None = None  # the article's
    view: str | None = None  # the address of the dashboard's view of it
    details: tuple[str, ...] = ()
    picture: str | None = None  # as a data: address

    @property
    def link(self) -> str | None:
        """`url`, if it is safe to follow."""
        return self.url if self.url and self.url.lower().startswith(("http://", "https://")) else None


class Bulletin(NamedTuple):
    title: str
    sections: Mapping[str, Sequence[Entry]]  # by their headings; an alert has one section, with an empty heading
    period: str = ""
    notes: Sequence[str] = ()
    dashboard: str | None = None  # a link to it

    @property
    def subject(self) -> str:
        return f"{self.title}, {self.period}" if self.period else self.title

    def text(self) -> str:
        """All but the subject. Where the whole links to the dashboard, the entries are spared a link each."""
        blocks = [
            [heading.upper(), *(line for entry in entries for line in _lines(entry, with_view=not self.dashboard))]
            for heading, entries in self.sections.items()
        ]
        blocks.append([*self.notes, f"Dashboard: {self.dashboard}" if self.dashboard else ""])
        return "\n\n".join("\n".join(map(without_controls, filter(None, block))) for block in blocks if any(block))

    def html(self) -> str:
        """One page that needs no other file."""
        return environment.get_template("bulletin.html").render(bulletin=self)


def place_name(teaser: Sighting) -> str:
    """The one number that people see for a story's place."""
    return "the lead" if teaser.lead else f"no. {teaser.place}"


def _lines(entry: Entry, *, with_view: bool) -> list[str]:
    below = list(map(_short, entry.details))
    if entry.link:
        below.append(entry.link.replace("@", "%40"))  # chats would take an @ for a call to somebody
    if entry.view and with_view:
        below.append(f"Dashboard: {entry.view}")
    return [f"- {entry.label}: {_short(entry.headline)}", *(f"  {each}" for each in below)]


def _short(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else text[: MAX_LETTERS - 1] + "…"
