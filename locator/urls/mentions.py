"""A link with its headline, and what two of them tell of each other."""

import re
from typing import NamedTuple

from locator.text.words import key_words, letters, likeness
from locator.urls import words
from locator.urls.counters import target
from locator.urls.ids import StoryId, find_id, id_parameter, is_token, slug
from locator.urls.keys import destination

_TITLE_BYTES = 17  # about four words, in any script
_ALIKE = 0.3  # the least `likeness` of two wordings of one story


class Mention(NamedTuple):
    """A link to an article, with the headline that it had. A link can have several mentions, or no headline."""

    url: str
    headline: str = ""

    @property
    def wording(self) -> str:
        """The headline without case, accents, spaces and punctuation."""
        return letters(self.headline)

    @property
    def is_titled(self) -> bool:
        """Whether the headline is long enough to be one story's own, as "Read more" is not."""
        return len(self.wording.encode()) >= _TITLE_BYTES

    @property
    def story(self) -> StoryId | None:
        """The id in the link."""
        return find_id(target(self.url))

    @property
    def spells_out_id(self) -> bool:
        """Whether the headline holds what looks like the link's id. Then that is a model's number or a sum."""
        code = self.story.code if self.story and "://" not in self.headline else ""
        return bool(re.search(r"\d", code)) and code.casefold() in self.wording


def have_one_headline(a: Mention, b: Mention) -> bool:
    return bool(a.wording) and a.wording == b.wording


def tell_one_story(a: Mention, b: Mention) -> bool:
    """Whether the headlines or the slugs of two links bear out an id that they share."""
    slug_a, slug_b = slug(destination(a.url)), slug(destination(b.url))
    if have_one_headline(a, b) or (letters(slug_a) and letters(slug_a) == letters(slug_b)):
        return True
    if (a.story and a.story.may_be_date) or a.spells_out_id or b.spells_out_id:
        return False  # other stories of that day, or on that product, have like words too
    return max(likeness(slug_a, slug_b), likeness(a.headline, b.headline)) >= _ALIKE


def name_other_items(a: Mention, b: Mention) -> bool:
    """Whether two links name different items in their queries, as ?id=7 and ?id=8 do.

    Any parameter may do that where the path only looks like a slug: /ver_noticia_completa?codigo=7.
    """
    one, other = destination(a.url), destination(b.url)
    if one.query == other.query or have_one_headline(a, b):
        return False
    if len({id_parameter(one), id_parameter(other)} - {""}) > 1:
        return True
    is_told_by_path = re.search(r"\d", one.path) or key_words(one.path) & key_words(f"{a.headline} {b.headline}")
    if one.path != other.path or is_told_by_path or likeness(a.headline, b.headline) >= _ALIKE:
        return False
    values = dict(other.query)
    differing = [(name, value) for name, value in one.query if values.get(name, value) != value]
    named = [value for name, value in differing if not words.PLACE.fullmatch(name) and not is_token(value)]
    return any(value.isdigit() or (a.wording and b.wording) for value in named)
