"""Learn a wrapper from the values of one record, as they read on the page."""

import html as entities
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain

from locator.errors import InputError
from locator.records.dom.page import Node, ParsedPage, Run, size_of
from locator.records.dom.parsing import as_page
from locator.records.fields.places import MAX_PIECES
from locator.records.mining.measures import has_headlines
from locator.records.mining.overlaps import choose
from locator.records.mining.scores import candidates
from locator.records.wrappers.hits import BEST_QUALITY, Hit, PieceIndex
from locator.records.wrappers.pattern import FieldSpan, make_pattern
from locator.records.wrappers.wrapper import Wrapper

_TRIED_PLACES = 30  # of the value that is on the page least often
_MAX_LISTED_PIECES = 120  # a larger member of a region is a section of the page, not a record
_DEEPEST_VALUE = 40  # levels from a value up to its record
_DEEPEST_MEMBER = 12  # levels from a piece up to the top of one member of a group
# The weight of a mined record is 1 and its region's score times one of these. One in no region weighs less than 1.
_IN_CHOSEN_REGION, _IN_OVERLAPPED_REGION = 4, 0.25
_QUALITY_POWER = 3  # so a value that is only a part of a text counts for much less than a whole one


def learn(html: str | ParsedPage, example: Mapping[str, str], url: str = "") -> Wrapper:
    """Learn a wrapper from the values of one record of a page.

    `example` maps the name of each field to its value: a text, or the address of a link or an image. `url` is the
    page's address. Raises InputError when a value is not on the page, or the values are not in one record.

    >>> shop = "<ul><li><b>Oak desk</b> <i>$90</i><li><b>Reading lamp</b> <i>$15</i></ul>"
    >>> learn(shop, {"title": "Oak desk", "price": "$90"}).extract(shop)[1].fields
    {'title': 'Reading lamp', 'price': '$15'}
    """
    if not example:
        raise InputError("the example has no fields")
    page = as_page(html, url)
    index = PieceIndex(page, page.pieces)
    values, places = {}, []
    for name, value in example.items():
        values[name], hits = _on_page(index, name, value)
        places.append(hits)
    rarest = min(places, key=len)[:_TRIED_PLACES]
    run, found = _best_record(page, [page.pieces[hit.first].node for hit in rarest], values)
    tight = _tightest(page, run, found)
    if _is_group(page, run, tight, found) and (again := _assign(page, tight, values)):
        run, found = tight, again
    return Wrapper(make_pattern(page, run, (_part(page, run, name, values[name], hit) for name, hit in found.items())))


def _best_record(page: ParsedPage, nodes: list[Node], values: Mapping[str, str]) -> tuple[Run, dict[str, Hit]]:
    """Of the records round any of `nodes`, the one that holds the values best, and where it has each."""
    best, best_worth = None, 0.0
    for weight, run in chain(_listed(page, nodes), _unlisted(page, nodes, values)):
        if weight <= best_worth:  # the weights only fall from here
            break
        if found := _assign(page, run, values):
            quality = sum(hit.quality for hit in found.values()) / (BEST_QUALITY * len(found))
            worth = weight * min(1, quality) ** _QUALITY_POWER
            if worth > best_worth:
                best, best_worth = (run, found), worth
    if best is None:
        raise InputError("the example's values are all on the page, but too far apart to be of one record")
    return best


def _on_page(index: PieceIndex, name: str, value: str) -> tuple[str, list[Hit]]:
    """The spelling in which a value is on the page, and its places. Raises InputError if it is not there."""
    if not name.strip() or not value.strip():
        raise InputError(f"the example needs both a name and a value, not {name}={value}")
    for spelling in dict.fromkeys((value, entities.unescape(value))):  # it may have been copied from the source
        if hits := index.find(spelling):
            return spelling, hits
    nearest = index.nearest(value)
    hint = f'the nearest text is "{nearest[:200]}"' if nearest else "the page has no text"
    raise InputError(f'{name}="{value}" is not on the page; {hint}')


def _listed(page: ParsedPage, nodes: list[Node]) -> Iterator[tuple[float, Run]]:
    """The mined records that hold any of `nodes`, each with a weight, the weightiest first."""
    ranked = candidates(page)
    weighed = [(1 + _IN_CHOSEN_REGION * each.score, each) for each in choose(page, ranked)]
    weighed += ((1 + _IN_OVERLAPPED_REGION * each.score, each) for each in ranked if each.sections < 1 / 2)
    above = {each for node in nodes for each in node.lineage(_DEEPEST_VALUE)}
    for weight, candidate in sorted(weighed, key=lambda pair: -pair[0]):
        for run in candidate.runs:
            if not above.isdisjoint(run) and size_of(run) <= _MAX_LISTED_PIECES:
                yield weight, run


def _unlisted(page: ParsedPage, nodes: list[Node], values: Mapping[str, str]) -> Iterator[tuple[float, Run]]:
    """Round each of `nodes`, the fewest siblings that hold all the values: the page may have only one record."""
    runs = []
    for node in nodes:
        for each in node.lineage(_DEEPEST_VALUE):
            siblings = each.parent.children if each.parent else [each]
            near = tuple(one for one in siblings if max(each.last - one.first, one.last - each.first) <= MAX_PIECES)
            if near and (found := _assign(page, near, values, node)):
                runs.append(_tightest(page, near, found))
                break
    for run in sorted(runs, key=size_of):
        if size_of(run) <= MAX_PIECES:
            yield 1 / (1 + size_of(run)), run


def _assign(page: ParsedPage, run: Run, values: Mapping[str, str], near: Node | None = None) -> dict[str, Hit] | None:
    """The surest place in a record for each value; None if one is not in it. Fields share text only if they must.

    Of equally sure places, the one closest to `near` is taken.
    """
    pieces = page.pieces_of(run)
    index = PieceIndex(page, pieces)
    found: dict[str, Hit] = {}

    def demerit(hit: Hit) -> tuple[bool, int, int]:
        overlaps = any(hit.overlaps(other) for other in found.values())
        distance = abs(pieces[hit.first].node.first - near.first) if near else 0
        return overlaps, -hit.quality, distance

    for name in sorted(values, key=lambda name: -len(values[name])):
        if not (hits := index.find(values[name])):
            return None
        found[name] = min(hits, key=demerit)
    return {name: found[name] for name in values}


def _tightest(page: ParsedPage, run: Run, found: Mapping[str, Hit]) -> Run:
    """The fewest siblings that hold what was found, with the wrappers that hold nothing else."""
    pieces = page.pieces_of(run)
    low = min(pieces[hit.first].node.first for hit in found.values())
    high = max(pieces[hit.last].node.first for hit in found.values()) + 1
    return enclosing(page, low, high)


def enclosing(page: ParsedPage, low: int, high: int) -> Run:
    """The siblings that hold pieces low:high."""
    holder = next(node for node in page.pieces[low].node.lineage(len(page.elements) + 1) if node.last >= high)
    inside = [at for at, child in enumerate(holder.children) if child.last > low and child.first < high]
    if inside and (holder.parent is None or page.characters(low, high) < page.length([holder])):
        return tuple(holder.children[inside[0] : inside[-1] + 1])
    while holder.parent and holder.parent.tag != "body" and holder.parent.size == holder.size:
        holder = holder.parent
    return (holder,)


def _is_group(page: ParsedPage, run: Run, tight: Run, found: Mapping[str, Hit]) -> bool:
    """Whether the mined record `run` is a group, such as a row or a section, of several records like `tight`."""
    pieces = page.pieces_of(run)
    if len(tight) > 1 or len(found) < 2 or tight[0] in run:
        return False
    (node,) = tight
    if any(hit.source == "link" for hit in found.values()) and has_headlines(pieces):
        return True
    if len({hit.first for hit in found.values()}) < 2:
        return False

    def build(each: Node) -> Hashable:
        return each.classes, page.shape_of(each, each), page.fields(each)

    peers = {other for piece in pieces for other in piece.node.lineage(_DEEPEST_MEMBER) if other.path == node.path}
    return build(node) in map(build, peers - {node})


def _part(page: ParsedPage, run: Run, name: str, value: str, hit: Hit) -> FieldSpan:
    """The field that a hit stands for. A link's field reaches back to the first piece that has that link."""
    if hit.source == "text":
        return FieldSpan(name, *hit[:5])
    pieces = page.pieces_of(run)
    piece = pieces[hit.first]
    twin = hit.first
    if hit.source == "link":
        twin = next(at for at, other in enumerate(pieces) if other.link == piece.link)
    is_relative = value.strip() in (piece.link, piece.image) and "://" not in value
    return FieldSpan(name, hit.source, twin, 0, hit.first, 0, as_written=is_relative)
