"""A capture's reading with the user's corrections applied. This is a pure function, and knows no other capture."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from locator import urls
from locator.derive.articles.misreadings import may_be_misread
from locator.model.reading import Reading, ReadTeaser
from locator.model.results import Placement
from locator.pipeline.prominence import standings
from locator.store.pages.corrections import Correction, Slot
from locator.text.words import same_headline

SAME_EDGE = 4  # pixels
SAME_TYPE = 1.1  # the factor by which two measures of one font size may differ


def corrected(reading: Reading, corrections: Sequence[Correction]) -> Reading:
    """Of two corrections that contradict each other, the later one holds."""
    if not corrections:
        return reading
    links = urls.PageLinks(urls.Mention(each.url, each.headline) for each in reading.teasers if each.url)
    teasers = _without_what_is_no_news(reading, links, corrections)
    for correction in corrections:
        if correction.kind == "headline":
            teasers = _retitled(teasers, links, correction)
    if reading.has_layout:
        for correction in corrections:
            if correction.lead:
                teasers = _with_lead(teasers, correction.lead, correction.instead_of, reading.fold)
    return replace(reading, teasers=tuple(teasers))


def without(reading: Reading, links: Collection[str]) -> Reading:
    """The page as if the teasers of these links were no news."""
    if not links:
        return reading
    kept = [each for each in reading.teasers if each.url not in links]
    return replace(reading, teasers=tuple(weighed_again(kept, reading)))


def _is_named(teasers: Sequence[ReadTeaser], links: urls.PageLinks, correction: Correction) -> list[bool]:
    """For each teaser, whether it shows the article that a correction names: by its link, or else by its words."""
    named = set(links.find(correction.url, correction.headline)) if correction.url else set()
    return [
        each.url in named if each.url and correction.url else _has_words(each, correction.headline) for each in teasers
    ]


def slot_of(teaser: ReadTeaser) -> Slot:
    assert teaser.placement
    return Slot(teaser.placement.box, teaser.placement.font_size)


def _has_words(teaser: ReadTeaser, headline: str) -> bool:
    read = teaser.as_read
    is_from_pixels = not teaser.url or bool(teaser.placement and teaser.placement.method == "ocr")
    return bool(headline) and (same_headline(read, headline) or (is_from_pixels and may_be_misread(read, headline)))


def _without_what_is_no_news(
    reading: Reading, links: urls.PageLinks, corrections: Sequence[Correction]
) -> list[ReadTeaser]:
    teasers = list(reading.teasers)
    is_news = [True] * len(teasers)
    for correction in corrections:
        if correction.kind == "block":
            named = [bool(each.placement and each.placement.block == correction.block) for each in teasers]
        elif correction.kind in ("not_news", "news"):
            named = _is_named(teasers, links, correction)
        else:
            continue
        for index in (index for index, is_one in enumerate(named) if is_one):
            is_news[index] = correction.kind == "news"
            teasers[index] = teasers[index]._replace(is_corrected=True)
    kept = [each for each, stays in zip(teasers, is_news, strict=True) if stays]
    return kept if all(is_news) else weighed_again(kept, reading)


def weighed_again(teasers: Sequence[ReadTeaser], reading: Reading) -> list[ReadTeaser]:
    """With the ranks and shares of a page that has just these. The lead stays if it is among them."""
    shown = sorted((each for each in teasers if each.placement), key=lambda each: _of(each).rank)
    placements = [replace(_of(each), rank=rank) for rank, each in enumerate(shown, 1)]
    if reading.has_layout:
        has_lead = any(each.lead for each in placements)
        weights = standings(placements, reading.width, reading.fold)
        placements = [
            replace(each, prominence=new.prominence, share=new.share, lead=each.lead if has_lead else new.lead)
            for each, new in zip(placements, weights, strict=True)
        ]
    weighed = [
        old._replace(placement=new, is_corrected=old.is_corrected or new.lead != _of(old).lead)
        for old, new in zip(shown, placements, strict=True)
    ]
    return weighed + [each for each in teasers if not each.placement]


def _retitled(teasers: Sequence[ReadTeaser], links: urls.PageLinks, correction: Correction) -> list[ReadTeaser]:
    """Only the wording that the user saw is replaced: a headline that the site writes later is news."""

    def retitled(teaser: ReadTeaser) -> ReadTeaser:
        read = teaser.as_read
        if not teaser.placement or not (read == correction.headline or _has_words(teaser, correction.headline)):
            return teaser
        return _changed(teaser, headline=correction.new_headline, unsure_words=False)._replace(read_as=read)

    named = _is_named(teasers, links, correction)
    return [retitled(each) if is_one else each for each, is_one in zip(teasers, named, strict=True)]


def _with_lead(teasers: Sequence[ReadTeaser], slot: Slot, instead_of: Slot | None, fold: int) -> list[ReadTeaser]:
    """Make `slot` the lead, if the page has the layout in which the user chose it: its lead stands at `instead_of`."""
    shown = [each for each in teasers if each.placement]
    lead = next((each for each in shown if _of(each).lead), None)
    if (lead is None) != (instead_of is None) or (lead and instead_of and not _are_alike(slot_of(lead), instead_of)):
        return list(teasers)
    pushed_down = _of(lead).box.y - instead_of.box.y if lead and instead_of else 0  # by an ad, say

    def distance(teaser: ReadTeaser) -> float:
        return abs(_of(teaser).box.y - slot.box.y - pushed_down)

    chosen = min((each for each in shown if _are_alike(slot_of(each), slot)), key=distance, default=None)
    if not chosen or chosen is lead or distance(chosen) > fold / 2:
        return list(teasers)
    return [_changed(each, lead=each is chosen) if each is chosen or each is lead else each for each in teasers]


def _are_alike(one: Slot, other: Slot) -> bool:
    """Whether they stand in one column, in type of one size. A bare headline's box grows with its words."""
    small, large = sorted((one.font_size or 0, other.font_size or 0))
    return large <= SAME_TYPE * small and one.box.lines_up_with(other.box, SAME_EDGE)


def _changed(teaser: ReadTeaser, **values: Any) -> ReadTeaser:
    return teaser._replace(placement=replace(_of(teaser), **values), is_corrected=True)


def _of(teaser: ReadTeaser) -> Placement:
    assert teaser.placement
    return teaser.placement
