"""What to say of an article that has no placement."""

from collections.abc import Sequence
from dataclasses import replace

from locator.model.capture import Capture
from locator.model.results import Article, Result, Status
from locator.model.teaser import Teaser
from locator.teasers.catalogue import Catalogue


def unplaced_status(
    url: str, teasers: Sequence[Teaser] | None, capture: Capture, catalogue: Catalogue, *, own_screenshot: bool
) -> tuple[Status, str | None]:
    """The status and, if that is `unknown`, its reason. `teasers` is None when the page does not link to `url`.

    Hit tests speak only for the capture's own screenshot: on another one, the cover may be missing.
    """
    covered = catalogue.covered if own_screenshot else frozenset()
    if teasers is not None and (catalogue.may_be_shown(url) or not covered.issuperset(teasers)):
        return "not_located", None
    if capture.partial and not teasers:
        return "unknown", f"the page is partial: {capture.partial}"
    if teasers is not None:
        return "hidden", None
    if capture.cut:
        return "unknown", "the page goes on below the capture"
    return "absent", None


def doubting_absence(result: Result, opaque_links: int) -> Result:
    """No article is surely absent from a page with links whose target is not known."""
    if not opaque_links:
        return result
    reason = f"it is not known where {opaque_links} of the page's links lead"

    def doubted(article: Article) -> Article:
        return replace(article, status="unknown", reason=reason) if article.status == "absent" else article

    return replace(result, articles=tuple(map(doubted, result.articles)))
