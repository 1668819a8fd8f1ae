"""Reduce a parsed document to nodes, a tag string and pieces, in one pass and without recursion."""

from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from locator.records.dom import tags
from locator.records.dom.page import BLOCKS, CELLS, LINK_TEXT, TEXT, Node, Piece, UserMark, symbol

MARK = "locate-mark:"  # starts a comment whose place in the text is kept in `ParsedPage.marks`
_LONGEST_PIECE = 20_000  # characters, past which nothing is joined on
_MOST_FONTS, _MOST_STYLES = 4, 6  # only the innermost are kept, so that deep nesting costs no more


class _Setting(NamedTuple):
    """What holds for the content of a tag."""

    parent: Node
    style: tuple[str, ...] = ()
    fonts: tuple[int, ...] = ()  # a number for each open `<font>`, `<small>` or the like; each starts a piece


class Builder:
    """Walks a document once, and collects what a `ParsedPage` is made of."""

    def __init__(self) -> None:
        self.elements: list[Node] = []
        self.symbols: list[str] = []
        self.pieces: list[Piece] = []
        self.marks: list[UserMark] = []
        self._gap = "\n"  # before the next piece
        self._fonts: list[tuple[int, ...]] = []  # of each piece since the last tag that is a node
        self._font_count = 0
        self._style: tuple[str, ...] = ()  # of the latest text

    def walk(self, body: LexborNode) -> None:
        """Fill `elements`, `symbols`, `pieces` and `marks` from the body and everything in it."""
        setting = _Setting(self._open("body", body.attributes, None))
        stack: list[tuple[LexborNode | None, _Setting]] = []
        source = body.first_child
        while source is not None or stack:
            if source is None:
                source, outer = stack.pop()
                if outer.parent is not setting.parent:
                    self._close(setting.parent)
                setting = outer
                continue
            tag, following = source.tag or "-", source.next
            if tag == "-text":
                self._text(source.text_content or "", setting)
            elif tag == "-comment":
                self._comment(source.comment_content or "")
            elif tag not in tags.UNSEEN:
                attributes = source.attributes
                if tag != "input" or attributes.get("type") != "hidden":
                    stack.append((following, setting))
                    setting = self._enter(tag, attributes, setting)
                    following = None if tag in tags.OPAQUE else source.first_child
            source = following
        self._close(setting.parent)

    def _enter(self, tag: str, attributes: tags.Attributes, setting: _Setting) -> _Setting:
        """Open an element, and return what holds inside it. One that only formats text gets no node."""
        parent, style, fonts = setting
        if added := tags.formatting(tag, attributes):
            if added not in tags.EMPHASIS:
                self._font_count += 1
                fonts = (*fonts, self._font_count)[-_MOST_FONTS:]
            if added not in style:
                style = (*style, added)[-_MOST_STYLES:]
            return _Setting(parent, style, fonts)
        if tag == "option":
            self._gap = self._gap or " "
            return setting
        return _Setting(self._open(tag, attributes, parent), () if tag in CELLS else style)

    def _open(self, tag: str, attributes: tags.Attributes, parent: Node | None) -> Node:
        names = attributes.get("class")
        classes = tags.kinds(names) if names else ()
        node = Node(tag, attributes, classes, parent, parent and parent.link, len(self.symbols), len(self.pieces))
        self.elements.append(node)
        self.symbols.append(symbol(tag))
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
        if address := tags.image_address(tag, attributes):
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
            name = comment.removeprefix(MARK).strip()
            if self._fonts:  # the last piece may go on after the mark
                self.marks.append(UserMark(name, len(self.pieces) - 1, len(self.pieces[-1].text)))
            else:
                self.marks.append(UserMark(name, len(self.pieces), 0))

    def _text(self, raw: str, setting: _Setting) -> None:
        """Start a new piece, or join the text to the last one if only emphasis parts them."""
        text = " ".join(raw.split())
        if not text.isprintable():
            text = " ".join(raw.translate(tags.CONTROLS).split())
        if raw[:1].isspace():
            self._gap = self._gap or " "
        if not text:
            return
        parent, style, fonts = setting
        if self._fonts and max(len(piece.text) for piece in self.pieces[-2:]) > _LONGEST_PIECE:
            self._fonts = []
        if len(self._fonts) > 1 and self._fonts[-2] == fonts and self._fonts[-1] != fonts:
            self._absorb_last(parent)  # a word in another font in mid-sentence is emphasis too
        if self._fonts and self._fonts[-1] == fonts:
            self._extend(text, style)
        else:
            start, first = len(self.symbols), len(self.pieces)
            node = Node(TEXT, {}, (), parent, parent.link, start, first, start + 1, first + 1)
            parent.children.append(node)
            self.pieces.append(Piece(node, text, self._gap, style))
            self.symbols.append(_text_symbol(style, parent.link is not None))
            self._fonts.append(fonts)
        self._style = style
        self._gap = " " if raw[-1].isspace() else ""

    def _extend(self, text: str, style: tuple[str, ...]) -> None:
        piece = self.pieces[-1]
        if style != self._style:
            piece.tags.append((len(piece.text), " ".join(style)))
            piece.style = tuple(name for name in piece.style if name in style)
            self.symbols[-1] = _text_symbol(piece.style, piece.node.link is not None)
        piece.text += self._gap + text

    def _absorb_last(self, parent: Node) -> None:
        """Merge the last piece into the one before it."""
        inner = self.pieces.pop()
        del parent.children[-1], self.symbols[-1], self._fonts[-1]
        outer = self.pieces[-1]
        shift = len(outer.text) + len(inner.gap)
        for index in reversed(range(len(self.marks))):
            name, piece, offset = self.marks[index]
            if piece < len(self.pieces):
                break
            self.marks[index] = UserMark(name, piece - 1, offset + shift)
        outer.tags.append((len(outer.text), " ".join(inner.style)))
        outer.text += inner.gap + inner.text


@lru_cache(maxsize=1024)
def _text_symbol(style: tuple[str, ...], linked: bool) -> str:
    """Text in a link is one kind however it is set, since search engines embolden whole titles too."""
    return symbol(LINK_TEXT if linked else " ".join((TEXT, *sorted(style))))
