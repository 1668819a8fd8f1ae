"""Measure labels that name elements: the box round the headline's text and the picture's slot."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from locator.browser.driver.devtools import drawn_page_script, script
from locator.errors import InputError
from locator.evaluation.labels import Label, kind_of
from locator.model.geometry import Box

if TYPE_CHECKING:
    from locator.browser.tab import Tab


def measure(tab: Tab, labels: Sequence[Label], file: Path) -> list[Label]:
    """The labels of `file` with their box, headline and kind. One whose elements are not drawn has no box."""
    paths = [(label.headline_xpath, label.image_xpath) for label in labels]
    measured = []
    elements = tab.evaluate(drawn_page_script(script("measure", "evaluation")), paths)
    for label, found in zip(labels, elements, strict=True):
        if "problem" in found:
            raise InputError(f"{file}: {label.entry}: {found['problem']}")
        if parts := [Box.from_edges(*found[part]) for part in ("text", "picture") if found[part]]:
            kind = kind_of(bool(found["picture"]), found["fontSize"])
            label = replace(label, box=Box.around(parts), headline=" ".join(found["words"].split()), kind=kind)
        measured.append(label)
    return measured
