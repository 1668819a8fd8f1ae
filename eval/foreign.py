"""How well `--home PAGE --screenshot IMAGE` finds teasers when the image is not our own capture.

Each image is made here from the labelled page, in this browser, and then compressed, resized or set in other fonts.
So these figures measure the blind search. They leave out what a real archive adds: another browser, and another hour.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2

from locator import CaptureOptions, Homepage, Locator
from locator.evaluation.measure import measure
from locator.evaluation.pages import find_pages
from locator.model.geometry import Box
from locator.model.results import METHODS

QUALITY = {".jpg": [cv2.IMWRITE_JPEG_QUALITY, 60], ".webp": [cv2.IMWRITE_WEBP_QUALITY, 70], ".png": []}
RESTYLE = "css => { document.head.appendChild(document.createElement('style')).textContent = css }"
MEANINGS = """\
HIT          labelled teasers wholly inside the image that got their box: the recall.
Worst page   the same over both kinds of teaser, on the page where it is lowest.
Wrong boxes  boxes whose centre is on no teaser of their article in that image: what the precision lacks.
In the last row the image is another page's, so every box is wrong, unless the two pages share a teaser.
"""


class Condition(NamedTuple):
    scale: float = 1
    suffix: str = ".png"
    window: int = 1366
    depth: int = 2700  # three screens
    css: str = ""


OTHER_FONTS = "* { font-family: 'DejaVu Sans', monospace !important }"
CONDITIONS = {
    "JPEG": Condition(suffix=".jpg"),
    "half size, WebP": Condition(0.5, ".webp"),
    "first screen, enlarged 3 times": Condition(3, ".jpg", depth=900),
    "wider window, scale 0.83": Condition(0.83, ".jpg", window=1920),
    "other fonts": Condition(css=OTHER_FONTS),
    "first screen, other fonts, wider window, scale 0.7": Condition(0.7, ".jpg", 1920, 900, OTHER_FONTS),
}
OTHER_PAGE = "another page"


class Photograph(NamedTuple):
    """An image and what it shows, in its own pixels."""

    path: Path
    labels: list  # those wholly inside it
    places: dict  # by URL, the boxes of the article's labels and of the teasers that the browser has


def photograph(locator, labelled, condition, path):
    with locator.open(labelled.source, CaptureOptions(viewport=(condition.window, 900))) as page:
        page.tab.evaluate(RESTYLE, condition.css)
        labels = [label for label in measure(page.tab, labelled.truth.labels, labelled.file) if label.box]
        area = Box(0, 0, condition.window, min(condition.depth, page.tab.height))
        restyled = replace(page.tab.capture(), screenshot=page.tab.screenshot(area))
    geometry = Homepage(restyled).locate(dict.fromkeys(label.url for label in labels), method="dom")
    places = defaultdict(list)
    for article in geometry.articles:
        places[article.url] += [each.box.scaled(condition.scale) for each in article.placements]
    for label in labels:
        places[label.url].append(label.box.scaled(condition.scale))
    image = cv2.resize(restyled.screenshot, None, fx=condition.scale, fy=condition.scale, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path), image, QUALITY[condition.suffix])
    inside = [replace(each, box=each.box.scaled(condition.scale)) for each in labels if each.box.bottom <= area.bottom]
    return Photograph(path, inside, places)


def tally(page, urls, shown, method):
    result = page.locate(urls, method=method, screenshot=shown.path)
    boxes = {article.url: [each.box for each in article.placements] for article in result.articles}
    counts = Counter()
    for label in shown.labels:
        kind = "picture" if label.kind == "picture" else "text"
        is_hit = any(box.hits(label.box) for box in boxes[label.url])
        counts.update({kind: 1, f"{kind} hits": is_hit, "labels": 1, "hits": is_hit})
    for url, found in boxes.items():
        wrong = [box for box in found if not any(place.contains(*box.centre) for place in shown.places.get(url, ()))]
        counts.update(boxes=len(found), wrong=len(wrong))
    return counts


def show(name, by_page):
    total = sum(by_page.values(), Counter())
    recalls = [(counts["hits"] / counts["labels"], page) for page, counts in by_page.items() if counts["labels"]]
    worst = "{:.0%} ({})".format(*min(recalls)) if recalls else "-"
    pictures, texts = (f"{total[f'{kind} hits']}/{total[kind]}" for kind in ("picture", "text"))
    print(f"| {name} | {pictures} | {texts} | {worst} | {total['wrong']}/{total['boxes']} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=[Path("groundtruth")], help="folders of labelled pages")
    parser.add_argument("--method", choices=[each for each in METHODS if each != "dom"], default="auto")
    args = parser.parse_args()
    pages, failures = find_pages(args.pages)
    if failures:
        raise failures[0].error
    counts, previous = defaultdict(dict), None
    with Locator() as locator, tempfile.TemporaryDirectory() as scratch:
        for number, labelled in enumerate(pages):
            shown = {
                name: photograph(locator, labelled, condition, Path(scratch, f"{number}-{index}{condition.suffix}"))
                for index, (name, condition) in enumerate(CONDITIONS.items())
            }
            if previous:
                shown[OTHER_PAGE] = Photograph(previous, [], {})
            previous = shown["JPEG"].path
            urls = list(dict.fromkeys(label.url for label in labelled.truth.labels))
            with locator.open(labelled.source) as page:
                for name, each in shown.items():
                    counts[name][labelled.site] = tally(page, urls, each, args.method)
    print(MEANINGS)
    print("| Screenshot | HIT, with a picture | HIT, headline only | Worst page | Wrong boxes |\n|---|---|---|---|---|")
    for name, by_page in counts.items():
        show(name, by_page)


if __name__ == "__main__":
    main()
