"""The label files: one module a format. A file's format is told from its content."""

import json
from pathlib import Path
from typing import Any

from locator.errors import InputError
from locator.evaluation.formats import coco, elements, label_studio
from locator.evaluation.formats.entries import EntryError
from locator.evaluation.labels import LabelSet

MAX_BYTES = 100_000_000


def read(path: Path) -> list[LabelSet]:
    """One set for each page in the file. An InputError names the file and the entry at fault."""
    document = load(path)
    try:
        if label_studio.recognises(document):
            return label_studio.read(document)
        if coco.recognises(document):
            return coco.read(document)
        if elements.recognises(document):
            return [elements.read(document)]
    except EntryError as error:
        raise InputError(f"{path}: {error}") from error
    raise InputError(f'{path}: not a label file: expected "articles", COCO\'s "annotations", or Label Studio\'s tasks')


def load(path: Path) -> Any:
    """The content of a JSON file. An InputError says where it is malformed."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB")
    try:
        return json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: not JSON: {error.msg}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text, as JSON must be (byte {error.start})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: not readable JSON: {error}") from error
