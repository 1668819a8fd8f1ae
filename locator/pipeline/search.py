"""One method's search of one screenshot, and the articles that come of it."""

from collections.abc import Sequence

from locator.model.capture import Capture
from locator.model.image import Image
from locator.model.results import Article, Method, Placement, Result
from locator.model.teaser import Teaser
from locator.pipeline.matcher import Matcher
from locator.pipeline.placements import Match, Screen, in_reading_order, place, placements_of
from locator.pipeline.status import unplaced_status
from locator.teasers.catalogue import Catalogue


class Search:
    """Places all the page's news at once, since a rank needs them all, and any other teaser when it is asked for."""

    def __init__(
        self,
        capture: Capture,
        catalogue: Catalogue,
        image: Image,
        matcher: Matcher | None,
        method: Method,
        *,
        own_screenshot: bool,
    ) -> None:
        """Without a matcher, the browser's geometry answers."""
        self._capture, self._catalogue, self._method = capture, catalogue, method
        self._image, self.matcher = image, matcher
        self._own_screenshot = own_screenshot
        self._tried: set[Teaser] = set()
        self._matches: dict[Teaser, Match] = {}
        self._placements: dict[Teaser, Placement] = {}

    def all_news(self) -> Result:
        """Every news item that a reader sees, in reading order."""
        self._place([])
        articles = []
        for teasers in self._catalogue.links.articles(self._catalogue.news):
            url = self._catalogue.links.url_of(teasers)
            articles.append(self._article(url, url, teasers))
        shown = in_reading_order(each for each in articles if each.status != "hidden")
        return self._result(shown, self._catalogue.doubt)

    def articles(self, asked: Sequence[str], urls: Sequence[str], teasers: Sequence[list[Teaser] | None]) -> Result:
        """One article for each URL. `asked` has them as the user wrote them, and `teasers` what each leads to."""
        self._place([teaser for each in teasers for teaser in each or ()])
        articles = [self._article(*row) for row in zip(asked, urls, teasers, strict=True)]
        return self._result(articles)

    @property
    def _screen(self) -> Screen:
        scale = self.matcher.scale if self.matcher else 1
        return Screen(self._image.shape[1], round(self._capture.fold * scale), scale, self._catalogue.right_to_left)

    def _place(self, teasers: Sequence[Teaser]) -> None:
        new = [teaser for teaser in dict.fromkeys([*self._catalogue.news, *teasers]) if teaser not in self._tried]
        if not new:
            return
        if self.matcher:
            self._matches |= self.matcher.match(new)
        if self._own_screenshot and self._method in ("auto", "dom"):
            missed = [each for each in new if each not in self._matches and each not in self._catalogue.covered]
            self._matches |= {teaser: Match(teaser.box, float(self._method == "dom"), "dom") for teaser in missed}
        self._tried.update(new)
        self._placements = place(self._matches, self._catalogue.news, self._screen)

    def _article(self, asked: str, url: str, teasers: Sequence[Teaser] | None) -> Article:
        if placements := placements_of(teasers or (), self._placements):
            return Article(asked, "found", placements)
        status, reason = unplaced_status(
            url, teasers, self._capture, self._catalogue, own_screenshot=self._own_screenshot
        )
        return Article(asked, status, reason=reason)

    def _result(self, articles: Sequence[Article], doubt: str | None = None) -> Result:
        capture = self._capture
        return Result(
            home=capture.url,
            captured_at=capture.captured_at,
            width=self._image.shape[1],
            height=self._image.shape[0],
            fold=self._screen.fold,
            articles=tuple(articles),
            screenshot=self._image,
            cut=capture.cut,
            overlays=capture.overlays,
            partial=capture.partial or doubt,
            faults=capture.faults.with_remark(doubt),
            source=capture.source,
        )
