"""Finding teasers by their words, on the database's own full-text index.

Neither database can fold every script, so `locator.text.words` cuts the text into terms, and `teasers.words` keeps them
with spaces between. The index only says which teasers hold a term: FTS5 on SQLite, and GIN on PostgreSQL.
"""

import re
from typing import NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.schema import teasers
from locator.text.words import is_unspaced, terms

INDEX = "teaser_words"  # migration 0004 makes it. The names of SQLite's own tables for it start with this.
MAX_QUERY_LETTERS = 300
MAX_TERM_LETTERS = 100  # the rest is cut off: PostgreSQL refuses a term of 2 kB
_QUOTES = '"“”„«»「」'
_PHRASE = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([^\\s,，、]+)")


class Phrase(NamedTuple):
    """Terms that must follow one another."""

    terms: list[str]
    open_ended: bool  # the last one is only the start of a term

    @property
    def pattern(self) -> str:
        """What `teasers.words` must hold, once it has a space at either end."""
        return " " + " ".join(self.terms) + ("" if self.open_ended else " ")


class Match(NamedTuple):
    article_id: int
    headline: str


def indexed_words(*texts: str | None) -> str:
    """The value of `teasers.words`. A bar keeps a phrase from running from one text into the next.

    >>> indexed_words("Łódź floods", None, "A river rises.")
    'lodz floods | a river rises'
    """
    return " | ".join(" ".join(found) for text in texts if text and (found := _terms(text)))


def parse(query: str) -> list[Phrase]:
    """The phrases of a query: each word, or several in quotes. A star after a word stands for any ending.

    >>> [phrase.pattern for phrase in parse('"Sea wall" tariff* 北京')]
    [' sea wall ', ' tariff', ' 北京 京']
    """
    if len(query) > MAX_QUERY_LETTERS:
        raise InputError(f"a search may have {MAX_QUERY_LETTERS} characters, and this one has {len(query):,}")
    phrases = []
    for quoted, word in _PHRASE.findall(query):
        if found := _terms(quoted or word):
            phrases.append(Phrase(found, (quoted or word).endswith("*") or is_unspaced(found[-1])))
    if not phrases:
        raise InputError(f"{query!r} holds no word to search for")
    return phrases


def holds(phrases: list[Phrase], *texts: str | None) -> bool:
    """Whether the texts of one teaser hold all of `phrases`.

    >>> holds(parse("lodz"), "Łódź floods"), holds(parse("flood"), "Łódź floods")
    (True, False)
    """
    spaced = f" {indexed_words(*texts)} "
    return all(phrase.pattern in spaced for phrase in phrases)


def matching_teasers(store: BaseStore, phrases: list[Phrase]) -> sa.Select[int]:
    """A query for the ids of the teasers that hold all of `phrases` in their headline, kicker or summary."""
    whole, starts = [], []
    for phrase in phrases:
        whole += phrase.terms[:-1] if phrase.open_ended else phrase.terms
        if phrase.open_ended and len(phrase.terms) == 1:  # in a longer phrase, the other terms narrow it down faster
            starts += phrase.terms
    in_index = _in_sqlite_index(whole, starts) if store.path else _in_postgres_index(whole, starts)
    spaced = " " + teasers.c.words + " "
    in_order = [spaced.contains(phrase.pattern) for phrase in phrases if len(phrase.terms) > 1]
    return sa.select(teasers.c.id).where(in_index, *in_order).correlate(None)


def latest_matches(store: BaseStore, phrases: list[Phrase], site_id: int, limit: int) -> list[Match]:
    """A site's articles that ever held all of `phrases`, the latest stored first."""
    matching = matching_teasers(store, phrases).where(teasers.c.site_id == site_id)
    latest = matching.with_only_columns(sa.func.max(teasers.c.id)).group_by(teasers.c.article_id)
    query = sa.select(teasers.c.article_id, teasers.c.headline).where(teasers.c.id.in_(latest))
    with store.reading() as connection:
        return [Match(*row) for row in connection.execute(query.order_by(teasers.c.id.desc()).limit(limit))]


def _terms(text: str) -> list[str]:
    """They hold letters, marks and digits alone, so they need no escaping in either query language, nor in LIKE."""
    return [term[:MAX_TERM_LETTERS] for term in terms(text)]


def _in_sqlite_index(whole: list[str], starts: list[str]) -> sa.ColumnElement[bool]:
    wanted = " ".join([*(f'"{term}"' for term in whole), *(f'"{term}"*' for term in starts)])
    index = sa.table(INDEX, sa.column("rowid"), sa.column(INDEX))
    return teasers.c.id.in_(sa.select(index.c.rowid).where(index.c[INDEX].match(wanted)))


def _in_postgres_index(whole: list[str], starts: list[str]) -> sa.ColumnElement[bool]:
    from sqlalchemy.dialects.postgresql import TSQUERY

    wanted = " & ".join([*(f"'{term}'" for term in whole), *(f"'{term}':*" for term in starts)])
    indexed = sa.func.array_to_tsvector(sa.func.string_to_array(teasers.c.words, sa.literal_column("' '")))
    return indexed.bool_op("@@")(sa.cast(wanted, TSQUERY))
