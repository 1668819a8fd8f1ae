"""A page's list of links: the news-homepages archive's JSON, or a table of text and URL."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from locator.errors import InputError
from locator.limits import MEGABYTE, check_size
from locator.model.geometry import Box
from locator.ocr.text import breadth
from locator.spreadsheet import decode, read_rows
from locator.teasers.news.addresses import destination
from locator.urls import address, is_advert, original, target, with_scheme

MAX_LINKS = 50_000
MAX_BYTES = 50 * MEGABYTE
MAX_TEXT = 1000  # characters; a link round a whole card may hold scripts and styles too
NUMBERED = 0.3  # the least story likeness of a URL with an id or a slug, even if it ends in index.html
HEADLINE_LETTERS = 16
NAMED_SHARE = 0.2  # of the commonest host's links, which the host that a handle names must have
MOST = 0.75
_URL_NAMES = ("url", "href", "address", "link url", "link")
_TEXT_NAMES = ("text", "headline", "title", "link text", "anchor text", "anchor", "label")
_EDGES = ("left", "top", "right", "bottom")
_URL = re.compile(r"(https?:/|\.{0,2})/\S*|www\.\S+", re.IGNORECASE)
_HOST_FIRST = re.compile(r"([\w-]+\.)+[^\W\d_]{2,}/")


class ListedLink(NamedTuple):
    text: str
    url: str
    box: Box | None = None  # where it stood, perhaps in another load of the page
    story_likeness: float = 1  # of its URL: 0 for that of a section or a service, 1 for one that is surely a story's

    @property
    def may_be_story(self) -> bool:
        """Whether its URL looks like a story's, or its text is long enough to be a headline whatever the URL."""
        return self.story_likeness > 0 or breadth(self.text) >= HEADLINE_LETTERS


def read_links(path: str | os.PathLike[str]) -> list[ListedLink]:
    """The links in a file, as it spells them."""
    path = Path(path)
    try:
        check_size(path, MAX_BYTES)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    text = decode(data, path).lstrip("\ufeff \t\r\n")
    is_json = path.suffix.lower() == ".json" or re.match(r'\[\s*[{\]]|{\s*"', text)
    entries = _json_entries(text, path) if is_json else _table_entries(data, path)
    if len(entries) > MAX_LINKS:
        raise InputError(f"{path} holds {len(entries):,} links, and the limit is {MAX_LINKS:,}")
    links = [_link({str(name).strip().lower(): value for name, value in entry.items()}) for entry in entries]
    if entries and not any(link.url for link in links):
        raise InputError(f"{path} holds no links: each needs a 'url', and should have a 'text'")
    return [link for link in links if link.url]


def site_of(links: Iterable[ListedLink], handle: str = "") -> str | None:
    """The homepage of the site that the links come from, if they tell. `handle` is the outlet's short name.

    >>> ferry, share = ListedLink("", "/news/ferry"), ListedLink("", "https://x.example/share")
    >>> site_of([ferry, ListedLink("", "https://post.example/news/bus"), share])
    'https://post.example/'
    >>> site_of([ferry, ListedLink("", "/news/bus"), share]) is None
    True
    """
    absolute, relative = [], []
    for link in links:
        with suppress(ValueError):
            parts = urlsplit(original(link.url))
            section = parts.path.strip("/").partition("/")[0]
            if parts.scheme in ("http", "https") and parts.netloc:
                absolute.append((f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/", section))
            elif parts.path.startswith("/") and not parts.netloc:
                relative.append(section)
    sections = set(relative) - {""}
    named = [site for site, _ in absolute if handle and address(site).host.partition(".")[0] == handle.lower()]
    # Where a site's own links are relative, those with a host mostly lead to its shop or to social networks.
    is_spelt_out = len(absolute) > 2 * len(relative)
    own = Counter(site for site, section in absolute if is_spelt_out or section in sections)
    # A handle may also be the name of the parent company, to which a few links lead.
    if named and len(named) >= NAMED_SHARE * max(own.values(), default=0):
        own = Counter(named)
    return own.most_common(1)[0][0] if own else None


def main_folder(links: Iterable[ListedLink], home: str) -> str:
    """The folder on the host of `home` that holds most of its stories, as an edition's does; empty if none does.

    >>> main_folder([ListedLink("", "/en/2027/01/04/ferry-returns"), ListedLink("", "/about")], "https://post.example/")
    'en'
    """
    stories = (link.url for link in resolved(links, home) if link.story_likeness > 0)
    paths = [urlsplit(url).path.strip("/") for url in stories if address(url).host == address(home).host]
    folders = Counter(path.partition("/")[0] for path in paths if "/" in path)
    return next((name for name, count in folders.items() if count >= MOST * len(paths) and not name.isdigit()), "")


def resolved(links: Iterable[ListedLink], home: str) -> list[ListedLink]:
    """The links that may lead to news, with whole URLs. Scripts, mail, ads and the page itself are left out."""
    found = []
    for link in links:
        with suppress(ValueError):
            url = with_scheme(link.url) if _HOST_FIRST.match(link.url) else urljoin(home, link.url)
            is_web = urlsplit(url).scheme in ("http", "https") and address(url).host
            if is_web and not is_advert(url) and url.removesuffix("#") != home:
                found.append(link._replace(url=target(url), story_likeness=_story_likeness(target(url))))
    return found


def _story_likeness(url: str) -> float:
    found = destination(url)
    likeness = max(found.story_likeness, NUMBERED if found.has_id or found.names_story else 0)
    return likeness / 2 if found.is_service else likeness


def _link(entry: dict[str, Any]) -> ListedLink:
    url, text = (next((entry[name] for name in names if entry.get(name)), "") for names in (_URL_NAMES, _TEXT_NAMES))
    box = None
    with suppress(KeyError, TypeError, ValueError):
        box = Box.from_edges(*(float(entry[edge]) for edge in _EDGES))
    return ListedLink(" ".join(str(text).split())[:MAX_TEXT], str(url).strip(), box if box and box.area > 0 else None)


def _json_entries(text: str, path: Path) -> list[dict[str, Any]]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f'{path} must hold a list of links, like [{{"text": "...", "url": "..."}}]')
    return entries


def _table_entries(data: bytes, path: Path) -> list[dict[str, Any]]:
    rows = [cells for _, cells in read_rows(data, path)]
    if not rows:
        raise InputError(f"{path} is empty")
    for number, cells in enumerate(rows[:20]):
        names = [re.sub(r"[\s_-]+", " ", cell.lower()) for cell in cells]
        if set(names) & set(_URL_NAMES) and not any(map(_URL.fullmatch, cells)):
            if len(names) == 2:  # the other column is the text, whatever it is called
                names = ["url", "text"] if _url_column(names) == 0 else ["text", "url"]
            elif len(names) > 2 and not set(names) & set(_TEXT_NAMES):
                raise InputError(f"{path}: give the column of the links' words the header 'text'")
            return [dict(zip(names, row, strict=False)) for row in rows[number + 1 :]]
    return [_without_header(cells) for cells in rows]


def _url_column(names: Sequence[str]) -> int:
    return names.index(next(name for name in _URL_NAMES if name in names))


def _without_header(cells: Sequence[str]) -> dict[str, Any]:
    url = next(filter(_URL.fullmatch, cells), "")
    return {"url": url, "text": max((cell for cell in cells if cell != url), key=len, default="")}
