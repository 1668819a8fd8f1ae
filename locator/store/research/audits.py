"""The questions of an audit, and the user's answers. An audit is named by the seed of its sample."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from locator.model.geometry import Box
from locator.store.base import BaseStore
from locator.store.database import SETTINGS_LOCK
from locator.store.pages.captures import CAPTURES, StoredCapture, within
from locator.store.schema import audit_questions, captures, tiles


class ShownTeaser(NamedTuple):
    """A teaser or a link that a question points at."""

    url: str | None
    headline: str
    box: Box


class Answer(NamedTuple):
    """`wrong` is said of a teaser's headline, and of the lead. Of a screen, `right` comes with what was missed."""

    verdict: Literal["right", "wrong", "not_news", "unsure"]
    headline: str = ""  # the right one
    lead: int = 0  # the right one, as an index of the question's teasers. 0: none of them
    missed: Sequence[str] = ()  # the links that are news too
    also_missed: int = 0  # how many missed teasers have no such link
    correction_ids: Sequence[int] = ()  # of those that it made


class Question(NamedTuple):
    """It keeps what the rules read when it was drawn, so no correction and no later rule changes the rates."""

    seed: int
    site_id: int
    capture_id: int | None  # None once that is deleted
    captured_at: datetime
    rules: int
    kind: Literal["teaser", "lead", "screen"]
    area: Box  # the part of the page to look at
    teasers: Sequence[ShownTeaser]  # the one teaser; the lead and those next to it; or all on the screen
    answer: Answer | None = None
    id: int = 0


def auditable_captures(
    store: BaseStore, site_id: int, since: datetime | None, until: datetime | None
) -> list[StoredCapture]:
    """Those that are not partial, and have a screenshot to check against. Oldest first."""
    query = CAPTURES.where(captures.c.site_id == site_id, *within(captures.c.captured_at, since, until))
    query = query.where(captures.c.partial.is_(None), sa.exists().where(tiles.c.capture_id == captures.c.id))
    with store.reading() as connection:
        return list(map(StoredCapture._make, connection.execute(query.order_by(captures.c.captured_at))))


def add_questions(store: BaseStore, seed: int, questions: Sequence[Question]) -> None:
    """A site that has questions under this seed keeps them, and gets no more."""
    with store.writing() as connection:
        store.lock(connection, SETTINGS_LOCK)
        drawn = set(connection.scalars(sa.select(audit_questions.c.site_id).filter_by(seed=seed)))
        new = [each for each in questions if each.site_id not in drawn]
        if rows := [{name: getattr(each, name) for name in Question._fields[:-2]} for each in new]:
            connection.execute(sa.insert(audit_questions), rows)


def all_questions(store: BaseStore, seed: int | None = None) -> list[Question]:
    """Those of one audit or of all, in the order in which they are asked."""
    query = sa.select(audit_questions).order_by(audit_questions.c.id)
    with store.reading() as connection:
        return list(map(_question, connection.execute(query if seed is None else query.filter_by(seed=seed))))


def set_answer(store: BaseStore, question: Question, answer: Answer) -> None:
    with store.writing() as connection:
        connection.execute(sa.update(audit_questions).filter_by(id=question.id).values(answer=answer._asdict()))


def _question(row: sa.Row[Any]) -> Question:
    teasers = [ShownTeaser(url, headline, Box(*box)) for url, headline, box in row.teasers]
    answer = Answer(**row.answer) if row.answer else None
    return Question(**row._mapping)._replace(area=Box(*row.area), teasers=teasers, answer=answer)
