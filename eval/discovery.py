"""How well `--all` reads labelled homepages: recall, precision, headlines and the lead, by the browser's geometry.

Each page is read with weights that were fitted without its outlet, unless --shipped is given.
Labels are not exhaustive, so "labelled" is a lower bound on precision, and "not news" gives an upper one.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from eval.homepages import labelled_pages
from eval.news_weights import examples_of, fit
from locator.pipeline.prominence import standings
from locator.pipeline.ranking import reading_order
from locator.teasers.catalogue import read_teasers
from locator.text.words import letters
from locator.urls import article_key

FIGURES = {  # the name of each, and the counts that it is the ratio of
    "found": ("found", "true"),
    "labelled": ("found", "listed"),
    "not news": ("not news", "articles"),
    "headline": ("right text", "with text"),
    "lead": ("right lead", "with lead"),
}


def score(page, weights, say):
    """The counts of one page. `say` is called with a line for each mistake."""
    catalogue = read_teasers(page.capture, weights=weights)
    news = [teaser for teaser in catalogue.news if teaser not in catalogue.covered]
    news = [news[index] for index in reading_order([teaser.box for teaser in news], catalogue.right_to_left)]
    by_article = defaultdict(list)
    for teaser in news:
        by_article[article_key(teaser.url)].append(teaser)
    counts = Counter(true=len(page.teasers), listed=len(news))
    for true in page.teasers:
        best = max(by_article.get(true.key, ()), key=lambda teaser: teaser.box.iou(true.box), default=None)
        if not best or not best.box.hits(true.box):
            say(f"missed {true.key} at {tuple(true.box.rounded())}")
            continue
        counts["found"] += 1
        if true.text:
            is_right = letters(best.headline) == letters(true.text)
            counts.update({"with text": 1, "right text": is_right})
            if not is_right:
                say(f"read {best.headline!r} for {true.text!r}")
    if page.not_news is not None:
        counts.update({"articles": len(by_article), "not news": len(page.not_news & by_article.keys())})
        for key in sorted(page.not_news & by_article.keys()):
            say(f"listed {by_article[key][0].headline!r}, which is no news")
    if page.leads:
        weighed = standings(news, page.capture.width, page.capture.fold, [teaser.unusual for teaser in news])
        leads = [teaser for teaser, standing in zip(news, weighed, strict=True) if standing.lead]
        is_right = any(article_key(teaser.url) in page.leads for teaser in leads)
        counts.update({"with lead": 1, "right lead": is_right})
        if not is_right:
            say(f"took {[teaser.headline for teaser in leads]} for the lead")
    return counts


def _figures(counts):
    ratios = {name: (counts[part], counts[whole]) for name, (part, whole) in FIGURES.items() if counts[whole]}
    return "  ".join(f"{name} {part}/{whole} = {part / whole:.1%}" for name, (part, whole) in ratios.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=Path("groundtruth"), help="a folder of labelled pages")
    parser.add_argument("--shipped", action="store_true", help="use the shipped weights")
    parser.add_argument("--mistakes", action="store_true", help="list each mistake")
    args = parser.parse_args()
    pages = labelled_pages(args.pages)
    examples = [examples_of(page) for page in pages]
    scores = {}
    for page in pages:
        others = [own for other, own in zip(pages, examples, strict=True) if other.outlet != page.outlet]
        mistakes = []
        scores[page.name] = score(page, None if args.shipped else fit(others), mistakes.append)
        print(f"{page.name:24} {_figures(scores[page.name])}", *(mistakes if args.mistakes else ()), sep="\n    ")
    worst = min(scores, key=lambda name: scores[name]["found"] / scores[name]["true"])
    print(f"{'all pages':24} {_figures(sum(scores.values(), Counter()))}")
    print(f"worst page: {worst}, found {scores[worst]['found'] / scores[worst]['true']:.1%}")


if __name__ == "__main__":
    main()
