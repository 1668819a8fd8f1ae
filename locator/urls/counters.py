"""Links that stand for another address: click counters, which carry their target or hide it, and adverts."""

import re
from base64 import urlsafe_b64decode
from functools import lru_cache
from urllib.parse import SplitResult, parse_qsl, unquote, urljoin, urlsplit

from locator.urls import words
from locator.urls.ids import SLUG_WORDS, names_story
from locator.urls.spelling import original, without_session
from locator.urls.words import words_in

_MAX_WRAPPINGS = 3  # a counter may lead to a counter
_WHOLE_URL = re.compile(r"(https?:)?//[^/\s]", re.IGNORECASE)
_BARE_HOST = re.compile(r"(https?:)?//[^/?#]+/?", re.IGNORECASE)
_URL_IN_PATH = re.compile(r"(?<![a-z])(https?):/+(?=[^/])", re.IGNORECASE)  # servers fold the two slashes into one
_ENCODED_IN_PATH = re.compile(r"(?:(?<=[/=*-])https?(?::|%3A)%2F|(?<=/)%2F|(?<=/)aHR0c)[^/]+", re.IGNORECASE)


@lru_cache(maxsize=8192)
def target(url: str) -> str:
    """The address that a link is known to lead to: without an archive's prefix, a click counter or a session id.

    Adverts, and links that share a story or log a reader in, lead where they say. Raises ValueError when `url`
    cannot be parsed.

    >>> target("https://post.example/go?url=%2F2027%2F01%2F04%2Fferry-returns&slot=3")
    'https://post.example/2027/01/04/ferry-returns'
    >>> target("https://count.example/click/77/https://post.example/read.php?id=7")
    'https://post.example/read.php?id=7'
    >>> target("https://social.example/share?url=https://post.example/a")
    'https://social.example/share?url=https://post.example/a'
    """
    url = original(url.strip())
    for _ in range(_MAX_WRAPPINGS):
        parts = urlsplit(url)
        try:
            carried = _in_path(parts) or _in_query(parts)
            if not carried or is_advert(url):
                break
            url = _checked(urljoin(url, carried))
        except ValueError:  # what it carries is no address
            break
    return without_session(url)


def is_counter(url: str) -> bool:
    """Whether a URL looks like that of a click counter, whether or not it shows its target.

    >>> is_counter("https://post.example/r/Zk81QmTx"), is_counter("https://post.example/news/go-slow-on-the-ferry")
    (True, False)
    """
    return _says(words.COUNTER, urlsplit(url))


def is_advert(url: str) -> bool:
    """Whether a URL looks like an advert's. To request one would count as a click that somebody pays for.

    >>> is_advert("https://post.example/ads/click?c=77"), is_advert("https://post.example/ads-are-banned-on-buses")
    (True, False)
    """
    parts = urlsplit(url)
    in_query = [word for pair in parse_qsl(parts.query) if pair[1] not in ("0", "false") for word in pair]
    return _says(words.ADVERT, parts) or any(words.ADVERT.fullmatch(word) for word in in_query)


def _says(pattern: re.Pattern[str], parts: SplitResult) -> bool:
    """Whether a word of the host or the path matches. Slugs are prose, and a short domain is a name, as in ad.nl."""
    *subdomains, domain, _ = ["", "", *(parts.hostname or "").split(".")]
    own_words = subdomains + ([domain] if len(domain) > 6 else [])
    for segment in _URL_IN_PATH.split(parts.path)[0].split("/"):
        found = words_in(segment.rsplit(".", 1)[0])
        if len(found) < SLUG_WORDS:
            own_words += found
    return any(pattern.fullmatch(word) for word in own_words)


def _in_path(parts: SplitResult) -> str | None:
    if plain := _URL_IN_PATH.search(parts.path):
        rest = parts._replace(scheme="", netloc="", path=parts.path[plain.end() :]).geturl()
        carried = f"{plain[1]}://{rest}"
    elif encoded := _ENCODED_IN_PATH.search(parts.path):
        carried = _decoded(unquote(encoded[0]))
    else:
        return None
    return None if _says(words.ACTION, parts) else carried


def _in_query(parts: SplitResult) -> str | None:
    if not parts.query or _says(words.ACTION, parts):
        return None
    counts_clicks = _says(words.COUNTER, parts)
    has_slug = any(len(words_in(segment)) > SLUG_WORDS for segment in parts.path.split("/"))
    if has_slug and not counts_clicks:
        return None
    if _WHOLE_URL.match(unquote(parts.query[:20])):  # /out?https://...
        return parts.query if _WHOLE_URL.match(parts.query) else unquote(parts.query)
    pairs = parse_qsl(parts.query)
    if any(words.ACTION.fullmatch(name) for name in parts.query.split("&")):  # /v2/?login&u=...
        return None
    named = [value for name, value in pairs if words.TARGET.fullmatch(name)]
    others = [value for name, value in pairs if counts_clicks and not words.WAY_BACK.fullmatch(name)]
    others = [value for value in others if not _BARE_HOST.fullmatch(value)]  # the site that is counted, not the target
    return next(filter(_is_address, map(_decoded, named + others)), None)


def _is_address(value: str) -> bool:
    is_story_path = value.startswith("/") and ("?" in value or names_story(value))
    return is_story_path or bool(_WHOLE_URL.match(value))


def _decoded(value: str) -> str:
    """Some counters encode their target twice, or in Base64."""
    if value.startswith("aHR0c"):  # "http"
        return urlsafe_b64decode(value + "==").decode()
    if re.match(r"(https?%3A)?%2F", value, re.IGNORECASE):
        return unquote(value)
    return value


def _checked(url: str) -> str:
    parts = urlsplit(url)
    if not (parts.hostname or "").encode("idna") or parts.port == 0 or parts.scheme not in ("http", "https"):
        raise ValueError(f"{url} is not a web address")
    return url
