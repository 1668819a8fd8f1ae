"""A record that forgets its closing tag holds all the later ones. Make siblings of them again."""

from itertools import pairwise

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import Node, ParsedPage

_OFTEN_UNCLOSED = frozenset({"div", "dl", "ul", "ol", "blockquote", "span", "center", "table", "section", "article"})
_MAX_STEPS = 4  # from one record down to the next: table, tbody, tr, td
_MIN_CHAIN = 3  # records inside each other
_COMPARED = 6  # of them
_ALIKE = 0.75  # the similarity of each to the next


def unfold(page: ParsedPage) -> None:
    """Changes the tree in place. The order of pieces and of the tag string stays."""
    seen: set[Node] = set()
    for node in page.elements:
        if node.tag not in _OFTEN_UNCLOSED or node in seen or node.parent is None:
            continue
        chain = [node]
        while inner := _next_record(page, chain[-1]):
            chain.append(inner)
        seen.update(chain)
        if len(chain) >= _MIN_CHAIN and _are_alike(page, chain):
            _lift(chain, node.parent)


def _next_record(page: ParsedPage, outer: Node) -> Node | None:
    """An element of the same name at the very end of `outer`, after data of its own."""
    node = outer
    for _ in range(_MAX_STEPS):
        if not node.children:
            return None
        node = node.children[-1]
        if node.tag == outer.tag and node.classes == outer.classes:
            is_record = node.first - outer.first > 1 and page.opening(node) == page.opening(outer)
            return node if is_record else None
    return None


def _are_alike(page: ParsedPage, chain: list[Node]) -> bool:
    shapes = [page.shape[outer.start : inner.start] for outer, inner in pairwise(chain[:_COMPARED])]
    return all(similarity(one, other) >= _ALIKE for one, other in pairwise(shapes))


def _lift(chain: list[Node], parent: Node) -> None:
    """End each record where the next starts, and make all of them children of `parent`."""
    for outer, inner in pairwise(chain):
        assert inner.parent
        inner.parent.children.pop()
        for holder in inner.parent.lineage(_MAX_STEPS):
            holder.end, holder.last = inner.start, inner.first
            if holder is outer:
                break
        inner.parent = parent
    place = parent.children.index(chain[0])
    parent.children[place : place + 1] = chain
