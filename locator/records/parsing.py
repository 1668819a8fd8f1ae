"""HTML to `Page`. Lexbor builds the tree as a browser does; one pass without recursion reduces it."""

from __future__ import annotations

import re
import zlib
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from locator.errors import InputError
from locator.records.page import BLOCKS, CELLS, TEXT, Node, Page, Piece

MAX_CHARACTERS = 50_000_000
MAX_DEPTH = 10_000
MARK = "locate-mark:"  # starts a comment whose place in the text is kept in `Page.marks`

_UNSEEN = frozenset({"script", "style", "template", "link", "meta", "title", "source", "wbr", "noframes", "datalist"})
_OPAQUE = frozenset({"svg", "iframe", "object", "canvas", "audio", "map"})
_EMPHASIS = {"b": "b", "strong": "b", "i": "i", "em": "i", "mark": "mark", "u": "u", "sup": "sup", "sub": "sub"}
_FORMATTING = frozenset({"font", "small", "big", "nobr", "tt", "s", "strike", "del", "ins", "noscript"})
_HIGHLIGHT = re.compile(r"highl|hilit|(search|query)[-_]?(term|word|match|hit)|^(hl|hit|match|keyword)$", re.IGNORECASE)
_STATE = re.compile(
    r"odd|even|alt(ernate|ernating)?|first|last|active|selected|current|clearfix|\d+",
    re.IGNORECASE,
)
IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "src", "srcset", "data-srcset")
_BACKGROUND = re.compile(r"""background(?:-image)?\s*:[^;(]{0,60}url\(\s*['"]?([^'")]+)""", re.IGNORECASE)
_SPACER = re.compile(r"(^|[/_-])(spacer|pixel|clear|shim|line|rule|dot|bullet|divider|1x1)\.gif$", re.IGNORECASE)
_NESTING = re.compile(
    r"<(/?)(div|span|section|article|blockquote|center|ul|ol|dl|table|main|nav|aside|header|footer|figure|fieldset)[\s>]"
    r"|<t[dh][\s>]",
    re.IGNORECASE,
)


def parse(html: str, url: str = "") -> Page:
    """`url` is the page's address, against which links are resolved. Raises InputError past the limits."""
    if len(html) > MAX_CHARACTERS:
        raise InputError(f"the page is over the limit of {MAX_CHARACTERS // 10**6} million characters")
    _refuse_deep_nesting(html)
    document = LexborHTMLParser(html)
    builder = _Builder()
    if document.body is not None:
        builder.walk(document.body)
    page = Page(builder.elements, "".join(builder.symbols), builder.pieces, url)
    page.marks = builder.marks
    if base := document.css_first("base[href]"):
        page.url = page.absolute(base.attributes["href"] or "") or url
    return page


def as_page(html: str | Page, url: str) -> Page:
    return html if isinstance(html, Page) else parse(html, url)


def _refuse_deep_nesting(html: str) -> None:
    """HTML parsing takes time with the square of the depth, so the depth is estimated first."""
    if html.count("<") <= MAX_DEPTH:
        return
    depth, tables = 0, [0]
    for closing, tag in _NESTING.findall(html):
        if not tag:  # a new cell closes whatever the last one left open
            depth = tables[-1] if len(tables) > 1 else depth
            continue
        depth = max(0, depth - 1) if closing else depth + 1
        if tag.lower() == "table":
            if not closing:
                tables.append(depth)
            elif len(tables) > 1:
                depth = tables.pop() - 1
        if depth > MAX_DEPTH:
            raise InputError(f"the page's elements are nested over the limit of {MAX_DEPTH:,} deep")


@lru_cache(maxsize=4096)
def _symbol(name: str) -> str:
    return chr(0x100 + zlib.crc32(name.encode(errors="replace")) % 0xD000)


@lru_cache(maxsize=8192)
def kinds(class_attribute: str) -> tuple[str, ...]:
    """Class names without their numbers, stripes and states: `row2 odd` and `row1 even` are one kind."""
    names = (_STATE.sub("", name).strip("-_").lower() for name in class_attribute.split())
    return tuple(dict.fromkeys(name for name in names if name))


def _image_address(attributes: dict[str, str | None]) -> str:
    """Empty for a spacer. A lazy loader's address goes before the placeholder that it will replace."""
    if attributes.get("width") in ("0", "1", "2") or attributes.get("height") in ("0", "1", "2"):
        return ""
    for name in IMAGE_SOURCES:
        address = (attributes.get(name) or "").strip()
        if address and not address.startswith("data:"):
            address = address.split()[0].rstrip(",") if name.endswith("set") else address
            return "" if _SPACER.search(address) else address
    return (attributes.get("src") or "").strip()


def _background(style: str | None) -> str:
    found = _BACKGROUND.search(style) if style else None
    return found[1] if found else ""


class _Builder:
    def __init__(self) -> None:
        self.elements: list[Node] = []
        self.symbols: list[str] = []
        self.pieces: list[Piece] = []
        self.marks: list[tuple[str, int, int]] = []
        self._paths: dict[tuple[int, str], int] = {}
        self._gap = "\n"
        self._fonts: list[tuple[str, ...]] = []  # of each piece since the last tag that is a node
        self._style: tuple[str, ...] = ()  # of the latest text

    def walk(self, body: LexborNode) -> None:
        parent = self._open("body", body.attributes, None)
        style: tuple[str, ...] = ()
        stack: list[tuple[LexborNode | None, Node, tuple[str, ...]]] = []
        source = body.first_child
        while source is not None or stack:
            if source is None:
                source, outer, style = stack.pop()
                if outer is not parent:
                    self._close(parent)
                parent = outer
                continue
            tag, following = source.tag or "-", source.next
            if tag == "-text":
                self._text(source.text_content or "", parent, style)
            elif tag == "-comment":
                self._comment(source.comment_content or "")
            elif tag not in _UNSEEN:
                attributes = source.attributes
                if tag != "input" or attributes.get("type") != "hidden":
                    stack.append((following, parent, style))
                    parent, style = self._enter(tag, attributes, parent, style)
                    following = None if tag in _OPAQUE else source.first_child
            source = following
        self._close(parent)

    def _enter(
        self, tag: str, attributes: dict[str, str | None], parent: Node, style: tuple[str, ...]
    ) -> tuple[Node, tuple[str, ...]]:
        """The parent and the style for what is inside a tag."""
        names = attributes.get("class")
        if names and (tag == "span" or tag in _EMPHASIS) and _HIGHLIGHT.search(names):
            added = "mark"
        elif tag in _EMPHASIS and not names:
            added = _EMPHASIS[tag]
        elif tag in _FORMATTING and not names:
            added = f"font{attributes.get('size') or ''}{attributes.get('color') or ''}" if tag == "font" else tag
        elif tag == "option":
            self._gap = self._gap or " "
            return parent, style
        else:
            return self._open(tag, attributes, parent), () if tag in CELLS else style
        return parent, style if added in style else (*style[-5:], added)

    def _open(self, tag: str, attributes: dict[str, str | None], parent: Node | None) -> Node:
        names = attributes.get("class")
        path = self._paths.setdefault((parent.path if parent else -1, tag), len(self._paths))
        link = parent.link if parent else None
        node = Node(
            tag, attributes, kinds(names) if names else (), parent, path, link, len(self.symbols), len(self.pieces)
        )
        self.elements.append(node)
        self.symbols.append(_symbol(tag))
        self._fonts = []
        if parent:
            if tag in CELLS and parent.children:
                before = parent.children[-1]
                node.column = before.column + before.span("colspan")
            parent.children.append(node)
        if tag in BLOCKS:
            self._gap = "\n"
        elif tag == "a" and "href" in attributes:
            node.link = node
        if address := _image_address(attributes) if tag == "img" else _background(attributes.get("style")):
            self.pieces.append(Piece(node, "", self._gap, image=address))
            self._gap = " "
        return node

    def _close(self, node: Node) -> None:
        if node.link is node and node.first == len(self.pieces):
            self.pieces.append(Piece(node, "", self._gap))
        node.end, node.last = len(self.symbols), len(self.pieces)
        self._fonts = []
        if node.tag in BLOCKS:
            self._gap = "\n"

    def _comment(self, comment: str) -> None:
        if comment.startswith(MARK):
            ends = (len(self.pieces) - 1, len(self.pieces[-1].text)) if self._fonts else (len(self.pieces), 0)
            self.marks.append((comment.removeprefix(MARK).strip(), *ends))

    def _text(self, raw: str, parent: Node, style: tuple[str, ...]) -> None:
        text = " ".join(raw.split())
        if raw[:1].isspace():
            self._gap = self._gap or " "
        if not text:
            return
        font = tuple(name for name in style if name not in _EMPHASIS) if style else ()
        if self._fonts and self._fonts[-1] == font:
            self._extend(text, self._gap, style)
        elif len(self._fonts) > 1 and self._fonts[-2] == font and len(self._fonts[-1]) > len(font):
            self._absorb_last(parent)  # a word in another font in mid-sentence is emphasis too
            self._extend(text, self._gap, style)
        else:
            start, first = len(self.symbols), len(self.pieces)
            node = Node(TEXT, {}, (), parent, -1, parent.link, start, first, start + 1, first + 1)
            parent.children.append(node)
            self.pieces.append(Piece(node, text, self._gap, style))
            self.symbols.append(_text_symbol(style, parent.link is not None))
            self._fonts.append(font)
        self._style = style
        self._gap = " " if raw[-1].isspace() else ""

    def _extend(self, text: str, gap: str, style: tuple[str, ...]) -> None:
        piece = self.pieces[-1]
        if style != self._style:
            piece.tags.append((len(piece.text), " ".join(style)))
            piece.style = tuple(name for name in piece.style if name in style)
            self.symbols[-1] = _text_symbol(piece.style, piece.node.link is not None)
        piece.text += gap + text

    def _absorb_last(self, parent: Node) -> None:
        inner = self.pieces.pop()
        del parent.children[-1], self.symbols[-1], self._fonts[-1]
        outer = self.pieces[-1]
        shift = len(outer.text) + len(inner.gap)
        for index in range(len(self.marks) - 1, -1, -1):
            name, piece, offset = self.marks[index]
            if piece < len(self.pieces):
                break
            self.marks[index] = (name, piece - 1, offset + shift)
        outer.tags.append((len(outer.text), " ".join(inner.style)))
        outer.text += inner.gap + inner.text


@lru_cache(maxsize=1024)
def _text_symbol(style: tuple[str, ...], linked: bool) -> str:
    """Text in a link is one kind however it is set, since search engines embolden whole titles too."""
    return _symbol("#link" if linked else " ".join((TEXT, *sorted(style))))
