"""Addresses that name a place on the page, such as /top-story, and hold one story after another."""

import re

from locator.urls import words
from locator.urls.ids import id_parameter
from locator.urls.keys import destination
from locator.urls.numbering import numbering
from locator.urls.words import words_in

_RECURRING = re.compile(
    r"(\w+ ){1,2}(of the (day|week|month)|du jour|de la semaine|des tages|der woche|del dia|de la semana|del giorno"
    r"|della settimana|do dia|da semana|van de (dag|week)|dnia|dnya|dnja)"
    r"|(todays?|today s|daily|weekly|this weeks) \w+"
)
_MORE_THAN_PLACE_NUMBER = re.compile(r"\w\d|\d\w")  # a lone digit numbers a place, as in /top-story-2


def is_slot(url: str) -> bool:
    """Whether the words of an address say that it is a slot.

    >>> [is_slot(f"https://post.example/{path}") for path in ("top-story", "news/live", "cartoon-of-the-day")]
    [True, True, True]
    >>> [is_slot(f"https://post.example/{path}") for path in ("storm-live", "2027/01/04/live", "live?id=2")]
    [False, False, False]
    """
    name = last_words(url)
    if not name or id_parameter(destination(url)):
        return False
    is_place = all(words.SLOT.fullmatch(word) or words.PAGE_TYPE.fullmatch(word) for word in name)
    if is_place and any(map(words.SLOT.fullmatch, name)):
        return not _MORE_THAN_PLACE_NUMBER.search(" ".join(all_words(url)))
    return numbering(url).is_only_words and bool(_RECURRING.fullmatch(" ".join(name)))


def may_be_slot(url: str) -> bool:
    """Whether it is a slot by its words, or has nothing that rules a slot out."""
    return is_slot(url) or numbering(url).is_only_words


def all_words(url: str) -> list[str]:
    """The words of the path, without its extension, and those of the query's values and of the fragment.

    >>> all_words("https://post.example/News/read.php?story=ferry-returns")
    ['news', 'read', 'ferry', 'returns']
    """
    found = destination(url)
    parts = [words.EXTENSION.sub("", found.path), *(value for _, value in found.query), found.fragment]
    return words_in(" ".join(parts).casefold())


def last_words(url: str) -> list[str]:
    """Those of `all_words` that follow the folders, without numbers."""
    folders = words_in(folder(url))
    return [word for word in all_words(url)[len(folders) :] if not word.isdigit()]


def folder(url: str) -> str:
    """The path without its last part."""
    return destination(url).path.rpartition("/")[0]
