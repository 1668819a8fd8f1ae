"""The figures of an evaluation: the content of `summary.json`, from which the report is made too."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from locator.evaluation.labels import Kind
from locator.evaluation.listing import FIGURES, Check
from locator.evaluation.scoring import MethodRun, ScoredLabel
from locator.model.results import timestamp
from locator.reports.rates import rate, rounded

if TYPE_CHECKING:
    from locator.evaluation.batch import Evaluation

VERSION = 1
DEFINITIONS = {
    "hit": "The found box has its centre inside the true box, and an IoU of 0.5 or more.",
    "hit_percent": "HITs among all labels. A label that got no box is a MISS, and stays in the denominator.",
    "interval": "Wilson's 95% interval. It takes the labels as independent, though those of one page share a design: "
    "expect a new site to differ by more.",
    "distance": "Euclidean, in pixels, between the centres of the found and the true box. Taken over the labels that "
    "got a box, HIT or MISS; a label with no box has no distance.",
    "mean_iou": "Over all labels. A label that got no box counts as 0.",
    "false_finds": "Hidden and absent articles that got a box. One made-up absent address is added to each page.",
    "extra_boxes": "Boxes of a labelled article that match none of its labels: wrong, or teasers that nobody labelled.",
    "from_dom": "Boxes that came from the browser's geometry, not from the pixels: all of dom's, and those where auto "
    "fell back on it.",
    "seconds": "Wall-clock time of one search for all of a page's articles: rendering the templates, indexing the "
    "screenshot and matching. Every method starts with nothing cached. Loading the page, taking its screenshot and "
    "finding its teasers happen once for all methods, and are counted apart, as capture.",
}


def summarise(evaluation: Evaluation) -> dict[str, Any]:
    """All figures, by method, site, kind of teaser and state of label. They are rounded only where they are shown."""
    methods, pages = evaluation.methods, evaluation.pages
    labels = [label for page in pages for label in page.labels]
    rows = {method: evaluation.rows(method) for method in methods}

    def by_value(field: str, values: Sequence[str]) -> dict[str, Any]:
        """Each method's accuracy, for each value of a field that some label has."""
        parts: dict[str, Any] = {}
        for value in values:
            for method in methods:
                if chosen := [row for row in rows[method] if getattr(row.label, field) == value]:
                    parts.setdefault(value, {})[method] = accuracy(chosen)
        return parts

    states = Counter(label.state for label in labels)
    return {
        "version": VERSION,
        "locate": version("news-locate"),
        "started_at": timestamp(evaluation.started_at),
        "methods": list(methods),
        "labels": {
            "confirmed": states["confirmed"],
            "proposed": states["proposed"],
            "not_drawn": sum(label.box is None for label in labels),
            "drafts_left_out": sum(page.drafts for page in pages),
            "duplicates_left_out": sum(len(page.duplicates) for page in pages),
            "pages_without_lead": sum(not any(label.lead for label in page.labels) for page in pages),
        },
        "listing": _listing([check for page in pages for check in page.listing]),
        "overall": {method: figures([page.runs[method] for page in pages]) for method in methods},
        "sites": {
            page.site: {
                "labels": len(page.labels),
                "proposed": sum(label.state == "proposed" for label in page.labels),
                "capture_seconds": page.capture_seconds,
                "methods": {method: figures([page.runs[method]]) for method in methods},
                "listing": _listing(page.listing),
                "mistakes": [asdict(check) for check in page.listing if not check.is_right],
            }
            for page in pages
        },
        "kinds": by_value("kind", get_args(Kind)),
        "states": by_value("state", ("confirmed", "proposed")),
        "failures": [{"site": each.site, "error": str(each.error)} for each in evaluation.failures],
        "definitions": DEFINITIONS | FIGURES,
    }


def _listing(checks: Sequence[Check]) -> dict[str, Any]:
    judged = {name: [check.is_right for check in checks if check.figure == name] for name in FIGURES}
    rates = {name: rate([(sum(each), len(each))]) for name, each in judged.items()}
    return {name: each and each._asdict() | {"interval": list(each.interval)} for name, each in rates.items()}


def accuracy(rows: Sequence[ScoredLabel]) -> dict[str, Any]:
    """The figures of at least one row."""
    hits = rate([(sum(row.hit for row in rows), len(rows))])
    assert hits
    distances = [row.distance for row in rows if row.distance is not None]
    mean = median = p95 = None
    if distances:
        mean = float(np.mean(distances))
        median, p95 = np.percentile(distances, (50, 95)).tolist()
    return {
        "labels": len(rows),
        "hits": hits.right,
        "hit_percent": hits.percent,
        "interval": list(hits.interval),
        "distance": {"over": len(distances), "mean": mean, "median": median, "p95": p95},
        "mean_iou": sum(row.iou for row in rows) / len(rows),
    }


def figures(runs: Sequence[MethodRun]) -> dict[str, Any]:
    """The accuracy, the false finds and the time of one method over some pages."""
    seconds, articles = sum(run.seconds for run in runs), sum(run.articles for run in runs)
    return {
        **accuracy([row for run in runs for row in run.rows]),
        "unseen": sum(run.unseen for run in runs),
        "false_finds": [url for run in runs for url in run.false_finds],
        "from_dom": sum(row.found.method == "dom" for run in runs for row in run.rows if row.found),
        "extra_boxes": sum(run.extra_boxes for run in runs),
        "articles": articles,
        "seconds": seconds,
        "seconds_per_article": seconds / articles,
    }


def shortfalls(summary: dict[str, Any], least_percent: float) -> list[str]:
    """Why `--fail-under` fails. Only confirmed labels can judge."""
    confirmed = summary["states"].get("confirmed")
    if not confirmed:
        return ["no label is confirmed, and the tool's own proposals cannot judge it"]
    return [
        f"{method}: HIT {each['hits']}/{each['labels']} = {rounded(each['hit_percent'], 1, least_percent)}% "
        f"is under {least_percent:g}%"
        for method, each in confirmed.items()
        if 100 * each["hits"] < least_percent * each["labels"]
    ]
