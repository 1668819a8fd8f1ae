"""Labelling and scoring a screenshot of which there is no page.

Every label needs a URL, so a teaser whose address is not known gets a made-up one. It is scored by its place.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from locator.evaluation.labels import Label, LabelSet
from locator.model.geometry import Box
from locator.model.results import Article, Placement, Result

NO_ADDRESS = "https://unknown.invalid/teaser/"


def proposals(result: Result) -> LabelSet:
    """A label for each teaser that was read."""
    return LabelSet(
        tuple(
            Label(article.url or _made_up_url(each.box), each.box, "proposed", each.headline)
            for article in result.articles
            for each in article.placements
        )
    )


def anchors(labels: LabelSet, texts: Iterable[tuple[str, Box]]) -> list[dict[str, Any]]:
    """The editor's stand-ins for the page's links: a new box takes the words and URL of the one under it."""
    teasers = [(label.url, label.headline, label.box) for label in labels.labels if label.box]
    others = [
        (_made_up_url(box), text, box) for text, box in texts if not any(box.overlap(each) for *_, each in teasers)
    ]
    return [{"url": url, "text": text, "box": box.rounded()._asdict()} for url, text, box in teasers + others]


def answers_by_place(labels: Sequence[Label], result: Result) -> list[Article]:
    """For each URL of the labels, the teasers that were read where its labels stand."""
    read = [each for article in result.articles for each in article.placements]
    found: dict[str, list[Placement]] = {label.url: [] for label in labels}
    for label in labels:
        if (box := label.box) and (touching := [each for each in read if each.box.overlap(box)]):
            found[label.url].append(max(touching, key=lambda each: each.box.iou(box)))
    return [Article(url, "found" if each else "not_located", tuple(each)) for url, each in found.items()]


def links_name(screenshot: Path, links: Path) -> Path:
    """Where a list of links must lie to be found beside this screenshot."""
    return screenshot.with_suffix(".hyperlinks.json" if links.suffix.lower() == ".json" else ".hyperlinks.csv")


def _made_up_url(box: Box) -> str:
    return f"{NO_ADDRESS}{round(box.x)}-{round(box.y)}"
