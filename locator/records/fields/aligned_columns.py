"""Line the pieces of records up in named columns, by partial tree alignment (Zhai and Liu, WWW 2005)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from locator.records.dom.page import COLONS, HEADINGS, ParsedPage, Piece, Run
from locator.records.dom.prices import has_price
from locator.records.dom.tokens import form
from locator.records.fields.affinity import affinity
from locator.records.fields.alignment import align
from locator.records.fields.places import PiecePlace, describe

MAX_COLUMNS = 200
Row = dict[str, str]
_SAMPLE = 20  # values, by which a column is named
_LONGEST_PRICE = 39  # characters
_PLAIN_NAMES = ("title", "headline", "name", "price", "author", "date", "time", "summary", "description", "rating")


@dataclass(eq=False)
class _Column:
    place: PiecePlace
    pieces: dict[int, Piece] = field(default_factory=dict)  # by record


def aligned_rows(page: ParsedPage, runs: list[Run]) -> tuple[list[str], list[Row]]:
    """The names of the columns, and each record's values."""
    records = [describe(page, run) for run in runs]
    alike: dict[tuple[PiecePlace, ...], list[int]] = {}  # records whose pieces have the same places are aligned once
    for index, (_, places) in enumerate(records):
        alike.setdefault(places, []).append(index)
    columns: list[_Column] = []
    waiting = sorted(alike, key=len, reverse=True)  # the fullest record is the seed
    for insist in (False, True):
        postponed = []
        for places in waiting:
            homes = _place(columns, places, insist)
            if homes is None:
                postponed.append(places)
                continue
            for index in alike[places]:
                for at, column in homes.items():
                    column.pieces[index] = records[index][0][at]
        waiting = postponed
    return _rows(page, columns, len(runs))


def _place(columns: list[_Column], places: tuple[PiecePlace, ...], insist: bool) -> dict[int, _Column] | None:
    """The column of each piece. New columns are added to `columns` for pieces that fit none.

    If it is not certain where a new column belongs, this changes nothing and returns None, unless `insist`.
    """
    pairs = align([[affinity(place, column.place) for column in columns] for place in places])
    homes = {ours: columns[theirs] for ours, theirs in pairs.items()}
    insertions, before = [], -1
    for at in range(len(places)):
        if at in pairs:
            before = pairs[at]
            continue
        after = next((theirs for ours, theirs in pairs.items() if ours > at), len(columns))
        if after != before + 1 and not insist:
            return None
        insertions.append((after, at))
    for position, at in reversed(insertions[: MAX_COLUMNS - len(columns)]):
        homes[at] = _Column(places[at])
        columns.insert(position, homes[at])
    return homes


def _rows(page: ParsedPage, columns: list[_Column], count: int) -> tuple[list[str], list[Row]]:
    """Name the columns, and fill `count` rows from them. A column's texts, images and links each get a name."""
    named: list[tuple[str, dict[int, str]]] = []
    linked: set[tuple[int, str]] = set()
    for column in columns:
        pieces = column.pieces
        texts = {index: piece.text for index, piece in pieces.items() if piece.text}
        if texts and not _is_furniture(set(texts.values())):
            named.append((_name(column, [name for name, _ in named]), texts))
        if images := {index: page.absolute(piece.image) for index, piece in pieces.items() if piece.image}:
            named.append(("image", images))
        links = {index: piece.link for index, piece in pieces.items() if is_address(piece.link)}
        if not linked.issuperset(links.items()):  # a picture and a title often share their link
            linked.update(links.items())
            named.append(("link", {index: page.absolute(link) for index, link in links.items()}))
    # Of columns that would share a name, the first that most records fill gets it without a number.
    is_sparse = [len(values) <= count / 2 for _, values in named]
    order = sorted(range(len(named)), key=is_sparse.__getitem__)
    given = dict(zip(order, distinct(named[at][0] for at in order), strict=True))
    names = [given[at] for at in range(len(named))]
    rows: list[Row] = [{} for _ in range(count)]
    for name, (_, values) in zip(names, named, strict=True):
        for index, value in values.items():
            rows[index][name] = value
    return names, rows


def is_address(link: str) -> bool:
    """Whether a link leads somewhere, unlike `#` or a script."""
    return link not in ("", "#") and not link.lower().startswith("javascript:")


def _is_furniture(texts: set[str]) -> bool:
    """A label, which names the next column, or a separator."""
    return len(texts) == 1 and all(text.endswith(COLONS) or not any(map(str.isalnum, text)) for text in texts)


def _name(column: _Column, earlier: list[str]) -> str:
    """A column's name: its label, or a telling class, or else what it holds."""
    place, sample = column.place, list(column.pieces.values())[:_SAMPLE]
    if place.label:
        return place.label.rstrip(":： ")
    for name in place.own_classes:
        if plain := next((each for each in _PLAIN_NAMES if each in name), None):
            return plain
    if sum(has_price(piece.text) and len(piece.text) <= _LONGEST_PRICE for piece in sample) > len(sample) / 2:
        return "price"
    is_varied = len({piece.text for piece in sample if "a" in form(piece.text)}) > len(sample) / 2
    stands_out = not HEADINGS.isdisjoint(place.tags) or "a" in place.tags or "b" in place.style
    if "title" not in earlier and is_varied and stands_out:
        return "title"
    return "date" if "time" in place.tags else "text"


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that would repeat an earlier one.

    >>> distinct(["price", "title", "price"])
    ['price', 'title', 'price 2']
    """
    counts: Counter[str] = Counter()
    taken: dict[str, None] = {}
    for name in names:
        unique = name
        while unique in taken:
            counts[name] += 1
            unique = f"{name} {counts[name] + 1}"
        taken[unique] = None
    return list(taken)
