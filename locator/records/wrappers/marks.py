"""Learn a wrapper from a copy of a page with the marks of WWW::Extractor in it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from locator.errors import InputError
from locator.records.dom.builder import MARK
from locator.records.dom.page import ParsedPage, Piece, Run, size_of
from locator.records.dom.parsing import parse
from locator.records.fields.places import MAX_PIECES
from locator.records.wrappers.example import enclosing
from locator.records.wrappers.pattern import FieldSpan, ValueSource, make_pattern
from locator.records.wrappers.wrapper import Wrapper

BEGIN, END = "(((BEGIN)))", "(((END)))"
_NAME = r"\(\(\((/?[^\W\d][\w .-]{0,60})\)\)\)"
_MARKS = re.compile(rf"{_NAME}|(\[\[\[|\]\]\](?!\])|\{{\{{\{{|\}}\}}\}}(?!\}}))")
_TAG = re.compile(
    r"""(<(?:script|style)\b.*?</(?:script|style)>|<!--.*?-->|<[a-z](?:[^>"']|"[^"]*"|'[^']*')*>)""", re.I | re.S
)
_CLOSERS = {"nodump": "/nodump", "[[[": "]]]", "{{{": "}}}"}


class MarkPosition(NamedTuple):
    """Where a mark stands."""

    piece: int
    offset: int  # in its text

    @property
    def next_piece(self) -> int:
        """The first piece that starts at the mark or after it."""
        return self.piece + 1 if self.offset else self.piece


def learn_marked(html: str, url: str = "") -> Wrapper:
    """Learn a wrapper from a page in which one record is marked. Raises InputError when the marks are wrong.

    >>> shop = "<ul>(((BEGIN)))<li><b>(((title)))Oak desk</b> (((price)))$90</li>(((END)))<li><b>Lamp</b> $15</ul>"
    >>> learn_marked(shop).fields
    ['title', 'price']
    """
    page = parse(unmarked(html), url)
    marks = [(name, MarkPosition(piece, offset)) for name, piece, offset in page.marks]
    if len(marks) < 2 or (marks[0][0], marks[-1][0]) != ("BEGIN", "END"):
        raise InputError(f"{BEGIN} and {END} must stand in the body of the page, outside tags, scripts and comments")
    inside = _between(page, marks[0][1], marks[-1][1])
    if not inside:
        raise InputError(f"there is nothing between {BEGIN} and {END}")
    run = enclosing(page, inside[0], inside[-1] + 1)
    if size_of(run) > MAX_PIECES:
        raise InputError(f"the marked record is over the limit of {MAX_PIECES} pieces of text and images")
    parts, required = _read_marks(page, run, marks)
    if not parts:
        raise InputError("the marked record has no field: put (((name))) before each value")
    return Wrapper(make_pattern(page, run, parts, required))


def unmarked(html: str) -> str:
    """A marked page that reads as it did without the marks."""
    if html.count(BEGIN) != 1 or html.count(END) != 1 or html.index(END) < html.index(BEGIN):
        raise InputError(f"a marked page needs one {BEGIN} and, after it, one {END}")
    start, stop = html.index(BEGIN), html.index(END) + len(END)
    return html[:start] + _as_comments(html[start:stop]) + html[stop:]


def _as_comments(record: str) -> str:
    """The record with its marks as comments, since the parser would move text that stands between table rows.

    A mark inside a link's or an image's tag goes before the tag.

    >>> _as_comments('<a href="(((url)))/desk">(((title)))Desk')
    '<!--locate-mark:@link url --><a href="/desk"><!--locate-mark:title -->Desk'
    """
    stretches = []
    for index, stretch in enumerate(_TAG.split(record)):
        if index % 2 == 0:
            stretches.append(_MARKS.sub(lambda found: f"<!--{MARK}{found[1] or found[2]} -->", stretch))
        elif stretch[:4].lower().startswith(("<a ", "<a\n", "<img")):
            source = "image" if stretch[1] in "iI" else "link"
            stretches += (f"<!--{MARK}@{source} {name} -->" for name in re.findall(_NAME, stretch)[:1])
            stretches.append(re.sub(_NAME, "", stretch))
        else:
            stretches.append(stretch)
    return "".join(stretches)


def _read_marks(page: ParsedPage, run: Run, marks: list[tuple[str, MarkPosition]]) -> tuple[list[FieldSpan], list[str]]:
    """The fields that the marks name, and the texts that every record must have."""
    base = run[0].first
    parts, required = [], []
    field = ""
    opened: list[str] = []
    for (mark, here), (_, following) in pairwise(marks):
        if mark in _CLOSERS:
            opened.append(mark)
        elif mark in _CLOSERS.values():
            if not opened or _CLOSERS[opened.pop()] != mark:
                raise InputError(f"the mark {_shown(mark)} closes nothing")
        elif mark.startswith("@"):  # it stood inside a tag: see `_as_comments`
            source: ValueSource = "image" if mark.startswith("@image") else "link"
            at = min(here.next_piece, run[-1].last - 1) - base
            parts.append(FieldSpan(mark.partition(" ")[2], source, at, 0, at, 0))
        elif mark != "BEGIN":
            _refuse_misspelling(mark)
            field = "" if mark.startswith("/") else mark
        stretches = list(_texts(page, here, following))
        if opened and opened[-1] != "nodump" and stretches:
            required.append(" ".join(page.pieces[at].text[start:end] for at, start, end in stretches))
        is_dropped = "nodump" in opened or "{{{" in opened
        if not field or is_dropped:
            continue
        if stretches:
            (first, start, _), (last, _, end) = stretches[0], stretches[-1]
            part = FieldSpan(field, "text", first - base, start, last - base, end)
            if parts and mark in ("[[[", "]]]") and _continues(page, base, parts[-1], part):
                before = parts.pop()
                part = FieldSpan(field, "text", before.first, before.start, part.last, part.end)
            parts.append(part)
        elif mark == field:
            parts += _address(page, field, here, following, base)
    if opened:
        raise InputError(f"the mark {_shown(opened[-1])} is never closed by {_shown(_CLOSERS[opened[-1]])}")
    return parts, required


def _refuse_misspelling(mark: str) -> None:
    """A misspelt `nodump` would start a field, and take the rest of its neighbour's value."""
    if OSA.distance(mark.lower().removeprefix("/"), "nodump") <= 1:
        raise InputError(f"the mark ((({mark}))) is not known; did you mean (((nodump)))?")


def _continues(page: ParsedPage, base: int, before: FieldSpan, after: FieldSpan) -> bool:
    """Whether `after` is more text of the same field, with nothing left out between the two."""
    if before.name != after.name or before.source != "text":
        return False
    return not any(
        _texts(page, MarkPosition(before.last + base, before.end), MarkPosition(after.first + base, after.start))
    )


def _address(page: ParsedPage, name: str, here: MarkPosition, following: MarkPosition, base: int) -> list[FieldSpan]:
    """A field with no text is the image or the link that starts in it."""
    for at in range(here.next_piece, min(following.piece + 1, len(page.pieces))):
        piece = page.pieces[at]
        if piece.image and at < following.piece:
            return [FieldSpan(name, "image", at - base, 0, at - base, 0)]
        if _starts_link(piece, at):
            return [FieldSpan(name, "link", at - base, 0, at - base, 0)]
    return []


def _starts_link(piece: Piece, at: int) -> bool:
    return piece.node.link is not None and piece.node.link.first == at


def _between(page: ParsedPage, start: MarkPosition, stop: MarkPosition) -> list[int]:
    """The pieces that lie wholly or partly between two marks."""
    wordless = (at for at in range(start.piece, stop.piece) if not page.pieces[at].text)
    return sorted({*wordless, *(at for at, _, _ in _texts(page, start, stop))})


def _texts(page: ParsedPage, start: MarkPosition, stop: MarkPosition) -> Iterator[tuple[int, int, int]]:
    """Each piece with text between two marks, and that text's offsets without blanks."""
    for at in range(start.piece, min(stop.piece + 1, len(page.pieces))):
        text = page.pieces[at].text
        low = start.offset if at == start.piece else 0
        high = stop.offset if at == stop.piece else len(text)
        if stripped := text[low:high].strip():
            low = text.index(stripped, low)
            yield at, low, low + len(stripped)


def _shown(mark: str) -> str:
    return f"((({mark})))" if "nodump" in mark else mark
