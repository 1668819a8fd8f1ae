"""Stories among the headlines of a table that a user brings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from locator.errors import InputError
from locator.spreadsheet import read_rows
from locator.stories.grouping import Grouping, Item, check_count
from locator.stories.sketches import Wording, sketch

# What a column may be called, in any letter case. The first name that the header has counts.
COLUMNS = {
    "site": ("site", "outlet", "source", "publisher"),
    "url": ("url", "link", "address"),
    "headline": ("headline", "title"),
    "summary": ("summary", "description"),
}
REQUIRED = ("site", "url", "headline")
HEADER_WITHIN = 20  # rows: titles and notes may stand above it


class Row(NamedTuple):
    site: str
    url: str
    headline: str
    summary: str = ""


class TableStory(NamedTuple):
    """The rows of a table that report one event."""

    articles: list[Row]  # in the table's order

    @property
    def sites(self) -> list[str]:
        return list(dict.fromkeys(article.site for article in self.articles))

    def to_dict(self) -> dict[str, Any]:
        articles = [{"site": each.site, "url": each.url, "headline": each.headline} for each in self.articles]
        return {"headline": self.articles[0].headline, "sites": self.sites, "articles": articles}


def table_stories(data: bytes, name: str) -> list[TableStory]:
    """The stories in the bytes of a CSV file, those with the most outlets first. `name` is for messages."""
    rows, by_number = read_headlines(data, name), defaultdict(list)
    for row, number in zip(rows, Grouping(items_of(rows)).numbers if rows else [], strict=True):
        by_number[number].append(row)
    return sorted(map(TableStory, by_number.values()), key=lambda story: (-len(story.sites), -len(story.articles)))


def items_of(rows: Sequence[Row]) -> list[Item]:
    """As the articles of one day. It raises NoModelError when the model is not to be had."""
    check_count(len(rows))
    wordings = [Wording(row.headline, row.url, row.summary) for row in rows]
    return list(map(Item, [row.site for row in rows], wordings, sketch(wordings), strict=True))


def read_headlines(data: bytes, name: str) -> list[Row]:
    """The articles of a CSV file. Of several rows for one site and URL, the first with a headline counts.

    >>> read_headlines(b"Site;Link;Title\\nbbc.com;/a;Storm shuts ports", "day.csv")[0][:3]
    ('bbc.com', '/a', 'Storm shuts ports')
    """
    rows = [cells for _, cells in read_rows(data, name)]
    if not rows:
        raise InputError(f"{name} is empty; it needs the columns site, url and headline")
    header = max(rows[:HEADER_WITHIN], key=lambda cells: len(_columns(cells)))
    columns = _columns(header)
    if missing := [column for column in REQUIRED if column not in columns]:
        raise InputError(f"{name} has no column {' or '.join(missing)}; its header must name site, url and headline")
    articles: dict[tuple[str, str], Row] = {}
    last = len(header) - 1
    for cells in rows[rows.index(header) + 1 :]:
        if columns["headline"] == last:  # typed by hand, its commas may lack their quotes
            cells = [*cells[:last], ", ".join(filter(None, cells[last:]))]
        values = {column: " ".join(cells[at].split()) for column, at in columns.items() if at < len(cells)}
        site, url, headline, summary = (values.get(column, "") for column in COLUMNS)
        key = site, url or headline
        is_article = cells != header and bool(url or headline)  # files that were joined repeat their header
        if is_article and not (key in articles and articles[key].headline):
            articles[key] = Row(site, url, headline, summary)
    if articles and not any(each.headline for each in articles.values()):
        raise InputError(f"the headline column of {name} is empty")
    return list(articles.values())


def _columns(header: Sequence[str]) -> dict[str, int]:
    """Where each of `COLUMNS` stands, if it is there."""
    titles = [cell.lower() for cell in header]
    places = {column: [titles.index(name) for name in names if name in titles] for column, names in COLUMNS.items()}
    return {column: found[0] for column, found in places.items() if found}
