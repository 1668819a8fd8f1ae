"""Find the records of a page that are like a pattern."""

from collections.abc import Callable, Iterator
from statistics import fmean, median
from typing import NamedTuple

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from locator.records.dom.page import Claims, Node, ParsedPage, Run, size_of, spread
from locator.records.fields.affinity import align_places
from locator.records.fields.aligned_columns import Row
from locator.records.fields.places import describe
from locator.records.mining.edges import is_advert
from locator.records.mining.scores import ScoredRegion, candidates
from locator.records.wrappers.pattern import Pattern, above, context_of
from locator.records.wrappers.values import read_fields
from locator.text.words import without_typesetting

_TRIED_REGIONS = 6  # those that stand most nearly where the example did
# The least fit that a record needs: see `align_places`. The less its place vouches for it, the better it must fit.
_LISTED = 0.4  # in the example's own list, where only the better half of the records is tested
_ANYWHERE = 0.55  # in another list, with `anywhere`
_ALONE = 0.65  # in no list
_SAME_PLACE, _SIMILAR_PLACE = 1, 0.8  # similarities of two contexts: see `context_of`
_PLACE_SAMPLE, _FIT_SAMPLE = 30, 5  # records of a list
# A list's worth as the example's own is its fit times its closeness squared. Its score and size weigh only a little.
_SCORE_POWER, _SIZE_POWER = 0.05, 0.25
_LIST_OF_LISTS = 4  # records that are so many times the example's size each hold a list of what is wanted
_SPARE_PIECES = 4  # with `anywhere`, a record has at most twice the example's pieces, and so many more
_SPARE_SIBLINGS = 2  # that a record of several siblings may have, and the example lack
_LEAST_FILLED = 1 / 2  # of the example's fields, in no list


class _Match(NamedTuple):
    run: Run
    fit: float
    row: Row


class RecordFinder:
    """Finds the records of one page that are like one pattern. Call `find` once."""

    def __init__(self, pattern: Pattern, page: ParsedPage) -> None:
        self.pattern, self.page = pattern, page
        self._places = tuple(slot.place for slot in pattern.slots)
        self._matches: dict[Run, _Match] = {}
        self._claims = Claims(page)

    def find(self, anywhere: bool) -> tuple[list[Run], list[Row]]:
        """The records of the list that is most like the example's, then like records that stand outside it."""
        found = self._where_the_example_stood()
        if anywhere:
            largest = 2 * len(self._places) + _SPARE_PIECES
            found += self._unlisted(lambda node: node.size <= largest, _ANYWHERE)
        found.sort(key=lambda match: match.run[0].start)
        if len(found) == 2 and self._is_header(*found):
            del found[0]
        return [match.run for match in found], [match.row for match in found]

    def _where_the_example_stood(self) -> list[_Match]:
        """The records of the example's own list or, where the page has no such list, single ones in its place."""
        context, home = self.pattern.context, self._home()
        if home and any(above(context_of(run[0])) == above(context) for run in spread(home.runs, _PLACE_SAMPLE)):
            return self._listed(home)
        # A list that stands elsewhere counts only where nothing fits in the example's own place.
        if found := self._unlisted(_standing_at(context, _SAME_PLACE), _LISTED):
            return found
        if home:
            return self._listed(home)
        return self._unlisted(_standing_at(context, _SIMILAR_PLACE), _ALONE)

    def _listed(self, home: ScoredRegion) -> list[_Match]:
        """The records of a list, and any beside it that mining left out."""
        found = [match for match in map(self._match, home.runs) if match.fit > 0 and self._take(match)]
        self._claims.take(tuple(home.header))
        return found + self._unlisted(_standing_at(context_of(home.runs[-1][0]), _SAME_PLACE), _ALONE)

    def _is_header(self, first: _Match, second: _Match) -> bool:
        """Whether the first of just two rows is a header: it has no number, though the other and the example do."""
        example = " ".join(slot.text for slot in self.pattern.slots)
        texts = (example, self.page.text_of(first.run), self.page.text_of(second.run))
        numbered = [any(map(str.isdigit, text)) for text in texts]
        return first.run[0].tag in ("tr", "table") and numbered == [True, False, True]

    def _home(self) -> ScoredRegion | None:
        """The page's list that is most like the example's, by where it stands and how well its records fit."""
        context = self.pattern.context
        near = [
            (max(similarity(context, context_of(run[0])) for run in (each.runs[0], each.runs[-1])), each)
            for each in candidates(self.page)
        ]
        near.sort(key=lambda pair: -pair[0])
        best, best_worth = None, 0.0
        for closeness, candidate in near[:_TRIED_REGIONS]:
            sample = spread(candidate.runs, _FIT_SAMPLE)
            fits = sorted((self._match(run).fit for run in sample), reverse=True)
            fit = fmean(fits[: len(fits) // 2 + 1])
            size = median(map(size_of, sample)) / len(self._places)
            worth = fit * closeness**2 * (1 + candidate.score) ** _SCORE_POWER / max(1, size) ** _SIZE_POWER
            least_fit = _LISTED + (1 - closeness) / 2
            if fit >= least_fit and size < _LIST_OF_LISTS and worth > best_worth:
                best, best_worth = candidate, worth
        return best

    def _unlisted(self, stands_well: Callable[[Node], bool], least: float) -> list[_Match]:
        """Records that no list vouches for. They have to fit by `least`, and by more for each field that they lack."""
        found = []
        for run in self._runs(stands_well):
            if self._claims.is_free(run) and not is_advert(run[0]):
                match = self._match(run)
                filled = sum(map(bool, match.row.values())) / len(match.row)
                least_fit = least + (1 - filled) * (least - _LISTED)
                if filled >= _LEAST_FILLED and match.fit >= least_fit and self._take(match):
                    found.append(match)
        return found

    def _runs(self, stands_well: Callable[[Node], bool]) -> Iterator[Run]:
        """What could be a record, by its first tag and by where it stands."""
        top = self.pattern.top
        longest = len(top) + _SPARE_SIBLINGS if len(top) > 1 else 1

        def can_start(node: Node) -> bool:
            return node.tag == top[0] and node.size > 0 and self._claims.is_free((node,)) and stands_well(node)

        if len(top) > 1:
            for candidate in candidates(self.page):
                yield from (run for run in candidate.runs if len(run) > 1 and can_start(run[0]))
        for parent in reversed(self.page.elements):  # the innermost of nested candidates goes first
            for place, node in enumerate(parent.children):
                if can_start(node):
                    siblings = parent.children[place : place + longest]
                    # Once the first tag has come as often as in the example, it starts the next record.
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
            text = without_typesetting(self.page.text_of(match.run))
            if not all(without_typesetting(each) in text for each in self.pattern.required):
                return False
        self._claims.take(match.run)
        return True


def _standing_at(context: tuple[str, ...], least: float) -> Callable[[Node], bool]:
    """A test for nodes whose context is at least this similar to `context`."""
    return lambda node: similarity(context, context_of(node)) >= least
