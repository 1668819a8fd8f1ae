"""Tell a homepage from a page in its place: a bot check, a consent form, an outage notice, an advert.

Structure decides, so that it holds in any language. Each kind of stand-in has a shape:

- An advert has one or two paid links, and a way on to the homepage.
- A form has a message and a button. Its links explain it.
- A notice has a message or a heading of its own, and a link or two that are not set as news.

A few small homepages have one of these shapes too. Such a page is doubtful, unless its words give it away.
"""

from collections.abc import Sequence
from typing import Literal

from locator.errors import CaptureError, FailureKind
from locator.urls import Mention, PageLinks, is_advert, is_counter
from locator.wholeness.small_page import LinkGroup, SmallPage, Summary, candidates, read_small_page
from locator.wholeness.stand_in_words import gate_between

Shape = Literal["homepage", "doubtful", "stand-in"]

MANY_HEADLINES = 12  # outside menus and the footer; no stand-in has that many
_SERIES = 3  # a notice has fewer links
_UNNAMED = "a notice or a form"
_DOUBTFUL = "what may be a notice"
_FAILURE_KINDS: dict[str, FailureKind] = {"a bot check": "blocked", "a login page": "login"}


def links_to(summaries: Sequence[Summary], articles: Sequence[str]) -> bool:
    """Whether a page with few headlines shows one of these articles, which settles that it is no stand-in."""
    page = PageLinks(Mention(link["url"]) for link in candidates(summaries) if link["url"])
    return any(page.find(url) for url in articles)


def check(
    name: str, asked: str, landed: str, summaries: Sequence[Summary], missing: str | None, *, allow_doubt: bool
) -> bool:
    """Returns whether the page is surely a homepage. Raises CaptureError for a stand-in, and for a doubt not allowed.

    `summaries` are those of the frames that a reader sees, the main one first. `missing` says what did not load.
    """
    headlines = sum(each["headlines"] for each in summaries)
    kind = stand_in(summaries, landed)
    if (kind or not headlines) and (gate := gate_between(asked, landed)):
        place = landed.partition("?")[0][:120]
        raise CaptureError(f"{name} redirected to {gate} ({place})", kind=_FAILURE_KINDS.get(gate, "other"))
    if not headlines and "html" not in summaries[0]["type"] and summaries[0]["type"] != "multipart/related":
        raise CaptureError(f"{name} is {summaries[0]['type']}, not a web page")
    if missing and not headlines and kind in (None, _UNNAMED, _DOUBTFUL):
        raise CaptureError(f"{name} shows no headlines, and {missing}")
    if kind == _DOUBTFUL and allow_doubt:
        return False
    if kind:
        raise CaptureError(f"{name} shows {kind} in place of the news", kind=_FAILURE_KINDS.get(kind, "other"))
    if not any(each["links"] for each in summaries):
        raise CaptureError(f"{name} is an empty page: it shows no links")
    return True


def stand_in(summaries: Sequence[Summary], home: str) -> str | None:
    """What the page shows in place of the news, such as "a bot check". None for a homepage, however small."""
    if sum(each["headlines"] for each in summaries) >= MANY_HEADLINES:
        return None
    page = read_small_page(summaries, home)
    if _is_advert(page):
        return "an advert"
    shape = _shape(page)
    if shape == "homepage":
        return None
    return page.named or (_DOUBTFUL if shape == "doubtful" else _UNNAMED)


def _is_advert(page: SmallPage) -> bool:
    if not 1 <= len(page.links) <= 2:
        return False
    if all(is_advert(each.url) for each in page.links):
        return True
    if page.has_way_on and all(each.is_external or is_counter(each.url) for each in page.links):
        return True
    only, *others = page.links
    if others or not only.has_picture or only.is_numbered or only.has_own_box:
        return False
    return only.is_external or not only.letters or (page.has_way_on and not page.has_masthead)


def _shape(page: SmallPage) -> Shape:
    stories = page.stories
    if not stories:
        says_something = page.has_message or page.has_own_heading or page.asks or page.named
        return "stand-in" if says_something else "homepage"
    if _may_be_own_advert(page):
        return "doubtful"
    if _is_plainly_news(stories):
        return "homepage"
    if page.named_in_heading:
        return "stand-in"
    if page.asks and (page.has_message or page.has_own_heading):
        return _shape_with_button(page)
    if len(stories) == 1:
        return _shape_with_one_link(page, stories[0])
    is_bare = not any(each.is_title or each.is_teaser for each in stories)
    return "doubtful" if is_bare and page.has_own_heading and page.has_message else "homepage"


def _may_be_own_advert(page: SmallPage) -> bool:
    """One link, and a countdown or a way on."""
    only, *others = page.stories
    if others or (only.is_numbered and only.has_own_box):
        return False
    return page.has_counter or (page.has_way_on and only.has_picture and not only.has_own_box)


def _is_plainly_news(stories: Sequence[LinkGroup]) -> bool:
    """No stand-in has such links, whatever else it shows."""
    if any(each.is_teaser and each.is_numbered for each in stories):
        return True
    if any(each.has_picture and each.has_own_box for each in stories):
        return True
    return sum(each.is_numbered for each in stories) >= 2 or sum(each.is_teaser for each in stories) >= _SERIES


def _shape_with_button(page: SmallPage) -> Shape:
    """A homepage's button is for a subscription or a menu. It follows the stories, or stands under the masthead."""
    stories = page.stories
    is_series = len(stories) >= _SERIES
    if page.asks_first and not page.has_masthead:
        has_news_marks = is_series or any(each.is_numbered or each.has_own_box for each in stories)
        return "doubtful" if has_news_marks else "stand-in"
    are_marked = all(each.is_title or each.is_teaser or each.is_numbered for each in stories)
    if page.named or not (are_marked or (is_series and page.has_masthead)):
        return "doubtful"
    return _shape_with_one_link(page, stories[0]) if len(stories) == 1 else "homepage"


def _shape_with_one_link(page: SmallPage, link: LinkGroup) -> Shape:
    if link.has_picture or link.has_own_box or not (page.has_own_heading or page.has_message):
        return "homepage"
    is_bare = not (link.is_title or link.is_numbered or link.has_sequel)
    if is_bare and (page.has_own_heading or link.is_external):
        return "stand-in"
    if page.has_own_heading and page.has_message:
        return "doubtful"
    return "homepage" if link.has_sequel or (link.is_numbered and not page.has_own_heading) else "doubtful"
