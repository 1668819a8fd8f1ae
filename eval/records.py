"""Accuracy and speed of `find_records` and of wrappers, in process.

python -m eval.records [FOLDER...]

Accuracy is measured on made-up pages of every layout, and on each FOLDER that holds a `page.html` and a `truth.json`
of the form {"records": [{"text": ..., "fields": {...}}]}. A record is right when its text is 90% like a true one's; a
value is right when it equals the true one in its record. Blanks never count. Times are CPU time.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz import fuzz, process
from scipy.optimize import linear_sum_assignment

from eval.listings import LAYOUTS, Listing, listing
from locator.archives.document import read_document
from locator.records import find_records, learn
from locator.records.dom.parsing import parse
from locator.text.words import without_typesetting as fold

SIZES = (2, 3, 5, 8, 12, 20, 30)
FIRST_SEED = 1000  # the tests and the tuning use lower ones


def best_total(agreement: np.ndarray) -> int:
    return int(agreement[linear_sum_assignment(agreement, maximize=True)].sum()) if agreement.size else 0


def mine(page: Listing) -> tuple[Counter[str], float]:
    started = time.process_time()
    regions = find_records(page.html)
    seconds = time.process_time() - started
    found = [fold(record.text) for region in regions[:1] for record in region.records]
    right = best_total(process.cdist(found, list(map(fold, page.texts)), scorer=fuzz.ratio) >= 90)
    return Counter(right=right, found=len(found), true=len(page.texts)), seconds


def extract(page: Listing) -> tuple[Counter[str], float]:
    """The first record is the example, and is not counted."""
    example = page.rows[0]
    started = time.process_time()
    parsed = parse(page.html)
    records = learn(parsed, example).extract(parsed)
    seconds = time.process_time() - started

    def values(row: dict[str, str]) -> set[tuple[str, str]]:
        return {(name, fold(row[name])) for name in example if row.get(name)}

    found = [each for record in records if (each := values(record.fields)) != values(example)]
    true = [each for row in page.rows if (each := values(row)) != values(example)]
    right = best_total(np.array([[len(row & other) for other in true] for row in found]))
    return Counter(right=right, found=sum(map(len, found)), true=sum(map(len, true))), seconds


def report(title: str, pages: list[Listing]) -> None:
    for name, job in (("records", mine), ("extract", extract)):
        results = [job(page) for page in pages]
        total = sum((counts for counts, _ in results), Counter())
        print(
            f"{title}, {name}: precision {total['right'] / total['found']:.3f},"
            f" recall {total['right'] / total['true']:.3f},"
            f" median page {median(seconds for _, seconds in results) * 1000:.0f} ms"
        )


def labelled(folder: Path) -> Listing:
    records = json.loads((folder / "truth.json").read_text(encoding="utf-8"))["records"]
    html = read_document(str(folder / "page.html")).html
    return Listing(html, [record["text"] for record in records], [record["fields"] for record in records])


def nested(depth: int) -> Listing:
    """A short list at each of `depth` levels."""
    page = listing("cards with adverts", 5)
    levels = "".join(f"<div><p>Level {level}</p><p>{level} more</p>" for level in range(depth))
    page.html = levels + page.html + "</div>" * depth
    return page


def growth(title: str, make: Callable[[int], Listing], small: int) -> None:
    for name, job in (("records", find_records), ("extract", None)):
        seconds = []
        for page in (make(small), make(10 * small)):
            started = time.process_time()
            parsed = parse(page.html)
            job(parsed) if job else learn(parsed, page.rows[0]).extract(parsed)
            seconds.append(time.process_time() - started)
        print(
            f"{title}, {name}: {seconds[0]:.2f} s at {small:,}, {seconds[1]:.2f} s at {10 * small:,}"
            f" ({seconds[1] / seconds[0]:.1f} times)"
        )


def main() -> None:
    if folders := [Path(each) for each in sys.argv[1:]]:
        report(f"{len(folders)} labelled pages", [labelled(folder) for folder in folders])
    made = [listing(layout, size, FIRST_SEED + size) for layout in LAYOUTS for size in SIZES]
    report(f"{len(made)} made-up pages of {len(LAYOUTS)} layouts", made)
    growth("rows of a table", lambda rows: listing("table", rows), 1000)
    growth("records of several siblings", lambda rows: listing("dt and dd", rows), 1000)
    growth("levels of nesting", nested, 500)


if __name__ == "__main__":
    main()
