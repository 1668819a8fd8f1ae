"""How often an article that is asked for by its URL gets the labelled box, by each method.

Two things can go wrong, and they are counted apart. The teaser rules may take other parts of the card than the label
does; that is all that `dom` measures. And a search may fail to find the teaser that the rules chose.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from locator import evaluate
from locator.model.results import METHODS

BLIND = [method for method in METHODS if method not in ("auto", "dom")]
MEANINGS = """\
HIT           labels that got their box: the teaser rules and the search together.
Worst page    the same, on the page where it is lowest.
Search alone  of the labels on which the rules are right (HITs of dom), those that the search found too.
Wrong place   of those labels, the ones for which it gave only other boxes, which is worse than giving none.
False finds   boxes for articles that are hidden or absent.
The teaser rules were written with these pages in view. `discovery` leaves each outlet out of its own fit."""


def counts_by_method(rows):
    """The rows of results.csv come in the same order of labels for every method."""
    by_method = defaultdict(list)
    for row in rows:
        by_method[row["method"]].append(row)
    counts = defaultdict(Counter)
    for method, own_rows in by_method.items():
        for row, by_geometry in zip(own_rows, by_method["dom"], strict=True):
            if by_geometry["result"] == "HIT":
                is_hit = row["result"] == "HIT"
                counts[method].update(fair=1, found=is_hit, misplaced=not is_hit and bool(row["found_by"]))
    return counts


def show(title, methods, summary, counts):
    print(f"\n{title}\n")
    print("| Method | HIT | Worst page | Search alone | Wrong place | False finds | ms an article |")
    print("|---|---|---|---|---|---|---|")
    for method in methods:
        total, search = summary["overall"][method], counts[method]
        worst, name = min((site["methods"][method]["hit_percent"], name) for name, site in summary["sites"].items())
        cells = [
            f"{total['hits']}/{total['labels']} = {total['hit_percent']:.1f}%",
            f"{worst:.1f}% ({name})",
            f"{search['found']}/{search['fair']}",
            search["misplaced"],
            f"{len(total['false_finds'])}/{total['unseen']}",
            f"{1000 * total['seconds_per_article']:.1f}",
        ]
        print(f"| `{method}` |", *(f"{cell} |" for cell in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=Path("groundtruth"), help="a folder of labelled pages")
    parser.add_argument("--out", type=Path, default=Path("out/eval"), help="the folder for the full report")
    args = parser.parse_args()
    summary = evaluate(args.pages, out=args.out)
    with (args.out / "results.csv").open(encoding="utf-8", newline="") as stream:
        counts = counts_by_method(csv.DictReader(stream))
    print(MEANINGS)
    show("Told where the link is, so these measure the teaser rules:", ["dom", "auto"], summary, counts)
    show("Blind, so these measure the search by pixels too:", BLIND, summary, counts)
    print(f"\n`auto` fell back on the browser's geometry for {summary['overall']['auto']['from_dom']} labels.")
    return "\n".join(f"{failure['site']} is not scored: {failure['error']}" for failure in summary["failures"]) or 0


if __name__ == "__main__":
    raise SystemExit(main())
