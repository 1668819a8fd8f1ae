"""Find the records of a page that are like a pattern."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from statistics import fmean, median
from typing import NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.alignment import align_places, describe
from locator.records.columns import Row
from locator.records.edges import is_advert
from locator.records.page import Claims, Node, Page, Run, spread
from locator.records.pattern import Pattern, above, context_of
from locator.records.ranking import Candidate, candidates
from locator.records.reading import read_fields
from locator.records.search import fold

_TRIED_REGIONS = 6  # those that stand most nearly where the example did
# The least fit that a record needs: see `align_places`. The less its place vouches for it, the better it must fit.
_LISTED = 0.4  # in the example's own list, where only the better half of the records is tested
_ANYWHERE = 0.55  # in another list, with `anywhere`
_ALONE = 0.65  # in no list


class _Match(NamedTuple):
    run: Run
    fit: float
    row: Row


class Matcher:
    """Finds the records of one page that are like one pattern. Call `find` once."""

    def __init__(self, pattern: Pattern, page: Page) -> None:
        self.pattern, self.page = pattern, page
        self._places = tuple(slot.place for slot in pattern.slots)
        self._matches: dict[Run, _Match] = {}
        self._claims = Claims(page)

    def find(self, anywhere: bool) -> tuple[list[Run], list[Row]]:
        """The records of the list that is most like the example's, then like records that stand outside it."""
        found: list[_Match] = []
        context = self.pattern.context
        home = self._home()
        if home and not any(above(context_of(run[0])) == above(context) for run in spread(home.runs, 30)):
            # A list that stands elsewhere counts only where nothing fits in the example's own place.
            found = self._unlisted(self._standing_at(context, 1), _LISTED)
            home = None if found else home
        if home:
            found += (match for run in home.runs if (match := self._match(run)).fit > 0 and self._take(match))
            self._claims.take(tuple(home.header))
            found += self._unlisted(self._standing_at(context_of(home.runs[-1][0]), 1), _ALONE)
        elif not found:
            found = self._unlisted(self._standing_at(context, 1), _LISTED)
            found = found or self._unlisted(self._standing_at(context, 0.8), _ALONE)
        if anywhere:
            found += self._unlisted(lambda node: node.last - node.first <= 2 * len(self._places) + 4, _ANYWHERE)
        found.sort(key=lambda match: match.run[0].start)
        if len(found) == 2 and self._is_header(*found):
            del found[0]
        return [match.run for match in found], [match.row for match in found]

    def _is_header(self, first: _Match, second: _Match) -> bool:
        """Whether the first of just two rows is a header: it has no number, though the other and the example do."""
        example = " ".join(slot.text for slot in self.pattern.slots)
        texts = (example, self.page.text_of(first.run), self.page.text_of(second.run))
        numbered = [any(map(str.isdigit, text)) for text in texts]
        return first.run[0].tag in ("tr", "table") and numbered == [True, False, True]

    def _home(self) -> Candidate | None:
        """The page's list that is most like the example's, by where it stands and how well its records fit."""
        context = self.pattern.context
        near = [
            (max(similarity(context, context_of(run[0])) for run in (each.runs[0], each.runs[-1])), each)
            for each in candidates(self.page)
        ]
        near.sort(key=lambda pair: -pair[0])
        best, best_worth = None, 0.0
        for closeness, candidate in near[:_TRIED_REGIONS]:
            sample = spread(candidate.runs, 5)
            fits = sorted((self._match(run).fit for run in sample), reverse=True)
            fit = fmean(fits[: len(fits) // 2 + 1])
            # A list whose records are several times the example's size holds lists of what is wanted.
            size = median(sum(node.last - node.first for node in run) for run in sample) / len(self._places)
            worth = fit * closeness**2 * (1 + candidate.score) ** 0.05 / max(1, size) ** 0.25
            if fit >= _LISTED + (1 - closeness) / 2 and size < 4 and worth > best_worth:
                best, best_worth = candidate, worth
            if best_worth > closeness**2 * 1.3:
                break
        return best

    def _standing_at(self, context: tuple[str, ...], least: float) -> Callable[[Node], bool]:
        """A test for nodes whose context is at least this similar to `context`."""
        return lambda node: similarity(context, context_of(node)) >= least

    def _unlisted(self, stands_well: Callable[[Node], bool], least: float) -> list[_Match]:
        """Records that no list vouches for. They have to fit by `least`, and to have most of the fields."""
        found = []
        for run in self._runs(stands_well):
            if self._claims.is_free(run) and not is_advert(run) and len(run) >= len(self.pattern.top) / 3:
                match = self._match(run)
                filled = sum(map(bool, match.row.values())) / len(match.row)
                if filled >= 0.5 and match.fit >= least + (1 - filled) * (least - _LISTED) and self._take(match):
                    found.append(match)
        return found

    def _runs(self, stands_well: Callable[[Node], bool]) -> Iterator[Run]:
        """What could be a record, by its first tag and by where it stands."""
        top = self.pattern.top
        longest = (
            len(top) + 2 if len(top) > 1 else 1
        )  # a record of several siblings may have some that the example lacks

        def can_start(node: Node) -> bool:
            return node.tag == top[0] and node.last > node.first and self._claims.is_free((node,)) and stands_well(node)

        if len(top) > 1:
            for candidate in candidates(self.page):
                yield from (run for run in candidate.runs if len(run) > 1 and can_start(run[0]))
        for parent in reversed(self.page.elements):  # the innermost of nested candidates goes first
            for place, node in enumerate(parent.children):
                if can_start(node):
                    siblings = parent.children[place : place + longest]
                    again = [at for at, each in enumerate(siblings) if each.tag == top[0]][top.count(top[0]) :]
                    yield tuple(siblings[: min(again, default=len(siblings))])

    def _match(self, run: Run) -> _Match:
        if run not in self._matches:
            pieces, places = describe(self.page, run)
            pairs, fit = align_places(self._places, places)
            self._matches[run] = _Match(run, fit, read_fields(self.pattern, self.page, pieces, pairs))
        return self._matches[run]

    def _take(self, match: _Match) -> bool:
        """Claim a record, if it has a field and all that the pattern requires."""
        if not any(match.row.values()):
            return False
        if self.pattern.required:
            text = fold(self.page.text_of(match.run))
            if not all(fold(each) in text for each in self.pattern.required):
                return False
        self._claims.take(match.run)
        return True
