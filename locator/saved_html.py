"""HTML that comes as bytes, with or without a browser: its text, and the address that it was saved from."""

import re
from contextlib import suppress
from urllib.parse import urldefrag, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode
from w3lib.url import safe_url_string

_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
)
# Only these tags are parsed, as a whole page takes time with the square of its depth. Comments and scripts hold none.
_HEAD_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|(<(?:base|link|meta)\s[^<>]*>)", re.I | re.S)
_ADDRESSES = (("base[href]", "href"), ("link[rel~=canonical i]", "href"), ("meta[property='og:url']", "content"))
_PAGE_END = re.compile(r"</(body|html)\s*>", re.IGNORECASE)
_RAW_TEXT = re.compile(r"<!--.*?(-->|\Z)|<(script|style)\b.*?(</\2\s*>|\Z)", re.I | re.S)
_MUST_BE_CLOSED = re.compile(r"<(/?)(?:div|main|section|article|ul|ol|table|h[1-6]|a)[\s>]", re.IGNORECASE)
_HALF_A_TAG = re.compile(r"</?[a-z][^<>]*\Z", re.IGNORECASE)
_ANY_SITE = re.compile(r"""href=["']?(https?://[\w.-]+)""", re.IGNORECASE)


def decode(data: bytes, content_type: str | None = None, url: str = "") -> str:
    """The text as a browser reads it. `url` is the page's address, where that is known."""
    # Where no encoding is declared, the site's country tells look-alikes apart: byte A3 is £ in Britain, Ł in Poland.
    site = url or _likely_site(data.decode("ascii", "ignore"))
    return html_to_unicode(content_type, data, url=site)[1]


def saved_from(html: str) -> str:
    """The address that a browser noted when it saved the page; empty if none did."""
    found = _SAVED_FROM.search(html)
    return found[1] if found else ""


def own_addresses(html: str) -> list[str]:
    """The web addresses that a page gives for itself, the surest first."""
    head = LexborHTMLParser("".join(_HEAD_TAG.findall(html)))
    named = (node.attributes.get(name) or "" for selector, name in _ADDRESSES for node in head.css(selector))
    addresses = []
    for each in (saved_from(html), *named):
        with suppress(ValueError):
            url = safe_url_string(urldefrag(urljoin("https:", each.strip())).url)
            if url.startswith(("http://", "https://")) and urlsplit(url).hostname:
                addresses.append(url)
    return addresses


def canonical(html: str) -> str | None:
    """A page's canonical address as it stands there, perhaps relative.

    >>> canonical("<link rel=canonical href=/news/ferry-returns>")
    '/news/ferry-returns'
    """
    link = LexborHTMLParser("".join(_HEAD_TAG.findall(html))).css_first("link[rel~=canonical i]")
    return link.attributes.get("href") if link else None


def is_cut_off(html: str) -> bool:
    """Whether a page breaks off in the middle. HTML may leave out `</body>`, so that alone proves nothing.

    >>> is_cut_off("<main><h2><a href=/a>Harbour pl"), is_cut_off("<main><p>Harbour plan</main>")
    (True, False)
    """
    ends_in_raw_text = any(not (found[1] or found[3]) for found in _RAW_TEXT.finditer(html))
    markup = _RAW_TEXT.sub("", html)
    if _PAGE_END.search(markup):
        return False
    slashes = _MUST_BE_CLOSED.findall(markup)
    return ends_in_raw_text or bool(_HALF_A_TAG.search(markup)) or slashes.count("") > slashes.count("/")


def _likely_site(html: str) -> str | None:
    return next(iter(own_addresses(html)), None) or next((found[1] for found in _ANY_SITE.finditer(html)), None)


def declares_closed_root(markup: bytes) -> bool:
    """Whether HTML or quoted-printable MHTML declares a closed shadow root. This spares most pages a slow search."""
    return re.search(rb"""mode=(?:3D)?["']?closed""", markup.replace(b"=\r\n", b"")) is not None
