"""Tesseract reads the scripts that PP-OCR's model lacks."""

import io
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
import PIL.Image

from locator.errors import SetupError
from locator.model.image import Image
from locator.ocr.engines.networks import Reading

LINE_HEIGHT = 48  # Tesseract misreads small type unless it is enlarged
BORDER = 10
ONE_LINE, RAW_LINE = "7", "13"  # its page segmentation modes
LOST = 0.5  # a line read with less confidence is read again
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f"))

Word = tuple[str, float, int, int]  # text, confidence, left, width


@cache
def installed_models() -> frozenset[str]:
    """The names of Tesseract's models on this machine; none if it has no Tesseract."""
    if not shutil.which("tesseract"):
        return frozenset()
    return frozenset(_run(["--list-langs"]).splitlines()[1:])


def read_lines(images: Sequence[Image], model: str, right_to_left: bool) -> list[Reading]:
    """Read images of one line each. Starting the program is slow, so give it many at a time."""
    pages = [_dark_on_light(image) for image in images]
    readings = _read(pages, model, ONE_LINE, right_to_left)
    # Its search for the line inside the image now and then loses it. Without the search it adds stray marks.
    lost = [index for index, reading in enumerate(readings) if reading.confidence < LOST]
    for index, again in zip(lost, _read([pages[i] for i in lost], model, RAW_LINE, right_to_left), strict=True):
        readings[index] = max(readings[index], again, key=lambda reading: reading.confidence)
    return readings


def _read(pages: list[PIL.Image.Image], model: str, mode: str, right_to_left: bool) -> list[Reading]:
    if not pages:
        return []
    tiff = io.BytesIO()
    pages[0].save(tiff, "TIFF", save_all=True, append_images=pages[1:])
    settings = ["-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    table = _run(["stdin", "stdout", "-l", model, "--psm", mode, *settings], tiff.getvalue())
    words: dict[int, list[Word]] = defaultdict(list)
    for row in table.splitlines()[1:]:
        _, page, _, _, _, _, left, _, width, _, confidence, text = row.split("\t")
        if text := text.translate(_DIRECTION_MARKS).strip():
            words[int(page)].append((text, float(confidence) / 100, int(left) - BORDER, int(width)))
    return [_reading(words[number], page.width - 2 * BORDER, right_to_left) for number, page in enumerate(pages, 1)]


def _dark_on_light(image: Image) -> PIL.Image.Image:
    scale = LINE_HEIGHT / image.shape[0]
    gray = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    paper = int(np.median(gray))
    if paper < gray.mean():  # the strokes are lighter than the paper
        gray, paper = cv2.bitwise_not(gray), 255 - paper
    return PIL.Image.fromarray(np.pad(gray, BORDER, constant_values=paper))


def _reading(words: list[Word], line_width: int, right_to_left: bool) -> Reading:
    if not words:
        return Reading("", 0, ())
    places: list[float] = []
    for text, _, left, width in words:
        # One place more than the word has characters, for the space after it.
        along = (np.arange(len(text) + 1) + 0.5) / len(text)
        places += ((left + width * (1 - along if right_to_left else along)) / line_width).tolist()
    confidence = np.average([word[1] for word in words], weights=[len(word[0]) for word in words])
    return Reading(" ".join(word[0] for word in words), float(confidence), tuple(places[:-1]))


def _run(arguments: list[str], data: bytes = b"") -> str:
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads cost more than they gain
    done = subprocess.run(["tesseract", *arguments], input=data, capture_output=True, env=one_thread)
    if done.returncode:
        raise SetupError(f"Tesseract failed: {' '.join(done.stderr.decode(errors='replace').split())[-200:]}")
    return done.stdout.decode()
