"""What an audit's answers say of the rules: rates by outlet, and a paragraph for a methods section."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from locator.reports.rates import Rate, rate
from locator.store.research.audits import Question
from locator.store.tracking.sites import Site
from locator.text.plurals import counted

MEASURES = {  # each rate's name, and what it is the share of
    "news": "listed teasers that were news",
    "headline": "news teasers whose headline was right",
    "lead": "captures whose lead was right",
    "found": "teasers on the sampled screens that had not been missed",
}
type Rates = dict[str, Rate | None]


class AuditReport(NamedTuple):
    """All of it is about what the rules read, before any correction."""

    questions: int
    answered: int
    outlets: dict[str, Rates]  # by title; last, all together
    methods: str

    def to_dict(self) -> dict[str, Any]:
        outlets = {
            title: {name: each and each._asdict() for name, each in rates.items()}
            for title, rates in self.outlets.items()
        }
        return self._asdict() | {"outlets": outlets}


def audit_report(questions: Sequence[Question], sites: Sequence[Site]) -> AuditReport:
    """Of one audit's questions about these sites."""
    by_site = {site.title: [each for each in questions if each.site_id == site.id] for site in sites}
    questions = [each for own in by_site.values() for each in own]
    outlets = {title: _rates(own) for title, own in by_site.items() if own} | {"All outlets": _rates(questions)}
    answered = [each for each in questions if each.answer]
    return AuditReport(len(questions), len(answered), outlets, _methods(answered) if answered else "")


def judgements(question: Question) -> Iterator[tuple[str, int, int]]:
    """What an answer adds to each rate: how many were right, and of how many."""
    answer = question.answer
    if not answer or answer.verdict == "unsure":
        return
    if question.kind == "screen":
        yield "found", len(question.teasers), len(question.teasers) + len(answer.missed) + answer.also_missed
    elif question.kind == "lead":
        yield "lead", int(answer.verdict == "right"), 1
    else:
        yield "news", int(answer.verdict != "not_news"), 1
        if answer.verdict != "not_news":
            yield "headline", int(answer.verdict == "right"), 1


def _rates(questions: Sequence[Question]) -> Rates:
    counts: dict[str, dict[tuple[int, datetime], tuple[int, int]]] = defaultdict(dict)  # by measure and capture
    for question in questions:
        capture = question.site_id, question.captured_at
        for name, right, of in judgements(question):
            right_before, of_before = counts[name].get(capture, (0, 0))
            counts[name][capture] = right_before + right, of_before + of
    return {name: rate(counts[name].values()) for name in MEASURES}


def _methods(answered: Sequence[Question]) -> str:
    captures = {(each.site_id, each.captured_at) for each in answered}
    days = sorted(at.date() for _, at in captures)
    rules = ", ".join(map(str, sorted({each.rules for each in answered})))
    results = "; ".join(f"{MEASURES[name]}, {each}" for name, each in _rates(answered).items() if each)
    unsure = sum(not any(judgements(each)) for each in answered)
    return (
        f"We checked {counted(len(captures), 'capture')} of {counted(len({site for site, _ in captures}), 'homepage')} "
        f"({days[0]} to {days[-1]}) against their screenshots. They were drawn at random for each homepage (seed "
        f"{answered[0].seed}) from those that had a screenshot and were not partial, and in each we judged the lead, "
        f"random teasers and one random screen. Before any correction, locate (rules version {rules}) had these "
        f"shares: {results or 'none could be judged'}. Brackets give the counts and Wilson's 95% interval, widened for "
        "clustering within captures."
    ) + (f" {counted(unsure, 'question')} could not be decided, and counted neither way." if unsure else "")
