"""`locate eval`, from Python."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from locator.errors import InputError
from locator.evaluation.batch import score_pages
from locator.evaluation.report.files import write_all
from locator.evaluation.report.summary import summarise
from locator.inputs import Location
from locator.model.options import CaptureOptions
from locator.model.results import METHODS, Method, known_method


def evaluate(
    paths: Location | Iterable[Location],
    methods: Method | Iterable[Method] = METHODS,
    *,
    out: Location | None = None,
    options: CaptureOptions | None = None,
) -> dict[str, Any]:
    """Score the methods against the labelled pages in or under `paths`, and return what summary.json holds.

    With `out`, that folder gets results.csv, summary.json and report.html. A page that cannot be scored is listed
    under "failures", and the others go on. If none can be, the first one's error is raised.
    """
    folders = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    names = [methods] if isinstance(methods, str) else list(methods)
    if not folders or not names:
        raise InputError("give at least one folder and one method")
    if missing := [folder for folder in folders if not Path(folder).exists()]:
        raise InputError(f"{missing[0]}: no such file or folder")
    chosen = [known_method(name) for name in dict.fromkeys(names)]
    if out:
        Path(out).mkdir(parents=True, exist_ok=True)
    evaluation = score_pages(list(map(Path, folders)), chosen, options or CaptureOptions(), tell=lambda _: None)
    if not evaluation.pages:
        raise evaluation.failures[0].error
    return write_all(evaluation, Path(out)) if out else summarise(evaluation)
