"""Which candidates are news items, and which are navigation, services, running text or ads.

Each candidate's signs are weighed and summed: a logistic regression, whose weights stand in weights.json.
`python -m eval.news_weights` fits them.
"""

import json
from collections.abc import Container, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from locator.teasers.candidate import Candidate
from locator.teasers.headlines.text_kinds import FULL_WORDS, SENTENCE_WORDS
from locator.teasers.news.addresses import destination
from locator.teasers.news.labels import find_labels
from locator.teasers.news.paid import find_paid
from locator.teasers.news.peers import lists_of, peer_signs
from locator.teasers.news.promotions import promotion_signs
from locator.teasers.news.signs import Signs, is_in_running_text, is_partly_linked_paragraph, own_signs

Weights = Mapping[str, float]

# Log odds. A story that is missed looks like one that left, so it costs four or five links that are listed wrongly.
LEAST_SCORE = -1.5
SURE_SCORE = 1  # 3 in 100 stories score less, and most of the promotions that are listed
MANY_HEADLINES = 8  # with so many such links, a page is expected to have news
LEAST_TAKEN = 0.25  # of those links; taking fewer is a fault in the rules
_OF_FURNITURE = ("in a menu or footer", "class of a menu or footer", "in running text", "call to action")
UNUSUAL = 0.75  # an address that shows one of the next signs more strongly is unusual
_OF_UNUSUAL = ("address is plainer than the headlines'", "leads out, as few headlines do", "address is a home page")
_OF_ADS = ("paid by its markup", "address is an ad's", "leads out of a small frame", "leads out, under an ad label")


class Selection(NamedTuple):
    news: list[Candidate]
    labels: set[Candidate]  # see `labels`
    unusual: set[Candidate]  # news whose address is unlike the others'
    unsure: set[Candidate]  # news under SURE_SCORE at an undated address
    doubt: str | None  # why this is probably not all of the page's news


@cache
def shipped_weights() -> Weights:
    """The weight of each sign, by its name."""
    return dict(json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))


def select_news(candidates: Sequence[Candidate], site: str, weights: Weights | None) -> Selection:
    """The news among a page's candidates, in their order. `site` is the outlet's: see `addresses.own_site`."""
    labels = find_labels(candidates)
    signs = signs_of_eligible(candidates, labels, site)
    scores = {each: _score(shown, weights or shipped_weights()) for each, shown in signs.items()}
    news = {each for each, score in scores.items() if score >= LEAST_SCORE}
    unsure = {each for each in news if scores[each] < SURE_SCORE and not destination(each.url).is_dated}
    headlines = [
        each for each in candidates if each not in labels and _is_headline_like(each, signs.get(each, {}), site)
    ]
    if _are_few_taken(headlines, news):  # addresses or class names mislead on this page: trust the words
        news |= {each for each in headlines if each in signs and not signs[each]["address is an ad's"]}
    doubt = None
    if _are_few_taken(headlines, news):
        doubt = f"only {len(news.intersection(headlines))} of {len(headlines)} headline-like links were read as news"
    unusual = {each for each in news if max(signs[each][name] for name in _OF_UNUSUAL) > UNUSUAL}
    return Selection([each for each in candidates if each in news], labels, unusual, unsure, doubt)


def signs_of_eligible(
    candidates: Sequence[Candidate], labels: Container[Candidate], site: str
) -> dict[Candidate, Signs]:
    """The signs of each candidate, but for the labels and for those that the page itself declares to be paid for."""
    if not candidates:
        return {}
    paid, lists = find_paid(candidates), lists_of(candidates)
    peers, promotions = peer_signs(candidates, lists, site), promotion_signs(candidates, lists, site)
    for each in paid.under_ad_label:
        promotions[each]["leads out, under an ad label"] = promotions[each]["leads out, as few headlines do"]
    return {
        each: own_signs(each) | peers[each] | promotions[each]
        for each in candidates
        if each not in paid.declared and each not in labels
    }


def reads_as_teaser(candidate: Candidate) -> bool:
    """Whether it is a display of its own, wherever it leads, and not a label or a part of a sentence."""
    is_long = candidate.headline is not None and candidate.headline.words > FULL_WORDS
    is_mention = is_in_running_text(candidate) or is_partly_linked_paragraph(candidate)
    return (is_long or candidate.picture is not None) and not is_mention


def _score(signs: Signs, weights: Weights) -> float:
    return sum(weights[name] * value for name, value in signs.items() if value)


def _is_headline_like(candidate: Candidate, signs: Signs, site: str) -> bool:
    """Whether it has a long text of its own, and is neither the page's furniture nor another site's ad."""
    if not candidate.headline or candidate.headline.words < SENTENCE_WORDS or any(map(signs.get, _OF_FURNITURE)):
        return False
    is_ad = not signs or any(map(signs.get, _OF_ADS))
    return not is_ad or destination(candidate.url).site == site


def _are_few_taken(headlines: Sequence[Candidate], news: set[Candidate]) -> bool:
    return len(headlines) >= MANY_HEADLINES and len(news.intersection(headlines)) < LEAST_TAKEN * len(headlines)
