"""Pictures of the misses: the template, the true box and what each method found. Cut while the page is open."""

import base64
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from locator.evaluation.labels import Label
from locator.evaluation.scoring import MethodRun, ScoredLabel
from locator.model.geometry import Box
from locator.model.image import Image

MISSES_PER_PAGE = 12
MARGIN = 36  # pixels of the page round a box
LARGEST = 460, 300  # the width and height of a picture
SAME_BOX = 0.9  # the IoU above which two methods missed in the same way
TRUE_COLOUR, FOUND_COLOUR = (80, 160, 0), (40, 30, 225)  # BGR


@dataclass(frozen=True)
class Attempt:
    """The methods that missed a label in the same way."""

    methods: list[str]
    row: ScoredLabel  # of the first of them
    picture: str | None  # round the found box


@dataclass(frozen=True)
class Miss:
    """A label that some method missed. The pictures are data URLs."""

    site: str
    label: Label
    template: str | None
    truth: str | None
    attempts: list[Attempt]


def picture_misses(
    runs: Sequence[MethodRun], screenshot: Image, templates: Callable[[str], Sequence[tuple[str, Image]]]
) -> list[Miss]:
    """Up to MISSES_PER_PAGE labels of one page. The methods take turns to choose, so that each one's faults show."""
    misses = []
    for index in _chosen_labels(runs):
        rows = [run.rows[index] for run in runs if not run.rows[index].hit]
        label = rows[0].label
        template = truth = None
        if label.box:
            template = _likeliest([image for _, image in templates(label.url) if image.size], label.box)
            truth = _crop(screenshot, label.box, None)
        misses.append(Miss(rows[0].site, label, template, truth, _attempts(rows, screenshot)))
    return misses


def _chosen_labels(runs: Sequence[MethodRun]) -> list[int]:
    """The indexes of each method's first miss, then of each one's second, and so on until the page has enough."""
    turns: list[tuple[int, int]] = []
    for run in runs:
        missed = [index for index, row in enumerate(run.rows) if not row.hit]
        turns += enumerate(missed)
    in_turn = dict.fromkeys(index for _, index in sorted(turns))
    return sorted(list(in_turn)[:MISSES_PER_PAGE])


def _likeliest(templates: Sequence[Image], truth: Box) -> str | None:
    """Of an article's templates, the one nearest in size to the true box."""
    if not templates:
        return None
    nearest = min(templates, key=lambda each: math.dist(each.shape[:2], (truth.height, truth.width)))
    return _data_url(_fitted(nearest)[0])


def _attempts(rows: Sequence[ScoredLabel], screenshot: Image) -> list[Attempt]:
    attempts: list[Attempt] = []
    for row in rows:
        if same := next((each for each in attempts if _alike(each.row, row)), None):
            same.methods.append(row.method)
        else:
            picture = _crop(screenshot, row.label.box, row.found.box) if row.found and row.label.box else None
            attempts.append(Attempt([row.method], row, picture))
    return attempts


def _alike(one: ScoredLabel, other: ScoredLabel) -> bool:
    if one.found and other.found:
        return one.found.box.iou(other.found.box) > SAME_BOX
    return not one.found and not other.found and one.status == other.status


def _crop(screenshot: Image, truth: Box, found: Box | None) -> str | None:
    """The surroundings of the found box, or of the true one where there is none; of both where they are close."""
    subject = found or truth
    if subject.gap(truth) < MARGIN:
        subject = Box.around([truth, subject])
    padded = Box(subject.x - MARGIN, subject.y - MARGIN, subject.width + 2 * MARGIN, subject.height + 2 * MARGIN)
    area = padded.rounded().intersection(Box(0, 0, screenshot.shape[1], screenshot.shape[0]))
    if area is None:
        return None
    picture, scale = _fitted(screenshot[area.slices])
    for box, colour in ((truth, TRUE_COLOUR), (found, FOUND_COLOUR)):
        if box:
            edges = [round(edge) for edge in box.moved(-area.x, -area.y).scaled(scale).edges]
            cv2.rectangle(picture, edges[:2], edges[2:], colour, 2)
    return _data_url(picture)


def _fitted(image: Image) -> tuple[Image, float]:
    """A copy no larger than LARGEST, and its scale."""
    height, width = image.shape[:2]
    scale = min(1, LARGEST[0] / width, LARGEST[1] / height)
    size = math.ceil(width * scale), math.ceil(height * scale)
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8), scale


def _data_url(image: Image) -> str:
    encoded = cv2.imencode(".webp", image, [cv2.IMWRITE_WEBP_QUALITY, 80])[1]
    return f"data:image/webp;base64,{base64.b64encode(encoded.tobytes()).decode()}"
