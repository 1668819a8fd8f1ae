"""Which links with no text a block may belong to, going by the words in their URLs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz

from locator.ocr.layout.blocks import Block
from locator.ocr.links.candidates import ALIKE, Pair, Tie
from locator.ocr.links.known_texts import COMMON
from locator.ocr.links.link_lists import ListedLink
from locator.teasers.news.addresses import destination
from locator.text.words import words

STEM = 4  # the first letters of a word, by which it is looked up; shorter words are mostly "the" and "of"
SAME_WORD = 80  # percent of the letters
MIN_WORDS = 3  # of a slug that can be a story's
CLOSE = 0.5  # a headline with this share of a slug's letters, in `MIN_WORDS` words, is the one that it was made from
LOOSE = 0.2  # a reworded headline has this share at least, with `MIN_RARE_WORDS` among it
MIN_RARE_WORDS = 2
RARE = 3  # articles of the page that may have a word, for it to be rare


def slug_ties(
    blocks: Mapping[int, Block], wordless: Mapping[int, ListedLink], links: Sequence[ListedLink]
) -> dict[Pair, Tie]:
    """Every block with every one of `wordless` whose slug fits it. Both are given by their positions.

    `links` are all the page's. They tell which words are rare on it.
    """
    slugs = {position: slug for position, link in wordless.items() if len(slug := slug_of(link)) >= MIN_WORDS}
    if not slugs:
        return {}
    holders: dict[str, set[int]] = defaultdict(set)
    for position, slug in slugs.items():
        for word in slug:
            holders[word[:STEM]].add(position)
    uses = {(word, destination(link.url).place) for link in links for word in slug_of(link) + words(link.text)}
    articles_with = Counter(word for word, _ in uses)

    ties = {}
    for position, block in blocks.items():
        said = words(block.text)
        found = (holders[word[:STEM]] for word in said)
        for each in sorted(set[int]().union(*(some for some in found if len(some) <= COMMON))):
            shared = [word for word in slugs[each] if _is_among(word, said)]
            share = len("".join(shared)) / len("".join(slugs[each]))
            is_close = len(shared) >= MIN_WORDS and share >= CLOSE
            rare = {word for word in shared if len(word) >= STEM and articles_with[word] <= RARE}
            if is_close or (len(rare) >= MIN_RARE_WORDS and share >= LOOSE):
                ties[position, each] = Tie(wordless[each], ALIKE * share, False, block.text, is_loose=not is_close)
    return ties


def slug_of(link: ListedLink) -> list[str]:
    """The words in a link's URL.

    >>> slug_of(ListedLink("", "https://post.example/local/ferry-returns-4471902.html"))
    ['ferry', 'returns']
    """
    return words(" ".join(destination(link.url).slug)) if link.url else []


def _is_among(word: str, others: Sequence[str]) -> bool:
    return any(fuzz.ratio(word, other) >= SAME_WORD for other in others)
