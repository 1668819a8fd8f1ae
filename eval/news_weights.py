"""Fit the weights that tell news from other links, and write them to locator/teasers/weights.json.

A logistic regression over the signs of signs.py and peers.py there. Labelled pages show some too seldom to learn
from, so each weight is drawn towards a starting value, and keeps that value's direction.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from eval.homepages import labelled_pages
from locator.teasers.cards.building import find_candidates
from locator.teasers.headlines.text_kinds import count_words
from locator.teasers.news import judging
from locator.teasers.news.addresses import destination, own_site
from locator.teasers.survey import Survey

STARTING_WEIGHTS = {
    "always": -6.5,
    "picture alone": 0.5,
    "picture described in a sentence": 1,
    "up to 3 words": 1.5,
    "3 to 5 words": 1.5,
    "5 to 9 words": 1.5,
    "stock phrase": -4,
    "call to action": -13,
    "marked as a label": -3,
    "in a menu or footer": -2.5,
    "class of a menu or footer": -1,
    "in an article element": 0.5,
    "paid by its markup": -13,
    "picture of an ad's size": -1.5,
    "large picture alone": 2,
    "has a picture": 1,
    "heading": 1,
    "bold or large": 0.3,
    "in running text": -13,
    "lone sentence with a link in it": -10,
    "forwards, as few headlines do": -5,
    "leads out, among labels": -7,
    "in the page's footer, among labels": -6,
    "in a menu of headlines": 2,
    "links set alike read as labels": -2.5,
    "class of a byline or a topic, and the text is short": -4,
    "beside a price": -10,
    "address is numbered, on a shop's host": -5,
    "address is a file's, and the text is short": -7,
    "leads out, as few headlines do": -1.5,
    "leads out to no story, as few headlines do": -3,
    "picture leads out unvouched, as few headlines do": -5,
    "hides its target, as few headlines do": -2.5,
    "worded as an offer": -3,
    "names the outlet": -2,
    "links of its list are promotions": -3,
    "under a service's title, and addressed unlike the news": -10,
    "address is a bare code, and others tell of news": -3,
    "address is a tag's, with a long slug": -3,
    "address is in a section for advertisers": -10,
    "in the page's footer, with a plain address": -3,
    "leads out of a small frame": -13,
    "text leads to other addresses too": -2,
    "short, and its article has a longer text": -0.5,
    "stands for weeks, at an undated address": -5,
    "under an ad label": -3,
    "address has a date": 1.5,
    "address has a date and a slug": 2,
    "address says news": 0.7,
    "address has an id": 0.5,
    "address has an id in its query": 1,
    "address has a slug": 1,
    "address has a long id": 1,
    "address is a home page": -2,
    "address is one word, and the text is short": -2.5,
    "address is an index page, and the text is short": -2,
    "address is a service's": -7,
    "address is a service's, with a long slug": -3,
    "address is a listing's": -4,
    "address is a search": -7,
    "address is a social network's": -3,
    "address is an ad's": -13,
    "address only repeats a short text": -2,
    "address is plainer than the headlines'": -2,
    "address has others below it": -1,
    "address is in a menu too": -1.5,
    "address has others below it, and the text is short": -2,
    "links set alike read as headlines": 1,
    "links of its list read as headlines": 1.5,
    "links of its list have story addresses": 1,
    "links addressed alike read as headlines": 1,
    "many headlines are addressed alike": 2,
}
PULL = 8  # how strongly the weights are drawn to their starting values
# How much each kind of example counts. Labels are not exhaustive, so an unlabelled link is weak proof of no news.
LABELLED, NOT_NEWS, UNLABELLED, MAYBE_NEWS = 1, 3, 0.5, 0.1
TYPICAL_PAGE = 200  # examples; a larger page counts for more than a smaller one, but not in proportion


class Examples(NamedTuple):
    signs: np.ndarray  # a row for each candidate, and a column for each sign
    is_news: np.ndarray
    counts: np.ndarray


def examples_of(page):
    """What one labelled page teaches."""
    surveys = [Survey(frame, number) for number, frame in enumerate(page.capture.frames)]
    candidates = [candidate for survey in surveys for candidate in find_candidates(survey)]
    site = own_site(page.capture.url, (candidate.url for candidate in candidates))
    true_boxes = defaultdict(list)
    for teaser in page.teasers:
        true_boxes[teaser.key].append(teaser.box)
    rows, answers, counts = [], [], []
    for candidate, signs in judging.signs_of_unpaid(candidates, site).items():
        assert signs.keys() <= STARTING_WEIGHTS.keys(), f"no starting weight: {signs.keys() - STARTING_WEIGHTS.keys()}"
        boxes = true_boxes[candidate.link.key]
        rows.append([signs.get(name, 0) for name in STARTING_WEIGHTS])
        answers.append(any(map(candidate.box.hits, boxes)))
        if answers[-1]:
            counts.append(LABELLED)
        elif candidate.link.key in (page.not_news or ()):
            counts.append(NOT_NEWS)
        else:
            counts.append(_count_of_unlabelled(candidate, site, is_labelled_article=bool(boxes)))
    scale = (TYPICAL_PAGE / sum(counts)) ** 0.7
    return Examples(np.array(rows, float), np.array(answers, float), scale * np.array(counts))


def _count_of_unlabelled(candidate, site, is_labelled_article):
    found = destination(candidate.url)
    if is_labelled_article or (found.is_dated and found.site == site):
        return 0  # it leads to an article, so only its display is in doubt
    is_display = count_words(candidate.text) >= 3 or candidate.picture is not None
    return MAYBE_NEWS if is_display and found.story_likeness > 0 else UNLABELLED


def fit(examples):
    """The weight of each sign, by its name."""
    start = np.array(list(STARTING_WEIGHTS.values()), float)
    if not examples:
        return dict(STARTING_WEIGHTS)
    signs, is_news, counts = (np.concatenate(columns) for columns in zip(*examples, strict=True))

    def loss_and_slope(weights):
        scores = signs @ weights
        loss = counts @ (np.logaddexp(0, scores) - is_news * scores) + PULL / 2 * np.sum((weights - start) ** 2)
        return loss, signs.T @ (counts * (expit(scores) - is_news)) + PULL * (weights - start)

    directions = [(0, None) if value > 0 else (None, 0) for value in start]
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", bounds=directions).x
    return {name: round(float(weight), 2) for name, weight in zip(STARTING_WEIGHTS, best, strict=True)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of labelled homepages, of many outlets")
    weights = fit([examples_of(page) for page in labelled_pages(parser.parse_args().pages)])
    file = Path(judging.__file__).with_name("weights.json")
    file.write_text(json.dumps(weights, indent=2) + "\n")
    print(f"wrote {len(weights)} weights to {file}")


if __name__ == "__main__":
    main()
