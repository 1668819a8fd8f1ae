"""Fit the weights that tell news from other links, and write them to locator/teasers/news/weights.json.

A logistic regression over the signs of each link. Labelled pages show some signs too seldom to learn from, so each
weight is drawn towards a starting value, and keeps that value's direction.

news_examples.npz has the signs and labels that gave the shipped weights, as numbers alone. Your own labelled pages
are fitted together with those, or with --replace in their place, as a new or changed sign needs.
"""

import argparse
import json
from collections import defaultdict
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from eval.homepages import labelled_pages
from locator.teasers.cards.candidates import find_candidates
from locator.teasers.catalogue import surveys_of
from locator.teasers.headlines.text_kinds import count_words
from locator.teasers.news import selection
from locator.teasers.news.addresses import destination, own_site
from locator.teasers.news.labels import find_labels

EXAMPLES_FILE = Path(__file__).with_name("news_examples.npz")
WEIGHTS_FILE = Path(selection.__file__).with_name("weights.json")
STARTING_WEIGHTS = {
    "always": -6.5,
    "picture alone": 0.5,
    "picture described in a sentence": 1,
    "up to 3 words": 1.5,
    "3 to 5 words": 1.5,
    "5 to 9 words": 1.5,
    "call to action": -13,
    "marked as a label": -3,
    "in a menu or footer": -2.5,
    "class of a menu or footer": -1,
    "paid by its markup": -13,
    "picture of an ad's size": -1.5,
    "large picture alone": 2,
    "heading": 1,
    "in running text": -13,
    "lone sentence with a link in it": -13,
    "forwards, as few headlines do": -8,
    "leads out, among labels": -7,
    "in a footer, among labels": -6,
    "beside a price": -10,
    "links set alike read as labels": -2.5,
    "address is numbered, on a shop's host": -7,
    "leads out, as few headlines do": -1.5,
    "leads out to no story, as few headlines do": -3,
    "picture leads out unvouched, as few headlines do": -5,
    "hides its target, as few headlines do": -2.5,
    "worded as an offer": -3,
    "names the outlet": -2,
    "links of its list are promotions": -3,
    "address is a bare code, and others tell of news": -5,
    "address is in a section for advertisers": -10,
    "leads out of a small frame": -13,
    "unnumbered, as few headlines are": -1,
    "unnumbered, and a listing's": -3,
    "names a campaign, as few headlines do": -2,
    "unnumbered, and names a campaign": -4,
    "names a campaign, on a side host": -2,
    "leads out, under an ad label": -9,
    "address has a date": 1.5,
    "address has a date and a slug": 2,
    "address has an id in its query": 1,
    "address has a slug": 1,
    "address has a long id": 1,
    "address is a home page": -2,
    "address is a service's": -7,
    "address is a service's, with a long slug": -4,
    "address is a listing's": -4,
    "address is a search": -7,
    "address is a social network's": -3,
    "address is an ad's": -13,
    "address only repeats a short text": -2,
    "address is plainer than the headlines'": -2,
    "links set alike read as headlines": 1,
    "links of its list read as headlines": 1.5,
    "links of its list have story addresses": 1,
    "links addressed alike read as headlines": 1,
    "many headlines are addressed alike": 2,
}
PULL = 8  # how strongly the weights are drawn to their starting values
TYPICAL_PAGE = 200  # examples; a larger page counts for more than a smaller one, but not in proportion


class Answer(IntEnum):
    """What a page's labels say of a link."""

    NEWS = 0
    NOT_NEWS = 1
    UNLABELLED = 2
    MAYBE_NEWS = 3  # unlabelled, but set and addressed like news
    OTHER_DISPLAY = 4  # it leads to an article, so only its display is in doubt


# How much each answer counts. Labels are not exhaustive, so an unlabelled link is weak proof of no news.
COUNTS = {Answer.NEWS: 1, Answer.NOT_NEWS: 6, Answer.UNLABELLED: 0.5, Answer.MAYBE_NEWS: 0.1, Answer.OTHER_DISPLAY: 0}


class Examples(NamedTuple):
    """What one labelled page teaches."""

    signs: np.ndarray  # in hundredths: a row for each link, and a column for each of STARTING_WEIGHTS
    answers: np.ndarray

    @property
    def counts(self):
        counts = np.array([COUNTS[answer] for answer in Answer])[self.answers]
        return counts * (TYPICAL_PAGE / counts.sum()) ** 0.7


def examples_of(page):
    candidates = [candidate for survey in surveys_of(page.capture) for candidate in find_candidates(survey)]
    site = own_site(page.capture.url, (candidate.url for candidate in candidates))
    true_boxes = defaultdict(list)
    for teaser in page.teasers:
        true_boxes[teaser.key].append(teaser.box)
    rows, answers = [], []
    for candidate, signs in selection.signs_of_eligible(candidates, find_labels(candidates), site).items():
        assert signs.keys() <= STARTING_WEIGHTS.keys(), f"no starting weight: {signs.keys() - STARTING_WEIGHTS.keys()}"
        rows.append([round(100 * signs.get(name, 0)) for name in STARTING_WEIGHTS])
        answers.append(_answer(candidate, true_boxes[candidate.link.key], page.not_news or (), site))
    return Examples(np.array(rows, np.uint8), np.array(answers, np.uint8))


def _answer(candidate, true_boxes, not_news, site):
    found = destination(candidate.url)
    if any(map(candidate.box.hits, true_boxes)):
        return Answer.NEWS
    if candidate.link.key in not_news:
        return Answer.NOT_NEWS
    if true_boxes or (found.is_dated and found.site == site):
        return Answer.OTHER_DISPLAY
    is_display = count_words(candidate.text) >= 3 or candidate.picture is not None
    return Answer.MAYBE_NEWS if is_display and found.story_likeness > 0 else Answer.UNLABELLED


def save_examples(pages):
    np.savez_compressed(
        EXAMPLES_FILE,
        names=list(STARTING_WEIGHTS),
        page_ends=np.cumsum([len(page.answers) for page in pages]),
        signs=np.concatenate([page.signs for page in pages]).T.copy(),  # a sign's values pack best side by side
        answers=np.concatenate([page.answers for page in pages]),
    )


def saved_examples():
    """The Examples of each page in EXAMPLES_FILE. A sign that is newer than the file is 0 throughout."""
    with np.load(EXAMPLES_FILE) as saved:
        answers, ends = saved["answers"], saved["page_ends"][:-1]
        by_name = dict(zip(saved["names"], saved["signs"], strict=True))
    signs = np.column_stack([by_name.get(name, np.zeros_like(answers)) for name in STARTING_WEIGHTS])
    return list(map(Examples, np.split(signs, ends), np.split(answers, ends), strict=True))


def fit(pages):
    """The weight of each sign, by its name, from the Examples of some pages."""
    if not pages:
        return dict(STARTING_WEIGHTS)
    start = np.array(list(STARTING_WEIGHTS.values()), float)
    signs = np.concatenate([page.signs for page in pages]) / 100
    is_news = np.concatenate([page.answers for page in pages]) == Answer.NEWS
    counts = np.concatenate([page.counts for page in pages])

    def loss_and_slope(weights):
        scores = signs @ weights
        loss = counts @ (np.logaddexp(0, scores) - is_news * scores) + PULL / 2 * np.sum((weights - start) ** 2)
        return loss, signs.T @ (counts * (expit(scores) - is_news)) + PULL * (weights - start)

    directions = [(0, None) if value > 0 else (None, 0) for value in start]
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", bounds=directions, tol=1e-12).x
    return {name: round(float(weight), 2) for name, weight in zip(STARTING_WEIGHTS, best, strict=True)}


def write_weights(weights):
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="?", type=Path, help="a folder of labelled homepages")
    parser.add_argument("--replace", action="store_true", help="save their examples in place of the shipped ones")
    args = parser.parse_args()
    if args.replace and not args.pages:
        parser.error("--replace needs a folder of labelled homepages")
    own = [examples_of(page) for page in labelled_pages(args.pages)] if args.pages else []
    if args.replace:
        save_examples(own)
    write_weights(fit(own if args.replace else saved_examples() + own))
    print(f"wrote {len(STARTING_WEIGHTS)} weights to {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
