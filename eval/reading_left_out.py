"""Score the reading of screenshots on outlets that its weights were not learned from.

    python -m eval.reading_examples out/examples HOMEPAGES/*/
    python -m eval.reading_left_out out/examples

The outlets are dealt into folds, and each fold is scored with weights learned from the others. The shipped weights
are not touched. An example's outlet is its name up to the first hyphen.

Every example is searched with nothing but its pixels. One whose labels have `links` is also searched with a list of
them: texts and URLs, but no rectangles.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz

from eval.reading_designs import DESIGN_PREFIX
from eval.reading_examples import DEPTHS, whole_box
from eval.reading_training import judge_with, load, train
from locator.model.geometry import Box
from locator.ocr.links.link_lists import ListedLink
from locator.ocr.page import LIKELY_LINES, POSSIBLE_LINES, lines_to_read
from locator.pipeline.screenshot_news import ScreenshotNews
from locator.teasers.news.addresses import destination
from locator.text.words import letters

FOLDS = 4
SAME_TEXT = 85  # percent of the letters


def articles_of(example, judge, links=()):
    """What `--all` lists, with the lines that were read before and other weights than the shipped ones."""
    layout = example.unread(judge)
    layout = layout.with_words(example.read(lines_to_read(layout, POSSIBLE_LINES if links else LIKELY_LINES)))
    news = ScreenshotNews(replace(example.survey, layout=layout, links=tuple(links)))
    return news.articles(news.finds)


def folds(names):
    """The names in each fold. An outlet whose name holds another's, as "postuk" holds "post", goes with that one."""
    outlet_of = {name: name.partition("-")[0] for name in names}
    families = defaultdict(list)
    for name, outlet in outlet_of.items():
        shortest = min((other for other in outlet_of.values() if other in outlet), key=len)
        families[shortest].append(name)
    in_order = [families[outlet] for outlet in sorted(families)]
    return [[name for family in in_order[fold::FOLDS] for name in family] for fold in range(FOLDS)]


def score_alone(example, labels, judge):
    """A headline is found if a teaser holds its centre and has its words, where they are labelled."""
    left = [placement for article in articles_of(example, judge) for placement in article.placements]
    shown = [each for each in labels["headlines"] if each["box"] and each["box"][3] <= example.survey.height]
    tally = Counter(labelled=len(shown), reported=len(left))
    for headline in shown:
        is_lead, words = headline.get("lead", False), letters(headline["text"] or "")
        tally["with lead"] |= is_lead
        there = (each for each in left if each.box.contains(*Box.from_edges(*headline["box"]).centre))
        fits = [each for each in there if not words or fuzz.ratio(letters(each.headline), words) >= SAME_TEXT]
        if fits:
            left.remove(fits[0])
            tally.update(found=1, hits=fits[0].box.hits(whole_box(headline)), leads=is_lead and fits[0].lead)
    cut_off = [whole_box(each).scaled(1 / example.layout.zoom) for each in labels["headlines"] if each not in shown]
    for box in (each.box.scaled(1 / example.layout.zoom) for each in left):
        unsure = [*example.unsure, *cut_off]
        tally["surplus"] += not any(box.contains(*area.centre) or area.contains(*box.centre) for area in unsure)
    return tally


def score_with_links(example, labels, judge):
    """A HIT needs the right URL. A box is wrong if it touches no label and no link of the article that it names."""
    links = [ListedLink(" ".join(each["text"].split()), each["url"]) for each in labels["links"]]
    articles = articles_of(example, judge, links)
    reported = [(destination(one.url).place, each.box) for one in articles if one.url for each in one.placements]
    labelled = [(destination(each["url"]).place, whole_box(each)) for each in labels["headlines"]]
    linked = [
        (destination(link["url"]).place, Box.from_edges(*box)) for link in labels["links"] for box in link["boxes"]
    ]
    tally = Counter(reported=len(reported))
    for place, true_box in labelled:
        if true_box.bottom <= example.survey.height:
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
    alone, with_links = defaultdict(dict), {}
    for fold in folds(real):
        if not 0 < len(fold) < len(real):
            parser.error(f"the folder needs examples of at least {FOLDS} outlets")
        judge = judge_with(train([example for name, example in examples.items() if name not in fold])[0])
        for name in fold:
            labels = json.loads((args.folder / f"{name}.json").read_text())
            if "links" in labels:
                with_links[name] = score_with_links(examples[name], labels, judge)
            kind = next((kind for kind in DEPTHS if name.endswith(f"-{kind}")), "screenshots by others")
            alone[kind][name] = score_alone(examples[name], labels, judge)
    for kind, tallies in alone.items():
        shares = {"found": "labelled", "hits": "labelled", "surplus": "reported", "leads": "with lead"}
        report(f"Alone, {kind}", tallies, shares)
    report("With links", with_links, {"hits": "labelled", "wrong": "reported"})


if __name__ == "__main__":
    main()
