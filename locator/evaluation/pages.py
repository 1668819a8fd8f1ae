"""Find the labelled pages under the folders that a user names, with the saved page and screenshot of each."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from PIL import Image

from locator.archives.saved_pages.folder import MANIFEST, PAGES
from locator.errors import InputError, LocatorError
from locator.evaluation import formats
from locator.evaluation.formats import coco, label_studio
from locator.evaluation.labels import LabelSet

LABELS = "labels.json"
_PAGE_SUFFIXES = (".mhtml", ".mht", ".html", ".htm", ".warc.gz")


@dataclass(frozen=True)
class LabelledPage:
    """One page to score: its labels, and the files that they belong to."""

    site: str
    file: Path
    truth: LabelSet
    source: Path | None  # the saved page, which gives the templates; None where there is only the screenshot
    screenshot: Path | None = None  # where the labels are fixed boxes


@dataclass(frozen=True)
class UnscoredPage:
    """A page that could not be scored."""

    site: str
    error: LocatorError


def find_pages(paths: Sequence[Path]) -> tuple[list[LabelledPage], list[UnscoredPage]]:
    """The pages of every label file in or under `paths`, each under a name of its own; and those that are broken."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path] if path.is_file() else list(_label_files(path))
        if not found:
            raise InputError(f"{path}: no {LABELS} in or under this folder; make one with `locate label`")
        files |= {file.resolve(): file for file in found}
    pages, failures = [], []
    for file in files.values():
        site = file.resolve().parent.name
        try:
            sets = formats.read(file)
            if not any(each.labels for each in sets):
                raise InputError(f"{file}: holds no labels")
        except (InputError, OSError) as error:
            failures.append(UnscoredPage(site, InputError(str(error))))
            continue
        for truth in [each for each in sets if each.labels]:
            try:
                pages.append(_with_files(site, file, truth, is_alone=len(sets) == 1))
            except InputError as error:
                failures.append(UnscoredPage(site, error))
    return _named_apart(pages), failures


def _label_files(root: Path) -> Iterator[Path]:
    """Each `labels.json`. Beside a saved page that has none, an export from a labelling tool under any name."""
    for name, subfolders, names in os.walk(root):
        folder = Path(name)
        subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
        if LABELS in names:
            yield folder / LABELS
        elif _saved_page(folder, "page"):
            yield from filter(_may_be_export, sorted(folder.glob("*.json")))


def _may_be_export(file: Path) -> bool:
    try:
        document = formats.load(file)
    except InputError, OSError:
        return True  # to be reported, not passed over
    return coco.recognises(document) or label_studio.recognises(document)


def _with_files(site: str, file: Path, truth: LabelSet, *, is_alone: bool) -> LabelledPage:
    if truth.image is None:
        screenshot, source = None, _saved_page(file.parent, "page")
    else:
        screenshot = _screenshot(file, truth.image)
        check_same_image(truth, image_size(screenshot), file)
        source = _saved_page(screenshot.parent, screenshot.stem) or _saved_page(screenshot.parent, "page")
        if screenshot.parent != file.parent:
            site = screenshot.parent.name
        elif not is_alone:
            site = screenshot.stem
    if source is None and screenshot is None:
        raise InputError(f"{file}: no page.mhtml or page.html beside {file.name} to take teasers from")
    if source and source.name in PAGES and source.with_name(MANIFEST).is_file():
        source = source.parent  # a capture's folder brings its device and viewport
    return LabelledPage(site, file, truth, source, screenshot)


def _saved_page(folder: Path, stem: str) -> Path | None:
    return next((path for suffix in _PAGE_SUFFIXES if (path := folder / (stem + suffix)).is_file()), None)


def _screenshot(file: Path, name: str) -> Path:
    """The image that a label file names, in the file's folder or under it.

    Tools write the path that they saw, so for `/data/monday/a.png` this also tries `monday/a.png` and `a.png`.
    """
    parts = PurePosixPath(name.replace("\\", "/").lstrip("/")).parts
    for start in range(len(parts)):
        path = file.parent.joinpath(*parts[start:])
        if os.path.isfile(path) and path.resolve().is_relative_to(file.parent.resolve()):  # noqa: PTH113 (never raises)
            return path
    raise InputError(f"{file}: the image {name!r} is not in this file's folder or under it")


def image_size(screenshot: Path) -> tuple[int, int]:
    """An image file's width and height, from its header alone."""
    try:
        with Image.open(screenshot) as image:
            return image.size
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{screenshot}: not a readable image: {error}") from error


def check_same_image(truth: LabelSet, actual: tuple[int, int], file: Path) -> None:
    """Boxes drawn on an image of another size belong to another image."""
    if truth.size and truth.size != actual:
        drawn_on, found = ("{} x {}".format(*size) for size in (truth.size, actual))
        raise InputError(f"{file}: the boxes were drawn on an image of {drawn_on}, but the screenshot is {found}")


def _named_apart(pages: list[LabelledPage]) -> list[LabelledPage]:
    """Pages that share a name get their parent folder's before it, and then a number if that is not enough."""
    uses, seen, named = Counter(page.site for page in pages), Counter[str](), []
    for page in pages:
        site = page.site
        if uses[site] > 1:
            folder = (page.screenshot or page.file).resolve().parent
            site = f"{folder.parent.name}/{site}"
        seen[site] += 1
        if seen[site] > 1:
            site = f"{site} ({seen[site]})"
        named.append(replace(page, site=site))
    return named
