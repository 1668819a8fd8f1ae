"""Pictures of a search: the marked screenshot, and the files that explain a match."""

from __future__ import annotations

import math
import re
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.errors import InputError
from locator.model.results import Method, Result
from locator.pipeline.homepage import Homepage

_MARK = (60, 20, 220)  # BGR
_WHITE = (255, 255, 255)
_LONGEST_SIDE = {".webp": 16_383, ".jpg": 65_500, ".jpeg": 65_500}
_ONE_LINE = 28  # px
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(result: Result) -> NDArray[np.uint8]:
    """The screenshot with the fold, and a box on each placement that is labelled with its rank and score."""
    image = result.screenshot.copy()
    for x in range(0, result.width, 24):
        cv2.line(image, (x, result.fold), (x + 12, result.fold), _MARK, 1)
    for article in result.articles:
        for placement in article.placements:
            left, top, right, bottom = map(int, placement.box.edges)
            cv2.rectangle(image, (left - 2, top - 2), (right + 2, bottom + 2), _WHITE, 4)
            cv2.rectangle(image, (left - 2, top - 2), (right + 2, bottom + 2), _MARK, 2)
            # Above a line of a list, the label would cover the line before.
            corner = (right + 3, bottom + 1) if bottom - top < _ONE_LINE else (left - 3, top - 2)
            _label(image, f"#{placement.rank}  {placement.score:.2f}", *corner)
    return image


def _label(image: NDArray[np.uint8], text: str, left: int, bottom: int) -> None:
    (width, height), _ = cv2.getTextSize(text, _FONT, 0.45, 1)
    left, bottom = max(min(left, image.shape[1] - width - 8), 0), max(bottom, height + 6)
    cv2.rectangle(image, (left, bottom - height - 6), (left + width + 8, bottom), _MARK, cv2.FILLED)
    cv2.putText(image, text, (left + 4, bottom - 4), _FONT, 0.45, _WHITE, 1, cv2.LINE_AA)


def save_image(path: Path, image: NDArray[np.uint8]) -> None:
    """Write a BGR image in the format that the name's ending gives."""
    if max(image.shape) > _LONGEST_SIDE.get(path.suffix.lower(), math.inf):
        raise InputError(f"{path}: the image is too large for this format; save it as PNG")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())


def explain(page: Homepage, result: Result, method: Method, screenshot: Path | None, folder: Path) -> None:
    """For each teaser, write its template's HTML and image, and a picture of its matches."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, article in enumerate(result.articles, 1):
        if article.url is None:
            continue
        slug = "-".join(re.findall(r"\w+", article.url.rstrip("/").rpartition("/")[2]))[:40]
        for count, template in enumerate(page.template(article.url), 1):
            (folder / f"{number:03}-{slug}-{count}-template.html").write_text(template.html, "utf-8")
            save_image(folder / f"{number:03}-{slug}-{count}-template.png", template.image)
        for count, matches in enumerate(page.matches(article.url, method=method, screenshot=screenshot), 1):
            save_image(folder / f"{number:03}-{slug}-{count}-matches.png", matches)
