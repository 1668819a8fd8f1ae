"""A name for the list, widget or section in which a teaser stands, by which later captures know that block again."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import islice

from locator.teasers.candidate import Candidate, InOrder
from locator.teasers.survey import CARD_TAGS, Element

WRAPPERS = 4  # how many of the elements round a block's items name it
NAME_LENGTH = 10


def name_blocks(displays: Sequence[Candidate], titles: Mapping[Candidate, str]) -> dict[Candidate, str]:
    """The block of each of one frame's displays: a digest of its title, and of the tags and classes round its items."""
    in_order = InOrder(displays)
    names = {}
    for candidate in displays:
        item = _item_of(candidate, in_order)
        wrappers = [each for each in islice(item.lineage(), 1, WRAPPERS + 1) if each.tag not in ("body", "html")]
        path = [(each.tag, sorted(_lasting_names(each))) for each in wrappers]
        kind = item.tag, _lasting_names(item)[:1]  # its further classes tell the block's items apart
        names[candidate] = sha256(repr((titles.get(candidate), path, kind)).encode()).hexdigest()[:NAME_LENGTH]
    return names


def _item_of(candidate: Candidate, displays: InOrder) -> Element:
    """The list item or article element that holds a teaser, or else the largest element that holds it alone."""
    item = candidate.link.element
    while item.parent and item.tag not in CARD_TAGS and item.parent.tag not in ("body", "html"):
        if any(other.link.key != candidate.link.key for other in displays.within(item.parent, most=3)):
            break
        item = item.parent
    return item


def _lasting_names(element: Element) -> list[str]:
    """Its classes and id, but for those with a digit: they count items, or change with each release of a site."""
    return [name for name in element.hints.split() if not any(map(str.isdigit, name))]
