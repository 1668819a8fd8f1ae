"""When two URLs are the same article.

The tracking store keeps hashes of `address`, `article_key` and `story_id`: a change to their answers needs a migration.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import parse_qsl, quote, unquote, urljoin, urlsplit

_ARCHIVED = re.compile(
    r"https?://[^/]+/web/(?:\d{4,14}(?:[a-z]{2}_)?/(https?):/+|\d{14}(?:[a-z]{2}_)?/(?=[^/]+\.\w+(?:/|$)))",
    re.IGNORECASE,
)
_TRACKING = re.compile(
    r"(utm|at|ns|pk|mtm|mc|hsa|itm|wt|ga)[_.].*|_ga|_gl|.*clid|[gw]braid|igshid|mkt_tok|ref|referr?er|ref_src|ref_url"
    r"|cmp|cmpid|intcmp|icid|ico|ito|ocid|ncid|xtor|smid|smtyp|mbid|wtmc|spm|guccounter|(php|j)sess(ion)?id",
    re.IGNORECASE,
)
_LOCAL_HOST = re.compile(r"localhost|\[.*\]|[\d.]+", re.IGNORECASE)
_EXTENSION = re.compile(r"\.[a-z]{2,5}$", re.IGNORECASE)
_SCRIPT = re.compile(r"\.(php\d?|aspx?|jsp|cgi|cfm|do|pl|action)$", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(([0-2]\d|3[01])(([01]\d|2[0-3])[0-5]\d)?)?")
_NUMBERED = re.compile(r"/(?!(19|20)\d\d\b)\d{3,}(\.\w+)?$")
_CODE = re.compile(r".*(\d{5}|\d[a-z]{1,4}\d).*|(?=.{10,16}$)[a-z]+\d+[a-z]+", re.IGNORECASE | re.ASCII)
_ID_NAME = re.compile(r"p|(a|article|story|news|post|content|item)?[_-]?id", re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_UNSPACED_PHRASE = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{6,}")


class Address(NamedTuple):
    """A URL without the parts that never matter: scheme, `www`, a trailing slash, encoding and tracking."""

    host: str
    path: str
    query: tuple[tuple[str, str], ...]
    fragment: str

    def __str__(self) -> str:
        query = "&".join(f"{_escaped(name)}={_escaped(value)}" for name, value in self.query)
        return self.host + self.path + (f"?{query}" if query else "") + (f"#{self.fragment}" if self.fragment else "")


def original(url: str) -> str:
    """The address that a Wayback Machine URL stands for; any other URL as it is."""
    prefix = _ARCHIVED.match(url)
    return f"{prefix[1] or 'http'}://{url[prefix.end() :]}" if prefix else url


@lru_cache(maxsize=8192)
def address(url: str) -> Address:
    """Raises ValueError when `url` cannot be parsed."""
    parts = urlsplit(original(url.strip()))
    host = (parts.hostname or "").rstrip(".").removeprefix("www.")
    if not host.isascii():
        host = host.encode("idna").decode()
    if parts.port not in (None, 80, 443):
        host += f":{parts.port}"
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="backslashreplace")
    query = tuple(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])))
    fragment = "" if _TRACKING.fullmatch(parts.fragment.partition("=")[0]) else unquote(parts.fragment)
    path = normalize("NFC", unquote(parts.path, errors="backslashreplace"))
    return Address(host, path.rstrip("/"), query, fragment)


@lru_cache(maxsize=8192)
def names_story(path: str) -> bool:
    """Whether a path holds a slug or an id, and so names one story with no help from the query."""
    if _ids(path) or _NUMBERED.search(path):
        return True
    if _SCRIPT.search(path):
        return False
    segments = _EXTENSION.sub("", path).split("/")
    dated = re.search(r"/(19|20)\d\d/\w{1,3}/.*[^\d/]", path)
    return bool(dated or _UNSPACED_PHRASE.search(path)) or any(len(_WORD.findall(each)) >= 3 for each in segments)


def article_key(url: str) -> str:
    """Equal for the URLs of one article, as far as a URL alone can tell.

    A page can tell more: see `locator.teasers.links`.
    """
    found = address(url)
    if names_story(found.path):
        return str(found._replace(query=(), fragment=""))
    is_route = found.fragment.startswith(("/", "!"))
    return str(found if is_route else found._replace(fragment=""))


def story_id(url: str) -> str | None:
    """The host and the story's id, which outlive a rewritten slug. None when the URL holds no id."""
    found = address(url)
    in_query = [value for name, value in found.query if _ID_NAME.fullmatch(name) and _is_id(value)]
    ids = _ids(found.path) or (in_query if names_story(found.path) else [])
    return f"{found.host}/{'/'.join(ids)}" if ids else None


def with_scheme(typed: str) -> str:
    """An address that was typed without its scheme gets https, or http where it names a local host."""
    if re.match(r"[a-z][a-z+.-]*://", typed, re.IGNORECASE):
        return typed
    rest = typed.removeprefix("//")
    host = re.sub(r":\d*$", "", re.split("[/?#]", rest)[0])
    return f"{'http' if _LOCAL_HOST.fullmatch(host) else 'https'}://{rest}"


def on_site(url: str, site: str) -> str:
    """The same path, query and fragment on another site."""
    return urljoin(site, urlsplit(url)._replace(scheme="", netloc="").geturl())


def _ids(path: str) -> list[str]:
    """The tokens of a path that a machine made: UUIDs, long numbers other than dates, and codes."""
    if uuid := _UUID.search(path):
        return [uuid[0]]
    ids = []
    for segment in path.split("/"):
        words = _WORD.findall(_EXTENSION.sub("", segment))
        for at, word in enumerate(words):
            # In a slug, a round number or a short one between words belongs to the headline.
            is_prose = len(words) >= 3 and (word.endswith("000") or (0 < at < len(words) - 1 and len(word) < 7))
            is_sole_name = len(word) > 8 and word.isdigit() and path.endswith(f"/{word}")  # even if it reads as a time
            if is_sole_name or (_is_id(word) and not is_prose):
                ids.append(word)
    return ids


def _is_id(word: str) -> bool:
    if word.isdigit():
        return len(word) >= 5 and not _DATE.fullmatch(word)
    return len(word) >= 6 and bool(_CODE.fullmatch(word))


def _escaped(text: str) -> str:
    return re.sub(r"[%&=#]", lambda found: quote(found[0]), text)
