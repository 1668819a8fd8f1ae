"""Grouping articles by the event that they report.

Each article's words become a sketch. For the pairs that are nearest in meaning, a few signs add up to the chance that
both are on one event. Groups are then joined for as long as their chances are high on average.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz
from scipy import sparse

from locator.errors import InputError
from locator.stories.linkage import components, link
from locator.stories.neighbours import ROWS_AT_ONCE, Floats, Indices, Pairs, Points, joined, neighbours
from locator.stories.signs import Meanings, chances, languages_of, signs
from locator.stories.sketches import Sketch, Wording
from locator.text.words import fold, letters

MAX_ARTICLES = 100_000  # time grows with the square of their number
SAME_TIME_DAYS = 1  # outlets take up to a day to report one event
HALF_LIFE_DAYS = 4  # after that, the chance halves every so many days
SAME_PICTURE = 30  # times the odds. Not enough by itself, since a file picture serves many events
DOUBTFUL = 0.02, 0.9  # the chances between which a picture can tip the scale
PATTERN_SPELLING = 0.4  # headlines that share less are not of one pattern
SAME_LETTERS = 80  # percent, by which two names are one, or two headlines without their names
CONTRADICTION = -2.0  # in place of a chance: it also keeps a third article from bridging the two
PART, ONE_EVENT = 3, 0.65  # groups of so many articles are one story, when their sums are so near in meaning
# Two articles may be on one event, though their groups were not joined, at this chance, or when so near in meaning.
# The nearest of many is nearer by mere luck, so more is needed for each tenfold of the articles looked through.
POSSIBLE, RELATED, RELATED_PER_TENFOLD, A_FEW = 0.04, 0.34, 0.08, 20


class Item(NamedTuple):
    """An article in one wording, as far as grouping needs it."""

    site: str
    wording: Wording
    sketch: Sketch
    days: float = 0  # when it appeared, since 1970
    article: int | None = None  # equal for the wordings of one article


class Grouping:
    """The stories among one or more articles.

    `near` has the items' nearest, if they are known. `same_picture` is asked about two items, by their indices.
    """

    def __init__(
        self, items: Sequence[Item], near: Pairs | None = None, same_picture: Callable[[int, int], bool] | None = None
    ) -> None:
        sites, sketches = [item.site for item in items], [item.sketch for item in items]
        points = Points([each.vector for each in sketches], [item.days for item in items])
        self.languages = languages_of(sites, sketches)
        articles, pairs = _same_articles(items), neighbours(near or points.nearest(np.arange(len(items))), len(items))
        self._meanings = Meanings(points, self.languages, pairs)
        self.pairs = pairs = pairs.take(articles[pairs.ones] != articles[pairs.others])
        self.signs = signs(pairs, self._meanings, sketches, sites)
        found = chances(self.signs)
        if same_picture:
            _weigh_pictures(pairs, found, same_picture)
        late = np.maximum(abs(points.days[pairs.ones] - points.days[pairs.others]) - SAME_TIME_DAYS, 0)
        found *= np.exp2(-late / HALF_LIFE_DAYS)
        self.contradicted = _contradicted(pairs, self.signs["spelling"], items)
        found[self.contradicted] = CONTRADICTION
        one_way = pairs._replace(cosines=found).take(found >= POSSIBLE)
        self._possible = joined([one_way, one_way._replace(ones=one_way.others, others=one_way.ones)])
        groups = link(pairs.ones, pairs.others, found, articles)
        joined_up = _join_parts(groups, self._meanings, pairs._replace(cosines=found))
        self.numbers: list[int] = joined_up.tolist()  # of each item's story

    def related(self, stories: Sequence[Sequence[int]], others: Sequence[int]) -> list[int | None]:
        """For each story, the one of `others` that is most like an item of it, if it may be on the same event."""
        if not others or not stories:
            return [None] * len(stories)
        members, among = np.concatenate(stories), np.array(others)
        best, likeness = [], []
        for block in np.array_split(members, len(members) // ROWS_AT_ONCE + 1):
            table = self._meanings.between(block, among)
            best += among[table.argmax(axis=1)].tolist()
            likeness += table.max(axis=1).tolist()
        of_member = dict(zip(members.tolist(), zip(likeness, best, strict=True), strict=True))
        possible = self._possible.take(np.isin(self._possible.ones, members) & np.isin(self._possible.others, among))
        for member, other, chance in zip(*(column.tolist() for column in possible), strict=True):
            of_member[member] = max(of_member[member], (1 + chance, other))  # it counts before any mere nearness
        nearest = (max(of_member[member] for member in story) for story in stories)
        needed = RELATED + RELATED_PER_TENFOLD * math.log10(max(1, len(others) / A_FEW))
        return [other if value >= needed else None for value, other in nearest]


def check_count(articles: int) -> None:
    if articles > MAX_ARTICLES:
        raise InputError(f"{articles:,} articles are too many to group at once; the limit is {MAX_ARTICLES:,}")


def _same_articles(items: Sequence[Item]) -> Indices:
    """A number for each item, which is equal for one article's wordings, and where an aggregator links it."""
    first: dict[str | int, int] = {}
    ones, others = [], []
    for index, item in enumerate(items):
        for name in (item.article, item.wording.url if "://" in item.wording.url else None):
            if name is not None and first.setdefault(name, index) != index:
                ones.append(first[name])
                others.append(index)
    return components(np.array(ones, np.intp), np.array(others, np.intp), len(items))


def _join_parts(groups: Indices, meanings: Meanings, chances: Pairs) -> Indices:
    """An article meets only its nearest, so an event that hundreds report falls into parts. Their sums are alike."""
    count = len(groups)
    large = np.flatnonzero(np.bincount(groups) >= PART)
    members = sparse.csr_array((np.ones(count), (groups, np.arange(count))))[large]
    between = members @ sparse.csr_array((chances.cosines, chances[:2]), shape=(count, count)) @ members.T
    # They must also have had some chance, which rules out those that are weeks apart, or contradict each other.
    ones, others = sparse.triu(between + between.T > POSSIBLE, 1).coords
    are_alike = meanings.of_groups(members)[ones, others] >= ONE_EVENT
    return link(large[ones], large[others], are_alike.astype(np.float32), np.arange(count))[groups]


def _weigh_pictures(pairs: Pairs, chances: Floats, same_picture: Callable[[int, int], bool]) -> None:
    doubtful = np.flatnonzero((chances > DOUBTFUL[0]) & (chances < DOUBTFUL[1]))
    tipped = doubtful[_for_each(pairs.take(doubtful), same_picture)]
    chances[tipped] *= SAME_PICTURE / (1 + (SAME_PICTURE - 1) * chances[tipped])


def _contradicted(pairs: Pairs, spelling: Floats, items: Sequence[Item]) -> Indices:
    """The pairs that say the same of different names: an earthquake in the north of Chile, and in that of Japan."""
    has_names = np.array([bool(item.sketch.names) for item in items])
    suspects = np.flatnonzero((spelling >= PATTERN_SPELLING) & has_names[pairs.ones] & has_names[pairs.others])

    def contradict(one: int, other: int) -> bool:
        own, theirs = _own_names(items[one], items[other]), _own_names(items[other], items[one])
        return bool(own and theirs) and (
            fuzz.ratio(_without(own, items[one]), _without(theirs, items[other])) >= SAME_LETTERS
        )

    return suspects[_for_each(pairs.take(suspects), contradict)]


def _own_names(item: Item, other: Item) -> list[str]:
    """The names of `item` that `other` has nowhere, in any spelling."""
    names = [name for name in item.sketch.names.split() if name not in other.sketch.names]
    text = fold(" ".join(other.wording)) if names else ""
    return [name for name in names if fuzz.partial_ratio(name, text) < SAME_LETTERS]


def _without(names: Iterable[str], item: Item) -> str:
    text = letters(item.wording.headline)
    for name in names:
        text = text.replace(name, "")
    return text


def _for_each(pairs: Pairs, is_so: Callable[[int, int], bool]) -> NDArray[np.bool_]:
    return np.fromiter(map(is_so, pairs.ones.tolist(), pairs.others.tolist(), strict=True), bool, len(pairs.ones))
