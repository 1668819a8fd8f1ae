"""Make the labelled screenshots that `eval.reading_training` learns from: of real pages, and of random ones.

Each real page is taken four times: see `variant`. Examples that the folder has already are kept.
"""

import argparse
import json
import random
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from eval.reading_designs import DESIGN_PREFIX, HEIGHT, WIDTH, Designer
from eval.reading_furniture import furniture
from locator import CaptureOptions, Locator, LocatorError
from locator.evaluation import formats
from locator.evaluation.measure import measure
from locator.model.geometry import Box
from locator.teasers.catalogue import read_teasers

DEPTHS = {
    "desktop": 3000,
    "restyled": 1800,
    "phone": 2700,
    "covered": 1000,
}  # pixels; further down, a page repeats its designs
WINDOWS = (1024, 1180, 1280, 1600)
FONTS = ("Liberation Sans", "Liberation Serif", "Noto Sans", "Noto Serif", "DejaVu Sans Condensed")
DARK = "html { background: #fff } html, img, video { filter: invert(1) hue-rotate(180deg) }"
RESTYLE = "css => { document.head.appendChild(document.createElement('style')).textContent = css }"
PHONE_WIDTH = 600  # a page that stays wider than this has no layout for phones
TWO_LINES = 32  # pixels
DESIGNS = 30
MEASURE_DESIGN = """() => [...document.querySelectorAll("[data-headline]")].map(headline => {
  const edges = r => [r.left, r.top, r.right, r.bottom], range = document.createRange();
  const picture = document.querySelector(`[data-picture="${headline.dataset.headline}"]`);
  range.selectNodeContents(headline);
  return {box: edges(range.getBoundingClientRect()), picture: picture && edges(picture.getBoundingClientRect())};
})"""
LIST_LINKS = """() => [...document.querySelectorAll("a[href]")].map(link => {
  const edges = r => [r.left, r.top, r.right, r.bottom], range = document.createRange();
  range.selectNodeContents(link);
  const boxes = [link, range].map(each => edges(each.getBoundingClientRect()));
  return {text: link.textContent, url: link.href, boxes};
})"""


def example(tab, labels_file, depth):
    """The top of the page's screenshot, and its labels."""
    (truth,) = formats.read(labels_file)
    shown = [label for label in truth.labels if label.headline_xpath or label.image_xpath]
    texts = measure(tab, [replace(label, image_xpath=None) for label in shown], labels_file)
    pictures = measure(tab, [replace(label, headline_xpath=None) for label in shown], labels_file)
    pairs = [(text, picture) for text, picture in zip(texts, pictures, strict=True) if text.box or picture.box]
    capture = tab.capture()
    # Labels leave some teasers out. Those are no examples of what a headline is not.
    found = [teaser.headline_box for teaser in read_teasers(capture).news if teaser.headline_box]
    unlabelled = [box for box in found if not any(text.box and text.box.overlap(box) for text, _ in pairs)]
    headlines = [
        {"box": edges(text), "picture": edges(picture), "url": text.url, "text": text.headline}
        for text, picture in pairs
    ]
    image = tab.screenshot(Box(0, 0, tab.width, min(depth, tab.height)))
    return image, {"headlines": headlines, "unsure": [box.edges for box in unlabelled]}


def variant(locator, folder, kind):
    """The page as it was saved, with its links; or in another window, font and theme; on a phone, if it fits; or as
    a first screen that a cookie bar cuts off."""
    dice = random.Random(f"{folder.name} {kind}")
    options = {
        "desktop": CaptureOptions(),
        "restyled": CaptureOptions(viewport=(dice.choice(WINDOWS), 900)),
        "covered": CaptureOptions(viewport=(dice.choice(WINDOWS), 900)),
        "phone": CaptureOptions(device="mobile"),
    }
    with locator.browser.open(next(folder.glob("page.*")), options[kind]) as tab:
        if kind == "phone" and tab.evaluate("() => document.documentElement.scrollWidth") > PHONE_WIDTH:
            return None
        if kind == "restyled":
            theme = DARK if dice.random() < 0.25 else ""
            tab.evaluate(RESTYLE, f"* {{ font-family: '{dice.choice(FONTS)}' !important }} {theme}")
        image, labels = example(tab, folder / "labels.json", DEPTHS[kind])
        if kind == "desktop":
            return image, labels | {"links": tab.evaluate(LIST_LINKS)}
    for band, lowest in (("advert", 900), ("topics", 300), ("window", 0))[: 1 if kind == "phone" else 3]:
        if dice.random() < 0.7:
            drawn = photograph(locator, furniture(band, dice.random(), image.shape[1]), "#band")[0]
            image = with_band(image, labels, drawn, dice.choice([0, *free_rows(image[:lowest], labels)]))
    if kind == "covered":
        bar = photograph(locator, furniture("consent", dice.random(), image.shape[1]), "#band")[0]
        return under_bar(image[: dice.randint(760, 1000)], labels, bar)
    return image, labels


def under_bar(image, labels, bar):
    """The image with `bar` below it, and the labels of what shows. Less than two lines of a headline are unsure."""
    screen = Box(0, 0, image.shape[1], len(image))

    def shown(edges):
        part = edges and Box.from_edges(*edges).intersection(screen)
        return part and part.edges

    headlines = []
    for each in labels["headlines"]:
        box, picture = shown(each["box"]), shown(each["picture"])
        is_cut = box and each["box"][3] > screen.bottom
        if box and not (is_cut and box[3] - box[1] < TWO_LINES):
            headlines.append(each | {"box": box, "picture": picture, "text": None if is_cut else each["text"]})
        else:
            labels["unsure"] += filter(None, (box, picture))
    return np.vstack([image, bar[:, : image.shape[1]]]), labels | {"headlines": headlines}


def whole_box(headline):
    return Box.around(Box.from_edges(*part) for part in (headline["box"], headline["picture"]) if part)


def free_rows(image, labels):
    """The rows of bare paper that run through no teaser."""
    teasers = list(map(whole_box, labels["headlines"]))
    bare = np.flatnonzero(np.ptp(image[..., 1], axis=1) < 8).tolist()
    return [row for row in bare if not any(box.y - 4 < row < box.bottom + 4 for box in teasers)]


def with_band(image, labels, band, row):
    """The image with `band` put in at `row`. The labels below it move down."""

    def moved(box):
        return box and (Box.from_edges(*box).moved(0, len(band)).edges if box[1] >= row else box)

    labels["unsure"] = list(map(moved, labels["unsure"]))
    for each in labels["headlines"]:
        each.update(box=moved(each["box"]), picture=moved(each["picture"]))
    return np.vstack([image[:row], band[:, : image.shape[1]], image[row:]])


def edges(label):
    return label.box and label.box.edges


def save(path, image, labels):
    quality = random.Random(path.name).choice((50, 60, 75, 90))
    cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    path.with_suffix(".json").write_text(json.dumps(labels))


def photograph(locator, html, selector=None):
    """The screenshot of a page of ours, down to the end of the element that `selector` names, and its labels."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "page.html")
        source.write_text(f"<!doctype html><meta charset=utf-8><body style='margin: 0'>{html}" if selector else html)
        options = CaptureOptions(viewport=(max(WINDOWS) if selector else WIDTH, 900))
        with locator.browser.open(source, options, homepage=False) as tab:
            height = tab.evaluate("name => document.querySelector(name).offsetHeight", selector) if selector else HEIGHT
            labels = {"headlines": tab.evaluate(MEASURE_DESIGN), "unsure": []}
            return tab.screenshot(Box(0, 0, options.size[0], height)), labels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("homepages", type=Path, nargs="*", help="folders, each with a saved page and labels.json")
    parser.add_argument("--designs", type=int, default=DESIGNS, help="how many random pages to add")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with Locator() as locator:
        for folder, kind in product(args.homepages, DEPTHS):
            path = args.out / f"{folder.name}-{kind}.jpg"
            try:
                if (folder / "labels.json").exists() and not path.exists() and (made := variant(locator, folder, kind)):
                    save(path, *made)
            except LocatorError as error:
                print(f"{path.name}: {error}")
        for seed in range(args.designs):
            if not (path := args.out / f"{DESIGN_PREFIX}{seed}.jpg").exists():
                save(path, *photograph(locator, Designer(seed).page()))


if __name__ == "__main__":
    main()
