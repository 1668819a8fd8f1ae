"""The user's word on what the rules read. Like the evidence, it cannot be made again."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from locator.model.geometry import Box
from locator.model.results import timestamp
from locator.store.base import BaseStore
from locator.store.schema import corrections

Kind = Literal["not_news", "block", "news", "lead", "headline", "join", "split", "join_stories", "split_story"]
_WORDS: dict[Kind, str] = {
    "not_news": "Not news: {title}",
    "block": "Not news, with its whole block: {title}",
    "news": "News: {title}",
    "lead": "The lead, and so is its slot in this layout: {title}",
    "headline": "Headline: {new_headline} (read as: {title})",
    "join": "One article: {title}",
    "split": "Another article than the one before: {title}",
    "join_stories": "One story: {title}",
    "split_story": "Not the same story: {title}",
}


class Slot(NamedTuple):
    """A place in a page's layout, which holds one story after another."""

    box: Box
    font_size: float | None


class Member(NamedTuple):
    """One wording of an article, by which a join or a split knows it when all is derived again."""

    url: str | None
    key: int  # see `teaser_key`


@dataclass(frozen=True, kw_only=True)
class Correction:
    """One thing that the user put right. Which fields are set depends on its kind."""

    id: int = 0
    site_id: int
    made_at: datetime
    kind: Kind
    url: str | None = None  # of the teaser that it is about
    headline: str = ""  # likewise, as the rules read it
    article_ids: tuple[int, ...] = ()  # of a join or a split, as they were then. For stories, the first is the subject
    new_headline: str | None = None
    block: str | None = None  # see `Placement.block`
    lead: Slot | None = None  # the slot that is to lead
    instead_of: Slot | None = None  # where the rules saw the lead, by which that layout is known
    parts: tuple[tuple[Member, ...], ...] = ()  # each is one article: a join has one, and a split two

    def __str__(self) -> str:
        return _WORDS[self.kind].format(title=self.headline or self.url or "a picture", new_headline=self.new_headline)

    def to_dict(self) -> dict[str, Any]:
        """What users see of it, as plain JSON values."""
        shown = {name: getattr(self, name) for name in ("id", "site_id", "kind", "url", "headline", "new_headline")}
        return shown | {"made_at": timestamp(self.made_at), "article_ids": list(self.article_ids), "text": str(self)}


_DETAILS = [field.name for field in fields(Correction) if field.name not in corrections.c]


def insert_correction(connection: sa.Connection, correction: Correction) -> int:
    """Returns its number."""
    row = {name: getattr(correction, name) for name in ("site_id", "made_at", "kind")}
    row["details"] = {name: value for name in _DETAILS if (value := getattr(correction, name))}
    return int(connection.execute(sa.insert(corrections).returning(corrections.c.id), row).scalar_one())


def delete_correction(connection: sa.Connection, correction_id: int) -> None:
    connection.execute(sa.delete(corrections).filter_by(id=correction_id))


def corrections_of(connection: sa.Connection, site_id: int | None = None) -> list[Correction]:
    """Those of one site or of all, oldest first."""
    query = sa.select(corrections).order_by(corrections.c.id)
    return list(map(_correction, connection.execute(query.filter_by(site_id=site_id) if site_id else query)))


def all_corrections(store: BaseStore, site_id: int | None = None) -> list[Correction]:
    """Like `corrections_of`, outside a transaction."""
    with store.reading() as connection:
        return corrections_of(connection, site_id)


def _correction(row: sa.Row[Any]) -> Correction:
    details = dict(row.details)
    for name in {"lead", "instead_of"} & details.keys():
        box, font_size = details[name]
        details[name] = Slot(Box(*box), font_size)
    details["article_ids"] = tuple(details.get("article_ids", ()))
    details["parts"] = tuple(tuple(map(Member._make, part)) for part in details.get("parts", ()))
    return Correction(id=row.id, site_id=row.site_id, made_at=row.made_at, kind=row.kind, **details)
