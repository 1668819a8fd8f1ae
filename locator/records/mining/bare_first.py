"""A list's first record may lack the element that is round each of the others.

Old pages put `<p>` between records, so that the first is in no paragraph.
"""

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import BLOCKS, LONGEST_SHAPE, TEXT, Node, ParsedPage, Run, symbol
from locator.records.mining.landmarks import MAX_INLINE

_HOLDERS = frozenset({"p", "div", "blockquote", "center", "dd", "span", "section"})
# How like the insides of the other records the bare one must be. A list's heading is often much like a record, so as a
# rule it must be closely alike. Less will do where `<p>` parts the records, or where each is a table.
_SOMEWHAT_ALIKE, _CLOSELY_ALIKE = 0.75, 0.9
_COMPARED = 6  # records


def with_bare_first(page: ParsedPage, runs: list[Run]) -> list[Run]:
    """The records of a region, with the one that stands without a holder just before them, if there is one."""
    # The region may start with a part of that record, or with all of it.
    held = runs if runs[0][0].tag == runs[1][0].tag else runs[1:]
    if len(held[0]) > 1:
        return runs
    bare = _bare_record(page, [run[0] for run in held[:_COMPARED]])
    return [bare, *held] if bare else runs


def _bare_record(page: ParsedPage, holders: list[Node]) -> Run | None:
    """The siblings just before the first holder that are most like what the holders hold."""
    first = holders[0]
    if first.tag not in _HOLDERS or first.parent is None or page.fields(first) < 2:
        return None
    stop = first.parent.children.index(first)
    before = first.parent.children[max(0, stop - MAX_INLINE) : stop]
    contents = [holder.children for holder in holders if holder.children]
    shapes = [_plain_shape(page, content) for content in contents]
    held_tags = {node.tag for content in contents for node in content}
    best = None
    best_fit = _SOMEWHAT_ALIKE if first.tag == "p" or held_tags == {"table"} else _CLOSELY_ALIKE
    for start in reversed(range(len(before))):
        if before[start].tag in BLOCKS - held_tags - {"br"}:
            break
        shape = _plain_shape(page, before[start:])
        fit = max((similarity(shape, other) for other in shapes), default=0)
        if fit > best_fit and sum(map(page.fields, before[start:])) >= 2:
            best, best_fit = tuple(before[start:]), fit
    return best


def _plain_shape(page: ParsedPage, nodes: list[Node]) -> str:
    """The tag string of some siblings, whatever the font of their text: a holder may set one, as `<p><font>` does."""
    texts = [piece.node for piece in page.pieces_of(nodes, LONGEST_SHAPE) if piece.text and not piece.node.link]
    plain = {ord(page.shape[text.start]): symbol(TEXT) for text in texts}
    return page.shape_of(nodes[0], nodes[-1]).translate(plain)
