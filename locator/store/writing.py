"""Writing observations: a capture with its teasers and placements, or a failure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.model.results import Placement, Result
from locator.privacy import without_passwords
from locator.store.captures import neighbours, teasers_on
from locator.store.fingerprints import fingerprint, same_picture
from locator.store.schema import articles, captures, failures, placements, sites, teasers, unlocated
from locator.store.search import indexed_words

MAX_TEXT = 2000
PIXEL_METHOD = "ocr"  # of a teaser that was read from the screenshot, not from the page
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Wording(NamedTuple):
    """What a teaser says and where it leads. A link that had no sure box has a URL alone."""

    url: str | None
    headline: str = ""
    kicker: str | None = None
    summary: str | None = None
    picture: str | None = None
    kind: str | None = None
    external: bool | None = None
    unsure_words: bool = False


class Observation(NamedTuple):
    """One teaser of a result, ready to be stored."""

    wording: Wording
    placement: Placement | None = None  # None: it was linked, but had no sure box
    fingerprint: int | None = None
    former_url: str | None = None


def observations(result: Result, former_urls: Mapping[str, str]) -> list[Observation]:
    """A result's teasers. `former_urls` has, for a URL on this page, a former one that redirects to it."""
    found = []
    for article in result.articles:
        url, former_url = _address(article.url), former_urls.get(article.url or "")
        if url and article.status in ("not_located", "unknown"):
            found.append(Observation(Wording(url), former_url=former_url))
        for each in article.placements:
            texts = _text(each.headline) or "", _text(each.kicker), _text(each.summary)
            wording = Wording(url, *texts, _address(_text(each.picture)), each.kind, each.external, each.unsure_words)
            picture = each.picture_box and fingerprint(result.screenshot, each.picture_box)
            found.append(Observation(wording, each, picture, former_url))
    return found


def insert_capture(
    connection: sa.Connection, site_id: int, result: Result, observed: Sequence[Observation], slot: datetime | None
) -> int:
    """Store a result inside a `store.writing()` transaction, and return its id. New teasers have no article yet."""
    teaser_ids = _teaser_ids(connection, site_id, result.captured_at, observed)
    pairs = [(each.placement, teaser_id) for each, teaser_id in zip(observed, teaser_ids, strict=True)]
    shown = [(placement, teaser_id) for placement, teaser_id in pairs if placement]
    values = {
        **{name: getattr(result, name) for name in ("captured_at", "width", "height", "fold", "cut", "rules")},
        "site_id": site_id,
        "slot": slot,
        "partial": _text(result.partial),
        "failed": _text("\n".join(result.suspects)) or None,
        "stretch": result.stretch,
        "source": _address(_text(result.source)),
        "from_pixels": bool(shown) and all(placement.method == PIXEL_METHOD for placement, _ in shown),
        "article_count": 0,
    }
    capture_id: int = connection.execute(sa.insert(captures).returning(captures.c.id), values).scalar_one()
    if shown:
        connection.execute(sa.insert(placements).values(capture_id=capture_id), _placement_rows(shown, result))
    if without_box := {teaser_id for placement, teaser_id in pairs if not placement}:
        connection.execute(sa.insert(unlocated), [{"capture_id": capture_id, "teaser_id": n} for n in without_box])
    return capture_id


def delete_capture(connection: sa.Connection, capture_id: int) -> None:
    """Delete a capture's rows inside a `store.writing()` transaction, and what nothing refers to after that."""
    own = sa.select(teasers.c.id, teasers.c.article_id).where(teasers.c.id.in_(teasers_on(capture_id)))
    article_of: dict[int, int] = dict(connection.execute(own).all())
    connection.execute(sa.delete(captures).filter_by(id=capture_id))
    unused = [~sa.exists().where(table.c.teaser_id == teasers.c.id) for table in (placements, unlocated)]
    connection.execute(sa.delete(teasers).where(teasers.c.id.in_(article_of), *unused))
    has_teasers = sa.exists().where(teasers.c.article_id == articles.c.id)
    connection.execute(sa.delete(articles).where(articles.c.id.in_(article_of.values()), ~has_teasers))


def record_failure(connection: sa.Connection, site_id: int, at: datetime, cause: str) -> None:
    """Note a gap in coverage, inside a `store.writing()` transaction."""
    lock_site(connection, site_id)
    if not connection.scalar(sa.select(failures.c.id).filter_by(site_id=site_id, failed_at=at)):
        plain = _text(without_passwords(" ".join(cause.split())))
        connection.execute(sa.insert(failures).values(site_id=site_id, failed_at=at, cause=plain))


def lock_site(connection: sa.Connection, site_id: int) -> None:
    """Keep other writers off the site's rows until the transaction ends."""
    if not connection.scalar(sa.select(sites.c.id).filter_by(id=site_id).with_for_update(key_share=True)):
        raise InputError("the site was removed meanwhile")


def _teaser_ids(connection: sa.Connection, site_id: int, at: datetime, observed: Sequence[Observation]) -> list[int]:
    """A teaser that the capture before or after shows in just the same way is not stored again."""
    beside = [capture.id for capture in neighbours(connection, site_id, at, 1)]
    columns = teasers.c.id, teasers.c.fingerprint, *teasers.c[Wording._fields]
    known: dict[Wording, dict[int | None, int]] = defaultdict(dict)  # ids, by wording and then by fingerprint

    def learn(rows: Iterable[Sequence[Any]]) -> None:
        for teaser_id, picture, *wording in rows:
            known[Wording(*wording)][picture] = teaser_id

    def stored_id(teaser: Observation) -> int | None:
        by_picture = known[teaser.wording]
        alike = (teaser_id for old, teaser_id in by_picture.items() if same_picture(old, teaser.fingerprint))
        return by_picture.get(teaser.fingerprint) or next(alike, None)

    learn(connection.execute(sa.select(*columns).where(teasers.c.id.in_(teasers_on(*beside)))))
    if new := {(each.wording, each.fingerprint): each for each in observed if not stored_id(each)}:
        rows = [_teaser_row(site_id, each) for each in new.values()]
        learn(connection.execute(sa.insert(teasers).returning(*columns), rows))
    return [teaser_id for each in observed if (teaser_id := stored_id(each))]


def _teaser_row(site_id: int, observation: Observation) -> dict[str, Any]:
    wording = observation.wording
    return {
        **wording._asdict(),
        "site_id": site_id,
        "fingerprint": observation.fingerprint,
        "former_url": observation.former_url,
        "words": indexed_words(wording.headline, wording.kicker, wording.summary),
    }


def _placement_rows(shown: Sequence[tuple[Placement, int]], result: Result) -> list[dict[str, Any]]:
    in_order = sorted(shown, key=lambda each: (not each[0].lead, -each[0].prominence, each[0].rank))
    has_lead = in_order[0][0].lead and not result.partial
    rows = []
    for standing, (each, teaser_id) in enumerate(in_order, 1 if has_lead else 2):
        card = each.card.rounded() if each.card else (None,) * 4
        rows.append(
            {
                "standing": standing,
                "teaser_id": teaser_id,
                "region": _text(each.region),
                **each.box.rounded()._asdict(),
                **dict(zip(("card_x", "card_y", "card_width", "card_height"), card, strict=True)),
                **{name: getattr(each, name) for name in ("rank", "above_fold", "prominence", "share")},
                **{name: getattr(each, name) for name in ("font_size", "score", "method")},
            }
        )
    return rows


def _address(url: str | None) -> str | None:
    """A relative link on a page that was opened as https://user:password@host inherits the password."""
    return url and without_passwords(_UNSTORABLE.sub("", url))


def _text(text: str | None) -> str | None:
    return text and _UNSTORABLE.sub("", text[:MAX_TEXT])
