"""Teasers that an editor has taught with a wrapper, for a page on which the rules go wrong."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from locator.errors import InputError
from locator.model.capture import ELEMENT_NUMBER, Capture
from locator.teasers.candidate import Candidate
from locator.teasers.cards.photos import is_photo
from locator.teasers.headlines.headline import Headline
from locator.teasers.survey import Element, Survey, Text
from locator.urls import article_key

if TYPE_CHECKING:
    from locator.records import Record, Wrapper

_FIELD_NAMES = {"headline": ("headline", "title"), "url": ("url", "link"), "picture": ("picture", "image")}


def taught_teasers(capture: Capture, survey: Survey, wrapper: Wrapper) -> list[Candidate]:
    """A teaser for each record of the wrapper that a reader sees in the main frame."""
    names = {
        role: next((name for name in wrapper.fields if name.lower() in known), "")
        for role, known in _FIELD_NAMES.items()
    }
    if not names["headline"]:
        raise InputError(f"the wrapper needs a field named headline, but has only: {', '.join(wrapper.fields)}")
    if capture.html is None:
        raise InputError("a wrapper reads the page's markup, and this capture was taken without it")
    records = wrapper.extract(capture.html, capture.url, anywhere=True)
    return [teaser for record in records for teaser in _teaser_of(record, names, survey)]


def _teaser_of(record: Record, names: dict[str, str], survey: Survey) -> Iterator[Candidate]:
    headline, url, image = (record.fields.get(name, "") for name in names.values())
    tops = [survey.elements[int(number)] for top in record.elements if (number := top.get(ELEMENT_NUMBER))]
    texts = _texts_reading(headline, [text for top in tops for text in survey.texts_in(top)])
    links = [element.link for element in _elements_in(tops, survey) if element.link]
    if texts and links:
        key = article_key(urljoin(survey.frame.url, url)) if url else None
        link = next((each for each in links if each.key == key), texts[0].element.link or links[0])
        photos = [
            each
            for each in survey.pictures
            if image and is_photo(each) and any(top.holds(each.element) for top in tops)
        ]
        picture = max(photos, key=lambda each: (each.address == image, each.box.area), default=None)
        yield Candidate(survey, link, Headline(texts[0].element.block, texts), picture)


def _elements_in(tops: Sequence[Element], survey: Survey) -> list[Element]:
    return [element for top in tops for element in survey.elements[top.index : top.end]]


def _texts_reading(phrase: str, texts: Sequence[Text]) -> list[Text]:
    """The texts that `phrase` runs through, spaces aside."""
    wanted, squeezed = "".join(phrase.split()), ["".join(text.text.split()) for text in texts]
    start = "".join(squeezed).find(wanted) if wanted else -1
    ends = accumulate(map(len, squeezed))
    spans = zip(texts, squeezed, ends, strict=True)
    return [text for text, own, end in spans if start >= 0 and end > start and end - len(own) < start + len(wanted)]
