"""Run the methods on every labelled page, capturing each page once."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urljoin

from locator.api import Locator
from locator.errors import InputError, LocatorError
from locator.evaluation.labels import Label, LabelSet, kind_of, split_duplicates
from locator.evaluation.listing import Check, check_listing
from locator.evaluation.measure import measure
from locator.evaluation.pages import LabelledPage, UnscoredPage, find_pages
from locator.evaluation.report.gallery import Miss, picture_misses
from locator.evaluation.scoring import MethodRun, ScoredLabel, score
from locator.evaluation.screenshots import NO_ADDRESS, answers_by_place
from locator.inputs import read_image
from locator.model.options import CaptureOptions
from locator.model.results import Article, Method
from locator.ocr.file_names import links_beside
from locator.privacy import without_controls


@dataclass(frozen=True)
class ScoredPage:
    """One page's labels, and how each method did on them."""

    site: str
    labels: tuple[Label, ...]
    drafts: int
    duplicates: list[Label]
    capture_seconds: float
    runs: dict[Method, MethodRun]
    misses: list[Miss]
    listing: list[Check]  # of what `--all` gives with the first method


@dataclass
class Evaluation:
    """The pages that have been scored so far, and those that could not be."""

    methods: Sequence[Method]
    failures: list[UnscoredPage] = field(default_factory=list)
    pages: list[ScoredPage] = field(default_factory=list)
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def rows(self, method: Method) -> list[ScoredLabel]:
        """One row for each label of each page, under this method."""
        return [row for page in self.pages for row in page.runs[method].rows]


def score_pages(
    paths: Sequence[Path], methods: Sequence[Method], options: CaptureOptions, tell: Callable[[str], None]
) -> Evaluation:
    """Score the pages in or under `paths`. `tell` gets the progress, as pieces of one line a page.

    A page that fails under any method counts for none, so that all methods face the same labels.
    """
    pages, failures = find_pages(paths)
    if "auto" in methods and not any(page.source for page in pages):
        methods = ["auto"]  # the others draw templates, and so need a page
    evaluation = Evaluation(methods, failures)
    with Locator() as locator:
        for number, page in enumerate(pages, 1):
            tell(f"{number}/{len(pages)} {without_controls(page.site)}:")
            try:
                evaluation.pages.append(_score_page(locator, page, methods, options, lambda name: tell(f" {name}")))
                tell("\n")
            except Exception as error:  # whatever one page does, the batch goes on
                known = error if isinstance(error, LocatorError) else LocatorError(f"{type(error).__name__}: {error}")
                failures.append(UnscoredPage(page.site, known.with_traceback(None)))
                tell(" failed\n")
    return evaluation


def _score_page(
    locator: Locator,
    labelled: LabelledPage,
    methods: Sequence[Method],
    options: CaptureOptions,
    on_method: Callable[[Method], None],
) -> ScoredPage:
    if labelled.source is None:
        return _score_screenshot(labelled, methods, options, on_method)
    truth = _to_score(labelled)
    urls = list(dict.fromkeys([*(label.url for label in truth.labels), *truth.hidden, *truth.absent]))
    started = time.perf_counter()
    with locator.open(labelled.source, options) as page:
        labels = truth.labels if labelled.screenshot else measure(page.tab, truth.labels, labelled.file)
        geometry = page.locate(urls, method="dom")  # does the work that the methods share
        capture_seconds = time.perf_counter() - started
        screenshot = read_image(labelled.screenshot) if labelled.screenshot else geometry.screenshot
        scale = screenshot.shape[1] / geometry.width
        if labelled.screenshot:
            labels = _described(labels, _scaled(geometry.articles, scale))
        labels, duplicates = split_duplicates(labels)
        truth = replace(truth, labels=tuple(labels))

        def search(urls: Sequence[str] | None, method: Method) -> Sequence[Article]:
            if method == "dom":  # it sees no screenshot, so its boxes are brought to the stored one's size
                return _scaled(page.locate(urls, method=method).articles, scale)
            return page.locate(urls, method=method, screenshot=labelled.screenshot).articles

        runs = {}
        for method in methods:
            on_method(method)
            page.forget()
            started = time.perf_counter()
            answers = search(urls, method)
            runs[method] = score(labelled.site, method, truth, answers, time.perf_counter() - started)
            if method == methods[0]:  # while its search is cached
                listing = check_listing(labels, search(None, method))
        misses = picture_misses(list(runs.values()), screenshot, page.template)
    return ScoredPage(
        labelled.site, truth.labels, _drafts(labelled), duplicates, capture_seconds, runs, misses, listing
    )


def _score_screenshot(
    labelled: LabelledPage, methods: Sequence[Method], options: CaptureOptions, on_method: Callable[[Method], None]
) -> ScoredPage:
    """With a list of links, a teaser must have its label's URL. Without one, or without a URL, its place decides."""
    from locator.pipeline.screenshot import Screenshot

    assert labelled.screenshot
    if list(methods) != ["auto"]:
        raise InputError(f"{labelled.file}: the screenshot has no saved page, so score it with --method auto")
    on_method("auto")
    truth, links = _to_score(labelled), links_beside(labelled.screenshot)
    started = time.perf_counter()
    screenshot = Screenshot(labelled.screenshot, links, options=options)
    result = screenshot.locate()
    by_place = answers_by_place(truth.labels, result)
    answers = {each.url: each for each in by_place}
    if links:
        urls = [label.url for label in truth.labels if not label.url.startswith(NO_ADDRESS)]
        by_url = screenshot.locate(dict.fromkeys([*urls, *truth.hidden, *truth.absent])).articles
        answers |= {each.url: each for each in by_url}
    else:
        truth = replace(truth, hidden=(), absent=())
    seconds = time.perf_counter() - started
    labels, duplicates = split_duplicates(_described(truth.labels, by_place))
    run = score(labelled.site, "auto", replace(truth, labels=tuple(labels)), list(answers.values()), seconds)
    misses = picture_misses([run], result.screenshot, lambda _: [])
    listing = check_listing(labels, result.articles)
    return ScoredPage(labelled.site, tuple(labels), _drafts(labelled), duplicates, 0, {"auto": run}, misses, listing)


def _drafts(page: LabelledPage) -> int:
    return sum(label.state == "draft" for label in page.truth.labels)


def _to_score(page: LabelledPage) -> LabelSet:
    """Without drafts, and with an article that is surely absent."""
    labels = tuple(label for label in page.truth.labels if label.state != "draft")
    if not labels:
        raise InputError(f"{page.file}: no box has an article URL yet")
    made_up = urljoin(labels[0].url, "/a-story-that-was-never-published")
    return replace(page.truth, labels=labels, absent=(*page.truth.absent, made_up))


def _scaled(articles: Sequence[Article], scale: float) -> tuple[Article, ...]:
    return tuple(
        replace(article, placements=tuple(replace(each, box=each.box.scaled(scale)) for each in article.placements))
        for article in articles
    )


def _described(labels: Sequence[Label], geometry: Sequence[Article]) -> list[Label]:
    """A fixed box says nothing of its content, so it takes its kind from the article's nearest teaser on the page."""
    teasers = {article.url: article.placements for article in geometry}
    described = []
    for label in labels:
        if label.box and teasers[label.url]:
            distances = [each.box.centre_distance(label.box) for each in teasers[label.url]]
            nearest = teasers[label.url][distances.index(min(distances))]
            kind = kind_of(bool(nearest.picture or nearest.picture_box), nearest.font_size)
            label = replace(label, kind=kind, headline=label.headline or nearest.headline)
        described.append(label)
    return described
