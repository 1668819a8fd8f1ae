"""HIT rate and wrong boxes on screenshots that someone else took, on the sample newspapers.

A box is wrong when it is no HIT for any label of its article, so the pages' labels must be complete.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2

from locator import CaptureOptions, Locator
from locator.evaluation import formats
from locator.evaluation.measure import measure
from locator.model.geometry import Box
from locator.model.results import METHODS

SAMPLES = Path(__file__).parent.parent / "groundtruth"
QUALITY = {".jpg": [cv2.IMWRITE_JPEG_QUALITY, 60], ".webp": [cv2.IMWRITE_WEBP_QUALITY, 70], ".png": []}
RESTYLE = "css => { document.head.appendChild(document.createElement('style')).textContent = css }"


class Condition(NamedTuple):
    scale: float = 1
    suffix: str = ".png"
    window: int = 1366
    depth: int | None = None
    css: str = ""


OTHER_FONTS = "* { font-family: 'DejaVu Sans', monospace !important }"
KINDRED_FONTS = "* { font-family: 'DejaVu Serif', serif !important }"
CONDITIONS = {
    "JPEG": Condition(suffix=".jpg"),
    "half size, WebP": Condition(0.5, ".webp"),
    "first screen, enlarged 3 times": Condition(3, ".jpg", depth=900),
    "wider window, scale 0.83": Condition(0.83, ".jpg", window=1920),
    "other fonts": Condition(css=OTHER_FONTS),
    "kindred fonts, wider window, scale 1.5": Condition(1.5, ".jpg", window=1440, css=KINDRED_FONTS),
    "other fonts, wider window, scale 0.7": Condition(0.7, ".jpg", window=1920, css=OTHER_FONTS),
}


def photograph(locator, folder, condition, path):
    """Save the page's screenshot under this condition. Returns its area, and the labels in its pixels."""
    (truth,) = formats.read(folder / "labels.json")
    with locator.open(folder / "page.html", CaptureOptions(viewport=(condition.window, 900))) as page:
        page.tab.evaluate(RESTYLE, condition.css)
        labels = measure(page.tab, truth.labels, folder)
        height = condition.depth or page.tab.evaluate("document.documentElement.scrollHeight")
        area = Box(0, 0, condition.window, height)
        image = page.tab.screenshot(area)
    image = cv2.resize(image, None, fx=condition.scale, fy=condition.scale, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path), image, QUALITY[condition.suffix])
    return area.scaled(condition.scale), [replace(each, box=each.box.scaled(condition.scale)) for each in labels]


def tally(result, area, labels):
    boxes = {article.url: [each.box for each in article.placements] for article in result.articles}
    counts = Counter()
    for label in labels:
        if label.box.bottom <= area.bottom:
            kind = "picture" if label.kind == "picture" else "text"
            counts.update({kind: 1, f"{kind} hits": any(box.hits(label.box) for box in boxes[label.url])})
    for url, found in boxes.items():
        shown = [part for label in labels if label.url == url and (part := label.box.intersection(area))]
        counts.update(boxes=len(found), wrong=sum(not any(map(box.hits, shown)) for box in found))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", choices=[each for each in METHODS if each != "dom"], default="auto")
    method = parser.parse_args().method
    totals = {name: Counter() for name in CONDITIONS}
    with Locator() as locator, tempfile.TemporaryDirectory() as scratch:
        for folder in sorted(each.parent for each in SAMPLES.glob("*/labels.json")):
            with locator.open(folder / "page.html") as page:
                for index, (name, condition) in enumerate(CONDITIONS.items()):
                    path = Path(scratch, f"{folder.name}-{index}{condition.suffix}")
                    area, labels = photograph(locator, folder, condition, path)
                    urls = dict.fromkeys(label.url for label in labels)
                    totals[name].update(tally(page.locate(urls, method=method, screenshot=path), area, labels))
    print("| Screenshot | HIT, with a picture | HIT, headline only | Wrong boxes |\n|---|---|---|---|")
    for name, total in totals.items():
        shares = [("picture hits", "picture"), ("text hits", "text"), ("wrong", "boxes")]
        print(f"| {name} |", *(f"{total[part]}/{total[whole]} |" for part, whole in shares))


if __name__ == "__main__":
    main()
