"""Finding a story by its telling words, in all that other articles say: headlines, summaries and slugs.

Grouping must be sure before it joins. This is for the opposite doubt, before a story is called absent.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from locator.text.words import fold, is_unspaced, terms

STEM_LETTERS = 6
RARE_COUNT, RARE_SHARE = 3, 0.01  # a word is telling while no more articles have it, by the higher of the two
WITH_A_NAME, WITHOUT_A_NAME = 2, 4  # telling words that an article must share
_LETTERS = re.compile(r"[^\W\d_]{2,}")


class Sought(NamedTuple):
    """The stems of a story's words."""

    words: set[str]
    names: set[str]  # are among them

    @classmethod
    def of(cls, indexed: str, names: str) -> Sought:
        """From the `terms` of its headlines, with spaces between them, and the names in them."""
        of_names = {term[:STEM_LETTERS] for term in terms(names) if len(term) > 1}
        long_terms = (term for term in indexed.split() if len(term) > 4 or (len(term) > 1 and is_unspaced(term)))
        return cls({term[:STEM_LETTERS] for term in long_terms} | of_names, of_names)


def stems(indexed: str, url: str) -> set[str]:
    """Of an article's `terms`, with spaces between them, and of its address.

    >>> sorted(stems("a farewell", "https://post.example/2027/ana-okafor.html"))
    ['a', 'ana', 'farewe', 'html', 'okafor']
    """
    path = url.partition("?")[0].split("/", 3)[-1]
    return {word[:STEM_LETTERS] for word in indexed.split() + _LETTERS.findall(fold(unquote(path)))}


def holders(stories: Sequence[Sought], articles: Mapping[int, set[str]]) -> list[int | None]:
    """For each story, the key of the article whose stems hold the most of its telling words, if they are enough."""
    wanted, having = set().union(*(story.words for story in stories)), defaultdict(list)
    for index, own in articles.items():
        for stem in own & wanted:
            having[stem].append(index)
    most = max(RARE_COUNT, RARE_SHARE * len(articles))
    telling = {stem: indices for stem, indices in having.items() if len(indices) <= most}
    found = []
    for story in stories:
        shared = Counter(index for stem in story.words & telling.keys() for index in telling[stem])
        named = {index for name in story.names & telling.keys() for index in telling[name]}
        enough = [each for each in sorted(shared) if shared[each] >= (WITH_A_NAME if each in named else WITHOUT_A_NAME)]
        found.append(max(enough, key=shared.__getitem__, default=None))
    return found
