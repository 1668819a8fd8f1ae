"""Reading the user's codebook, and her own codes of articles, from CSV files."""

import re
from collections.abc import Callable
from pathlib import Path

from locator.errors import InputError
from locator.inputs import article_url
from locator.privacy import without_controls, without_passwords
from locator.spreadsheet import read_rows
from locator.store.base import BaseStore
from locator.store.news.search import parse
from locator.store.research import topics
from locator.store.research.topics import MAX_QUERY_LETTERS, Code, TopicQuery

MAX_QUERIES = 400  # SQLite joins at most 500 statements
MAX_NAME_LETTERS = 100
NO_TOPIC = "none"
_COLUMNS = {
    **dict.fromkeys(("topic", "topics", "topicname", "code", "category"), "topic"),
    **dict.fromkeys(("query", "queries", "search", "words", "keywords", "terms"), "query"),
    **dict.fromkeys(("articleid", "article"), "article_id"),
    **dict.fromkeys(("url", "articleurl", "link", "address"), "url"),
}
_ID = re.compile(r"(\d{1,15})(?:[.,]00?)?")  # a data frame with gaps writes 12.0


def import_codebook(store: BaseStore, path: Path) -> list[TopicQuery]:
    """Replace the store's codebook with the file's columns `topic` and `query`, and return it."""

    def topic_query(cells: dict[str, str]) -> TopicQuery:
        query = " ".join(without_controls(cells.get("query", "")).split())
        if not query:
            raise InputError("it has no query")
        parse(query, MAX_QUERY_LETTERS)
        return TopicQuery(_name(cells.get("topic", "")), query)

    queries = list(dict.fromkeys(_read(path, ["query"], topic_query).values()))
    if len(queries) > MAX_QUERIES:
        raise InputError(f"{path} has {len(queries):,} queries; the limit is {MAX_QUERIES}")
    topics.set_codebook(store, queries)
    return queries


def import_codes(store: BaseStore, path: Path, *, replace: bool = False) -> tuple[int, list[str]]:
    """Add the file's codes. Returns how many there were, and the URLs that no site has shown yet."""
    by_line = {line: code for line, code in _read(path, ["article_id", "url"], _code).items() if code}
    if not by_line:
        raise InputError(f"{path} gives no article a topic")
    urls = topics.urls_of(store, {code.article_id for code in by_line.values() if code.article_id})
    for line, code in by_line.items():
        if code.article_id and code.article_id not in urls:
            raise InputError(f"{path}, line {line}: this store has no article {code.article_id}")
    codes = list(
        dict.fromkeys(code._replace(url=urls.get(code.article_id or 0, code.url)) for code in by_line.values())
    )
    by_url = dict.fromkeys(code.url for code in codes if code.url and not code.article_id)
    shown = topics.articles_at(store, by_url)
    topics.add_codes(store, codes, replace=replace)
    return len(codes), [url for url in by_url if url not in shown]


def _code(cells: dict[str, str]) -> Code | None:
    """None for an article that she has not coded yet."""
    if "topic" not in cells:
        return None
    topic = None if cells["topic"].lower() == NO_TOPIC else _name(cells["topic"])
    article = cells.get("article_id") or cells.get("url", "")
    if (number := _ID.fullmatch(article)) and int(number[1]):
        return Code(int(number[1]), None, topic)
    try:
        return Code(None, without_passwords(article_url(article, home="")), topic)
    except InputError:
        raise InputError(f"{article[:80]!r} is neither an article's id nor its whole URL") from None


def _name(cell: str) -> str:
    name = " ".join(without_controls(cell).split())
    if not 0 < len(name) <= MAX_NAME_LETTERS:
        raise InputError(f"a topic needs a name of 1 to {MAX_NAME_LETTERS} characters")
    return name


def _columns(header: list[str]) -> list[str | None]:
    return [_COLUMNS.get(re.sub(r"[\s_-]", "", title.lower())) for title in header]


def _read[T](path: Path, others: list[str], read_row: Callable[[dict[str, str]], T]) -> dict[int, T]:
    """Each line's value, from its cells that are not empty. The header names the topic and one of `others`."""
    rows = read_rows(path.read_bytes(), path)
    titles = (set(_columns(cells)) for _, cells in rows)
    headers = (at for at, names in enumerate(titles) if "topic" in names and names.intersection(others))
    if (start := next(headers, None)) is None:
        raise InputError(f"{path} needs a header row with the columns topic and {' or '.join(others)}")
    header, found = rows[start][1], {}
    columns = _columns(header)
    for line, cells in rows[start + 1 :]:
        try:
            if any(cells[len(header) :]):
                raise InputError("it has more cells than the header; put a value that holds a comma in quotes")
            named = [(name, cell) for name, cell in zip(columns, cells, strict=False) if name and cell]
            if len(dict(named)) < len(set(named)):
                raise InputError("two columns of the same meaning disagree")
            if cells != header and not (cells[0].startswith("#") and len(named) < 2):
                found[line] = read_row(dict(named))
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
    if not found:
        raise InputError(f"{path} has no rows below its header")
    return found
