"""Ground truth, whichever format it came in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from locator.model.geometry import Box
from locator.urls import Address, address

# A proposal comes from this tool, and so cannot judge it. A draft is a box that has no article yet, and is not scored.
State = Literal["confirmed", "proposed", "draft"]
Kind = Literal["text", "picture", "small", "unknown"]
SMALL_TYPE = 14  # CSS pixels, or less


@dataclass(frozen=True)
class Label:
    """One true placement: a fixed box, or the elements to measure it from."""

    url: str
    box: Box | None = None
    state: State = "confirmed"
    headline: str = ""
    kind: Kind = "unknown"
    headline_xpath: str | None = None
    image_xpath: str | None = None
    entry: str = ""  # where it stands in its file, for messages
    id: int = 0  # of a COCO annotation
    text: str | None = None  # the headline as a reader would quote it; `headline` only names the label
    lead: bool = False  # its article may count as the page's top story


@dataclass(frozen=True)
class LabelSet:
    """The labels of one page. Fixed boxes are in the pixels of `image`, which is named as its file names it."""

    labels: tuple[Label, ...]
    hidden: tuple[str, ...] = ()  # linked, but not shown
    absent: tuple[str, ...] = ()  # not linked
    image: str | None = None
    size: tuple[int, int] | None = None  # of the image


def kind_of(has_picture: bool, font_size: float | None) -> Kind:
    """The kind that the report sorts a teaser under.

    >>> kind_of(True, 12), kind_of(False, 12), kind_of(False, 20)
    ('picture', 'small', 'text')
    """
    if has_picture:
        return "picture"
    return "small" if font_size and font_size <= SMALL_TYPE else "text"


def is_article_url(text: str) -> bool:
    """Whether a text is a whole http or https address.

    >>> is_article_url("https://a.example/story"), is_article_url("https://")
    (True, False)
    """
    try:
        return urlsplit(text).scheme in ("http", "https") and bool(address(text).host)
    except ValueError:
        return False


def split_duplicates(labels: Sequence[Label]) -> tuple[list[Label], list[Label]]:
    """The labels that count, and those that mark the same teaser again. Of two, a confirmed one counts, else the first.

    >>> box = Box(0, 0, 100, 50)
    >>> labels = [Label("https://a.example/story", box.moved(x, 0), id=x) for x in (0, 3, 200)]
    >>> [[label.id for label in part] for part in split_duplicates(labels)]
    [[0, 200], [3]]
    """
    boxes: dict[Address, list[Box]] = defaultdict(list)
    repeated = set()
    for number, label in sorted(enumerate(labels), key=lambda each: each[1].state != "confirmed"):
        earlier = boxes[address(label.url)]
        if label.box and any(map(label.box.hits, earlier)):
            repeated.add(number)
        elif label.box:
            earlier.append(label.box)
    kept = [label for number, label in enumerate(labels) if number not in repeated]
    return kept, [labels[number] for number in sorted(repeated)]
