"""Read text lines, each with an engine that knows its script. Nobody has to name the language.

A few lines are tried on one engine after another, and the first that can read them reads the rest. What it leaves
illegible goes round again, so a page may mix scripts.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from locator.errors import InputError, SetupError
from locator.model.image import Image
from locator.ocr.engines import networks, tesseract
from locator.ocr.engines.networks import Reading
from locator.ocr.layout.ink import Look, clipped, crop
from locator.ocr.layout.lines import Line
from locator.ocr.progress import Progress, in_parallel
from locator.ocr.text import breadth, has_only_look_alikes


class Engine(NamedTuple):
    model: str  # Tesseract's name for it; empty for PP-OCR
    sure: float  # a reading with less confidence is taken for nonsense
    padding: float = 0.22  # paper left round a line, in line heights
    right_to_left: bool = False


PP_OCR = Engine("", sure=0.75, padding=0.16)
CYRILLIC = Engine("Cyrillic", sure=0.6)
ARABIC_SCRIPT = Engine("Arabic", sure=0.45, right_to_left=True)  # Persian and Urdu too
ARABIC = Engine("ara", sure=0.45, right_to_left=True)
VIETNAMESE = Engine("vie", sure=0.6)
DEBIAN_PACKAGES = {
    CYRILLIC: "tesseract-ocr-script-cyrl",
    ARABIC_SCRIPT: "tesseract-ocr-script-arab",
    ARABIC: "tesseract-ocr-ara",
    VIETNAMESE: "tesseract-ocr-vie",
}

SAMPLE = 5  # lines that are tried on each engine
FEW = 3  # fewer illegible lines than this are a logo or a photo, not another script
SQUEEZE = 0.72  # type on a screen is clean enough to be read this much narrower
WIDE_SQUEEZE = 0.55  # the same for Chinese and Japanese
RETRY = 0.93  # a narrowed line that is read with less confidence is read again at full width
BATCH = 24  # lines for one run of Tesseract
_OWN_LETTERS = {CYRILLIC: re.compile("[\u0400-\u04ff]"), ARABIC_SCRIPT: re.compile("[\u0600-\u06ff]")}


def read_lines(image: Image, looks: Sequence[Look], progress: Progress | None = None) -> list[Line]:
    """What each of `looks` says. Raises a `LocatorError` if most of the text is in a script that cannot be read."""
    lines = [Line(look) for look in looks]
    unread = list(range(len(looks)))
    untried = [PP_OCR, *(engine for engine in _OWN_LETTERS if _model(engine))]
    while unread and untried:
        reader = _Reader(image, _sample([looks[index] for index in unread]))
        if len(unread) < len(looks) and len(reader.sample) < FEW:
            break
        engine = next(filter(reader.suits, untried), None)
        if engine is None:
            break
        untried.remove(engine)
        for index, line in zip(unread, reader.read([looks[i] for i in unread], engine, progress), strict=True):
            lines[index] = line
        unread = [index for index in unread if not lines[index].text]
    _refuse_unknown_script(lines)
    return lines


def illegible_share(lines: Sequence[Line]) -> float:
    """How many of the lines that should be easy to read were not: long ones, on plain paper."""
    easy = [line for line in lines if _is_easy(line.look)]
    illegible = sum(not line.text for line in easy)
    return illegible / len(easy) if illegible >= min(FEW, len(easy)) > 0 else 0


def missing_packages() -> list[str]:
    """What Debian and Ubuntu must install for every script to be read; nothing if all is there."""
    models = [package for engine, package in DEBIAN_PACKAGES.items() if not _model(engine)]
    return ["tesseract-ocr", *models] if models else []


class _Reader:
    """Tries engines on a sample of lines, and keeps what they read."""

    def __init__(self, image: Image, sample: list[Look]) -> None:
        self._image, self.sample = image, sample
        self._tried: dict[Engine, list[Line]] = {}

    def suits(self, engine: Engine) -> bool:
        lines = self._tried[engine] = self._read(self.sample, engine, SQUEEZE)
        legible = [line.text for line in lines if line.text]
        if letters := _OWN_LETTERS.get(engine):
            # Tesseract turns a script that it does not know into likely-looking letters, but is never sure of them.
            sure = [line.text for line in lines if line.confidence > engine.sure + 0.15]
            legible = [text for text in sure if 2 * len(letters.findall(text)) > len(text)]
        return 3 * len(legible) >= len(lines)

    def read(self, looks: list[Look], engine: Engine, progress: Progress | None) -> list[Line]:
        said = " ".join(line.text for line in self._tried[engine])
        engine = _specialist(engine, said)
        squeeze = WIDE_SQUEEZE if breadth(said) > 1.6 * len(said) else SQUEEZE
        known = {line.look: line for line in self._tried.get(engine, ())}
        new = [look for look in looks if look not in known]
        known |= zip(new, self._read(new, engine, squeeze, progress), strict=True)
        return [known[look] for look in looks]

    def _read(self, looks: list[Look], engine: Engine, squeeze: float, progress: Progress | None = None) -> list[Line]:
        size = BATCH if engine.model else 1
        batches = [looks[start : start + size] for start in range(0, len(looks), size)]
        read = in_parallel(lambda batch: _read_batch(self._image, batch, engine, squeeze), batches, "Reading", progress)
        return [line for batch in read for line in batch]


def _read_batch(image: Image, looks: list[Look], engine: Engine, squeeze: float) -> list[Line]:
    windows = []
    for box in (look.box for look in looks):
        pad = engine.padding * box.height + 1
        windows.append(clipped(box.x - 1.5 * pad, box.y - pad, box.right + 1.5 * pad, box.bottom + pad, image))
    crops = [crop(image, window) for window in windows]
    if engine == PP_OCR:
        readings = [_read_narrowed(each, squeeze) for each in crops]
    elif engine == CYRILLIC and "eng" in tesseract.installed_models():
        readings = _read_cyrillic_with_names(crops)
    else:
        readings = tesseract.read_lines(crops, _model(engine), engine.right_to_left)
    lines = []
    for look, window, reading in zip(looks, windows, readings, strict=True):
        places = tuple(round(window.x + place * window.width) for place in reading.places)
        is_legible = reading.confidence >= engine.sure and _fills(reading.text, look)
        line = Line(look, reading.text, round(reading.confidence, 3), places)
        lines.append(line.with_colours(image) if is_legible else Line(look))
    return lines


def _read_narrowed(image: Image, squeeze: float) -> Reading:
    reading = networks.read_line(image, squeeze)
    if PP_OCR.sure - 0.1 < reading.confidence < RETRY and reading.text.strip():
        return max(reading, networks.read_line(image), key=lambda each: each.confidence)
    return reading


def _read_cyrillic_with_names(images: list[Image]) -> list[Reading]:
    """Names in Latin letters are common in Cyrillic headlines. But with both alphabets, look-alikes are mixed up."""
    readings = tesseract.read_lines(images, f"{_model(CYRILLIC)}+eng", right_to_left=False)
    mixed_up = [index for index, reading in enumerate(readings) if has_only_look_alikes(reading.text)]
    again = tesseract.read_lines([images[index] for index in mixed_up], _model(CYRILLIC), right_to_left=False)
    for index, reading in zip(mixed_up, again, strict=True):
        readings[index] = reading
    return readings


def _fills(text: str, look: Look) -> bool:
    """Whether there are letters enough for a line of this length. PP-OCR skips those that it does not know."""
    return breadth("".join(filter(str.isalnum, text))) >= 0.7 * look.box.width / max(look.box.height, look.size)


def _specialist(engine: Engine, said: str) -> Engine:
    """An installed model that reads the language of `said` better than `engine`; else `engine`."""
    is_vietnamese = re.search("[đơư]", said) and len(re.findall("[àáâăêô]", said)) >= FEW
    if engine == PP_OCR and is_vietnamese and _model(VIETNAMESE):
        return VIETNAMESE  # PP-OCR skips letters with two accents
    is_arabic = said.count(" ال") + said.count("ة") > len(said.split()) / 8  # its article, and a letter of its own
    if engine == ARABIC_SCRIPT and is_arabic and _model(ARABIC):
        return ARABIC  # the model for the whole script spells Arabic with Persian letters
    return engine


def _model(engine: Engine) -> str:
    """The name under which Tesseract has the engine's model; empty if it has not."""
    names = {engine.model, f"script/{engine.model}"} & tesseract.installed_models()
    return min(names, default="")


def _is_easy(look: Look) -> bool:
    return look.is_long and look.plain > 0.7 and look.size >= 9


def _sample(looks: list[Look]) -> list[Look]:
    easy = list(filter(_is_easy, looks))
    return [easy[index] for index in np.linspace(0, len(easy) - 1, min(SAMPLE, len(easy))).astype(int)]


def _refuse_unknown_script(lines: list[Line]) -> None:
    if illegible_share(lines) <= 0.5:
        return
    if not all(map(_model, _OWN_LETTERS)):
        raise SetupError(
            "the screenshot's text cannot be read as Latin, Chinese or Japanese script; for Cyrillic and Arabic, "
            f"install Tesseract with its models: apt install {' '.join(missing_packages())}"
        )
    raise InputError(
        "the screenshot's text cannot be read: it is too blurred, "
        "or in a script other than Latin, Chinese, Japanese, Cyrillic and Arabic"
    )
