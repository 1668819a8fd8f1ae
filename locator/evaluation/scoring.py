"""Hold one method's answer for a page against the page's labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from locator.evaluation.labels import Label, LabelSet
from locator.model.geometry import Box
from locator.model.results import Article, Placement, Status


@dataclass(frozen=True)
class ScoredLabel:
    """One labelled placement under one method."""

    site: str
    method: str
    label: Label
    status: Status  # of the article
    found: Placement | None
    seconds: float  # the method's time on the page, shared equally among the articles asked for

    @property
    def boxes(self) -> tuple[Box, Box] | None:
        """The found box and the true one."""
        return (self.found.box, self.label.box) if self.found and self.label.box else None

    @property
    def hit(self) -> bool:
        """Whether the found box is a HIT. With no box, it is not."""
        return Box.hits(*self.boxes) if self.boxes else False

    @property
    def iou(self) -> float:
        """The overlap of the two boxes, from 0 to 1; 0 with no box."""
        return Box.iou(*self.boxes) if self.boxes else 0.0

    @property
    def distance(self) -> float | None:
        """The pixels between the two boxes' centres; None with no box."""
        return Box.centre_distance(*self.boxes) if self.boxes else None


@dataclass(frozen=True)
class MethodRun:
    """One method on one page."""

    site: str
    method: str
    rows: tuple[ScoredLabel, ...]
    articles: int  # asked for
    unseen: int  # of those, hidden or absent
    false_finds: tuple[str, ...]  # the unseen that got a box
    extra_boxes: int  # given to a labelled article, and matched to none of its labels
    seconds: float


def score(site: str, method: str, truth: LabelSet, answers: Sequence[Article], seconds: float) -> MethodRun:
    """Compare each label with the best box of its article. `answers` has an article for each URL in `truth`."""
    by_url = {answer.url: answer for answer in answers}
    true_boxes: dict[str, list[Box]] = {label.url: [] for label in truth.labels}
    for label in truth.labels:
        if label.box:
            true_boxes[label.url].append(label.box)
    rows = []
    for label in truth.labels:
        answer = by_url[label.url]
        found = _best(answer.placements, label.box, true_boxes[label.url]) if label.box else None
        rows.append(ScoredLabel(site, method, label, answer.status, found, seconds / len(answers)))
    matched = {(row.label.url, row.found) for row in rows}
    extra = sum((url, each) not in matched for url in true_boxes for each in by_url[url].placements)
    unseen = dict.fromkeys(truth.hidden + truth.absent)
    false_finds = tuple(url for url in unseen if by_url[url].placements)
    return MethodRun(site, method, tuple(rows), len(answers), len(unseen), false_finds, extra, seconds)


def _best(placements: Sequence[Placement], truth: Box, all_true: Sequence[Box]) -> Placement | None:
    """The box that overlaps `truth` most, or else the nearest. One that is a HIT on another label is left out."""
    attempts = [each for each in placements if each.box.hits(truth) or not any(map(each.box.hits, all_true))]
    return max(attempts, key=lambda each: (each.box.iou(truth), -each.box.centre_distance(truth)), default=None)
