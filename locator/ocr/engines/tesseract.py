"""Tesseract reads the scripts that PP-OCR's model lacks."""

import io
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import PIL.Image

from locator.errors import SetupError
from locator.model.image import Image
from locator.ocr.engines.networks import Transcript

LINE_HEIGHT = 48  # Tesseract misreads small type unless it is enlarged
BORDER = 10
ONE_LINE, RAW_LINE = "7", "13"  # its page segmentation modes
LOST = 0.5  # a line read with less confidence is read again
SETTINGS = ("tessedit_create_tsv=1", "tessedit_create_txt=1", "tessedit_do_invert=0")
# Marks of direction are dropped. Modern Greek has none of the others, but its letters are mistaken for them.
_TIDY = str.maketrans("µἀἁὰἐἑὲἠἡὴἰἱὶὀὁὸὐὑὺὠὡὼ", "μάάάέέέήήήίίίόόόύύύώώώ", "\u200e\u200f")
_THAI_AM = "\u0e4d\u0e32"  # it spells this vowel in two parts, and people type one

Word = tuple[str, float, int, int]  # text, confidence, left, width


@cache
def installed_models() -> dict[str, str]:
    """Tesseract's models on this machine, each with the name by which it is asked for; none without Tesseract.

    Some systems list the models of whole scripts under a folder: with a slash or, on Windows, a backslash.
    """
    listed = _run(["--list-langs"]).splitlines()[1:] if shutil.which("tesseract") else []
    return {PureWindowsPath(name).name: name for name in listed}


def read_lines(images: Sequence[Image], model: str, right_to_left: bool) -> list[Transcript]:
    """Read images of one line each. Starting the program is slow, so give it many at a time."""
    pages = [_dark_on_light(image) for image in images]
    transcripts = _read(pages, model, ONE_LINE, right_to_left)
    # Its search for the line inside the image now and then loses it. Without the search it adds stray marks.
    lost = [index for index, transcript in enumerate(transcripts) if transcript.confidence < LOST]
    for index, again in zip(lost, _read([pages[i] for i in lost], model, RAW_LINE, right_to_left), strict=True):
        transcripts[index] = max(transcripts[index], again, key=lambda transcript: transcript.confidence)
    return transcripts


def _read(pages: list[PIL.Image.Image], model: str, mode: str, right_to_left: bool) -> list[Transcript]:
    if not pages:
        return []
    tiff = io.BytesIO()
    pages[0].save(tiff, "TIFF", save_all=True, append_images=pages[1:])
    settings = [*SETTINGS, f"preserve_interword_spaces={int(not right_to_left)}"]  # it misplaces them the other way
    with TemporaryDirectory() as folder:
        options = ["-l", model, "--psm", mode, *(part for each in settings for part in ("-c", each))]
        _run(["stdin", str(Path(folder, "out")), *options], tiff.getvalue())
        table, plain = (Path(folder, name).read_text("utf-8").translate(_TIDY) for name in ("out.tsv", "out.txt"))
    texts = plain.split("\f")
    words: dict[int, list[Word]] = defaultdict(list)
    for row in table.splitlines()[1:]:
        _, page, _, _, _, _, left, _, width, _, confidence, text = row.split("\t")
        if text := text.strip():
            words[int(page)].append((text, float(confidence) / 100, int(left) - BORDER, int(width)))
    return [
        _transcript(words[number + 1], texts[number], page.width - 2 * BORDER, right_to_left)
        for number, page in enumerate(pages)
    ]


def _dark_on_light(image: Image) -> PIL.Image.Image:
    scale = LINE_HEIGHT / image.shape[0]
    gray = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    paper = int(np.median(gray))
    if paper < gray.mean():  # the strokes are lighter than the paper
        gray, paper = cv2.bitwise_not(gray), 255 - paper
    return PIL.Image.fromarray(np.pad(gray, BORDER, constant_values=paper))


def _transcript(words: list[Word], plain: str, line_width: int, right_to_left: bool) -> Transcript:
    """`plain` is the line's text. Only that has the true spaces: in Korean and Thai, `words` are mere syllables."""
    if not words:
        return Transcript("", 0, ())
    line, places = "", list[float]()
    for text, _, left, width in words:
        plain = plain.partition(text)[2]
        spaced = text if plain and not plain[0].isspace() else f"{text} "
        along = (np.arange(len(spaced)) + 0.5) / len(text)
        line += spaced
        places += ((left + width * (1 - along if right_to_left else along)) / line_width).tolist()
    while (at := line.find(_THAI_AM)) >= 0:
        line = line.replace(_THAI_AM, "\u0e33", 1)
        del places[at]
    confidence = np.average([word[1] for word in words], weights=[len(word[0]) for word in words])
    return Transcript(line.rstrip(), float(confidence), tuple(places[: len(line.rstrip())]))


def _run(arguments: list[str], data: bytes = b"") -> str:
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads cost more than they gain
    done = subprocess.run(["tesseract", *arguments], input=data, capture_output=True, env=one_thread)
    if done.returncode:
        raise SetupError(f"Tesseract failed: {' '.join(done.stderr.decode(errors='replace').split())[-200:]}")
    return done.stdout.decode()
