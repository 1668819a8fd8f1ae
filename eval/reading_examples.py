"""Make the labelled screenshots that `eval.reading_training` learns from: of real pages, and of random ones."""

import argparse
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2

from eval.reading_designs import DESIGN_PREFIX, HEIGHT, WIDTH, Designer
from locator import Locator
from locator.evaluation import formats
from locator.evaluation.measure import measure
from locator.model.geometry import Box
from locator.teasers.catalogue import read_teasers

DEPTH = 3600  # pixels; further down, a page repeats its designs
QUALITY = 60
DESIGNS = 60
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


def example(page, labels_file):
    """The top of the page's screenshot, and its labels."""
    (truth,) = formats.read(labels_file)
    shown = [label for label in truth.labels if label.headline_xpath or label.image_xpath]
    texts = measure(page.tab, [replace(label, image_xpath=None) for label in shown], labels_file)
    pictures = measure(page.tab, [replace(label, headline_xpath=None) for label in shown], labels_file)
    pairs = [(text, picture) for text, picture in zip(texts, pictures, strict=True) if text.box or picture.box]
    capture = page.capture
    # Labels leave some teasers out. Those are no examples of what a headline is not.
    found = [teaser.headline_box for teaser in read_teasers(capture).news if teaser.headline_box]
    unlabelled = [box for box in found if not any(text.box and text.box.overlap(box) for text, _ in pairs)]
    headlines = [{"box": edges(text), "picture": edges(picture), "url": text.url} for text, picture in pairs]
    return capture.screenshot[:DEPTH], {
        "headlines": headlines,
        "unsure": [box.edges for box in unlabelled],
        "links": page.tab.evaluate(LIST_LINKS),
    }


def edges(label):
    return label.box and label.box.edges


def save(path, image, labels):
    cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
    path.with_suffix(".json").write_text(json.dumps(labels))


def design(locator, seed):
    """A random page's screenshot, and its labels."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "page.html")
        source.write_text(Designer(seed).page(), "utf-8")
        with locator.browser.open(str(source), homepage=False) as tab:
            labels = {"headlines": tab.evaluate(MEASURE_DESIGN), "unsure": []}
            return tab.screenshot(Box(0, 0, WIDTH, HEIGHT)), labels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("homepages", type=Path, nargs="*", help="folders, each with a saved page and labels.json")
    parser.add_argument("--designs", type=int, default=DESIGNS, help="how many random pages to add")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with Locator() as locator:
        for folder in (each for each in args.homepages if (each / "labels.json").exists()):
            with locator.open(next(folder.glob("page.*"))) as page:
                save(args.out / f"{folder.name}.jpg", *example(page, folder / "labels.json"))
        for seed in range(args.designs):
            save(args.out / f"{DESIGN_PREFIX}{seed}.jpg", *design(locator, seed))


if __name__ == "__main__":
    main()
