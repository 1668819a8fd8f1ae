"""Drawing an audit's sample, and turning the user's answers into corrections."""

import math
import random
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest

from locator.derive.corrections import correcting
from locator.derive.derivation import reading_of
from locator.errors import InputError
from locator.model.geometry import Box
from locator.store.base import BaseStore
from locator.store.pages import captures
from locator.store.pages.captures import Sighting, StoredCapture
from locator.store.pages.corrections import Correction, all_corrections
from locator.store.research import audits
from locator.store.research.audits import Answer, Question, ShownTeaser
from locator.store.tracking.sites import Site

CAPTURES, TEASERS = 10, 5  # by default: of each site, and of each capture
MAX_SAMPLE, MAX_SEED = 10_000, 2**53  # JSON holds no larger whole number for sure
LEAD_CHOICES = 9  # each has a digit's key
LEAD_SCREENS = 1.5  # how far down the lead is looked for
SURROUNDINGS = 200  # pixels above and below a teaser, where its block's label may stand


def draw(
    store: BaseStore,
    sites: Sequence[Site],
    seed: int,
    capture_count: int = CAPTURES,
    teaser_count: int = TEASERS,
    since: datetime | None = None,
    until: datetime | None = None,
) -> None:
    """Draw the questions of the sites that have none under this seed. A site's sample depends on no other site.

    The sites take turns, and their captures come in random order, so an unfinished audit is a random sample too.
    """
    drawn = {each.site_id for each in audits.all_questions(store, seed)}
    samples = []
    for site in (each for each in sites if each.id not in drawn):
        chance = random.Random(f"{seed} {site.key} {site.device}")
        frame = audits.auditable_captures(store, site.id, since, until)
        chosen = chance.sample(frame, min(capture_count, len(frame)))
        samples.append([_questions(store, seed, capture, teaser_count, chance) for capture in chosen])
    turns = zip_longest(*samples, fillvalue=())
    if questions := [question for turn in turns for of_capture in turn for question in of_capture]:
        audits.add_questions(store, seed, questions)
    elif not drawn:
        raise InputError("an audit needs captures that are not partial and have their screenshots, and there are none")


def unlisted_links(store: BaseStore, question: Question) -> list[ShownTeaser]:
    """The links on a question's screen that the rules did not list, whatever has been corrected since."""
    capture = captures.get_capture(store, question.capture_id) if question.capture_id else None
    if not capture:
        return []
    links = [ShownTeaser(each.url, each.text, each.box) for each in correcting.other_links(store, capture) if each.box]
    made_news = [each for each in captures.sightings(store, capture.id) if each.corrected and each.url]
    links += [ShownTeaser(each.url, each.headline, each.box) for each in made_news]
    listed = {each.url for each in question.teasers}
    unlisted = [each for each in links if each.url not in listed and _is_in(each.box, question.area)]
    return sorted(unlisted, key=lambda each: (each.box.y, each.box.x))


def answer(store: BaseStore, question: Question, given: Answer) -> None:
    """Keep an answer, and correct the history by it. An earlier answer's corrections are taken back.

    `correcting.catch_up` then does the older captures.
    """
    if not 0 <= given.lead < max(1, len(question.teasers)):
        raise InputError("the lead must be one of the teasers that are offered")
    if given.missed and not {each.url for each in unlisted_links(store, question)} >= set(given.missed):
        raise InputError("what was missed must be among the links that are offered")
    if question.kind == "teaser" and given.verdict == "wrong" and given.headline == question.teasers[0].headline:
        raise InputError("that is the headline as it was read; type the right one")
    standing = {each.id for each in all_corrections(store, question.site_id)}
    for correction_id in standing.intersection(question.answer.correction_ids if question.answer else ()):
        correcting.undo(store, correction_id)
    made = [each.id for each in _correct(store, question, given)]
    audits.set_answer(store, question, given._replace(correction_ids=made))


def _questions(
    store: BaseStore, seed: int, capture: StoredCapture, teaser_count: int, chance: random.Random
) -> list[Question]:
    """About the lead, some teasers, and one screen; as the rules read them, before any correction."""
    with store.reading() as connection:
        read = [(each.url, each.placement) for each in reading_of(connection, capture).teasers if each.placement]
    read.sort(key=lambda each: (not each[1].lead, -each[1].prominence, each[1].rank))
    teasers = [ShownTeaser(url, each.headline, each.box) for url, each in read]
    if not teasers:
        return []

    def band(top: float, bottom: float) -> Box:
        return Box.from_edges(0, max(0, top), capture.width, min(bottom, capture.height))

    about = seed, capture.site_id, capture.id, capture.captured_at, capture.rules
    lead, *others = teasers
    top = band(0, max(LEAD_SCREENS * capture.fold, lead.box.bottom))
    questions = [Question(*about, "lead", top, [lead, *(n for n in others if _is_in(n.box, top))][:LEAD_CHOICES])]
    for each in chance.sample(teasers, min(teaser_count, len(teasers))):
        questions.append(
            Question(*about, "teaser", band(each.box.y - SURROUNDINGS, each.box.bottom + SURROUNDINGS), [each])
        )
    start = capture.fold * chance.randrange(math.ceil(capture.height / capture.fold))
    screen = band(start, start + capture.fold)
    return [*questions, Question(*about, "screen", screen, [each for each in teasers if _is_in(each.box, screen)])]


def _is_in(box: Box, area: Box) -> bool:
    return area.y <= box.centre[1] < area.bottom


def _correct(store: BaseStore, question: Question, given: Answer) -> Iterator[Correction]:
    """A teaser that is no longer listed, or that could not be known again, counts in the rates alone."""
    if question.kind == "screen":
        yield from (correcting.is_news(store, question.site_id, url) for url in given.missed)
        return
    teaser = _as_listed(store, question, question.teasers[given.lead])
    if not teaser or not (teaser.url or teaser.headline):
        return
    if given.verdict == "not_news":
        yield correcting.not_news(store, teaser)
    elif given.verdict == "wrong" and given.headline:
        yield correcting.set_headline(store, teaser, given.headline)
    elif given.verdict == "wrong" and given.lead and not teaser.lead:
        yield correcting.set_lead(store, teaser)


def _as_listed(store: BaseStore, question: Question, shown: ShownTeaser) -> Sighting | None:
    listed = captures.sightings(store, question.capture_id) if question.capture_id else []
    return next((each for each in listed if each.url == shown.url and each.box.hits(shown.box)), None)
