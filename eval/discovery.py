"""How many labelled teasers `--all` finds under the right URL, and how many boxes it reports for each label."""

import argparse
from collections import defaultdict
from pathlib import Path

from locator import Locator
from locator.evaluation.measure import measure
from locator.evaluation.pages import find_pages
from locator.urls import article_key


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=Path("groundtruth"), help="a folder of labelled pages")
    hits = labelled = reported = 0
    with Locator() as locator:
        for each in find_pages([parser.parse_args().pages])[0]:
            with locator.open(each.source) as page:
                labels = [label for label in measure(page.tab, each.truth.labels, each.file) if label.box]
                boxes = defaultdict(list)
                for article in page.locate().articles:
                    boxes[article_key(article.url)] += [placement.box for placement in article.placements]
            reported += sum(map(len, boxes.values()))
            labelled += len(labels)
            hits += sum(any(box.hits(label.box) for box in boxes[article_key(label.url)]) for label in labels)
    print(f"--all: HIT {hits}/{labelled} = {hits / labelled:.1%}, {reported / labelled:.2f} boxes a label")


if __name__ == "__main__":
    main()
