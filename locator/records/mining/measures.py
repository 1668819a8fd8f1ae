"""What the records of a region hold, on average: how much text, how many links, prices and pictures."""

from collections import Counter
from typing import NamedTuple

from locator.records.dom.page import TEXT, ParsedPage, Piece, Run
from locator.records.dom.prices import has_price

MENU_ITEM = 24  # characters. Links are shorter than this, on average, in a menu
_PIECES = 40  # of each of a record's nodes are measured
_FULL_RECORD = 500  # characters. Past this, a record is more and more likely to be a part of the layout
_OVERSIZE_POWER = 1.5  # how fast its worth then falls
_ENOUGH_FIELDS = 4  # more make a record no better
_SHORTEST_PROSE = 8  # characters in a piece
_MANY_LINKS = 9  # in one record
_SOME_PROSE, _MUCH_PROSE = 0.15, 0.3  # shares of a record's text
_A_PHRASE = 20  # characters
_SEVERAL_HEADLINES = 3
_FIRST_WIDE_CHARACTER = "\u3000"  # Chinese, Japanese and Korean start here


class Measures(NamedTuple):
    """Of one record, or the mean over a region's. In a mean, each `is_` and `has_` field is a share of the records."""

    worth: float  # characters that the other records do not say too; less for an oversized record
    fields: float  # pieces of data, up to `_ENOUGH_FIELDS`
    characters: float
    prose: float  # characters of data outside links
    link_characters: float
    links: float
    is_in_line: float  # bare text or a bare link, in the middle of a line
    has_title: float  # a long link, among few
    is_linked: float
    is_all_links: float
    has_plain_fields: float  # several, outside links
    has_price: float
    has_picture: float
    has_headlines: float

    @property
    def has_prose(self) -> bool:
        """Whether the records say something outside their links."""
        return self.prose > _SOME_PROSE * self.characters or (self.prose > _A_PHRASE and self.links < _MANY_LINKS)

    @property
    def is_mostly_linked(self) -> bool:
        """Whether most records have a link."""
        return self.is_linked > 1 / 2

    @property
    def has_goods(self) -> bool:
        """Whether about half of the records or more show a price or a picture."""
        return self.has_price + self.has_picture >= 1 / 2

    @property
    def is_rich(self) -> bool:
        """Whether the content alone shows that this is no navigation."""
        return self.has_price > 1 / 2 or self.prose > _MUCH_PROSE * self.characters


def mean_measures(page: ParsedPage, sample: list[Run]) -> Measures:
    """The mean over some of a region's records."""
    contents = [page.pieces_of(run, _PIECES) for run in sample]
    seen = Counter(piece.text for pieces in contents for piece in pieces)
    measures = (_measure(page, run, pieces, seen) for run, pieces in zip(sample, contents, strict=True))
    return Measures(*(sum(values) / len(sample) for values in zip(*measures, strict=True)))


def has_headlines(pieces: list[Piece]) -> bool:
    """Whether there are several long links to different pages, at least two of them with the same tags above them."""
    path_by_link = {
        piece.link: piece.node.link.path
        for piece in pieces
        if piece.node.link and piece.text and _width(piece.text) >= MENU_ITEM
        if not piece.text.startswith(("http", "www."))
    }
    return len(path_by_link) >= _SEVERAL_HEADLINES and len(set(path_by_link.values())) < len(path_by_link)


def _measure(page: ParsedPage, run: Run, pieces: list[Piece], seen: Counter[str]) -> Measures:
    """`seen` counts each text in the sample. What every record says, such as "Add to basket", is worth little."""
    data = [piece for piece in pieces if page.is_field(piece)]
    plain = [piece for piece in data if not piece.node.link]
    links = [piece for piece in pieces if piece.node.link and piece.text]
    own_characters = sum(len(piece.text) / seen[piece.text] ** 0.5 for piece in pieces)
    is_bare = run[0].tag in (TEXT, "a") and not run[0].classes
    return Measures(
        worth=own_characters / (1 + (page.length(run) / _FULL_RECORD) ** _OVERSIZE_POWER),
        fields=min(_ENOUGH_FIELDS, len(data)),
        characters=sum(len(piece.text) for piece in pieces),
        prose=sum(len(piece.text) for piece in plain if len(piece.text) >= _SHORTEST_PROSE),
        link_characters=sum(_width(piece.text) for piece in links),
        links=len(links),
        is_in_line=is_bare and len(data) < 2 and pieces[0].gap != "\n",
        has_title=len(links) < _MANY_LINKS and any(_width(piece.text) > MENU_ITEM for piece in links),
        is_linked=any(piece.node.link for piece in pieces),
        is_all_links=not plain,
        has_plain_fields=len(plain) > 1,
        has_price=has_price(" ".join(piece.text for piece in pieces)),
        has_picture=any(piece.image for piece in data),
        has_headlines=has_headlines(pieces),
    )


def _width(text: str) -> int:
    """A text's length, where a wide character counts as two letters. The middle character tells the script.

    >>> _width("news"), _width("新闻")
    (4, 4)
    """
    is_wide = text[len(text) // 2] >= _FIRST_WIDE_CHARACTER
    return 2 * len(text) if is_wide else len(text)
