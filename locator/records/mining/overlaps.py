"""Of regions that lie inside each other, keep the smallest repeating unit that is a whole record.

The MDR paper keeps the widest, which merges the cells of a grid and the items of a group.
"""

from bisect import bisect_left
from dataclasses import replace

from locator.records.dom.page import CELLS, Claims, ParsedPage, Run
from locator.records.mining.scores import ScoredRegion

# An inner region takes the place of an outer one if it has these shares of its text and of its fields. The second is
# lower, because headings and headers are fields with little text.
_NEARLY_ALL, _MOST = 0.75, 0.65
_MUCH = 0.2  # a region whose records look like sections is dropped if the lists inside it have this share of its text
_RIVAL_SCORE = 0.4  # of the outer region's score: an inner one with less cannot take its place
# Parts are fields if they differ from each other more than the wholes do: so many times as much plus a small margin,
# or else by the large margin. A difference is 1 minus the similarity.
_DIFFERENCE_RATIO, _SMALL_MARGIN, _LARGE_MARGIN = 2.5, 0.08, 0.18
_RIVALS = 200  # the best regions, which may take another's place


def choose(page: ParsedPage, ranked: list[ScoredRegion]) -> list[ScoredRegion]:
    """Of the candidates, best first, those that do not overlap. A finer list inside a region takes its place."""
    claims = Claims(page)
    chosen = []
    whole = [candidate for candidate in ranked if candidate.stands_alone][:_RIVALS]
    for candidate in ranked:
        score = candidate.score
        if not all(map(claims.is_free, candidate.runs)):
            continue
        while (inner := _finer(page, candidate, whole)) and all(map(claims.is_free, inner.runs)):
            candidate = inner
        if candidate.sections and _is_sections(page, candidate, whole):
            continue
        if not candidate.is_menu:  # a finer list keeps the rank of the region whose place it took
            candidate = replace(candidate, score=max(score, candidate.score))
        chosen.append(candidate)
        for run in candidate.runs:
            claims.take(run)
    return sorted(chosen, key=lambda candidate: -candidate.score)


def _finer(page: ParsedPage, outer: ScoredRegion, whole: list[ScoredRegion]) -> ScoredRegion | None:
    """The region that has nearly all of `outer`'s text in more records."""
    for inner in whole:
        is_rival = len(inner.runs) > len(outer.runs) and inner.score >= _RIVAL_SCORE * outer.score
        if is_rival and inner.length >= _NEARLY_ALL * outer.length and not _are_columns(inner, outer):
            inside = _inside(inner, outer)
            has_text = sum(map(page.length, inside)) >= _NEARLY_ALL * outer.length
            if has_text and _fields(page, inside) >= _MOST * _fields(page, outer.runs):
                return inner
    return None


def _are_columns(inner: ScoredRegion, outer: ScoredRegion) -> bool:
    """Parts are the fields of records where a header names them, or where they differ much more than the wholes do."""
    cells = inner.runs[0]
    if outer.header and cells[0].tag in CELLS and cells[0].parent is cells[-1].parent:
        return True
    parts_differ, wholes_differ = 1 - inner.regularity, 1 - outer.regularity
    return parts_differ > min(_DIFFERENCE_RATIO * wholes_differ + _SMALL_MARGIN, wholes_differ + _LARGE_MARGIN)


def _is_sections(page: ParsedPage, outer: ScoredRegion, whole: list[ScoredRegion]) -> bool:
    """Whether the records are the sections of a page, each with a list of its own."""
    lists = (inner for inner in whole if inner is not outer and not inner.is_menu)
    length = sum(page.length(run) for inner in lists for run in _inside(inner, outer))
    return outer.sections * length >= _MUCH * outer.length


def _fields(page: ParsedPage, runs: list[Run]) -> int:
    return sum(page.fields(node) for run in runs for node in run)


def _inside(inner: ScoredRegion, outer: ScoredRegion) -> list[Run]:
    """The records of `inner` that lie within `outer`'s reach."""
    low, high = (outer.header or outer.runs[0])[0].first, outer.runs[-1][-1].last
    start, stop = (bisect_left(inner.runs, at, key=lambda run: run[0].first) for at in (low, high))
    return [run for run in inner.runs[start:stop] if run[-1].last <= high]
