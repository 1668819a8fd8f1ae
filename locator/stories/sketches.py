"""What grouping needs to know of an article's words. It depends on them alone, so it can be made once and kept."""

import os
import re
import threading
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

from locator.stories.model_files import HUB_REVISION, NoModelError, model_folder
from locator.text.words import is_unspaced, words
from locator.urls import address
from locator.urls.ids import slug

VERSION = 1  # raise it when the same words would give another sketch
DIMENSIONS = 384
MAX_LETTERS = 300  # of a headline
SUMMARY_LETTERS = 120  # the first sentence names the event; the rest is background
PIECE = 4  # letters: short enough to see past endings, long enough to mean something
PIECE_BITS = 2048
COMMON_TOKENS = 2000  # the model numbers its tokens from the most common to the rarest
RARE_WEIGHT = 0.7  # of the rare tokens' meaning, against that of the whole
THREADS = min(4, os.cpu_count() or 1)
_UMLAUT_IN_A_SLUG = re.compile("(?<=[aou])e")


class Wording(NamedTuple):
    """The words by which a homepage tells of an article."""

    headline: str
    url: str = ""
    summary: str = ""  # with the kicker

    @property
    def digest(self) -> int:
        """A number of 63 bits under which its sketch can be kept."""
        parts = HUB_REVISION, str(VERSION), self.headline, self.url.partition("?")[0], self.summary
        return int.from_bytes(blake2b("\n".join(parts).encode(errors="replace"), digest_size=8).digest()) >> 1


class Sketch(NamedTuple):
    vector: bytes  # its meaning, as DIMENSIONS signed bytes
    pieces: bytes  # its spelling, as PIECE_BITS bits of which each piece of a word sets one
    names: str  # folded, with spaces between them
    language: str  # a code of ISO 639-1; a guess, since headlines are short


def sketch(wordings: Sequence[Wording], *, wait: bool = True) -> list[Sketch]:
    """It raises NoModelError when the model is not to be had, or without `wait` when it is not downloaded yet."""
    if not wordings:
        return []
    folder = model_folder(wait=wait)
    with _loading:
        sketcher = _sketcher(folder)
    with ThreadPoolExecutor(THREADS) as threads:
        return list(threads.map(sketcher.sketch, wordings))


def slug_words(url: str) -> list[str]:
    """The folded words in which an address tells its story.

    >>> slug_words("https://post.example/local/ferry-returns-today-4471902.html"), slug_words("/n/4471902")
    (['ferry', 'returns', 'today'], [])
    """
    try:
        found = words(slug(address(url)).partition("/")[0])
    except ValueError:  # a table may hold anything in place of an address
        return []
    return [word for word in found if word.isalpha() and len(word) > 1 and not re.fullmatch("[a-f]{4,}", word)]


def pieces(text: str) -> list[str]:
    """Every four letters in a row of each word, with its ends marked; every two in a script without spaces.

    >>> pieces("Rates up")
    [' rat', 'rate', 'ates', 'tes ', ' up ']
    >>> pieces("北京市")
    ['北京', '京市']
    """
    found = []
    for word in words(text):
        letters, size = (word, 2) if is_unspaced(word) else (f" {word} ", PIECE)
        found += [letters[start : start + size] for start in range(max(1, len(letters) - size + 1))]
    return found


def _title(wording: Wording) -> str:
    """The headline, and the words that the slug adds. A slug in another script than the headline's only spells it.

    >>> _title(Wording("Zurück an Land", "https://post.example/faehre-zurueck-an-land"))
    'Zurück an Land. faehre'
    """
    headline = wording.headline[:MAX_LETTERS]
    own = {_UMLAUT_IN_A_SLUG.sub("", word) for word in words(headline)}
    is_latin = 2 * sum(map(str.isascii, own)) >= len(own)
    new = (word for word in slug_words(wording.url) if _UMLAUT_IN_A_SLUG.sub("", word) not in own)
    added = " ".join(word for word in new if word.isascii() == is_latin)
    return ". ".join(filter(None, [headline, added]))


class _Sketcher:
    def __init__(self, folder: Path) -> None:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        from locator.stories.encoder import Encoder
        from locator.stories.names import NameFinder

        try:
            self._encoder = Encoder(folder)
        except Exception as error:  # the libraries raise plain exceptions for a damaged file
            raise NoModelError(f"the story model in {folder} cannot be read: {error}") from error
        self._names = NameFinder(self._encoder)
        self._languages = LanguageIdentifier.from_model_file(MODEL_FILE)
        self._languages.set_languages([code for code in self._languages.labels if len(code) == 2])  # no dialects

    def sketch(self, wording: Wording) -> Sketch:
        title = _title(wording)
        text = ". ".join(filter(None, [title, wording.summary[:SUMMARY_LETTERS]]))
        if not words(text):
            return Sketch(bytes(DIMENSIONS), bytes(PIECE_BITS // 8), "", "")
        ids, alone, in_text = self._encoder.encode(text)
        rarity = np.log(np.maximum(np.array(ids) / COMMON_TOKENS, 1.001))
        whole, of_rare_tokens = in_text[0], rarity @ in_text
        meaning = whole / np.linalg.norm(whole) + RARE_WEIGHT * of_rare_tokens / np.linalg.norm(of_rare_tokens)
        bits = np.zeros(PIECE_BITS, bool)
        bits[[zlib.crc32(piece.encode()) % PIECE_BITS for piece in pieces(title)]] = True
        return Sketch(
            vector=np.round(meaning * 127 / np.abs(meaning).max()).astype(np.int8).tobytes(),
            pieces=np.packbits(bits).tobytes(),
            names=" ".join(self._names.names(ids, alone, in_text)),
            language=self._languages.classify(f"{wording.headline} {wording.summary}"[:MAX_LETTERS])[0],
        )


_loading = threading.Lock()
_sketcher = cache(_Sketcher)
