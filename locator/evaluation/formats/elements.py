"""Labels that name the headline's and the picture's elements by XPath, so that they hold with any machine's fonts."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from locator.evaluation.formats.entries import AnyCase, EntryError, Url, check_version, parse
from locator.evaluation.labels import Label, LabelSet

VERSION = 1


class _Placement(BaseModel, extra="forbid"):  # a misspelt "image" would silently shrink the box
    headline: str | None = None
    image: str | None = None
    text: str | None = None
    state: Annotated[Literal["confirmed", "proposed"], AnyCase] = "confirmed"


class _Article(BaseModel):
    url: Url
    placements: list[_Placement] = Field(min_length=1)


class _File(BaseModel):
    version: int = VERSION
    articles: list[_Article]
    hidden: list[Url] = []
    absent: list[Url] = []
    lead: list[Url] = []


def recognises(document: Any) -> bool:
    """Whether parsed JSON looks like a file of element labels."""
    return isinstance(document, dict) and "articles" in document


def read(document: Any) -> LabelSet:
    """The page's labels, which have no boxes until they are measured. Raises EntryError for one that is malformed."""
    file = parse(_File, document)
    check_version(file.version, VERSION, "version")
    labels = []
    for number, article in enumerate(file.articles):
        for place, each in enumerate(article.placements):
            entry = f"articles[{number}].placements[{place}]"
            if not (each.headline or each.image):
                raise EntryError(entry, "names neither a headline nor an image")
            label = Label(article.url, state=each.state, entry=entry, text=each.text, lead=article.url in file.lead)
            labels.append(replace(label, headline_xpath=each.headline, image_xpath=each.image))
    if file.lead and not any(label.lead for label in labels):
        raise EntryError("lead", "names none of the labelled articles")
    return LabelSet(tuple(labels), tuple(file.hidden), tuple(file.absent))
