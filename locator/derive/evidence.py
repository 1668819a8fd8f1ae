"""What a capture saw, and how today's rules read it. This needs no browser, no pixels and no other capture."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from locator import urls
from locator.archives.source import UNKNOWN_SITE
from locator.model.geometry import Box
from locator.model.reading import Reading, ReadTeaser, Traces
from locator.model.results import Placement, Result
from locator.model.teaser import Teaser
from locator.ocr.survey import ScreenshotSurvey
from locator.pipeline.searched_page import SearchedPage
from locator.store.pages.fingerprints import SIDE, fingerprint
from locator.store.pages.traces import link_numbers
from locator.store.pages.writing import storable_text, storable_url
from locator.text.words import letters
from locator.urls import slots

PIXEL_METHOD = "ocr"  # of a teaser that was read from the screenshot, not from the page
SAME_PICTURE_BOX = 0.8  # IoU
NO_BOX = Box(0, 0, 0, 0)


@dataclass(frozen=True)
class Evidence:
    """A capture's survey, and what only its pixels or its site could tell at the time."""

    survey: SearchedPage | ScreenshotSurvey | None  # None for a result that was made some other way
    site_url: str  # where the links belong of a saved page that names no address
    fingerprints: Mapping[Box, int | None]  # of its pictures
    targets: Mapping[str, str]  # where its opaque links led
    former_urls: Mapping[str, str]  # for a URL on the page, an earlier one that redirected to it

    @classmethod
    def of(cls, result: Result, site_url: str, former_urls: Mapping[str, str]) -> Evidence:
        survey = result.survey if isinstance(result.survey, SearchedPage | ScreenshotSurvey) else None
        boxes = {each.picture_box for article in result.articles for each in article.placements}
        boxes.update(result.loose_pictures)
        if isinstance(survey, ScreenshotSurvey):
            boxes.update(survey.picture_boxes())
        parts = {box: _top_of(box) if isinstance(survey, ScreenshotSurvey) else box for box in filter(None, boxes)}
        fingerprints = {box: fingerprint(result.screenshot, parts[box]) for box in sorted(parts)}
        return cls(survey, site_url, fingerprints if result.has_layout else {}, result.targets, former_urls)

    def to_dict(self) -> dict[str, Any] | None:
        """Plain JSON values. Without a survey, nothing can be read again, so there is nothing to keep."""
        if not self.survey:
            return None
        return {
            "page" if isinstance(self.survey, SearchedPage) else "screenshot": self.survey.to_dict(),
            "site_url": self.site_url,
            "fingerprints": list(self.fingerprints.items()),
            "targets": dict(self.targets),
            "former_urls": dict(self.former_urls),
        }

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Evidence:
        is_page = "page" in values
        survey = SearchedPage.from_dict(values["page"]) if is_page else ScreenshotSurvey.from_dict(values["screenshot"])
        fingerprints = {Box(*box): number for box, number in values["fingerprints"]}
        return cls(survey, values["site_url"], fingerprints, values["targets"], values["former_urls"])

    def search(self, also_news: Collection[str] = ()) -> Result:
        """What today's rules find. The links to `also_news` count as news, whatever the rules say."""
        if isinstance(self.survey, SearchedPage):
            from locator.pipeline.search import search_again

            return search_again(self.survey, [link for url in also_news for link in self._spellings(url)])
        from locator.pipeline.screenshot_news import read_survey

        assert self.survey
        return read_survey(self.survey)

    def all_teasers(self) -> list[Teaser]:
        """Every link that a reader of the page sees, news or not. A screenshot has none but its news."""
        from locator.teasers.catalogue import read_teasers

        if not isinstance(self.survey, SearchedPage):
            return []
        catalogue = read_teasers(self.survey.capture, self.survey.wrapper)
        return [each for each in catalogue.links.teasers if each not in catalogue.covered]

    def reading(self, result: Result) -> Reading:
        """The teasers of a search of this evidence, ready to be stored."""
        former_urls = {target: link for link, target in self.targets.items()} | dict(self.former_urls)
        teasers = []
        for article in result.articles:
            url = article.url and self.address(article.url)
            former_url = former_urls.get(url or "")
            if url and article.status in ("not_located", "unknown"):
                teasers.append(ReadTeaser(url, None, former_url=former_url))
            for each in article.placements:
                placement = _storable(each) if result.has_layout else _without_layout(_storable(each))
                teasers.append(ReadTeaser(url, placement, self._fingerprint(placement.picture_box), former_url))
        methods = {each.placement.method for each in teasers if each.placement}
        page = {name: getattr(result, name) for name in ("width", "height", "fold", "cut", "rules", "has_layout")}
        page |= {"unsure_links": tuple(map(self.address, result.unsure_links))}
        return Reading(tuple(teasers), **page, from_pixels=methods == {PIXEL_METHOD}, faults=result.faults)

    def traces(self, result: Result) -> Traces:
        """What that search saw beside its teasers."""
        links = None
        if result.links is not None:
            # An unsure link may turn out to be an evergreen, and then has no teaser.
            shown = (
                self.address(each.url) for each in result.articles if each.url and each.url not in result.unsure_links
            )
            # A slot's address, such as /live in the menu, says nothing of the story that it held.
            others = (url for url in map(self.address, result.links) if not slots.is_slot(url))
            links = frozenset[int]().union(*map(link_numbers, others)).difference(*map(link_numbers, shown))
        taken = [each.box for article in result.articles for each in article.placements]
        return Traces(
            links,
            text="".join(map(letters, result.text.splitlines())),
            unread_lines=tuple(line for line in result.unread_lines if not _lies_in(line.box, taken)),
            loose_pictures=tuple(filter(None, map(self._fingerprint, result.loose_pictures))),
        )

    def address(self, link: str) -> str:
        """The URL under which one of the page's links is stored."""
        url = self.targets.get(link, link)
        if url.startswith(UNKNOWN_SITE):
            url = urls.on_site(url, self.site_url)
        return storable_url(url)

    def _spellings(self, url: str) -> list[str]:
        """The ways in which the page may write a link that is stored under this URL."""
        opaque = [link for link, target in self.targets.items() if target == url]
        is_own = urls.address(url).host == urls.address(self.site_url).host
        return [url, *opaque, *([urls.on_site(url, UNKNOWN_SITE)] if is_own else [])]

    def _fingerprint(self, box: Box | None) -> int | None:
        if not box:
            return None
        if box in self.fingerprints:
            return self.fingerprints[box]
        nearest = max(self.fingerprints, key=box.iou, default=None)
        return self.fingerprints[nearest] if nearest and box.iou(nearest) >= SAME_PICTURE_BOX else None


def _top_of(picture: Box) -> Box:
    """The part by which a screenshot's picture is known. A cookie bar or the image's edge may cut off the rest."""
    return picture._replace(height=min(picture.height, max(SIDE, picture.width / 2)))


def _storable(placement: Placement) -> Placement:
    texts: dict[str, Any] = {
        name: storable_text(getattr(placement, name)) for name in ("headline", "kicker", "summary", "region")
    }
    picture = storable_text(placement.picture)
    return replace(placement, **texts, picture=picture and storable_url(picture))


def _without_layout(placement: Placement) -> Placement:
    """A page's markup proves its stories, their order and their words. It does not tell where they stood."""
    return replace(
        placement,
        box=NO_BOX,
        card=None,
        picture_box=None,
        font_size=None,
        above_fold=False,
        lead=False,
        place=None,
        prominence=0,
        share=0,
        method="markup",
    )


def _lies_in(line: Box, boxes: Collection[Box]) -> bool:
    return any(2 * line.overlap(box) > line.area for box in boxes)
