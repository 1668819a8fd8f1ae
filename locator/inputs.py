"""Article URLs and screenshots, as people give them."""

from __future__ import annotations

import os
import re
from collections import Counter
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from locator.errors import InputError
from locator.spreadsheet import decode, read_rows
from locator.urls import address, with_scheme

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Location = str | os.PathLike[str]
MAX_ARTICLES = 100_000
MAX_URL_LENGTH = 8192
MAX_IMAGE_PIXELS = 170_000_000
_QUOTES = "\"'`<>“”‘’„«» \t\r\n\u200b\u200e\u200f\ufeff"
_HOST_FIRST = re.compile(r"([\w-]+\.)+[^\W\d_]{2,}(:\d+)?/|(localhost|\d+(\.\d+){3})(:\d+)?/", re.IGNORECASE)
_LOOKS_LIKE_URL = re.compile(rf"https?://\S.*|(\.{{0,2}}/\S+|({_HOST_FIRST.pattern})\S*)", re.IGNORECASE)
_URL_HEADER = re.compile(r"((article|story|page)[ _-]?)?(urls?|links?|address|href|path)", re.IGNORECASE)


def article_url(typed: str, home: str) -> str:
    """The absolute URL that a user means: quotes dropped, and a missing scheme or host taken from `home`."""
    url = typed.strip(_QUOTES).replace("&amp;", "&")
    if not url or len(url) > MAX_URL_LENGTH:
        raise InputError(f"an article's URL is {f'over {MAX_URL_LENGTH} characters long' if url else 'empty'}")
    try:
        is_relative = not _HOST_FIRST.match(url)
        absolute = urljoin(home, url) if is_relative else with_scheme(url)
        if urlsplit(absolute).scheme not in ("http", "https") or not address(absolute).host:
            raise ValueError("it is not a web address")
        if is_relative and " " in url and "/" not in url:
            raise ValueError("it reads as text")
    except ValueError as error:
        raise InputError(f"{typed!r} is not an article's URL: {error}") from error
    return absolute


def read_articles(data: bytes, name: str) -> list[str]:
    """The URLs of a plain list, or of a table's URL column."""
    lines = [line.strip(_QUOTES) for line in decode(data, name).splitlines()]
    urls = [line for line in lines if ("/" in line or _may_be_url(line)) and not line.startswith("#")]  # not a title
    is_plain = all(_may_be_url(line) and not _has_cells(line) for line in urls)
    urls = urls if is_plain else _url_column(read_rows(data, name), name)
    if not urls:
        raise InputError(f"{name} holds no article URLs")
    if len(urls) > MAX_ARTICLES:
        raise InputError(f"{name} holds {len(urls):,} URLs, and the limit is {MAX_ARTICLES:,}")
    return urls


def _may_be_url(text: str) -> bool:
    """A whole URL, or a relative one such as `story-123.html`."""
    is_one_word = len(text.split()) == 1 and not _URL_HEADER.fullmatch(text)
    return bool(_LOOKS_LIKE_URL.fullmatch(text) or (is_one_word and re.search(r"[/?.-][^\W\d]|[^\W\d][/-]\d", text)))


def _has_cells(line: str) -> bool:
    """Whether a line holds other cells than a URL, which may itself hold commas."""
    return bool(re.search(r'[\t"]|^[^/]*[,;|]|[,;|]([^/.=]*$|https?://|\s)', line))


def _url_column(rows: list[tuple[int, list[str]]], name: str) -> list[str]:
    rows = [(line, [cell.strip(_QUOTES) for cell in cells]) for line, cells in rows if not cells[0].startswith("#")]
    counts = Counter(at for _, cells in rows for at, cell in enumerate(cells) if _LOOKS_LIKE_URL.fullmatch(cell))
    named = [at for _, cells in rows[:20] for at, cell in enumerate(cells) if _URL_HEADER.fullmatch(cell)]
    columns = [at for at in named if at in counts][:1] or named[:1]
    columns = columns or [at for at, count in counts.items() if 2 * count > max(counts.values())]
    if len(columns) > 1:
        raise InputError(f"{name} has {len(columns)} columns of URLs: give the articles' one the header 'url'")
    cells = [row[at] for at in columns for _, row in rows if at < len(row)]
    return list(filter(_may_be_url, cells))


def read_image(path: Location) -> NDArray[np.uint8]:
    """A PNG, JPEG or WebP file as BGR. Its size is checked before any of it is decoded."""
    import warnings

    import cv2
    import numpy as np
    from PIL import Image

    too_large = InputError(f"{path} is over the limit of {MAX_IMAGE_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG", "JPEG", "WEBP"]) as header:
            if header.width * header.height > MAX_IMAGE_PIXELS:
                raise too_large
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or 'not a PNG, JPEG or WebP image'}") from error
    image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise InputError(f"{path}: the image is damaged or cut short")
    return np.asarray(image, np.uint8)
