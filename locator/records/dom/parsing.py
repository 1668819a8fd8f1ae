"""HTML to `ParsedPage`. Lexbor builds the tree as a browser does."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from locator.errors import InputError
from locator.records.dom.builder import Builder
from locator.records.dom.page import ParsedPage
from locator.records.dom.unclosed import unfold

MAX_CHARACTERS = 50_000_000
MAX_DEPTH = 10_000

_TAG = re.compile(r"<(/?)([a-z][\w-]{0,40})", re.IGNORECASE)
_FORMATTING_TAG = re.compile(r"<(/?)(b|big|code|em|font|i|s|small|strike|strong|tt|u)(?=[\s>])", re.IGNORECASE)
_MANY_FORGOTTEN = 100  # formatting tags that are open at once; fewer cost the parser little
_MOST_OPEN = 3  # of one kind, as many as HTML itself keeps of tags that are exactly alike
_NEVER_NESTED = frozenset(
    "a area base br col dd dt embed frame hr img input li link meta option p param source tbody tr track wbr"
    " circle ellipse line path polygon polyline rect stop use".split()
)


def parse(html: str, url: str = "") -> ParsedPage:
    """`url` is the page's address, against which links are resolved. Raises InputError past the limits."""
    if len(html) > MAX_CHARACTERS:
        raise InputError(f"the page is over the limit of {MAX_CHARACTERS // 10**6} million characters")
    html = _close_forgotten_formatting(html)
    _refuse_deep_nesting(html)
    document = LexborHTMLParser(html)
    builder = Builder()
    if document.body is not None:
        builder.walk(document.body)
    page = ParsedPage(builder.elements, "".join(builder.symbols), builder.pieces, url, builder.marks)
    unfold(page)
    paths: dict[tuple[int, str], int] = {}
    for node in page.elements:
        node.path = paths.setdefault((node.parent.path if node.parent else -1, node.tag), len(paths))
    if base := document.css_first("base[href]"):
        page.url = page.absolute(base.attributes["href"] or "") or url
    return page


def as_page(html: str | ParsedPage, url: str) -> ParsedPage:
    """Parse HTML. A page that is parsed already is returned as it is."""
    return html if isinstance(html, ParsedPage) else parse(html, url)


def _close_forgotten_formatting(html: str) -> str:
    """An HTML parser opens every unclosed `<font>` again in each later paragraph: 4,000 make 8 million elements.

    So where a page forgets many, a formatting tag that follows several open ones of its kind closes the last of them.
    """
    if _most_open_formatting(html) < _MANY_FORGOTTEN:
        return html
    open_tags: Counter[str] = Counter()

    def closed(found: re.Match[str]) -> str:
        is_closing, tag = bool(found[1]), found[2].lower()
        if is_closing:
            open_tags[tag] = max(0, open_tags[tag] - 1)
        elif open_tags[tag] < _MOST_OPEN:
            open_tags[tag] += 1
        else:
            return f"</{tag}>{found[0]}"
        return found[0]

    return _FORMATTING_TAG.sub(closed, html)


def _most_open_formatting(html: str) -> int:
    """The most formatting tags that are open at one time. A closing tag of a kind that is not open closes nothing.

    >>> _most_open_formatting("</b></b><i><i>text</i></i><b>")
    2
    """
    open_tags: Counter[str] = Counter()
    most = 0
    for slash, name in _FORMATTING_TAG.findall(html):
        tag = name.lower()
        if slash:
            open_tags[tag] = max(0, open_tags[tag] - 1)
        else:
            open_tags[tag] += 1
            most = max(most, open_tags.total())
    return most


def _refuse_deep_nesting(html: str) -> None:
    """HTML parsing takes time with the square of the depth, so the depth is estimated first."""
    if html.count("<") <= 2 * MAX_DEPTH:
        return
    depth = 0
    tables: list[int] = []  # the depth inside each open table
    for closing, name in _TAG.findall(html):
        tag = name.lower()
        if tag in ("td", "th"):  # a cell closes whatever the last one left open
            depth = tables[-1] if tables else depth
        elif tag == "table":
            if not closing:
                depth += 1
                tables.append(depth)
            elif tables:
                depth = tables.pop() - 1
        elif tag not in _NEVER_NESTED:
            depth = max(0, depth - 1) if closing else depth + 1
        if depth > MAX_DEPTH:
            raise InputError(f"the page's elements are nested over the limit of {MAX_DEPTH:,} deep")
