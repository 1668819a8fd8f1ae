"""From the places where records start to the records themselves.

Each record runs to the next start, less any heading or advert between the two. No start shows where the last record
ends, so that is fitted to the other records.
"""

from collections import Counter
from itertools import pairwise
from statistics import median_low

from locator.records.dom.page import BLOCKS, HEADINGS
from locator.records.mining.landmarks import LINE, MAX_INLINE, NO_BREAK, SiblingKind, Siblings, Span, Starts, some_of

_RARE = 0.34  # a kind of sibling is rare if a smaller share of the records has it
_HEADING_PIECES = 5  # so many of a sibling's pieces tell whether it is a heading
_LONGEST_HEADING = 40  # characters of plain text; more is a summary
_LEADER_REACH = 4  # a record's usual first sibling is looked for among so many


def spans_from(siblings: Siblings, starts: Starts, high: int) -> list[Span]:
    """The records that begin at `starts`, among the siblings before `high`. Empty if they would be too long."""
    spans = list(pairwise(starts))
    if median_low(stop - start for start, stop in spans) > MAX_INLINE:
        return []
    seen = Counter(kind for start, stop in spans for kind in set(siblings.kinds[start:stop]))
    shares = {kind: count / len(spans) for kind, count in seen.items()}
    parting = median_low(siblings.breaks[start] for start in starts[1:])  # the usual break between two records
    spans = [(span[0], _own_end(siblings, span, shares, parting)) for span in spans]
    spans.append((starts[-1], _last_end(siblings, (starts[-1], high), some_of(spans), parting)))
    leader, count = Counter(siblings.kinds[start] for start, _ in spans).most_common(1)[0]
    if len(spans) > 2 and count > len(spans) / 2:
        return [(_own_start(siblings, span, leader), span[1]) for span in spans]
    return spans


def _own_start(siblings: Siblings, span: Span, leader: SiblingKind) -> int:
    """Where a record starts, past any heading or advert before the `leader` that most records start with."""
    start, stop = span
    for index in range(start, min(stop, start + _LEADER_REACH)):
        if siblings.kinds[index] == leader:
            is_after_text = siblings.page.length(siblings.items[start:index]) > 0
            return index if siblings.breaks[index] > NO_BREAK and is_after_text else start
    return start


def _own_end(siblings: Siblings, span: Span, shares: dict[SiblingKind, float], parting: int) -> int:
    """Where a record ends. Lines are dropped from its back, so that a rare part in its middle stays."""
    start, stop = span
    end = min(stop, start + MAX_INLINE)
    for line in reversed(range(start + 1, end)):
        if siblings.breaks[line] > NO_BREAK:
            if not _is_between_records(siblings, line, shares[siblings.kinds[line]], parting):
                break
            end = line
    return end


def _is_between_records(siblings: Siblings, index: int, share: float, parting: int) -> bool:
    """Whether a sibling is an advert or a heading, and no part of a record. This `share` of them has its kind."""
    item = siblings.items[index]
    if share > 1 / 2 or item.tag == "dd":
        return False
    if item.tag in HEADINGS:
        return True
    if siblings.breaks[index] < parting:
        return False
    if parting > LINE:  # a blank line or a rule sets it apart, as they do the records
        return share < _RARE
    pieces = siblings.page.pieces_of([item], _HEADING_PIECES)
    is_summary = siblings.page.length([item]) > _LONGEST_HEADING and not any(piece.node.link for piece in pieces)
    return item.tag in BLOCKS and (all(piece.bold for piece in pieces) or (share < _RARE and not is_summary))


def _last_end(siblings: Siblings, room: Span, others: list[Span], parting: int) -> int:
    """Where the last record ends. It takes the kinds of sibling that the `others` have, up to a break like theirs."""
    start, high = room
    allowed: Counter[SiblingKind] = Counter()  # after its first sibling
    for first, stop in others:
        allowed |= Counter(siblings.kinds[first + 1 : stop])
    inner_breaks = (siblings.breaks[at] for first, stop in others for at in range(first + 1, stop))
    strongest_inside = max(inner_breaks, default=NO_BREAK)
    breaks_tell = bool(allowed) or parting > LINE

    end = start + 1
    for index in range(start + 1, min(high, start + MAX_INLINE)):
        item, kind, strength = siblings.items[index], siblings.kinds[index], siblings.breaks[index]
        is_attached = strength < parting or item.tag == "dd"
        if breaks_tell and strength > strongest_inside and not is_attached:
            break
        if allowed[kind] > 0:
            allowed[kind] -= 1
            end = index + 1
        elif kind == siblings.kinds[start] or item.tag in HEADINGS or index > end + 1:
            break  # another record, a heading, or the third stranger in a row
        elif index == end and is_attached:
            end = index + 1
    return end
