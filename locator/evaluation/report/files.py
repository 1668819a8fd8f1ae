"""Write an evaluation: `results.csv`, `summary.json` and the self-contained `report.html`."""

import json
from pathlib import Path
from typing import Any

from locator.evaluation.batch import Evaluation
from locator.evaluation.labels import SMALL_TYPE
from locator.evaluation.report import plots
from locator.evaluation.report.gallery import MISSES_PER_PAGE
from locator.evaluation.report.summary import summarise
from locator.evaluation.scoring import ScoredLabel
from locator.model.geometry import HIT_IOU, Box
from locator.reports.rates import rounded
from locator.spreadsheet import write_csv
from locator.templating import environment

COLUMNS = (
    *("site", "method", "url", "headline", "kind", "label_state"),
    *(f"true_{name}" for name in Box._fields),
    *Box._fields,
    *("status", "found_by", "score", "distance", "iou", "result", "seconds"),
)


def write_all(evaluation: Evaluation, folder: Path) -> dict[str, Any]:
    """Write the three files of an evaluation that scored at least one page, and return its summary."""
    summary = summarise(evaluation)
    folder.mkdir(parents=True, exist_ok=True)
    rows = [row for page in evaluation.pages for run in page.runs.values() for row in run.rows]
    with (folder / "results.csv").open("w", encoding="utf-8", errors="replace", newline="") as stream:
        write_csv(stream, COLUMNS, map(_cells, rows))
    (folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    html = environment.get_template("evaluation/report.html").render(
        rounded=rounded,
        summary=summary,
        distance_plot=plots.hits_by_distance({method: evaluation.rows(method) for method in evaluation.methods}),
        time_plot=plots.accuracy_by_time(summary["overall"]),
        misses=[miss for page in evaluation.pages for miss in page.misses],
        missed_labels=len({id(row.label) for row in rows if not row.hit}),
        misses_per_page=MISSES_PER_PAGE,
        small_type=SMALL_TYPE,
        duplicates=[(page.site, label) for page in evaluation.pages for label in page.duplicates],
        hit_iou=HIT_IOU,
    )
    (folder / "report.html").write_text(html, encoding="utf-8", errors="replace")
    return summary


def _cells(row: ScoredLabel) -> list[object]:
    label, found = row.label, row.found
    no_box = [None] * len(Box._fields)
    about = [row.site, row.method, label.url, label.headline, label.kind, label.state]
    boxes = [*(label.box or no_box), *(found.box if found else no_box)]
    answer = [row.status, found and found.method, found and round(found.score, 4)]
    verdict = [_hundredths(row.distance), float(rounded(row.iou, 4, HIT_IOU)), "HIT" if row.hit else "MISS"]
    return [*about, *map(_hundredths, boxes), *answer, *verdict, f"{row.seconds:.6f}"]


def _hundredths(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
