"""The scripts that can be read, and the engine for each."""

import re
from typing import NamedTuple

from locator.ocr.engines import tesseract


class Engine(NamedTuple):
    """A model, and how lines are given to it."""

    script: str  # for messages
    model: str = ""  # Tesseract's name for it; empty for PP-OCR
    package: str = ""  # Debian's, after "tesseract-ocr-"
    alphabet: str = ""  # the range of its own letters
    sure: float = 0.6  # a transcript with less confidence is taken for nonsense
    padding: float = 0.22  # paper left round a line, in line heights
    right_to_left: bool = False
    latin_names: bool = False  # its headlines often spell names in Latin letters

    @property
    def installed_name(self) -> str:
        """The name under which Tesseract has the model; empty if it has not."""
        return tesseract.installed_models().get(self.model, "")

    def share_of(self, text: str) -> float:
        """How much of the text is in this engine's alphabet."""
        return len(re.findall(f"[{self.alphabet}]", text)) / max(1, len(text.replace(" ", "")))


PP_OCR = Engine("Latin, Chinese, Japanese", sure=0.75, padding=0.16)
CYRILLIC = Engine("Cyrillic", "Cyrillic", "script-cyrl", "\u0400-\u04ff", latin_names=True)
ARABIC_SCRIPT = Engine("Arabic", "Arabic", "script-arab", "\u0600-\u06ff", sure=0.45, right_to_left=True)
KOREAN = Engine("Korean", "kor", "kor", "\uac00-\ud7a3", latin_names=True)
GREEK = Engine("Greek", "ell", "ell", "\u0370-\u03ff\u1f00-\u1fff", sure=0.42, latin_names=True)
HEBREW = Engine("Hebrew", "heb", "heb", "\u0590-\u05ff", right_to_left=True)
# These two set vowels above and below the line.
DEVANAGARI = Engine("Devanagari", "hin", "hin", "\u0900-\u097f", padding=0.35, latin_names=True)
THAI = Engine("Thai", "tha", "tha", "\u0e00-\u0e7f", sure=0.7, padding=0.35, latin_names=True)
OTHER_SCRIPTS = (ARABIC_SCRIPT, CYRILLIC, KOREAN, GREEK, HEBREW, DEVANAGARI, THAI)  # in the order of trying
# For one language each, where the engine for its script falls short.
ARABIC = ARABIC_SCRIPT._replace(model="ara", package="ara")
VIETNAMESE = Engine("Vietnamese", "vie", "vie")


def missing_packages() -> list[str]:
    """What Debian and Ubuntu must install for every script to be read; nothing if all is there."""
    missing = [engine for engine in (*OTHER_SCRIPTS, ARABIC, VIETNAMESE) if not engine.installed_name]
    return ["tesseract-ocr", *(f"tesseract-ocr-{engine.package}" for engine in missing)] if missing else []


def specialist(engine: Engine, said: str) -> Engine:
    """An installed model that reads the language of `said` better than `engine`; else `engine`."""
    is_vietnamese = re.search("[đơư]", said) and len(re.findall("[àáâăêô]", said)) >= 3
    if engine == PP_OCR and is_vietnamese and VIETNAMESE.installed_name:
        return VIETNAMESE  # PP-OCR skips letters with two accents
    is_arabic = said.count(" ال") + said.count("ة") > len(said.split()) / 8  # its article, and a letter of its own
    if engine == ARABIC_SCRIPT and is_arabic and ARABIC.installed_name:
        return ARABIC  # the model for the whole script spells Arabic with Persian letters
    return engine
