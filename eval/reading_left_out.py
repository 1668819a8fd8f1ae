"""Score the reading of screenshots on outlets that its weights were not learned from.

    python -m eval.reading_examples out/examples HOMEPAGES/*/
    python -m eval.reading_left_out out/examples

The outlets are dealt into folds, and each fold is scored with weights learned from the others. The shipped weights
are not touched. An example's outlet is its name up to the first hyphen.

An example whose labels have `links` is searched with a list of them: texts and URLs, but no rectangles. One whose
headlines have their `text`, and perhaps `"lead": true`, is searched with nothing but its pixels.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz import fuzz

from eval.reading_designs import DESIGN_PREFIX
from eval.reading_training import judge_with, load, train
from locator import Screenshot
from locator.model.geometry import Box
from locator.ocr.page import Page, lines_to_read
from locator.teasers.news.addresses import destination
from locator.text.words import letters

FOLDS = 4
SAME_TEXT = 85  # percent of the letters


class ExampleScreenshot(Screenshot):
    """Takes the lines that were read before, and judges them with other weights than the shipped ones."""

    def __init__(self, example, judge, links=None):
        super().__init__(example.layout.image, links)
        self._example, self._judge = example, judge

    def _page(self, least):
        layout = self._example.unread(self._judge)
        read = self._example.read(lines_to_read(layout, least))
        return Page(layout.with_words(read), zoom=1, partly_illegible=False)


def folds(names):
    """The names in each fold. An outlet whose name holds another's, as "postuk" holds "post", goes with that one."""
    outlet_of = {name: name.partition("-")[0] for name in names}
    families = defaultdict(list)
    for name, outlet in outlet_of.items():
        shortest = min((other for other in outlet_of.values() if other in outlet), key=len)
        families[shortest].append(name)
    in_order = [families[outlet] for outlet in sorted(families)]
    return [[name for family in in_order[fold::FOLDS] for name in family] for fold in range(FOLDS)]


def whole_box(headline):
    return Box.around(Box.from_edges(*part) for part in (headline["box"], headline["picture"]) if part)


def score_alone(example, labels, judge):
    """A headline is found if a teaser holds its centre and has its words. Any other teaser is surplus."""
    articles = ExampleScreenshot(example, judge).locate().articles
    left = [placement for article in articles for placement in article.placements]
    tally = Counter(labelled=len(labels["headlines"]), reported=len(left))
    for headline in labels["headlines"]:
        is_lead = headline.get("lead", False)
        tally["with lead"] |= is_lead
        there = (each for each in left if each.box.contains(*Box.from_edges(*headline["box"]).centre))
        fits = [each for each in there if fuzz.ratio(letters(each.headline), letters(headline["text"])) >= SAME_TEXT]
        if fits:
            left.remove(fits[0])
            tally.update(found=1, hits=fits[0].box.hits(whole_box(headline)), leads=is_lead and fits[0].lead)
    for box in (each.box for each in left):
        holds_unsure_area = any(box.contains(*area.centre) for area in example.unsure)
        tally["surplus"] += example.is_sure(box) and not holds_unsure_area
    return tally


def score_with_links(example, labels, judge):
    """A HIT needs the right URL. A box is wrong if it touches no label and no link of the article that it names."""
    with tempfile.TemporaryDirectory() as scratch:
        links = Path(scratch, "links.json")
        links.write_text(json.dumps([{"text": link["text"], "url": link["url"]} for link in labels["links"]]))
        articles = ExampleScreenshot(example, judge, links).locate().articles
    reported = [(destination(one.url).place, each.box) for one in articles if one.url for each in one.placements]
    labelled = [(destination(each["url"]).place, whole_box(each)) for each in labels["headlines"]]
    linked = [
        (destination(link["url"]).place, Box.from_edges(*box)) for link in labels["links"] for box in link["boxes"]
    ]
    tally = Counter(reported=len(reported))
    for place, true_box in labelled:
        if true_box.bottom <= len(example.layout.image):
            tally.update(labelled=1, hits=any(box.hits(true_box) for other, box in reported if other == place))
    for place, box in reported:
        tally["wrong"] += not any(box.overlap(known) for other, known in labelled + linked if other == place)
    return tally


def report(title, tallies, shares):
    """Print a table with a row for each example. `shares` names each column's part and whole."""
    print(f"\n| {title} | {' | '.join(shares)} |\n{'|---' * (len(shares) + 1)}|")
    for name, tally in [*sorted(tallies.items()), ("all", sum(tallies.values(), Counter()))]:
        counts = ((tally[part], tally[whole]) for part, whole in shares.items())
        print(f"| {name} |", *(f"{part} of {whole}, {part / max(1, whole):.1%} |" for part, whole in counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    examples = {path.stem: load(path) for path in sorted(args.folder.glob("*.jpg"))}
    real = [name for name in examples if not name.startswith(DESIGN_PREFIX)]
    alone, with_links = {}, {}
    for fold in folds(real):
        if not 0 < len(fold) < len(real):
            parser.error(f"the folder needs examples of at least {FOLDS} outlets")
        judge = judge_with(train([example for name, example in examples.items() if name not in fold]))
        for name in fold:
            labels = json.loads((args.folder / f"{name}.json").read_text())
            if "links" in labels:
                with_links[name] = score_with_links(examples[name], labels, judge)
            elif all("text" in each for each in labels["headlines"]):
                alone[name] = score_alone(examples[name], labels, judge)
    report("Alone", alone, {"found": "labelled", "hits": "labelled", "surplus": "reported", "leads": "with lead"})
    report("With links", with_links, {"hits": "labelled", "wrong": "reported"})


if __name__ == "__main__":
    main()
