"""Pick out one story among a screenshot's teasers: by some of its words, or by its article's titles and picture."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from rapidfuzz import fuzz

from locator.model.geometry import Box
from locator.model.image import Image
from locator.model.teaser import Teaser
from locator.ocr.layout.page_layout import Layout
from locator.ocr.layout.picture_boxes import composites
from locator.ocr.links.known_texts import overlap
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.teasers.finding import Find, find_teasers
from locator.ocr.text import breadth
from locator.text.words import is_unspaced, letters, terms
from locator.vision.arrays import gray
from locator.vision.crops import Described, crop_likeness, describe_crop, describe_original

if TYPE_CHECKING:
    from locator.ocr.links.article_page import ArticlePage

SAME_WORD = 80  # percent of the letters; one misread letter in five
SAME_TEXT = 0.9
LONG_QUOTE = 16  # letters; in a quote this long, a misread letter or a lost space is forgiven
MIN_WORD = 4  # letters; shorter words are mostly "the" and "of"
REWORDED = 0.6  # of the longer words of both, for a headline to be a title reworded
MIN_SHARED_WORDS = 3
CLEAR_LEAD = 0.2  # by which the best headline must beat the next
WHOLE_LINE = 0.6  # of a line, which a headline fills even beside a kicker
SAME_PICTURE = 0.55
LONE_PICTURE = 150  # pixels; a picture with sides this long is a teaser even if no headline was read with it


class Seeker:
    """Searches one page's teasers, `finds`. Where it is unsure it finds nothing. `image` has the layout's size."""

    def __init__(self, image: Image, layout: Layout, finds: Sequence[Find]) -> None:
        self._image, self._layout, self._finds = image, layout, finds

    def by_words(self, wanted: str) -> list[Find]:
        """The teasers whose headline is `wanted`; failing those, all whose headline has all its words."""
        holding = [find._replace(score=score) for find in self._finds if (score := _holds(find.teaser, wanted))]
        return self._titled(wanted) or holding or self._overlooked(wanted)

    def by_article(self, article: ArticlePage) -> list[Find]:
        """The teasers that show the article's picture or its title."""
        quoted = [find for title in article.titles for find in self._titled(title) or self._overlooked(title)]
        shares = {find.teaser: _share(find.teaser.headline, article.titles) for find in self._finds}
        pictured = self._pictured(article)
        if quoted:  # another story may borrow the picture, so now it needs words too
            pictured = [find for find in pictured if shares.get(find.teaser, 0) >= REWORDED / 2]
        elif len({letters(find.teaser.headline) for find in pictured}) > 1:
            pictured = _clear_best(pictured, shares, least=CLEAR_LEAD)
        reworded = [find._replace(score=shares[find.teaser]) for find in _clear_best(self._finds, shares, REWORDED)]
        found = quoted + pictured if quoted else pictured + reworded
        return list({find.teaser.box: find for find in reversed(found)}.values())

    def _titled(self, text: str) -> list[Find]:
        """The teasers with this very headline."""
        found = []
        for find in self._finds:
            if (likeness := fuzz.ratio(letters(find.teaser.headline), letters(text)) / 100) >= SAME_TEXT:
                found.append(find._replace(score=likeness))
        return found

    def _overlooked(self, text: str) -> list[Find]:
        """Knowing a headline, we may find a teaser that the layout alone did not show. Words amid a text are none."""
        ties = (find for find in find_teasers(self._layout, [ListedLink(text, "")]) if find.tie and find.tie.is_whole)
        return [find for find in ties if find.score >= SAME_TEXT and not self._is_amid_text(find)]

    def _is_amid_text(self, find: Find) -> bool:
        """Whether the headline is a part of one line. Only Chinese and Japanese pages set several headlines so."""
        box = find.teaser.headline_box
        if box is None or any(map(is_unspaced, terms(find.teaser.headline))):
            return False
        lines = (line.look.box for line in self._layout.lines)
        return any(line.contains(*box.centre) and box.width < WHOLE_LINE * line.width for line in lines)

    def _pictured(self, article: ArticlePage) -> list[Find]:
        originals = list(map(describe_original, article.pictures))
        likenesses: dict[Box, float] = {}
        for original in originals:
            for box, crop in self._crops.items():
                likenesses[box] = max(likenesses.get(box, 0), crop_likeness(crop, original))
        boxes = [box for box, likeness in likenesses.items() if likeness >= SAME_PICTURE]
        found = [
            find._replace(score=likenesses[box])
            for box in boxes
            for find in self._finds
            if find.teaser.picture_box and find.teaser.picture_box.overlap(box) > box.area / 2
        ]
        if found or not boxes:
            return found
        box = max(boxes, key=likenesses.__getitem__)
        if min(box.width, box.height) < LONE_PICTURE:
            return []
        return [Find(Teaser(next(iter(article.titles), ""), None, box), likenesses[box], None)]

    @cached_property
    def _crops(self) -> dict[Box, Described]:
        image, pictures = self._image, self._layout.pictures
        return {box: describe_crop(gray(image[box.slices])) for box in [*pictures, *composites(pictures)]}


def _holds(teaser: Teaser, wanted: str) -> float:
    """How well the teaser has all the words wanted, from 0 to 1; 0 if it lacks one."""
    text = f"{teaser.kicker or ''} {teaser.headline}"
    said, asked = terms(text), _terms(wanted)
    scores = [max(_word_likeness(word, other) for other in said) for word in asked] if said else [0]
    if min(scores) > 0:
        return sum(scores) / len(scores)
    read, quote = letters(text), letters(wanted)
    is_unspaced_quote = any(map(is_unspaced, asked)) and quote in read
    if (breadth(quote) >= LONG_QUOTE or is_unspaced_quote) and len(quote) <= len(read):
        likeness = overlap(read, quote).likeness
        return likeness if likeness >= 0.95 else 0
    return 0


def _word_likeness(word: str, other: str) -> float:
    if len(word) <= MIN_WORD + 1 or not word.isalpha():
        return float(word == other)
    return fuzz.ratio(word, other, score_cutoff=SAME_WORD) / 100


def _terms(text: str) -> list[str]:
    """Its words; in Chinese and Japanese, its pairs of characters."""
    found = terms(text)
    return [term for term in found if len(term) > 1 or not is_unspaced(term)] or found


def _share(headline: str, titles: Sequence[str]) -> float:
    """How many of their longer words a headline and the nearest title share, from 0 to 1."""
    said = {term for term in _terms(headline) if breadth(term) >= MIN_WORD}
    best = 0.0
    for title in titles:
        asked = {term for term in _terms(title) if breadth(term) >= MIN_WORD}
        shared = sum(any(_word_likeness(word, other) for other in asked) for word in said)
        if shared:
            enough = min(1, shared / MIN_SHARED_WORDS) ** 2
            best = max(best, enough * min(1, shared / (len(said) * len(asked)) ** 0.5))
    return best


def _clear_best(finds: Sequence[Find], shares: dict[Teaser, float], least: float) -> list[Find]:
    """Those with the best headline, if its share is `least` or more and no other headline comes close."""
    ranked = sorted(finds, key=lambda find: -shares.get(find.teaser, 0))
    if not ranked or (top := shares.get(ranked[0].teaser, 0)) < least:
        return []
    close = [find for find in ranked if shares.get(find.teaser, 0) > top - CLEAR_LEAD]
    is_one_headline = all(
        fuzz.ratio(each.teaser.headline, close[0].teaser.headline) >= 100 * SAME_TEXT for each in close
    )
    return close if is_one_headline else []
