"""Learn a wrapper from the values of one record, as they read on the page."""

from __future__ import annotations

import html as entities
from collections.abc import Iterator, Mapping
from itertools import chain

from locator.errors import InputError
from locator.records.alignment import MAX_PIECES
from locator.records.nesting import choose
from locator.records.page import Node, Page, Run
from locator.records.parsing import as_page
from locator.records.pattern import FieldSpan, make_pattern
from locator.records.ranking import candidates, has_headlines
from locator.records.search import BEST_QUALITY, Hit, Index
from locator.records.wrapper import Wrapper

_TRIED_PLACES = 30  # of the value that is on the page least often
_MAX_LISTED_PIECES = 120  # a larger member of a region is a section of the page, not a record


def learn(html: str | Page, example: Mapping[str, str], url: str = "") -> Wrapper:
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
    index = Index(page, page.pieces)
    values, places = {}, []
    for name, value in example.items():
        values[name], hits = _on_page(index, name, value)
        places.append(hits)
    rarest = min(places, key=len)[:_TRIED_PLACES]
    nodes = [page.pieces[hit.first].node for hit in rarest]
    best: tuple[float, Run, dict[str, Hit]] | None = None
    for weight, run in chain(_listed(page, nodes), _unlisted(page, nodes, values)):
        if best and weight <= best[0]:
            break
        if found := _assign(page, run, values):
            worth = weight * min(1, sum(hit.quality for hit in found.values()) / (BEST_QUALITY * len(found))) ** 3
            if best is None or worth > best[0]:
                best = worth, run, found
    if best is None:
        raise InputError("the example's values are all on the page, but too far apart to be of one record")
    _, run, found = best
    tight = _tightest(page, run, found)
    if _is_group(page, run, tight, found) and (again := _assign(page, tight, values)):
        run, found = tight, again
    return Wrapper(make_pattern(page, run, (_part(page, run, name, values[name], hit) for name, hit in found.items())))


def _on_page(index: Index, name: str, value: str) -> tuple[str, list[Hit]]:
    """The spelling in which a value is on the page, and its places. Raises InputError if it is not there."""
    if not name.strip() or not value.strip():
        raise InputError(f"the example needs both a name and a value, not {name}={value}")
    for spelling in dict.fromkeys((value, entities.unescape(value))):  # it may have been copied from the source
        if hits := index.find(spelling):
            return spelling, hits
    nearest = index.nearest(value)
    hint = f'the nearest text is "{nearest[:200]}"' if nearest else "the page has no text"
    raise InputError(f'{name}="{value}" is not on the page; {hint}')


def _listed(page: Page, nodes: list[Node]) -> Iterator[tuple[float, Run]]:
    """The mined records that hold any of `nodes`, each with a weight, the weightiest first."""
    ranked = candidates(page)
    weighed = [(1 + 4 * each.score, each) for each in choose(page, ranked)]
    weighed += ((1 + each.score / 4, each) for each in ranked if each.sections < 0.5)
    above = {each for node in nodes for each in node.lineage(40)}
    for weight, candidate in sorted(weighed, key=lambda pair: -pair[0]):
        for run in candidate.runs:
            if not above.isdisjoint(run) and sum(node.last - node.first for node in run) <= _MAX_LISTED_PIECES:
                yield weight, run


def _unlisted(page: Page, nodes: list[Node], values: Mapping[str, str]) -> Iterator[tuple[float, Run]]:
    """Round each of `nodes`, the fewest siblings that hold all the values: the page may have only one record."""
    runs = []
    for node in nodes:
        for each in node.lineage(40):
            siblings = each.parent.children if each.parent else [each]
            near = tuple(one for one in siblings if max(each.last - one.first, one.last - each.first) <= MAX_PIECES)
            if near and (found := _assign(page, near, values, node)):
                runs.append(_tightest(page, near, found))
                break
    for run in sorted(runs, key=lambda run: run[-1].last - run[0].first):
        if run[-1].last - run[0].first <= MAX_PIECES:
            yield 1 / (1 + run[-1].last - run[0].first), run


def _assign(page: Page, run: Run, values: Mapping[str, str], near: Node | None = None) -> dict[str, Hit] | None:
    """The surest place in a record for each value. Two fields share text only where they must."""
    pieces = page.pieces_of(run)
    index = Index(page, pieces)
    found: dict[str, Hit] = {}

    def demerit(hit: Hit) -> tuple[bool, int, int]:
        overlaps = any(hit.overlaps(other) for other in found.values())
        return overlaps, -hit.quality, abs(pieces[hit.first].node.first - near.first) if near else 0

    for name in sorted(values, key=lambda name: -len(values[name])):
        if not (hits := index.find(values[name])):
            return None
        found[name] = min(hits, key=demerit)
    return {name: found[name] for name in values}


def _tightest(page: Page, run: Run, found: Mapping[str, Hit]) -> Run:
    """The fewest siblings that hold what was found, with the wrappers that hold nothing else."""
    pieces = page.pieces_of(run)
    low = min(pieces[hit.first].node.first for hit in found.values())
    high = max(pieces[hit.last].node.first for hit in found.values()) + 1
    return enclosing(page, low, high)


def enclosing(page: Page, low: int, high: int) -> Run:
    """The siblings that hold pieces low:high."""
    holder = next(node for node in page.pieces[low].node.lineage(len(page.elements) + 1) if node.last >= high)
    inside = [at for at, child in enumerate(holder.children) if child.last > low and child.first < high]
    if inside and (holder.parent is None or page.characters(low, high) < page.length([holder])):
        return tuple(holder.children[inside[0] : inside[-1] + 1])
    while (
        holder.parent
        and holder.parent.parent
        and (holder.parent.first, holder.parent.last) == (holder.first, holder.last)
    ):
        holder = holder.parent
    return (holder,)


def _is_group(page: Page, run: Run, tight: Run, found: Mapping[str, Hit]) -> bool:
    """Whether a mined record is a row or a section of what is wanted, which `tight` holds one of."""
    pieces = page.pieces_of(run)
    if len(tight) > 1 or len(found) < 2 or tight[0] in run:
        return False
    (node,) = tight
    if any(hit.source == "link" for hit in found.values()) and has_headlines(pieces):
        return True
    if len({hit.first for hit in found.values()}) < 2:
        return False
    make = (node.path, node.classes, page.shape_of(node, node), page.fields(node))
    others = {other for piece in pieces for other in piece.node.lineage(12) if other.path == node.path} - {node}
    return any((each.path, each.classes, page.shape_of(each, each), page.fields(each)) == make for each in others)


def _part(page: Page, run: Run, name: str, value: str, hit: Hit) -> FieldSpan:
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
