"""The folder behind `locate label`: a saved capture, its labels as COCO, and the page's links."""

import hashlib
import json
import os
import shutil
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, Self

from locator.archives.saved_pages.folder import MANIFEST, PAGES, SCREENSHOT
from locator.browser.driver.devtools import drawn_page_script, script
from locator.browser.saving.folder import save
from locator.errors import InputError
from locator.evaluation import formats, screenshots
from locator.evaluation.formats import coco, label_studio
from locator.evaluation.formats.entries import EntryError
from locator.evaluation.labels import Label, LabelSet, is_article_url
from locator.evaluation.measure import measure
from locator.evaluation.pages import LABELS, check_same_image, image_size
from locator.files import replacing
from locator.model.geometry import Box
from locator.model.image import save_image
from locator.model.results import Result
from locator.urls import original

if TYPE_CHECKING:
    from locator.browser.tab import Tab
    from locator.pipeline.homepage import Homepage

LINKS = "links.json"
EDITED_FIELDS = {"url", "headline", "state", "box"}


class Workspace:
    """The file on disk is the only copy of the labels: each change reads it, and replaces it whole."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file, self.screenshot = folder, folder / LABELS, folder / SCREENSHOT
        self._lock = threading.Lock()

    @classmethod
    def open(cls, folder: Path) -> Self:
        """A folder that `locate label` made earlier. Raises InputError for any other."""
        workspace = cls(folder)
        if not (workspace.file.is_file() and coco.is_our_own(formats.load(workspace.file))):
            raise InputError(f"{folder} was not made by `locate label`: start with `locate label PAGE -o NEW_FOLDER`")
        check_same_image(workspace.read(), image_size(workspace.screenshot), workspace.file)
        return workspace

    @staticmethod
    def check_unused(folder: Path) -> None:
        """A new capture under old boxes would spoil them."""
        if (folder / LABELS).exists():
            raise InputError(f"{folder} has labels already: go on with `locate label {folder}`, or name a new folder")

    @staticmethod
    def is_bare_capture(folder: Path) -> bool:
        """Whether `locate capture` wrote the folder, and nobody has labelled it."""
        return (folder / MANIFEST).is_file() and not (folder / LABELS).exists()

    @classmethod
    def create(cls, folder: Path, page: Homepage, labels_file: Path | None = None, *, is_saved: bool = False) -> Self:
        """Start with the labels of `labels_file`, or else a proposal for each teaser that the tool sees.

        The page is saved to `folder`, unless `is_saved` says that it was opened from there.
        """
        cls.check_unused(folder)
        workspace, tab = cls(folder), page.tab
        if labels_file is None:
            labels = _proposals(page.locate(screenshot=workspace.screenshot) if is_saved else page.locate(method="dom"))
        else:
            labels = _choose(labels_file, folder)
            check_same_image(
                labels, image_size(workspace.screenshot) if is_saved else (tab.width, tab.height), labels_file
            )
            if labels.image is None:
                labels = replace(labels, labels=tuple(measure(tab, labels.labels, labels_file)))
                if undrawn := [label.entry for label in labels.labels if not label.box]:
                    raise InputError(f"{labels_file}: {undrawn[0]} is not drawn on this page, and so has no box")
        links = _links(tab)
        if not is_saved:
            save(tab, folder)
        _write_json(folder / LINKS, links)
        workspace._adopt(labels)
        return workspace

    @classmethod
    def from_screenshot(cls, folder: Path, image: Path, links: Path | None, labels_file: Path | None = None) -> Self:
        """The same for a screenshot of which there is no page. It is copied to `folder` with its list of `links`."""
        from locator.pipeline.screenshot import Screenshot

        cls.check_unused(folder)
        workspace, screenshot = cls(folder), Screenshot(image, links)
        if workspace.screenshot.exists() and not workspace.screenshot.samefile(image):
            raise InputError(f"{folder} has a {SCREENSHOT} already: name a new folder")
        result = screenshot.locate()
        labels = proposed = screenshots.proposals(result)
        if labels_file:
            labels = _choose(labels_file, folder)
            if labels.image is None:
                raise InputError(f"{labels_file} names elements, which a screenshot does not have")
            check_same_image(labels, (result.width, result.height), labels_file)
        save_image(workspace.screenshot, result.screenshot)
        if links:
            kept = screenshots.links_name(workspace.screenshot, links)
            content = links.read_bytes()
            with replacing(kept) as stream:
                stream.write(content)
        _write_json(folder / LINKS, screenshots.anchors(proposed, screenshot.texts()))
        workspace._adopt(labels)
        return workspace

    @cached_property
    def identity(self) -> str:
        """Tells this screenshot from any other, so that an old browser tab cannot edit another page's labels."""
        return hashlib.sha256(os.fsencode(self.folder.resolve()) + self.screenshot.read_bytes()).hexdigest()[:16]

    def links(self) -> list[dict[str, Any]]:
        """The page's visible links, each with its `url`, `text` and `box`."""
        return list(formats.load(self.folder / LINKS)) if (self.folder / LINKS).is_file() else []

    def read(self) -> LabelSet:
        """The labels as they are on disk, each with an id of its own."""
        sets = formats.read(self.file)
        if len(sets) != 1:
            raise InputError(f"{self.file}: expected one image, not {len(sets)}")
        ids = {label.id for label in sets[0].labels}
        return sets[0] if len(ids) == len(sets[0].labels) else _numbered(sets[0])

    def change(self, changes: Mapping[int, Mapping[str, Any] | None]) -> None:
        """Set some fields of the label with each id, and leave its others as they are on disk. None deletes.

        Only a change with all of EDITED_FIELDS makes a new label. So an edit from a browser tab that still shows a
        deleted label does not bring it back.
        """
        with self._lock:
            current = self.read()
            labels = {label.id: label for label in current.labels}
            for number, fields in changes.items():
                if fields is None:
                    labels.pop(number, None)
                elif number in labels or fields.keys() >= EDITED_FIELDS:
                    label = replace(labels.get(number, Label("", id=number)), **fields)
                    labels[number] = label if is_article_url(label.url) else replace(label, state="draft")
            self._write(replace(current, labels=tuple(labels.values())))

    def import_from(self, file: Path) -> Path:
        """Replace the labels with a file's fixed boxes, and return where the old ones are kept."""
        labels = _choose(file, self.folder)
        if labels.image is None:
            raise InputError(f"{file} names elements, which are measured during a capture: add -o NEW_FOLDER")
        check_same_image(labels, image_size(self.screenshot), file)
        backup = self.folder / f"labels-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.bak"
        shutil.copyfile(self.file, backup)
        # New ids, so that a late edit from a tab that shows the old labels replaces none of these.
        self._adopt(labels, first_id=1 + max((label.id for label in self.read().labels), default=0))
        return backup

    def export_to(self, file: Path) -> None:
        """Write the labels as a Label Studio task."""
        if file.name in (LABELS, LINKS, MANIFEST, *PAGES, SCREENSHOT):
            raise InputError(f"{file}: choose another name for the export, so that it replaces nothing of a capture")
        file.parent.mkdir(parents=True, exist_ok=True)
        _write_json(file, label_studio.write(self.read(), self.folder.resolve().name))

    def _adopt(self, labels: LabelSet, first_id: int = 1) -> None:
        self._write(replace(_numbered(labels, first_id), image=SCREENSHOT, size=image_size(self.screenshot)))

    def _write(self, labels: LabelSet) -> None:
        document = coco.write(labels)
        try:
            coco.read(document)  # never save what could not be opened again
        except EntryError as error:
            raise InputError(f"{self.file}: {error}") from error
        _write_json(self.file, document)


def _links(tab: Tab) -> list[dict[str, Any]]:
    return [
        {"url": original(link["url"]), "text": link["text"], "box": Box.from_edges(*link["rect"]).rounded()._asdict()}
        for link in tab.evaluate(drawn_page_script(script("links", "evaluation")))
    ]


def _proposals(result: Result) -> LabelSet:
    found = [(article.url, each) for article in result.articles if article.url for each in article.placements]
    return LabelSet(tuple(Label(url, each.box, "proposed", each.headline) for url, each in found))


def _choose(file: Path, folder: Path) -> LabelSet:
    """The file's only page, or the one whose image lies in a folder of this name."""
    sets: Sequence[LabelSet] = formats.read(file)
    name = folder.resolve().name
    if len(sets) != 1:
        sets = [each for each in sets if PurePosixPath(each.image or "").parent.name == name]
    if len(sets) != 1:
        raise InputError(f"{file}: {len(sets)} of its images are in a folder named {name}; export that page alone")
    if not sets[0].labels:
        raise InputError(f"{file}: holds no labels for {name}")
    return sets[0]


def _numbered(labels: LabelSet, first: int = 1) -> LabelSet:
    return replace(labels, labels=tuple(replace(label, id=n) for n, label in enumerate(labels.labels, first)))


def _write_json(path: Path, value: object) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps(value, indent=1, ensure_ascii=False).encode(errors="replace"))
