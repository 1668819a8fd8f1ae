"""Following a teaser from capture to capture without a URL: by its words, which may be misread, and its picture."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from locator.derive.articles.misreadings import may_be_garbled, may_be_misread, stands_in
from locator.store.news.articles import StoredTeaser
from locator.store.pages.fingerprints import same_picture
from locator.text.words import LEAST_OVERLAP, letters

FAINTLY_ALIKE = 50  # rapidfuzz's partial ratio, from 0 to 100; it only spares the closer look at the rest
REWORDED = 85  # rapidfuzz's ratio, from 0 to 100: a word or a number has changed
REWRITTEN = 65  # the same, in any order of the words
LONG_HEADLINE = 2 * LEAST_OVERLAP  # letters; shorter ones that are alike belong to a series, as horoscopes do

Teasers = Sequence[StoredTeaser]


class Sign(IntEnum):
    """What makes two teasers one article, the surest first."""

    SAME_LETTERS = 0
    MISREAD = 1
    GARBLED = 2
    PICTURE_ALONE = 3  # one of the two has no words, and they have one picture
    SAME_PICTURE = 4
    REWORDED = 5


def follow(groups: Sequence[Teasers], page: Teasers, earlier: Sequence[Teasers], text: str) -> None:
    """Give groups of new teasers the articles that they had on the `earlier` pages, the nearest of which comes first.

    One of the two sides must lack its URL. `text` is all that was read on the page.
    """
    linked = {each.article_id for other in (page, *earlier) for each in other if each.url}
    never_linked = [[each for each in other if each.article_id not in linked] for other in earlier]
    if any(never_linked):
        _follow([group for group in groups if group[0].url], page, never_linked, text)
    _follow([group for group in groups if not group[0].url], page, earlier, text)


def with_twins(groups: Sequence[list[StoredTeaser]], page: Teasers) -> list[list[StoredTeaser]]:
    """The groups that need a new article. A teaser without a URL joins another of its page with the same headline."""
    newcomers = [group for group in groups if group[0].url]
    for (teaser,) in (group for group in groups if not group[0].url):
        twins = [each for each in page if each.key == teaser.key or _may_have_one_headline(each, teaser)]
        teaser.article_id = next((each.article_id for each in twins if each.article_id), None)
        if teaser.article_id:
            continue
        if shared := next((group for group in newcomers if any(each in group for each in twins)), None):
            shared.append(teaser)
        else:
            newcomers.append([teaser])
    return newcomers


def _follow(groups: Sequence[Teasers], page: Teasers, earlier: Sequence[Teasers], text: str) -> None:
    new = [max(group, key=lambda each: len(each.headline)) for group in groups]
    claims = [
        (sign, distance, -likeness, index, old)
        for distance, other in enumerate(earlier if new else ())
        for sign, likeness, index, old in [*_by_words(new, other), *_by_picture(new, other)]
        if sign <= Sign.PICTURE_ALONE or distance < 2  # a weaker sign must come from right before it
    ]
    present = {each.article_id for each in page}
    for sign, _, _, index, old in sorted(claims, key=lambda claim: claim[:4]):
        # A page may show one article twice. But other words beside the old ones are another story.
        is_beside_it = old.article_id in present or stands_in(old.headline, text, is_unsure=False)
        if not new[index].article_id and (sign <= Sign.PICTURE_ALONE or not is_beside_it):
            present.add(old.article_id)
            for each in groups[index]:
                each.article_id = old.article_id


def _by_words(new: Teasers, page: Teasers) -> Iterator[tuple[Sign, float, int, StoredTeaser]]:
    from rapidfuzz import fuzz, process

    known = [letters(each.headline) for each in page]
    for index, teaser in enumerate(new):
        own = letters(teaser.headline)
        similar = process.extract(own, known, scorer=fuzz.partial_ratio, score_cutoff=FAINTLY_ALIKE, limit=None)
        for other, _, position in similar if own else ():
            old, likeness = page[position], fuzz.ratio(own, other)
            has_other_picture = bool(teaser.fingerprint and old.fingerprint) and not _same_picture(teaser, old)
            if own == other:
                yield Sign.SAME_LETTERS, likeness, index, old
            elif may_be_misread(own, other):
                yield Sign.MISREAD, likeness, index, old
            elif _may_be_garbled(teaser, old):
                yield Sign.GARBLED, likeness, index, old
            elif likeness >= REWORDED and len(own) >= LONG_HEADLINE and not has_other_picture:
                yield Sign.REWORDED, likeness, index, old


def _by_picture(new: Teasers, page: Teasers) -> Iterator[tuple[Sign, float, int, StoredTeaser]]:
    """A picture that several stories have is a logo or a stand-in, and tells nothing."""
    for index, teaser in enumerate(new):
        bearers = {old.article_id: old for old in page if _same_picture(teaser, old)}
        if len(bearers) == 1 and sum(_same_picture(teaser, other) for other in new) == 1:
            _, old = bearers.popitem()
            if not (teaser.headline and old.headline):
                yield Sign.PICTURE_ALONE, 0, index, old
            elif _may_be_rewritten(old, teaser):
                yield Sign.SAME_PICTURE, 0, index, old


def _may_be_rewritten(old: StoredTeaser, new: StoredTeaser) -> bool:
    """A follow-up story often has its forerunner's picture. So the teaser must keep its slot, or most of its words."""
    from rapidfuzz import fuzz

    boxes = [(one, other) for _, one in old.places for _, other in new.places]
    keeps_slot = any(one.hits(other._replace(y=one.y)) for one, other in boxes)  # an advert may push it down
    return keeps_slot or fuzz.token_sort_ratio(old.headline.lower(), new.headline.lower()) >= REWRITTEN


def _may_have_one_headline(one: StoredTeaser, other: StoredTeaser) -> bool:
    return may_be_misread(one.headline, other.headline) or _may_be_garbled(one, other)


def _may_be_garbled(one: StoredTeaser, other: StoredTeaser) -> bool:
    """Whether one of the two was hard to read, and they may be one headline."""
    return (one.unsure_words or other.unsure_words) and may_be_garbled(one.headline, other.headline)


def _same_picture(one: StoredTeaser, other: StoredTeaser) -> bool:
    return same_picture(one.fingerprint, other.fingerprint)
