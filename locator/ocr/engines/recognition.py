"""Read text lines, each with an engine that knows its script. Nobody has to name the language.

A few lines are tried on one engine after another, and the one that reads them best reads the rest. What it leaves
illegible goes round again, so a page may mix scripts.
"""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from locator.errors import InputError, SetupError
from locator.model.image import Image
from locator.ocr.engines import networks, tesseract
from locator.ocr.engines.memory import Memory
from locator.ocr.engines.networks import Transcript
from locator.ocr.engines.scripts import CYRILLIC, GREEK, OTHER_SCRIPTS, PP_OCR, Engine, missing_packages, specialist
from locator.ocr.layout.ink import Look, clipped, crop
from locator.ocr.layout.lines import Line
from locator.ocr.progress import Progress, in_parallel
from locator.ocr.text import breadth, has_only_look_alikes
from locator.text.words import letters

SAMPLE = 5  # lines that are tried on each engine
SUITS = 1 / 3  # an engine that reads this share of them may be the right one
SUITS_WELL = 0.6  # and with this share, no other is tried
SURE_IN_TRIAL = 0.15  # more confidence is asked of Tesseract there: it turns any script into likely-looking letters
FEW = 3  # fewer illegible lines than this are a logo or a photo, not another script
SQUEEZE = 0.72  # type on a screen is clean enough to be read this much narrower
WIDE_SQUEEZE = 0.55  # the same for Chinese and Japanese
RETRY = 0.93  # a line with less confidence is read again: at full width, or with English too
BETTER = 0.03  # English must add this much, since it finds its own words in any scrawl
BATCH = 24  # lines for one run of Tesseract
MOSTLY_GREEK = 0.2  # PP-OCR knows the Greek letters of formulas, and skips the others

_transcripts = Memory[Transcript](size=20_000)


def read_lines(image: Image, looks: Sequence[Look], progress: Progress | None = None) -> list[Line]:
    """What each of `looks` says. Raises a `LocatorError` if most of the text is in a script that cannot be read."""
    lines = {look: Line(look) for look in looks}
    unread, used = list(looks), set[Engine]()
    while unread:
        sample = _sample(unread)
        if used and len(sample) < FEW:
            break
        engine, said = _best_engine(image, sample, used)
        if engine is None:
            break
        used.add(engine)
        squeeze = WIDE_SQUEEZE if breadth(said) > 1.6 * len(said) else SQUEEZE
        lines |= zip(unread, _read(image, unread, specialist(engine, said), squeeze, progress), strict=True)
        unread = [look for look in unread if not lines[look].text]
    _refuse_unknown_script(list(lines.values()))
    return [lines[look] for look in looks]


def illegible_share(lines: Sequence[Line]) -> float:
    """How many of the lines that should be easy to read were not: long ones, on plain paper."""
    easy = [line for line in lines if _is_easy(line.look)]
    illegible = sum(not line.text for line in easy)
    return illegible / len(easy) if illegible >= min(FEW, len(easy)) > 0 else 0


def _best_engine(image: Image, sample: list[Look], used: set[Engine]) -> tuple[Engine | None, str]:
    """The unused engine that reads most of the sample, if any suits it, and what that says."""
    trials: dict[Engine, list[str]] = {}
    for engine in (PP_OCR, *OTHER_SCRIPTS):
        if engine in used or (engine.model and not engine.installed_name):
            continue
        lines = _read(image, sample, engine._replace(latin_names=False), SQUEEZE)
        trials[engine] = [line.text for line in lines if _is_in_script(line, engine)]
        if len(trials[engine]) >= (SUITS if engine == PP_OCR else SUITS_WELL) * len(sample):
            break
    suited = (engine for engine, texts in trials.items() if len(texts) >= SUITS * len(sample))
    best = max(suited, key=lambda engine: len(trials[engine]), default=None)
    return best, " ".join(trials[best]) if best else ""


def _is_in_script(line: Line, engine: Engine) -> bool:
    if engine == PP_OCR:
        return bool(line.text)
    return line.confidence > engine.sure + SURE_IN_TRIAL and engine.share_of(line.text) > 0.5


def _read(
    image: Image, looks: list[Look], engine: Engine, squeeze: float, progress: Progress | None = None
) -> list[Line]:
    size = BATCH if engine.model else 1
    batches = [looks[start : start + size] for start in range(0, len(looks), size)]
    read = in_parallel(lambda batch: _read_batch(image, batch, engine, squeeze), batches, "Reading", progress)
    return [line for batch in read for line in batch]


def _read_batch(image: Image, looks: list[Look], engine: Engine, squeeze: float) -> list[Line]:
    windows = []
    for box in (look.box for look in looks):
        pad = engine.padding * box.height + 1
        windows.append(clipped(box.x - 1.5 * pad, box.y - pad, box.right + 1.5 * pad, box.bottom + pad, image))
    crops = [crop(image, window) for window in windows]
    transcripts = _transcripts.recall(crops, (engine, squeeze), partial(_transcribe, engine, squeeze))
    lines = []
    for look, window, transcript in zip(looks, windows, transcripts, strict=True):
        places = tuple(round(window.x + place * window.width) for place in transcript.places)
        line = Line(look, transcript.text, round(transcript.confidence, 3), places)
        lines.append(line.with_colours(image) if _is_legible(line, engine) else Line(look))
    return lines


def _transcribe(engine: Engine, squeeze: float, images: list[Image]) -> list[Transcript]:
    if engine == PP_OCR:
        return [_read_narrowed(image, squeeze) for image in images]
    read = partial(tesseract.read_lines, right_to_left=engine.right_to_left)
    transcripts = read(images, engine.installed_name)
    if engine.latin_names and "eng" in tesseract.installed_models():
        unsure = [index for index, each in enumerate(transcripts) if each.confidence < RETRY]
        for index, again in zip(unsure, read([images[i] for i in unsure], f"{engine.installed_name}+eng"), strict=True):
            is_mixed_up = engine in (CYRILLIC, GREEK) and has_only_look_alikes(again.text)
            has_name = re.search("[A-Z]", again.text)
            if again.confidence > transcripts[index].confidence + BETTER and has_name and not is_mixed_up:
                transcripts[index] = again
    return transcripts


def _read_narrowed(image: Image, squeeze: float) -> Transcript:
    transcript = networks.read_line(image, squeeze)
    if PP_OCR.sure - 0.1 < transcript.confidence < RETRY and len(letters(transcript.text)) >= FEW:
        return max(transcript, networks.read_line(image), key=lambda each: each.confidence)
    return transcript


def _is_legible(line: Line, engine: Engine) -> bool:
    """PP-OCR skips the letters that it does not know, so there must be enough for a line of this length."""
    box = line.look.box
    fills_line = breadth(letters(line.text)) >= 0.7 * box.width / max(box.height, line.look.size)
    is_greek_in_part = engine == PP_OCR and GREEK.share_of(line.text) > MOSTLY_GREEK
    return line.confidence >= engine.sure and fills_line and not is_greek_in_part


def _is_easy(look: Look) -> bool:
    return look.is_long and look.plain > 0.7 and look.size >= 9


def _sample(looks: list[Look]) -> list[Look]:
    easy = list(filter(_is_easy, looks))
    return [easy[index] for index in np.linspace(0, len(easy) - 1, min(SAMPLE, len(easy))).astype(int)]


def _refuse_unknown_script(lines: list[Line]) -> None:
    if illegible_share(lines) <= 0.5:
        return
    if missing := [engine.script for engine in OTHER_SCRIPTS if not engine.installed_name]:
        raise SetupError(
            f"the screenshot's text cannot be read; if its script is one of {', '.join(missing)}, "
            f"install Tesseract with its models: apt install {' '.join(missing_packages())}"
        )
    known = ", ".join(engine.script for engine in (PP_OCR, *OTHER_SCRIPTS))
    raise InputError(f"the screenshot's text cannot be read: it is too blurred, or in a script other than {known}")
