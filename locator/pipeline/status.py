"""What to say of an article that has no placement."""

from __future__ import annotations

from collections.abc import Sequence

from locator.model.capture import Capture
from locator.model.results import Status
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
