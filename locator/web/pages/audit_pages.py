"""The audit: its rates, and one question after another. Only these pages post to its routes."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from locator.derive.corrections import auditing
from locator.derive.corrections.auditing import MAX_SAMPLE, MAX_SEED
from locator.reports.audit import MEASURES, audit_report
from locator.store.pages import captures
from locator.store.pages.screenshots import TILE_HEIGHT
from locator.store.research.audits import Answer, all_questions
from locator.store.tracking.sites import all_sites
from locator.web.access import MAY_CHANGE
from locator.web.context import Id, TheStore, site_of
from locator.web.pages.rendering import render

Seed = Annotated[int, Path(ge=0, le=MAX_SEED)]
router = APIRouter(include_in_schema=False)


class _Sample(BaseModel):
    captures: int = Field(ge=1, le=MAX_SAMPLE)
    teasers: int = Field(ge=1, le=MAX_SAMPLE)


class _Answer(BaseModel):
    verdict: Literal["right", "wrong", "not_news", "unsure"]
    headline: str = Field("", max_length=2000, pattern=r"^[^\x00]*$")
    lead: int = 0
    missed: list[str] = []
    also_missed: int = Field(0, ge=0, le=MAX_SAMPLE)


@router.get("/audit")
def audit_page(request: Request, store: TheStore, seed: Annotated[int, Query(ge=0, le=MAX_SEED)] = 1) -> HTMLResponse:
    """The rates so far, or a form to draw the sample."""
    questions = all_questions(store, seed)
    return render(
        request,
        "audit",
        seed=seed,
        report=audit_report(questions, all_sites(store)),
        measures=MEASURES,
        next_number=next((number for number, each in enumerate(questions, 1) if not each.answer), None),
        sizes={"captures": auditing.CAPTURES, "teasers": auditing.TEASERS},
    )


@router.get("/audit/{seed}/{number}")
def question_page(request: Request, store: TheStore, seed: Seed, number: Id) -> HTMLResponse:
    questions = all_questions(store, seed)
    if number > len(questions):
        raise HTTPException(404, f"the audit with the seed {seed} has no question {number}")
    question = questions[number - 1]
    digests = captures.tile_digests(store, question.capture_id) if question.capture_id else []
    strips = {TILE_HEIGHT * index: digest for index, digest in enumerate(digests)}  # by where they start
    return render(
        request,
        "audit_question",
        question=question,
        number=number,
        total=len(questions),
        site=site_of(store, question.site_id),
        strips={y: each for y, each in strips.items() if question.area.y - TILE_HEIGHT < y < question.area.bottom},
        links=auditing.unlisted_links(store, question) if question.kind == "screen" else [],
    )


@router.post("/api/audit/{seed}", status_code=204, dependencies=[MAY_CHANGE])
def draw(store: TheStore, seed: Seed, sample: _Sample) -> None:
    auditing.draw(store, all_sites(store), seed, sample.captures, sample.teasers)


@router.put("/api/audit/{seed}/questions/{question_id}", status_code=204, dependencies=[MAY_CHANGE])
def answer(request: Request, store: TheStore, seed: Seed, question_id: Id, given: _Answer) -> None:
    question = next((each for each in all_questions(store, seed) if each.id == question_id), None)
    if not question:
        raise HTTPException(404, "this question's site was removed meanwhile")
    auditing.answer(store, question, Answer(**given.model_dump()))
    request.app.state.catching_up.start()
