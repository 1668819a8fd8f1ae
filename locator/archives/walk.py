"""The saved pages and archives in a folder and its subfolders."""

import re
from collections.abc import Iterator
from pathlib import Path

MANIFEST = "capture.json"  # marks a folder that `locate capture` wrote
# Where browsers put the parts of a saved page, in the languages that they name it in.
_PARTS_FOLDER = re.compile(r"(.+)[-_.](files?|dateien|fichiers|archivos|arquivos|bestanden|pliki|filer)", re.IGNORECASE)
_HAR_ATTACHMENT = re.compile(r"[0-9a-f]{40}\.\w+")  # Playwright names a body by its hash


def files_in(folder: Path) -> Iterator[Path]:
    """Every file, by name, and every capture's folder as one. Hidden files and the parts of a page are left out."""
    entries = sorted(folder.iterdir())
    pages = {each.stem for each in entries if each.is_file()}
    for entry in entries:
        parts_of = _PARTS_FOLDER.fullmatch(entry.name)
        if entry.name.startswith(".") or (parts_of and parts_of[1] in pages) or _HAR_ATTACHMENT.fullmatch(entry.name):
            continue
        if not entry.is_dir() or is_capture(entry):
            yield entry
        elif not entry.is_symlink():  # it might lead in a circle
            yield from files_in(entry)


def is_capture(folder: Path) -> bool:
    """Whether `locate capture` wrote this folder."""
    return (folder / MANIFEST).is_file()
