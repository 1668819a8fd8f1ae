"""The parts of a URL that never matter: scheme, `www`, a trailing slash, encoding, tracking and session ids."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import parse_qsl, quote, unquote, urljoin, urlsplit

from locator.urls import words

Parameter = tuple[str, str]

_ARCHIVED = re.compile(
    r"https?://[^/]+(?:"
    r"(?:/web/\d{4,14}(?:[a-z]{2}_)?|(?:/[^/:?#]+){0,5}?/(?:\d{14}(?:[a-z]{2}_)?|\d*(?:mp|id|if|im|cs|js|oe)_))"
    r"/(https?):/+"
    r"|/web/\d{14}(?:[a-z]{2}_)?/(?=[^/]+\.\w+(?:/|$)))",  # the Wayback Machine also takes no scheme
    re.IGNORECASE,
)
_LOCAL_HOST = re.compile(r"localhost|\[.*\]|[\d.]+", re.IGNORECASE)
_PATH_PARAMETER = re.compile(r"[;/]([\w$-]{1,40})=([^;/]*)")  # /story;jsessionid=5D1A
_SESSION_FOLDER = re.compile(r"/\((?:[A-Z]\([\w-]+\))+\)(?=/)")  # ASP.NET's /(S(lit3py55t21z5v55vlm25s55))/
_RANDOM = re.compile(r"(?=.*\d)(?=.*[a-z])[\w.,+/=-]{16,}", re.IGNORECASE | re.ASCII)
_REF_THAT_NAMES = re.compile(r"\d+|[a-z]{0,4}[-_]?\d{3,}[\w-]*|[^\W_]+(-[^\W_]+){3,}", re.IGNORECASE)
_SCRIPT = re.compile(r"\.(php\d?|aspx?|jsp|cgi|cfm|do|pl|action)$", re.IGNORECASE)
_SCRIPT_NAME_WORDS = 4  # with the extension, as in view_news_item.php; a longer name is a story's slug


class Address(NamedTuple):
    """A URL without the parts that never matter."""

    host: str
    path: str
    query: tuple[Parameter, ...]
    fragment: str

    def __str__(self) -> str:
        text = self.host + self.path
        if self.query:
            text += "?" + "&".join(f"{_escaped(name)}={_escaped(value)}" for name, value in self.query)
        if self.fragment:
            text += f"#{self.fragment}"
        return text

    @property
    def is_script(self) -> bool:
        """Whether the path names a program, such as /read.php, which the query tells what to show."""
        return _is_script(self.path)


@lru_cache(maxsize=8192)
def address(url: str) -> Address:
    """One spelling for all the spellings of a URL. Raises ValueError when `url` cannot be parsed.

    >>> str(address("HTTP://www.Post.example/caf%C3%A9/;jsessionid=5D1A?utm_source=mail&b=2&a=1"))
    'post.example/café?a=1&b=2'
    """
    parts = urlsplit(without_session(original(url.strip())))
    host = (parts.hostname or "").rstrip(".").removeprefix("www.")
    if not host.isascii():
        host = host.encode("idna").decode()
    if parts.port not in (None, 80, 443):
        host += f":{parts.port}"
    path = normalize("NFC", unquote(parts.path, errors="backslashreplace")).rstrip("/")
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="backslashreplace")
    is_only_number = len(pairs) == 1 and pairs[0][1].isdigit() and _is_program(path)  # as in /view.php?cmp=101
    query = tuple(sorted(pair for pair in pairs if is_only_number or not words.TRACKING.fullmatch(pair[0])))
    fragment, first_name = unquote(parts.fragment), parts.fragment.partition("=")[0]
    if first_name == "ref" or words.TRACKING.fullmatch(first_name):
        fragment = ""
    found = Address(host, path, query, fragment)
    return found._replace(query=tuple(pair for pair in query if not _is_referrer(pair, found)))


def without_session(url: str) -> str:
    """The URL without a session id, and otherwise letter for letter as it was.

    >>> without_session("https://post.example/read.php;jsessionid=5D1A?id=7&PHPSESSID=9c1f")
    'https://post.example/read.php?id=7'
    """
    before_fragment, hash_mark, fragment = url.partition("#")
    path, question_mark, query = before_fragment.partition("?")
    for parameter in _PATH_PARAMETER.finditer(path):
        follows_semicolon = parameter[0].startswith(";")  # there, even a short `sid` is no story's
        if _is_session(parameter[1], parameter[2]) or (
            follows_semicolon and words.SESSION_IF_RANDOM.fullmatch(parameter[1])
        ):
            path = path.replace(parameter[0], "")
    kept = [pair for pair in query.split("&") if not _is_session(*pair.partition("=")[::2])]
    if not kept:
        question_mark = ""
    return _SESSION_FOLDER.sub("", path) + question_mark + "&".join(kept) + hash_mark + fragment


def original(url: str) -> str:
    """The address that a web archive's URL stands for (Wayback Machine, pywb, OpenWayback).

    >>> original("https://archive.example/web/20270104120000/https://post.example/a")
    'https://post.example/a'
    """
    prefix = _ARCHIVED.match(url)
    if not prefix:
        return url
    return f"{prefix[1] or 'http'}://{url[prefix.end() :]}"


def with_scheme(typed: str) -> str:
    """An address that was typed without its scheme gets https, or http where it names a local host.

    >>> with_scheme("post.example"), with_scheme("localhost:8000")
    ('https://post.example', 'http://localhost:8000')
    """
    if re.match(r"[a-z][a-z+.-]*://", typed, re.IGNORECASE):
        return typed
    rest = typed.removeprefix("//")
    host = re.sub(r":\d*$", "", re.split("[/?#]", rest)[0])
    scheme = "http" if _LOCAL_HOST.fullmatch(host) else "https"
    return f"{scheme}://{rest}"


def on_site(url: str, site: str) -> str:
    """The same path, query and fragment on another site.

    >>> on_site("https://post.example/a?b=1", "http://localhost:8000/")
    'http://localhost:8000/a?b=1'
    """
    return urljoin(site, urlsplit(url)._replace(scheme="", netloc="").geturl())


def is_web_address(url: str) -> bool:
    """Whether it is an http or https URL that `address` can parse. A browser takes some that Python does not.

    >>> [is_web_address(url) for url in ("https://post.example/a", "mailto:a@post.example", "http://post.example:x")]
    [True, False, False]
    """
    try:
        return url.lower().startswith(("http://", "https://")) and bool(address(url).host)
    except ValueError:
        return False


def _is_session(name: str, value: str) -> bool:
    if words.SESSION_IF_RANDOM.fullmatch(name):
        return bool(_RANDOM.fullmatch(value)) and value.count("-") < 2 and "+" not in value  # no slug, no search
    return bool(words.SESSION.fullmatch(name))


def _is_referrer(parameter: Parameter, found: Address) -> bool:
    """`ref` mostly says where the reader came from, but in /article.php?ref=101 it is the story's id."""
    name, value = parameter
    if name.lower() != "ref":
        return False
    if any(words.ID.fullmatch(other) for other, _ in found.query):
        return True
    is_all_there_is = _is_program(found.path) and len(found.query) == 1
    return not (is_all_there_is or _REF_THAT_NAMES.fullmatch(value))


def _is_script(path: str) -> bool:
    name = path.rpartition("/")[2]
    return bool(_SCRIPT.search(name)) and len(words.words_in(name)) <= _SCRIPT_NAME_WORDS


def _is_program(path: str) -> bool:
    """Whether the path shows nothing until its query names an item, as /read.php and /story do."""
    name = path.rpartition("/")[2]
    if _is_script(path):
        return not name.startswith("index.")
    return name in ("article", "story", "item", "view", "read", "show")


def _escaped(text: str) -> str:
    return re.sub(r"[%&=#]", lambda found: quote(found[0]), text)
