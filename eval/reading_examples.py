"""Turn labelled homepages into labelled screenshots, from which `eval.reading_training` learns."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import cv2

from locator import Locator
from locator.evaluation import formats
from locator.evaluation.measure import measure
from locator.teasers.catalogue import read_teasers

DEPTH = 4800  # pixels; further down, a page repeats its designs
QUALITY = 60


def example(page, labels_file):
    """The top of the page's screenshot, and its labels."""
    (truth,) = formats.read(labels_file)
    shown = [label for label in truth.labels if label.headline_xpath or label.image_xpath]
    texts = measure(page.tab, [replace(label, image_xpath=None) for label in shown], labels_file)
    pictures = measure(page.tab, [replace(label, headline_xpath=None) for label in shown], labels_file)
    pairs = [(text.box, picture.box) for text, picture in zip(texts, pictures, strict=True) if text.box or picture.box]
    capture = page.capture
    # Labels leave some teasers out. Those are no examples of what a headline is not.
    found = [teaser.headline_box for teaser in read_teasers(capture).news if teaser.headline_box]
    unlabelled = [box for box in found if not any(text and text.overlap(box) for text, _ in pairs)]
    return capture.screenshot[:DEPTH], {
        "headlines": [{"box": text and text.edges, "picture": picture and picture.edges} for text, picture in pairs],
        "unsure": [box.edges for box in unlabelled],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("homepages", type=Path, nargs="+", help="folders, each with a saved page and labels.json")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with Locator() as locator:
        for folder in (each for each in args.homepages if (each / "labels.json").exists()):
            with locator.open(next(folder.glob("page.*"))) as page:
                image, labels = example(page, folder / "labels.json")
            cv2.imwrite(str(args.out / f"{folder.name}.jpg"), image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
            (args.out / f"{folder.name}.json").write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
