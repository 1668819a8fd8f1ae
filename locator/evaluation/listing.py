"""Hold what `--all` lists, and its lead, against a page's labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from locator.evaluation.labels import Label
from locator.evaluation.screenshots import NO_ADDRESS
from locator.model.results import Article, Placement
from locator.text.words import letters
from locator.urls import article_key

FIGURES = {
    "found": "Labels for which --all lists a HIT, under the right address.",
    "labelled": "Listed teasers whose article has a label. The others are no news, or nobody labelled them.",
    "headline": "Of the labels that were found and give their text, those whose letters and digits were read right.",
    "lead": "Pages whose lead is an article that is labelled as the lead. If none is, any labelled article passes.",
}


@dataclass(frozen=True)
class Check:
    """One thing that counts for or against one of the FIGURES."""

    figure: str
    is_right: bool
    headline: str
    url: str | None


def check_listing(labels: Sequence[Label], listed: Sequence[Article]) -> list[Check]:
    """`listed` is the answer to `--all`."""
    teasers = [(article.url, each) for article in listed for each in article.placements]
    keys = {url: article_key(url) for url in (*(each.url for each in labels), *(url for url, _ in teasers)) if url}

    def is_its_article(label: Label, url: str | None, teaser: Placement) -> bool:
        """Where an address is not known, the place decides."""
        if url and not label.url.startswith(NO_ADDRESS):
            return keys[url] == keys[label.url]
        return bool(label.box and teaser.box.hits(label.box))

    checks = []
    for label in labels:
        own = (each for url, each in teasers if is_its_article(label, url, each))
        hit = next((each for each in own if label.box and each.box.hits(label.box)), None)
        checks.append(Check("found", hit is not None, label.headline, label.url))
        if hit and label.text:
            checks.append(Check("headline", letters(hit.headline) == letters(label.text), hit.headline, label.url))
    for url, each in teasers:
        checks.append(Check("labelled", any(is_its_article(label, url, each) for label in labels), each.headline, url))
    url, lead = next(((url, each) for url, each in teasers if each.lead), (None, None))
    may_lead = [label for label in labels if label.lead] or labels
    is_right = lead is not None and any(is_its_article(label, url, lead) for label in may_lead)
    return [*checks, Check("lead", is_right, lead.headline if lead else "(no lead)", url)]
