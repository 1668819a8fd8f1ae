"""Finding teasers by their words, on the database's own full-text index.

Neither database can fold every script, so `locator.text.words` cuts the text into terms, and `teasers.words` keeps them
with spaces between. The index only says which teasers hold a term: FTS5 on SQLite, and GIN on PostgreSQL.
"""

import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from locator.errors import InputError
from locator.store.base import BaseStore
from locator.store.schema import placements, teasers
from locator.text.words import is_unspaced, terms

INDEX = "teaser_words"  # migration 0004 makes it. The names of SQLite's own tables for it start with this.
MAX_QUERY_LETTERS = 300
MAX_TERM_LETTERS = 100  # the rest is cut off: PostgreSQL refuses a term of 2 kB
MAX_BRACKETS = 8  # inside one another
_QUOTES = '"“”„«»「」'
_TOKEN = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([()]|[^\\s,，、()]+)")
_SIGNS = ("AND", "OR", "NOT", "(", ")")


@dataclass(frozen=True)
class Phrase:
    """Terms that must follow one another."""

    terms: list[str]
    open_ended: bool  # the last one is only the start of a term

    @property
    def pattern(self) -> str:
        """What `teasers.words` must hold, once it has a space at either end."""
        return " " + " ".join(self.terms) + ("" if self.open_ended else " ")


@dataclass(frozen=True)
class AllOf:
    parts: list[Query]


@dataclass(frozen=True)
class AnyOf:
    parts: list[Query]


@dataclass(frozen=True)
class Not:
    part: Query


type Query = Phrase | AllOf | AnyOf | Not
type TeaserIds = sa.Select[int]  # a statement that chooses teasers


class MatchingTeaser(NamedTuple):
    article_id: int
    headline: str


def indexed_words(*texts: str | None) -> str:
    """The value of `teasers.words`. A bar keeps a phrase from running from one text into the next.

    >>> indexed_words("Łódź floods", None, "A river rises.")
    'lodz floods | a river rises'
    """
    return " | ".join(" ".join(found) for text in texts if text and (found := _terms(text)))


def parse(text: str, max_letters: int = MAX_QUERY_LETTERS) -> Query:
    """A query of words, "phrases" and starts*, with OR, NOT and brackets. Words side by side must all be there.

    >>> key_of(parse('"Sea wall" (tariff* OR 北京) NOT sport'))
    ' sea wall |!( sport )|( tariff/ 北京 京)'
    """
    tokens = deque(_tokens(text, max_letters))
    query = _alternatives(tokens, depth=0)
    if tokens:
        raise InputError("a bracket is closed that was not opened")
    return query


def words_of(text: str, *, open_ended: bool = False) -> Query:
    """All words of a text, such as a pasted headline, in which OR, NOT and brackets mean nothing special."""
    phrases = [each for each in _tokens(text.lower(), MAX_QUERY_LETTERS) if isinstance(each, Phrase)]
    return AllOf([Phrase(each.terms, each.open_ended or open_ended) for each in phrases])


def key_of(query: Query) -> str:
    """The same text for all spellings of a query."""
    match query:
        case Phrase():
            return query.pattern
        case AllOf(parts):
            return "|".join(sorted(map(key_of, parts)))
        case AnyOf(parts):
            return f"({'/'.join(sorted(map(key_of, parts)))})"
        case Not(part):
            return f"!({key_of(part)})"


def holds(query: Query, *texts: str | None) -> bool:
    """Whether the texts of one teaser match a query.

    >>> holds(parse("lodz OR warsaw"), "Łódź floods"), holds(parse("flood"), "Łódź floods")
    (True, False)
    """
    return _is_in(f" {indexed_words(*texts)} ", query)


def matching_teasers(store: BaseStore, query: Query) -> TeaserIds:
    """The teasers that match with their headline, kicker and summary."""
    return sa.select(teasers.c.id).where(_condition(store, query)).correlate(None)


def teasers_of(article_ids: Collection[int], among: TeaserIds | None = None) -> TeaserIds:
    """The teasers of these articles."""
    chosen = sa.select(teasers.c.id).correlate(None) if among is None else among
    return chosen.where(in_articles(article_ids))


def in_articles(article_ids: Collection[int]) -> sa.ColumnElement[bool]:
    """The ids are written into the statement, since there may be more than a database takes as parameters."""
    return teasers.c.article_id.in_(sa.bindparam(None, list(article_ids), expanding=True, literal_execute=True))


def placed(teaser_ids: TeaserIds) -> sa.ColumnElement[bool]:
    """What makes a placement one of these teasers."""
    return placements.c.teaser_id.in_(teaser_ids)


def latest_matches(store: BaseStore, query: Query, site_id: int, limit: int) -> list[MatchingTeaser]:
    """A site's articles that ever matched, the latest stored first."""
    matching = matching_teasers(store, query).where(teasers.c.site_id == site_id)
    latest = matching.with_only_columns(sa.func.max(teasers.c.id)).group_by(teasers.c.article_id)
    found = sa.select(teasers.c.article_id, teasers.c.headline).where(teasers.c.id.in_(latest))
    with store.reading() as connection:
        return [MatchingTeaser(*row) for row in connection.execute(found.order_by(teasers.c.id.desc()).limit(limit))]


def _terms(text: str) -> list[str]:
    """They hold letters, marks and digits alone, so they need no escaping in either query language, nor in LIKE."""
    return [term[:MAX_TERM_LETTERS] for term in terms(text)]


def _tokens(text: str, max_letters: int) -> list[Phrase | str]:
    """The phrases of a query, and the signs between them."""
    if len(text) > max_letters:
        raise InputError(f"a search may have {max_letters:,} characters, and this one has {len(text):,}")
    tokens: list[Phrase | str] = []
    for quoted, word in _TOKEN.findall(text):
        if word in _SIGNS:
            tokens.append(word)
        elif found := _terms(quoted or word):
            tokens.append(Phrase(found, (quoted or word).endswith("*") or is_unspaced(found[-1])))
    if not any(isinstance(token, Phrase) for token in tokens):
        raise InputError(f"{text!r} holds no word to search for")
    return tokens


def _alternatives(tokens: deque[Phrase | str], depth: int) -> Query:
    """Take tokens up to a closing bracket or the end. OR binds more loosely than words side by side."""
    alternatives = [[_operand(tokens, depth)]]
    while tokens and tokens[0] != ")":
        if tokens[0] == "OR":
            alternatives.append([])
        if tokens[0] in ("OR", "AND"):
            tokens.popleft()
        alternatives[-1].append(_operand(tokens, depth))
    parts = [AllOf(each) if len(each) > 1 else each[0] for each in alternatives]
    return AnyOf(parts) if len(parts) > 1 else parts[0]


def _operand(tokens: deque[Phrase | str], depth: int) -> Query:
    """Take one phrase or one pair of brackets, with any NOT before it."""
    if not tokens:
        raise InputError("a word is missing at the end")
    token = tokens.popleft()
    if isinstance(token, Phrase):
        return token
    if token == "NOT" and not (tokens and tokens[0] == "NOT"):
        return Not(_operand(tokens, depth))
    if token != "(":
        raise InputError(f"a word is missing beside {token}; to search for AND, OR or NOT, write it in lower case")
    if depth == MAX_BRACKETS:
        raise InputError(f"at most {MAX_BRACKETS} brackets may stand inside one another")
    inside = _alternatives(tokens, depth + 1)
    if not tokens:
        raise InputError("a bracket is not closed")
    tokens.popleft()
    return inside


def _is_in(spaced_words: str, query: Query) -> bool:
    match query:
        case Phrase():
            return query.pattern in spaced_words
        case AllOf(parts):
            return all(_is_in(spaced_words, part) for part in parts)
        case AnyOf(parts):
            return any(_is_in(spaced_words, part) for part in parts)
        case Not(part):
            return not _is_in(spaced_words, part)


def _condition(store: BaseStore, query: Query) -> sa.ColumnElement[bool]:
    match query:
        case Phrase():
            return _has_phrase(store, query)
        case AllOf(parts):
            return sa.and_(*(_condition(store, part) for part in parts))
        case AnyOf(parts):
            return sa.or_(*(_condition(store, part) for part in parts))
        case Not(part):
            return ~_condition(store, part)


def _has_phrase(store: BaseStore, phrase: Phrase) -> sa.ColumnElement[bool]:
    in_index = _in_sqlite_index if store.path else _in_postgres_index
    if len(phrase.terms) == 1:
        return in_index([], phrase.terms) if phrase.open_ended else in_index(phrase.terms, [])
    whole = phrase.terms[:-1] if phrase.open_ended else phrase.terms  # these narrow it down faster than a start
    return in_index(whole, []) & (" " + teasers.c.words + " ").contains(phrase.pattern)


def _in_sqlite_index(whole: list[str], starts: list[str]) -> sa.ColumnElement[bool]:
    wanted = " ".join([*(f'"{term}"' for term in whole), *(f'"{term}"*' for term in starts)])
    index = sa.table(INDEX, sa.column("rowid"), sa.column(INDEX))
    return teasers.c.id.in_(sa.select(index.c.rowid).where(index.c[INDEX].match(wanted)))


def _in_postgres_index(whole: list[str], starts: list[str]) -> sa.ColumnElement[bool]:
    from sqlalchemy.dialects.postgresql import TSQUERY

    wanted = " & ".join([*(f"'{term}'" for term in whole), *(f"'{term}':*" for term in starts)])
    indexed = sa.func.array_to_tsvector(sa.func.string_to_array(teasers.c.words, sa.literal_column("' '")))
    return indexed.bool_op("@@")(sa.cast(wanted, TSQUERY))
